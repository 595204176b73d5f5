"""`nb.Chain`: a Markov chain, from a game or from a matrix."""

import os
from collections.abc import Hashable, Iterable
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from nbgames._checks import counted, did_you_mean, need, shown, switch, whole_number
from nbgames._upward import Shown, above
from nbgames.probability.chance import as_chance
from nbgames.probability.die import Die
from nbgames.probability.distribution import Distribution
from nbgames.probability.outcomes import Outcomes
from nbgames.rules.game import Game, start_of
from nbgames.rules.state import State
from nbgames.solvers import chain_sums
from nbgames.solvers.chain_sources import Source, from_game, from_matrix, from_square
from nbgames.solvers.markov.elimination import Numbers
from nbgames.solvers.markov.length import length_of, spread_over
from nbgames.solvers.markov.steps import Mask, Walk

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes


class Chain(Shown):
    """A Markov chain: some states, and the chance of going from each to each in one step.

    Make it from rows of chances that each add up to 1 (lists, an array, a DataFrame, a dict of
    dicts, or a CSV or xlsx file and perhaps its `sheet`), with `states` to name them. Or make it
    from a game, played by `bots`: a step is then a turn, and in Snakes & Ladders the states are
    the squares of one piece.

    With `fractions=True`, or if the rows hold any `Fraction`, the answers are true fractions.
    Wherever a method takes a `start`, it is a state or a dict of chances; without it, the chain
    starts where the game does, or in its first state.

    >>> weather = Chain([[0.9, 0.1], [0.5, 0.5]], states=["sun", "rain"], fractions=True)
    >>> (weather**2)["sun", "rain"], weather.stationary()["rain"]
    (Chance(7, 50), Chance(1, 6))
    """

    def __init__(
        self,
        source: Any,
        *,
        states: Iterable[Hashable] | None = None,
        bots: object = None,
        fractions: bool | None = None,
        sheet: str | None = None,
    ) -> None:
        if isinstance(source, os.PathLike) or (isinstance(source, str) and "." in source):
            from nbgames.files.matrices import read_matrix

            source = read_matrix(source, sheet)
        elif sheet is not None:
            raise ValueError("sheet= is for a file. Leave it out.")
        exact = None if fractions is None else switch("fractions", fractions)
        if not isinstance(source, Game | State | type):
            if bots is not None:
                raise ValueError("bots= is for the chain of a game, and a matrix has no choices.")
            self._take(from_matrix(source, states, exact))
            return
        start = start_of(source, "Chain")
        if states is not None:
            raise ValueError("A game names its own states, so leave out states=.")
        options = {"bots": bots, "fractions": exact}
        words = "".join(f", {name}={value!r}" for name, value in options.items() if value)
        self._take(from_game(start, bots, bool(exact)), f"Chain({source!r}{words})", "turns")

    def _take(self, source: Source, code: str = "", unit: str = "steps") -> None:
        self._states, self._steps, self._start = source
        self._number = {state: number for number, state in enumerate(self._states)}
        self._code, self._unit = code, unit

    # The matrix

    @property
    def states(self) -> tuple[Any, ...]:
        """The states, in the order of the matrix's rows and columns."""
        return self._states

    @property
    def matrix(self) -> NDArray[np.float64]:
        """The chances as a NumPy array of floats, with a row for each state that is left."""
        return chain_sums.square(self._steps.floats())

    def to_pandas(self) -> "pd.DataFrame":
        """The matrix with its states' names, in fractions if the chain has them."""
        need("pandas", ".to_pandas()")
        import pandas as pd

        rows, columns = (pd.Index(self.states, name=n, tupleize_cols=False) for n in ("from", "to"))
        return pd.DataFrame(chain_sums.square(self._steps), rows, columns)

    def __getitem__(self, states: tuple[Any, Any]) -> Any:
        """`chain[a, b]` is the chance of going from a to b in one step."""
        if not isinstance(states, tuple) or len(states) != 2:
            raise TypeError("Give two states, as in chain[a, b], or use chain.after(1, start=a).")
        steps, (source, target) = self._steps, map(self._index, states)
        found = steps.chance[(steps.source == source) & (steps.target == target)]
        return as_chance(found[0] if len(found) else Fraction(0) if steps.exact else 0.0)

    def picture(self) -> Any:
        """The matrix as a picture, in which a likelier step is darker."""
        return above("drawing.results.chain.matrix_picture")(self)

    def diagram(self) -> Any:
        """A circle for each state and an arrow for each step, for up to 12 states."""
        return above("drawing.results.chain.diagram_picture")(self)

    def plot(self, *, ax: "Axes | None" = None) -> "Axes":
        """The picture of the matrix in matplotlib. Returns the `Axes`."""
        axes: Axes = above("drawing.results.chain.plot_matrix")(self, ax)
        return axes

    # Many steps

    def power(self, steps: int) -> "Chain":
        """The chain of which one step is so many of these: also written `chain ** steps`."""
        steps = whole_number("The power", steps, 0, 10**18)
        links = from_square(chain_sums.power(self._steps, steps))
        chain = Chain.__new__(Chain)
        code = f"{self._code}.power({steps})" if self._code else ""
        chain._take(Source(self._states, links, self._start), code)
        return chain

    __pow__ = power

    def after(self, steps: int, *, start: Any = None) -> Distribution:
        """Where the chain is after so many steps."""
        steps = whole_number("The number of steps", steps, 0, 10**18)
        return self._over_states(chain_sums.after(self._steps, self._spread(start), steps))

    # The long run

    @cached_property
    def absorbing(self) -> tuple[Any, ...]:
        """The states that are never left."""
        return tuple(self._states[number] for number in np.flatnonzero(self._is_absorbing))

    def absorption(self, *, start: Any = None) -> Distribution:
        """Which absorbing state the chain ends in. The outcome None means that it never ends."""
        self._check_absorbs()
        arrivals, ends = self._arrivals(start), self._is_absorbing
        never = {None: arrivals[self._is_recurrent & ~ends].sum()}
        return spread_over(dict(zip(self.absorbing, arrivals[ends], strict=True)) | never, "state")

    def steps(self, *, start: Any = None) -> Distribution:
        """How many steps it takes from one state to be absorbed, in the runs that are."""
        self._check_absorbs()
        moving = self._steps.only(~self._is_absorbing[self._steps.source])
        number = self._start if start is None else self._index(start)
        return length_of(moving, np.ones(len(moving.source), bool), number, self._unit)

    @cached_property
    def mean_steps(self) -> dict[Any, Any]:
        """From each state, the mean steps until it is absorbed: infinite if it may never be."""
        self._check_absorbs()
        means = self._passing.gains(self._steps.numbers(~self._is_recurrent))
        means[self._steps.can_reach(self._is_recurrent & ~self._is_absorbing)] = np.inf
        return dict(zip(self._states, means.tolist(), strict=True))

    def visits(self, *, start: Any = None) -> dict[Any, Any]:
        """The mean number of times, the start included, in each state that is left for good."""
        pairs = zip(self._states, self._arrivals(start).tolist(), self._is_recurrent, strict=True)
        return {state: times for state, times, recurrent in pairs if not recurrent}

    def stationary(self, *, start: Any = None) -> Distribution:
        """The share of its time that the chain spends in each state, in the long run.

        If it can be caught for good in more than one group of states, give the `start`.
        """
        groups = len(set(self._classes[self._is_recurrent].tolist()))
        if start is None and groups > 1:
            raise ValueError(
                f"The long run depends on the start, since there are {groups:,} groups of states"
                f" that are never left. Say where: stationary(start={shown(self._states[0])})."
            )
        caught = self._steps.numbers(np.argmax(self._is_recurrent))
        if groups > 1 or start is not None:
            caught = np.where(self._is_recurrent, self._arrivals(start), self._steps.numbers())
        shares = chain_sums.shares_of_time(self._steps, self._classes, self._is_recurrent)
        return self._over_states(shares * self._steps.total(self._classes, caught)[self._classes])

    @cached_property
    def _classes(self) -> NDArray[np.intp]:
        return self._steps.classes()

    @cached_property
    def _is_recurrent(self) -> Mask:
        left, entered = self._classes[self._steps.source], self._classes[self._steps.target]
        return np.isin(self._classes, left[left != entered], invert=True)

    @cached_property
    def _is_absorbing(self) -> Mask:
        return np.asarray(self._is_recurrent & (np.bincount(self._classes)[self._classes] == 1))

    @cached_property
    def _passing(self) -> Walk:
        """Stops at the first state that would be visited for ever."""
        return Walk(self._steps.only(~self._is_recurrent[self._steps.source]))

    def _arrivals(self, start: Any) -> Numbers:
        return self._passing.visits(self._spread(start))

    def _check_absorbs(self) -> None:
        if not self.absorbing:
            raise ValueError(
                "This chain has no absorbing state, so it never ends. For where it spends its"
                " time, use .stationary()."
            )

    # States

    def _index(self, state: Any) -> int:
        game = self._states[0].game if isinstance(self._states[0], State) else None
        if isinstance(state, State) and state.game == game and state not in self._number:
            state = State(state.game, state.game._canonical(state._data))
        try:
            return self._number[state]
        except (KeyError, TypeError):
            if len(found := Outcomes(self._number).find(state)) == 1:
                return self._number[found[0]]
            hint = did_you_mean(state, (name for name in self._states if isinstance(name, str)))
            raise ValueError(
                f"{shown(state)} is not one of this chain's {counted(len(self._states), 'state')},"
                f" which are in .states.{hint}"
            ) from None

    def _spread(self, start: Any) -> Numbers:
        if not isinstance(start, dict | Distribution):
            return self._steps.numbers(self._start if start is None else self._index(start))
        spread = self._steps.numbers()
        chances = start if isinstance(start, Distribution) else Die(start)
        for state, chance in chances.items():
            spread[self._index(state)] = Fraction(chance)
        return np.asarray(spread / spread.sum())

    def _over_states(self, spread: Numbers) -> Distribution:
        return spread_over(dict(zip(self._states, spread.tolist(), strict=True)), "state")

    # Python's protocols

    def __len__(self) -> int:
        return len(self._states)

    def __iter__(self) -> Any:
        return iter(self._states)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.asarray(self.matrix, dtype)

    def __str__(self) -> str:
        return str(above("drawing.results.chain.chain_text")(self))

    def _repr_html_(self) -> str:
        return str(above("drawing.results.chain.chain_html")(self))

    def __repr__(self) -> str:
        if self._code:
            return self._code
        if len(self) > 12:
            return f"<Chain of {len(self):,} states>"
        names = "" if self._states == tuple(range(len(self))) else f", states={list(self._states)}"
        return f"Chain({chain_sums.square(self._steps).tolist()}{names})"
