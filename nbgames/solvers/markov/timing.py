"""Follows a chain turn by turn, to find the chance that it ends on each.

After a while a slow chain *settles*: what is left of it keeps its shape, and loses the same share
in each turn. From there on a formula takes over, so a billion turns cost no more than a thousand.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from nbgames.solvers.base.limits import (
    MOST_ARITHMETIC,
    MOST_SWEEPING,
    too_long_for_fractions,
    too_slow,
)
from nbgames.solvers.markov import sparse
from nbgames.solvers.markov.elimination import Numbers, fraction_cost
from nbgames.solvers.markov.steps import Mask, Steps, Walk

#: Chances below this count as 0. Floats near their limit are both inexact and very slow.
TINY = 1e-300
#: The columns of a countdown: ending on a turn, doing so by a marked step, and lasting longer.
ENDS, MARKED, LEFT = range(3)

_TURN_OVERHEAD = 30_000  # What a turn costs however small the chain, in multiplications.
_LOOK_EVERY = 24


class Clock:
    """A chain that is sure to end, in which each step that `ticks` begins a new turn.

    It ends in a state with no steps, or by a `marked` step. `period` is the number of turns after
    which the same player is to play again.
    """

    def __init__(
        self, steps: Steps, ticks: Mask, *, marked: Mask | None = None, period: int = 1
    ) -> None:
        self.steps, self.period = steps, period
        self.is_end: Mask = np.bincount(steps.source, minlength=steps.size) == 0
        self._marked = np.zeros(len(ticks), bool) if marked is None else marked
        self._final = self.is_end[steps.target] | self._marked
        self._ticks = ticks & ~self._final
        #: Whole games, and single turns.
        self.game = Walk(steps, ~self._final)
        self.turn = Walk(steps, ~self._final & ~ticks, often=True)
        # Without SciPy, a turn of several steps takes many calls of NumPy.
        calls = 1 if sparse.has_scipy() or (ticks | self._final).all() else 8
        self.most_turns = MOST_SWEEPING // (calls * _TURN_OVERHEAD + len(ticks) + 4 * steps.size)

    @cached_property
    def means(self) -> Numbers:
        """From each state, the expected turns left, this one included."""
        return self.game.gains(self.steps.leaving(self._ticks | self._final))

    @cached_property
    def sds(self) -> Numbers:
        """From each state, the standard deviation of the turns left. Floats only."""
        steps, scale = self.steps, max(self.means.max(), 1)
        means, counts = self.means / scale, (self._ticks | self._final) / scale
        onward = np.where(self._final, 0, means[steps.target])

        def summed(terms: Numbers) -> Numbers:
            return self.game.gains(steps.total(steps.source, steps.chance * terms))

        # Each of the two formulas cancels badly where the other does not.
        variances = summed(counts * (counts + 2 * onward)) - means**2
        if (narrow := variances < means**2 / 100).any():
            variances[narrow] = summed((counts + onward - means[steps.source]) ** 2)[narrow]
        return np.asarray(scale * np.sqrt(variances))

    @cached_property
    def _onward(self) -> Any:
        """Takes a turn's visits to the next turn's start, and then the three columns."""
        size, moves = self.steps.size, self.steps.only(self._ticks)
        table = np.array([self.steps.leaving(k) for k in (self._final, self._marked, self._ticks)])
        column, state = np.nonzero(table)
        ends = np.r_[moves.target, size + column], np.r_[moves.source, state]
        return sparse.matrix(np.r_[moves.chance, table[column, state]], *ends, (size + 3, size))

    def advance(self, spread: Numbers) -> tuple[Numbers, Numbers]:
        """The spread over the states one turn later, and that turn's three columns."""
        after = self._onward @ self.turn.visits(spread)
        after[after < TINY] = 0
        return after[:-3], after[-3:]

    def exactly(self, start: int) -> Iterator[tuple[Numbers, Fraction]]:
        """In fractions: after each turn, the spread, and the chance of having ended on it."""
        spread, work = self.steps.numbers(start), 0.0
        ticks, final = self.steps.only(self._ticks), self.steps.leaving(self._final)
        while spread.any():
            passed = self.turn.visits(spread)
            spread, some = ticks.forward(passed), passed.astype(bool)
            size = max(chance.denominator for chance in passed[some])
            work += len(passed) + some[self.steps.source].sum() * fraction_cost(size)
            if work > MOST_ARITHMETIC:
                raise too_long_for_fractions()
            yield spread, Fraction((passed[some] * final[some]).sum())


