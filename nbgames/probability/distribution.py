"""Outcomes and how likely each is: exact, computed in floats, or observed."""

import math
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Self, cast

from nbgames._checks import shown, whole_number
from nbgames._upward import above
from nbgames.probability.chance import Chance, ComputedChance
from nbgames.probability.estimate import Estimate
from nbgames.probability.events import as_change, as_test, check_single
from nbgames.probability.weights import as_floats, as_wholes, in_order, is_exact, merged, tallied
from nbgames.probability.wording import is_number, is_whole, style_of

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

_JUST_UNDER_ONE = math.nextafter(1, 0)
_WIDEST_FILLED = 100_000


class Distribution:
    """Outcomes and their chances. `distribution[outcome]` is a chance, 0 if it never happens.

    Whole or `Fraction` weights make it exact, and its chances are `Chance`s. Float weights make
    it computed. If an endless tail has been cut off, give the true `mean` and `sd`; the floats
    are then taken as chances as they stand. `from_counts` makes one from data.

    >>> Distribution({1: 1, 2: 3}, label="turns").mean
    Fraction(7, 4)
    """

    _weights: dict[Any, Any]
    _total: Any
    _kind: str
    _label: str
    _mean: Any = None
    _sd: float | None = None
    _tail: float = 0.0
    _gaps_are_zeros = False

    def __init__(
        self,
        weights: Mapping[Any, Any],
        *,
        label: str = "outcome",
        mean: Fraction | float | None = None,
        sd: float | None = None,
    ) -> None:
        weights = in_order(weights)
        self._label, self._mean, self._sd = str(label), mean, sd
        if is_exact(weights.values()):
            self._kind, self._weights = "exact", as_wholes(weights)
            self._total = sum(self._weights.values())
            return
        self._kind, self._weights = "computed", as_floats(weights)
        self._total = math.fsum(self._weights.values())
        if mean is not None and self._total <= 1:
            self._total, self._tail = 1.0, 1 - self._total

    @staticmethod
    def from_counts(
        counts: Mapping[Any, int] | Iterable[Any],
        *,
        label: str = "outcome",
        outcomes: Iterable[Any] | None = None,
    ) -> "Distribution":
        """What was observed: `{outcome: count}`, or a list of results.

        Its chances and its mean are `Estimate`s. Any of `outcomes` that never came up show with
        a zero; without `outcomes`, so do whole numbers between those that did.
        """
        self = Distribution.__new__(Distribution)
        seen = in_order(dict.fromkeys(() if outcomes is None else outcomes, 0) | tallied(counts))
        self._weights = {
            x: whole_number(f"The count of {shown(x)}", n, 0, 10**18) for x, n in seen.items()
        }
        self._kind, self._label, self._total = "observed", str(label), sum(self._weights.values())
        self._gaps_are_zeros = outcomes is None
        return self

    @property
    def label(self) -> str:
        """What the outcomes are, such as "turns"."""
        return self._label

    @property
    def kind(self) -> str:
        """Which it is: "exact" (fractions), "computed" (floats) or "observed" (estimates)."""
        return self._kind

    @property
    def counts(self) -> Mapping[Any, int]:
        """How often each outcome was observed."""
        return MappingProxyType(self._observed("counts")._weights)

    @property
    def trials(self) -> int:
        """How many results were observed."""
        return int(self._observed("trials")._total)

    def _observed(self, name: str) -> Self:
        if self._kind != "observed":
            raise AttributeError(f"This is theory, not data, so it has no {name}.")
        return self

    def __getitem__(self, outcome: Any) -> Any:
        if type(outcome) is not int:
            check_single(outcome, self._weights)
        weight = self._weights.get(outcome, 0)
        if self._kind == "computed" and weight >= self._total:
            return self._chance_of(lambda x: x == outcome)
        return self._share(weight)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._weights)

    def __len__(self) -> int:
        return len(self._weights)

    def __contains__(self, outcome: object) -> bool:
        return outcome in self._weights

    def keys(self) -> list[Any]:
        """The outcomes: numbers in order, others as they were given."""
        return list(self)

    def values(self) -> list[Any]:
        """The chances, in the order of the outcomes."""
        return [self[outcome] for outcome in self]

    def items(self) -> list[tuple[Any, Any]]:
        """Each outcome with its chance."""
        return [(outcome, self[outcome]) for outcome in self]

    def _share(self, weight: Any) -> Any:
        if self._kind == "exact":
            return Chance(weight, self._total)
        if self._kind == "observed":
            return Estimate.of_chance(weight, self._total)
        return ComputedChance(weight / self._total)

    def _numbers(self, name: str) -> list[tuple[Any, Any]]:
        for outcome in self._weights:
            if not is_number(outcome) and not isinstance(outcome, bool):
                raise ValueError(
                    f"There is no {name}, since {shown(outcome)} is not a number. "
                    "Give each outcome a number first, with .map(...)."
                )
        return list(self._weights.items())

    @cached_property
    def _moments(self) -> tuple[Any, Any]:
        """The mean and the variance."""
        pairs = self._numbers("mean or spread")
        if not self._total:
            return math.nan, math.nan
        if self._kind == "computed":
            mean = math.fsum(x * w for x, w in pairs) / self._total
            return mean, math.fsum((x - mean) ** 2 * w for x, w in pairs) / self._total
        mean = Fraction(sum(x * w for x, w in _exactly(pairs)), self._total)
        return mean, Fraction(sum(x * x * w for x, w in _exactly(pairs)), self._total) - mean**2

    @property
    def mean(self) -> Any:
        """The expected value: a `Fraction` if exact, an `Estimate` if observed, else a float."""
        if self._mean is not None:
            return self._mean
        if self._kind == "observed":
            return Estimate.of_mean(float(self._moments[0]), self.sd, self._total)
        return self._moments[0]

    @property
    def sd(self) -> float:
        """The standard deviation. For data it is the sample's, which divides by n - 1."""
        if self._sd is not None:
            return self._sd
        if self._kind == "observed" and self._total > 1:
            return math.sqrt(self._moments[1] * self._total / (self._total - 1))
        return math.sqrt(self._moments[1])

    @property
    def median(self) -> Any:
        """The middle outcome, or halfway between two if they split the chances exactly."""
        pairs = sorted((x, w) for x, w in self._numbers("median") if w)
        slack = 1e-14 * self._total if self._kind == "computed" else 0
        so_far = 0
        for place, (outcome, weight) in enumerate(pairs):
            so_far += weight
            if 2 * so_far > self._total + slack:
                return outcome
            if 2 * so_far >= self._total - slack and place + 1 < len(pairs):
                middle = (outcome + pairs[place + 1][0]) / 2
                return int(middle) if middle == int(middle) else middle
        return math.nan

    @property
    def modes(self) -> tuple[Any, ...]:
        """All the most likely outcomes."""
        most = max(self._weights.values(), default=0)
        most *= 1 - 1e-13 if self._kind == "computed" else 1
        return tuple(x for x, weight in self._weights.items() if weight and weight >= most)

    @property
    def mode(self) -> Any:
        """The most likely outcome; the first of them if there is a tie (see `modes`)."""
        return next(iter(self.modes), None)

    def chance(self, event: Any, *, given: Any = None) -> Any:
        """The chance of an event: an outcome, a list or range of them, or a function.

        With `given`, it is the chance among the outcomes in that event alone.
        """
        if given is not None:
            return self.given(given)._chance_of(as_test(event, self._weights))
        return self._chance_of(as_test(event, self._weights))

    def _chance_of(self, test: Any) -> Any:
        weights = self._with_tail()
        inside = [weight for x, weight in weights.items() if weight and test(x)]
        certain = len(inside) == sum(map(bool, weights.values()))
        if self._kind != "computed":
            return self._share(sum(inside))
        share = min(math.fsum(inside) / self._total, _JUST_UNDER_ONE)
        return ComputedChance(1 if certain else share)

    def _with_tail(self) -> dict[Any, Any]:
        """The weights, with a tail that was cut off standing just after the last outcome."""
        last = next(reversed(self._weights), None)
        if self._tail and last is not None and is_whole(last):
            return self._weights | {last + 1: self._tail}
        return self._weights

    def map(self, change: Any, *, label: str = "outcome") -> Self:
        """The distribution of a function of the outcome. A dict replaces those that it lists."""
        function = as_change(change)
        weights = merged((function(x), w) for x, w in self._with_tail().items())
        return cast(Self, self._like(weights, label))

    def given(self, event: Any) -> Self:
        """The distribution once you know that an event has happened."""
        test = as_test(event, self._weights)
        kept = {x: weight for x, weight in self._with_tail().items() if test(x)}
        if not any(kept.values()):
            never = "never came up" if self._kind == "observed" else "cannot happen"
            raise ValueError(f"That event {never}, so there is no chance of anything given it.")
        return cast(Self, self._like(kept, self._label))

    def _like(self, weights: dict[Any, Any], label: str) -> Any:
        if self._kind == "observed":
            return Distribution.from_counts(weights, label=label, outcomes=())
        return Distribution(weights, label=label)

    def _is_endless(self) -> bool:
        """Whether there are outcomes beyond the last that is listed."""
        return self._tail > 0

    def _listed(self) -> list[Any]:
        """The outcomes to show, with those that never came up."""
        seen = list(self)
        whole = self._gaps_are_zeros and seen and all(map(is_whole, seen))
        if whole and seen[-1] - seen[0] <= _WIDEST_FILLED:
            return list(range(seen[0], seen[-1] + 1))
        return seen

    def _for_show(self) -> "Distribution":
        return self

    def plot(self, *, theory: "Distribution | None" = None, ax: "Axes | None" = None) -> "Axes":
        """A bar chart, with `theory` drawn over it if given. Returns the matplotlib `Axes`."""
        draw = above("drawing.charts.mpl.plot_distribution")
        return cast("Axes", draw(self._for_show(), theory=theory, ax=ax))

    def to_pandas(self) -> "pd.DataFrame":
        """A row an outcome: `chance` (and `fraction`), or `count`, `frequency`, `low`, `high`."""
        import pandas as pd

        outcomes = self._listed()
        chances = [self[x] for x in outcomes]
        columns: dict[str, list[Any]] = {"chance": [float(p) for p in chances]}
        if self._kind == "exact":
            columns["fraction"] = chances
        elif self._kind == "observed":
            columns = {
                "count": [self._weights.get(x, 0) for x in outcomes],
                "frequency": columns["chance"],
                "low": [p.low for p in chances],
                "high": [p.high for p in chances],
            }
        return pd.DataFrame(columns, pd.Index(outcomes, name=self._label, tupleize_cols=False))

    def table(self, style: str = "fraction") -> str:
        """A table in plain text, with chances as "fraction", "decimal", "percent" or "one_in"."""
        return str(
            above("drawing.charts.shown.distribution_text")(self._for_show(), style_of(style))
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Distribution) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)

    @cached_property
    def _identity(self) -> tuple[Any, ...]:
        return self._kind, frozenset(pair for pair in self._weights.items() if pair[1])

    def __getstate__(self) -> dict[str, Any]:
        return {k: v for k, v in vars(self).items() if k not in ("_identity", "_moments")}

    def __repr__(self) -> str:
        if len(self) > 60 or self._total > 10**1000:
            return f"<Distribution of {self._label}: {len(self):,} outcomes, {self._kind}>"
        maker = "Distribution.from_counts" if self._kind == "observed" else "Distribution"
        options = {"label": self._label, "mean": self._mean, "sd": self._sd}
        rest = "".join(f", {k}={v!r}" for k, v in options.items() if v not in (None, "outcome"))
        return f"{maker}({self._weights!r}{rest})"

    def __str__(self) -> str:
        return self.table()

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(self.table() if len(printer.stack) <= 1 else repr(self))

    def _repr_html_(self) -> str:
        return str(above("drawing.charts.shown.distribution_html")(self._for_show()))


def _exactly(pairs: list[tuple[Any, Any]]) -> list[tuple[Any, Any]]:
    return [(Fraction(str(x)) if isinstance(x, float) else x, weight) for x, weight in pairs]
