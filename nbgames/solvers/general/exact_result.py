"""What `nb.exact` gives back."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from nbgames._checks import did_you_mean, shown
from nbgames._upward import above
from nbgames.probability.distribution import Distribution
from nbgames.rules.game import Game
from nbgames.rules.state import State
from nbgames.solvers.markov.length import as_chance

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes


class Endings(NamedTuple):
    """The chance of each way in which a game can turn out."""

    wins: Sequence[Any]
    draw: Any = 0.0
    lost: Any = 0.0
    never: Any = 0.0


class Study(Protocol):
    """One way of working a game out."""

    @property
    def endings(self) -> Endings: ...

    def length(self, *, by_round: bool) -> Distribution: ...


class Exact:
    """The true chances of a game, from `nb.exact`. It reads like the result of `nb.simulate`.

    Chances are `Chance`s (true fractions) or floats that are right to nine digits.
    """

    def __init__(self, start: State, bots: Sequence[str], study: Study) -> None:
        wins, *others = study.endings
        total = sum(wins) + sum(others)  # 1 but for rounding, which must not spoil a certainty.
        self._study = study
        #: The rules, and the state from which they were followed.
        self.game: Game = start.game
        self.start: State = start
        #: The name of each seat's bot.
        self.bots: tuple[str, ...] = tuple(bots)
        #: Each seat's chance of winning.
        self.win_chances: tuple[Any, ...] = tuple(as_chance(p / total) for p in wins)
        draw, lost, never = (as_chance(p / total) for p in others)
        #: The chance of a draw.
        self.draw_chance: Any = draw
        #: The chance that the game ends and nobody wins, as when a solitaire is lost.
        self.loss_chance: Any = lost
        #: The chance that the game never ends. Such games are left out of `turns` and `rounds`.
        self.unfinished_chance: Any = never

    @cached_property
    def turns(self) -> Distribution:
        """How many turns the game lasts, counting every player's."""
        return self._study.length(by_round=False)

    @cached_property
    def rounds(self) -> Distribution:
        """How many turns are taken by the player who is to play at the start."""
        return self._study.length(by_round=True)

    def plot(self, *, ax: "Axes | None" = None) -> "Axes":
        """A bar chart of the number of turns. Returns the matplotlib `Axes`."""
        return self.turns.plot(ax=ax)

    def to_pandas(self) -> "pd.DataFrame":
        """A row for each way that the game can turn out, with its chance."""
        return Distribution(self._results(), label="result").to_pandas()

    def _results(self) -> dict[str, Any]:
        alone = len(self.win_chances) == 1
        wins = {"won" if alone else f"seat {n} wins": p for n, p in enumerate(self.win_chances)}
        others = {
            "draw": self.draw_chance,
            "lost" if alone else "nobody wins": self.loss_chance,
            "never ends": self.unfinished_chance,
        }
        return wins | {name: p for name, p in others.items() if p}

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            if hasattr(type(self), name):  # It failed with an AttributeError: let that be seen.
                return object.__getattribute__(self, name)
            known = [n for n in dir(self) if n[0] != "_"]
            hint = did_you_mean(name, known) or f" It has {', '.join(known)}."
            raise AttributeError(f"This exact answer has no {name!r}.{hint}")

    def __repr__(self) -> str:
        subject = self.game if self.start == self.game.start() else self.start
        bots = "" if set(self.bots) == {"random"} else f", bots={list(self.bots)}"
        return f"exact({subject!r}{bots})"

    def __str__(self) -> str:
        return str(above("drawing.results.exact.answer_text")(self))

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self) if len(printer.stack) <= 1 else repr(self))

    def _repr_html_(self) -> str:
        return str(above("drawing.results.exact.answer_html")(self))


class BySquare(Mapping[int, Any]):
    """A number for each of some squares: a read-only dict that shows as a heat map."""

    def __init__(
        self,
        game: Game,
        label: str,
        squares: Iterable[int],
        value_of: Callable[[int], Any],
        *,
        missing: Callable[[object], str],
        percent: bool = False,
    ) -> None:
        self._game, self._label, self._percent = game, label, percent
        self._value_of, self._missing = value_of, missing
        self._values: dict[int, Any] = dict.fromkeys(squares)

    def __getitem__(self, square: int) -> Any:
        if square not in self._values:
            raise _NoSuchSquare(self._missing(square))
        if self._values[square] is None:
            self._values[square] = self._value_of(int(square))
        return self._values[square]

    def __contains__(self, square: object) -> bool:
        return square in self._values

    def __iter__(self) -> Iterator[int]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def to_pandas(self) -> "pd.Series[float]":
        """The numbers as floats, by square."""
        import pandas as pd

        floats = {square: float(value) for square, value in self.items()}
        return pd.Series(floats, name=self._label, dtype=float).rename_axis("square")

    def plot(self, *, ax: "Axes | None" = None) -> "Axes":
        """A bar for each square. Returns the matplotlib `Axes`."""
        axes: Axes = above("drawing.results.exact.plot_squares")(self, ax)
        return axes

    def __reduce__(self) -> tuple[object, ...]:
        return dict, (dict(self),)

    def __repr__(self) -> str:
        some = [f"{square}: {float(self[square]):.4g}" for square in list(self)[:8]]
        more = f", and {len(self) - 8:,} more" if len(self) > 8 else ""
        return f"<{self._label}: {{{', '.join(some)}{more}}}>"

    def _repr_html_(self) -> str:
        return str(above("drawing.results.exact.squares_html")(self))


class _NoSuchSquare(KeyError):
    def __str__(self) -> str:
        return str(self.args[0])


def not_a_square(square: object) -> str:
    """Why a key is refused."""
    return f"There is no square {shown(square)} on this board."