@dataclass(frozen=True)
class Settled:
    """From `turn` on, each period loses the share `loss` of what is left."""

    turn: int
    loss: float

    def kept(self, periods: Any) -> Any:
        """The share that is left after so many periods."""
        return np.exp(periods * math.log1p(-self.loss)) if self.loss < 1 else 0.0**periods


class Countdown:
    """A clock in floats, run from one state as far as is asked for."""

    def __init__(self, clock: Clock, start: int) -> None:
        self.clock, self.start = clock, start
        self.settled: Settled | None = None
        self._latest = 0, clock.steps.numbers(start)  # A turn, and the spread after it.
        self._rows = [np.array([0.0, 0.0, 1.0])]
        self._last_look: tuple[Numbers, Numbers] | None = None

    @property
    def mean(self) -> float:
        """The expected number of turns."""
        return float(self.clock.means[self.start])

    @property
    def sd(self) -> float:
        """Their standard deviation."""
        return float(self.clock.sds[self.start])

    @property
    def reach(self) -> float:
        """The last turn that can be asked about, as far as is known yet."""
        return math.inf if self.settled else self.clock.most_turns

    def table(self, turns: int) -> Numbers:
        """The three columns, with a row for each turn from 0 to `turns`."""
        self._run_to(turns)
        known = np.array(self._rows[: turns + 1])
        if self.settled is None or turns < len(known):
            return known
        period = self.clock.period
        periods, places = np.divmod(np.arange(turns + 1 - len(known)), period)
        return np.vstack([known, known[-period:][places] * self.settled.kept(periods + 1)[:, None]])

    def row(self, turn: int) -> Numbers:
        """The three columns for one turn, however late."""
        self._run_to(turn)
        if self.settled is None or turn < len(self._rows):
            return self._rows[turn]
        periods, place = divmod(turn - len(self._rows), self.clock.period)
        late = self._rows[place - self.clock.period]
        return np.asarray(late * self.settled.kept(float(min(periods + 1, 10**308))))

    def spreads(self) -> Iterator[Numbers]:
        """The spread over the states that have not ended, after 0, 1, 2 … turns."""
        spread = self.clock.steps.numbers(self.start)
        while True:
            yield spread
            spread = self.clock.advance(spread)[0]

    def spread_after(self, turns: int) -> tuple[Numbers, float]:
        """The spread after so many turns, and the chance of having ended. The period must be 1."""
        self._run_to(turns)
        known = min(turns, len(self._rows) - 1)
        ended = math.fsum(row[ENDS] for row in self._rows[: known + 1])
        if self.settled is None or turns == known:
            return next(s for turn, s in enumerate(self.spreads()) if turn == known), ended
        later, loss = float(turns - known), self.settled.loss
        gone = -math.expm1(later * math.log1p(-loss)) if loss < 1 else 1.0
        return self._latest[1] * self.settled.kept(later), ended + self._rows[-1][LEFT] * gone

    def _run_to(self, turns: int) -> None:
        period = self.clock.period
        while self.settled is None and (turn := self._latest[0] + 1) <= turns:
            if turn > self.clock.most_turns:
                raise too_slow()
            spread, row = self.clock.advance(self._latest[1])
            self._rows[turn:] = [row.copy()]  # Safe to do again, after an interrupt.
            self._latest = turn, spread
            if not row[LEFT] and turn >= period:
                self.settled = Settled(turn, 1.0)
            elif turn % (_LOOK_EVERY * period) == 0:
                self._look(turn)

    def _look(self, turn: int) -> None:
        """Settle, if the shape has stopped changing and the formula gives the true mean."""
        period, left = self.clock.period, self._rows[-1][LEFT]
        block = np.array(self._rows[-period:]) / self._rows[-period - 1][LEFT]
        shape, loss = self._latest[1] / left, block[:, ENDS].sum()
        last, self._last_look = self._last_look, (shape, block)
        if last is None or not loss or not np.allclose(block, last[1], rtol=1e-13, atol=0):
            return
        if (shape > last[0] * (1 + 1e-11)).any() or abs(shape - last[0]).sum() > 1e-12:
            return
        within = block[:, ENDS] @ np.arange(1, period + 1)
        mean = (within + period * block[-1, LEFT]) / loss
        if math.isclose(mean, shape @ self.clock.means, rel_tol=2e-10):
            self.settled = Settled(turn, min(loss, 1.0))
