"""A Markov chain as a list of steps, and the linear algebra on it, in floats or in fractions."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from nbgames.solvers.base.explore import Graph
from nbgames.solvers.base.limits import Job, finish, too_slow
from nbgames.solvers.markov import sparse
from nbgames.solvers.markov.batches import Batches
from nbgames.solvers.markov.elimination import Elimination, Numbers, Row
from nbgames.solvers.markov.sparse import Indices as Indices
from nbgames.solvers.markov.sparse import Mask as Mask

# An LU factorisation loses about one rounding error for each step that the walk lasts.
_LONGEST_FOR_LU = 300_000
_SMALLEST_SWEPT = 25_000
_MOST_SWEEPS = 5_000


@dataclass(frozen=True, eq=False)
class Steps:
    """Steps between numbered states, each with its chance."""

    size: int
    source: Indices
    target: Indices
    chance: Numbers

    @staticmethod
    def of(graph: Graph, exact: bool = False) -> "Steps":
        """A game's steps."""
        chance = graph.chance
        if exact:
            totals = (graph.total[source] for source in graph.source.tolist())
            chance = np.array(list(map(Fraction, graph.weight, totals)), object)
        return Steps(len(graph), graph.source, graph.target, chance)

    @property
    def exact(self) -> bool:
        """Whether the chances are fractions."""
        return bool(self.chance.dtype == object)

    def floats(self) -> "Steps":
        """The same steps, with their chances as floats."""
        return Steps(self.size, self.source, self.target, self.chance.astype(float))

    def only(self, kept: Mask) -> "Steps":
        """Some of the steps."""
        return Steps(self.size, self.source[kept], self.target[kept], self.chance[kept])

    def numbers(self, ones: Any = slice(0)) -> Numbers:
        """A number for each state: 1 for those that are picked out, else 0."""
        values = np.full(self.size, Fraction(0) if self.exact else 0.0, self.chance.dtype)
        values[ones] = Fraction(1) if self.exact else 1.0
        return values

    def total(self, states: Indices, values: Numbers) -> Numbers:
        """For each state, the sum of the values that are listed against it."""
        if not self.exact:
            return np.bincount(states, values, self.size).astype(float)
        totals, some = self.numbers(), values.astype(bool)
        np.add.at(totals, states[some], values[some])
        return totals

    def leaving(self, kept: Mask) -> Numbers:
        """For each state, the chance that its next step is one of these."""
        return self.total(self.source[kept], self.chance[kept])

    def forward(self, spread: Numbers) -> Numbers:
        """Where a spread of chance over the states is one step later."""
        used = self.only(spread.astype(bool)[self.source])
        return self.total(used.target, spread[used.source] * used.chance)

    def matrix(self, *, forwards: bool) -> Any:
        """In floats: `matrix @` takes a spread one step on, or else values one step back."""
        ends = (self.target, self.source) if forwards else (self.source, self.target)
        return sparse.matrix(self.chance.astype(float), *ends, (self.size, self.size))

    def rows(self) -> list[Row]:
        """For each state, the chance of each state that can follow it."""
        rows: list[Row] = [{} for _ in range(self.size)]
        columns = self.source.tolist(), self.target.tolist(), self.chance.tolist()
        for source, target, chance in zip(*columns, strict=True):
            row = rows[source]
            row[target] = row[target] + chance if target in row else chance
        return rows

    def can_reach(self, goals: Mask) -> Mask:
        """For each state, whether it is a goal or can lead to one."""
        root, found = self.size, np.flatnonzero(goals)
        back = np.r_[self.target, np.full(len(found), root)], np.r_[self.source, found]
        return sparse.reached(root + 1, *back, root)[:root]

    def classes(self) -> Indices:
        """For each state, a number that it shares with those that it can go to and come from."""
        return sparse.classes(self.size, self.source, self.target)

    def has_loop(self) -> bool:
        """Whether any state can come round again."""
        classes = self.classes()
        return bool((classes[self.source] == classes[self.target]).any())


class Walk:
    """Follows the steps that go `on`, and stops at any other, or in a state with no steps.

    From every state it must be sure to stop. One that is asked `often` is always factorised.
    """

    def __init__(self, steps: Steps, on: Mask | None = None, *, often: bool = False) -> None:
        on = np.ones(len(steps.source), bool) if on is None else on
        self._steps = steps.only(on)
        self._exits = steps.leaving(~on)
        self._exits += steps.numbers(np.bincount(steps.source, minlength=steps.size) == 0)
        self._sweeps = not often and not steps.exact and steps.size > _SMALLEST_SWEPT

    def gains(self, rewards: Numbers) -> Numbers:
        """From each state, the expected sum of the rewards of the states that are passed."""
        if not len(self._steps.source):
            return rewards
        swept = finish(self._sweep_job(rewards, forwards=False)) if self._sweeps else None
        return self._checked(self._factors.gains(rewards)) if swept is None else swept

    def visits(self, start: Numbers) -> Numbers:
        """The expected times that each state is passed, from a spread of chance over them."""
        return finish(self.visit_job(start)) if len(self._steps.source) else start

    def visit_job(self, start: Numbers) -> Job[Numbers]:
        """`visits`, as a job."""
        swept = (yield from self._sweep_job(start, forwards=True)) if self._sweeps else None
        return self._checked(self._factors.visits(start)) if swept is None else swept

    def _sweep_job(self, term: Numbers, *, forwards: bool) -> Job[Numbers | None]:
        """Add up step after step: quicker than factorising a big chain, unless it is slow."""
        matrix = self._steps.matrix(forwards=forwards)
        total = term.copy()
        for sweep in range(1, _MOST_SWEEPS):
            term = matrix @ term
            total += term
            if sweep % 16 == 0:
                if (term <= 1e-16 * total).all():
                    return total
                yield
        self._sweeps = False
        return None

    def _checked(self, answer: Numbers) -> Numbers:
        if not self._steps.exact and not np.isfinite(answer).all():
            raise too_slow()
        return answer

    @cached_property
    def _factors(self) -> sparse.Factors | Batches | Elimination:
        steps = self._steps
        if not steps.exact:
            if not sparse.has_scipy():
                return Batches(steps.chance, steps.source, steps.target, self._exits)
            away = steps.only(steps.source != steps.target)
            leaving = self._exits + away.total(away.source, away.chance)
            try:
                quick = sparse.Factors(leaving, away.chance, away.source, away.target)
            except RuntimeError:  # So slow that, in floats, it seems never to stop.
                pass
            else:
                lengths = quick.gains(np.ones(self._steps.size))
                if ((lengths > 0.99) & (lengths < _LONGEST_FOR_LU)).all():
                    return quick
        return Elimination(self._steps.rows(), self._exits.tolist())

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_factors"}
