"""A race between players who do not affect each other, from each one's own countdown."""

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from nbgames.solvers.base.limits import too_slow
from nbgames.solvers.markov.elimination import Numbers
from nbgames.solvers.markov.timing import ENDS, LEFT, MARKED, TINY, Countdown, Settled


class Contest:
    """The `runners` take turns in order, and the first to end ends it for all.

    It is followed for `rounds` rounds. Either next to nothing is then left, or all the runners
    have settled and `tail` says how the last round repeats.
    """

    def __init__(self, runners: Sequence[Countdown], column: int = ENDS) -> None:
        """`column` is the one whose totals must be right to nine digits, however small."""
        self.runners = runners
        self.tail: Settled | None = None
        self.rounds = 48
        while True:
            own = np.stack([runner.table(self.rounds) for runner in runners], axis=1)
            #: By round from 1, and runner: the chance that no other has ended before that turn.
            self.others_left = _others_left(own[:-1, :, LEFT], own[1:, :, LEFT])
            self._table = own[1:] * self.others_left[:, :, None]
            left = self._table[-1, -1, LEFT]
            settled = [r.settled for r in runners if r.settled and r.settled.turn < self.rounds]
            if len(settled) == len(runners) and left:
                loss = -math.expm1(sum(math.log1p(-each.loss) for each in settled))
                self.tail = Settled(self.rounds, loss)
                return
            totals = self._table[:, :, column].sum(axis=0)
            if left <= max(1e-18 * (totals.sum() if column == MARKED else totals.min()), TINY):
                return
            if self.rounds >= (reach := min(runner.reach for runner in runners)):
                if left > 1e-18:
                    raise too_slow()
                return
            self.rounds = int(min(self.rounds * 3 // 2, reach))

    @property
    def repeats(self) -> float:
        """All the later rounds together, as a multiple of the last."""
        return (1 - self.tail.loss) / self.tail.loss if self.tail else 0.0

    def totals(self, column: int) -> list[float]:
        """For each runner, the chance of being the one to end it (by a marked step, if MARKED)."""
        chances = self._table[:, :, column]
        return [float(p) for p in chances.sum(axis=0) + chances[-1] * self.repeats]

    def moments(self, chances: Numbers) -> tuple[float, float]:
        """The mean and sd of a count, from its chances with a row a round."""
        width = chances.shape[1]
        counts = np.arange(1.0, chances.size + 1).reshape(chances.shape)
        loss = self.tail.loss if self.tail else 1.0
        late, late_counts = chances[-1] * self.repeats, counts[-1] + width / loss
        mean = float((chances * counts).sum() + late @ late_counts)
        if not math.isfinite(mean):
            raise too_slow()
        early = (chances * (counts / mean - 1) ** 2).sum()
        within = (width / loss / mean) ** 2 * (1 - loss)
        return mean, mean * math.sqrt(early + late @ ((late_counts / mean - 1) ** 2 + within))


def _others_left(before: Numbers, after: Numbers) -> Numbers:
    seats = range(before.shape[1])
    return np.stack([after[:, :i].prod(1) * before[:, i + 1 :].prod(1) for i in seats], axis=1)


class ContestTiming:
    """A contest's length: in everybody's turns, or with `by_round` in those of the first runner."""

    def __init__(self, contest: Contest, *, by_round: bool) -> None:
        self._contest, self._runners = contest, contest.runners
        self._width = 1 if by_round else len(contest.runners)

    @cached_property
    def _moments(self) -> tuple[float, float]:
        return self._contest.moments(self._gathered(self._contest._table)[:, :, ENDS])

    @property
    def mean(self) -> float:
        return self._moments[0]

    @property
    def sd(self) -> float:
        return self._moments[1]

    @property
    def reach(self) -> float:
        return min(runner.reach for runner in self._runners) * self._width

    def table(self, turns: int) -> Numbers:
        rounds = -(-turns // self._width)
        own = np.stack([runner.table(rounds) for runner in self._runners], axis=1)
        return np.vstack([own[0, 0], self._joint(own).reshape(-1, 3)])[: turns + 1]

    def row(self, turn: int) -> Numbers:
        if not turn:
            return self._runners[0].row(0)
        before, place = divmod(turn - 1, self._width)
        own = np.array([[r.row(at) for r in self._runners] for at in (before, before + 1)])
        return np.asarray(self._joint(own)[0, place])

    def _joint(self, own: Numbers) -> Numbers:
        others = _others_left(own[:-1, :, LEFT], own[1:, :, LEFT])
        return self._gathered(own[1:] * others[:, :, None])

    def _gathered(self, table: Numbers) -> Numbers:
        if self._width == table.shape[1]:
            return table
        whole = table.sum(axis=1, keepdims=True)
        whole[:, 0, LEFT] = table[:, -1, LEFT]
        return np.asarray(whole)
