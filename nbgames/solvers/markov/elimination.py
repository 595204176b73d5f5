"""Solves a chain by folding its states away one by one, in floats or in fractions.

Nothing is ever subtracted: the chance of leaving a state is the sum of its ways out, never 1 less
the chance of staying. So floats keep their relative accuracy however slow the chain is.
"""

import heapq
import math
from collections.abc import Iterable
from fractions import Fraction
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from nbgames.solvers.base.limits import MOST_ARITHMETIC, TooBig, too_long_for_fractions, too_slow

#: Floats, or Fractions as objects.
Numbers: TypeAlias = NDArray[Any]
Row: TypeAlias = dict[int, Any]

_CROWDED = 600  # With more pairs of ways in and out than this, whole arrays are quicker.
_LARGEST_CORE = 2_200


class Elimination:
    """The factors of I - Q, where `rows` is Q and `exits` is what each row lacks of 1.

    The `kept` states are not folded away: their `rows` then lead only to each other.
    """

    def __init__(self, rows: list[Row], exits: list[Any], *, kept: Iterable[int] = ()) -> None:
        self.rows, self._exits = rows, exits
        self._exact = isinstance(exits[0], Fraction)
        self._sources: list[set[int]] = [set() for _ in rows]
        for state, row in enumerate(rows):
            for target in row:
                self._sources[target].add(state)
        self._folds: list[tuple[int, Any, Row, Row]] = []
        self._work = 0.0
        waiting = set(range(len(rows))).difference(kept)
        may_stop = not self._exact and len(waiting) == len(rows)
        queue = sorted((self._cost(state), state) for state in waiting)
        while queue:
            cost, state = heapq.heappop(queue)
            if state not in waiting or cost != self._cost(state):
                continue
            if may_stop and cost > _CROWDED and len(waiting) <= _LARGEST_CORE:
                break
            waiting.remove(state)
            for neighbour in self._fold(state) & waiting:
                heapq.heappush(queue, (self._cost(neighbour), neighbour))
        self._core = sorted(waiting)
        if self._core:
            self._lower, self._upper = self._factor_core()

    def _cost(self, state: int) -> int:
        return len(self.rows[state]) * len(self._sources[state])

    def _fold(self, state: int) -> set[int]:
        """Send all that comes to a state straight on. Returns its neighbours."""
        row, self.rows[state] = self.rows[state], {}
        row.pop(state, None)
        leaving = self._exits[state] + sum(row.values())
        if not leaving:
            raise too_slow()
        onward = {target: chance / leaving for target, chance in row.items()}
        inward = {s: self.rows[s].pop(state) for s in sorted(self._sources[state] - {state})}
        self._charge(onward, inward)
        for target in onward:
            self._sources[target].discard(state)
            self._sources[target].update(inward)
        gone = self._exits[state] / leaving
        for source, arriving in inward.items():
            theirs = self.rows[source]
            self._exits[source] += arriving * gone
            for target, chance in onward.items():
                share = arriving * chance
                theirs[target] = theirs[target] + share if target in theirs else share
        self._folds.append((state, leaving, onward, inward))
        return onward.keys() | inward.keys()

    def _charge(self, onward: Row, inward: Row) -> None:
        pairs = (len(onward) + 1) * (len(inward) + 1)
        if self._exact:
            chances = (*onward.values(), *inward.values())
            self._work += pairs * fraction_cost(max((p.denominator for p in chances), default=1))
        else:
            self._work += pairs
        if self._work > MOST_ARITHMETIC:
            if self._exact:
                raise too_long_for_fractions()
            raise TooBig(
                "There are too many tangled positions here to work through exactly."
                " Use nb.simulate(...) for an estimate, or try something smaller."
            )

    def _factor_core(self) -> tuple[Numbers, Numbers]:
        place = {state: at for at, state in enumerate(self._core)}
        size = len(place)
        table = np.zeros((size, size + 1))  # The last column is the way out.
        for state, at in place.items():
            table[at, [place[target] for target in self.rows[state]]] = [*self.rows[state].values()]
            table[at, size] = self._exits[state]
        leaving = np.zeros(size)
        for at in range(size):
            leaving[at] = table[at, at + 1 :].sum()
            if not leaving[at]:
                raise too_slow()
            table[at, at + 1 :] /= leaving[at]
            table[at + 1 :, at + 1 :] += np.outer(table[at + 1 :, at], table[at, at + 1 :])
        square = table[:, :size]
        return np.diag(leaving) - np.tril(square, -1), np.eye(size) - np.triu(square, 1)

    def _solve_core(self, x: list[Any], transposed: bool) -> None:
        if not self._core:
            return
        first, second = (self._upper.T, self._lower.T) if transposed else (self._lower, self._upper)
        whole = np.array([x[state] for state in self._core], float)
        with np.errstate(over="ignore", invalid="ignore"):
            for at, row in enumerate(first):
                whole[at] = (whole[at] - row[:at] @ whole[:at]) / row[at]
            for at, row in reversed(list(enumerate(second))):
                whole[at] = (whole[at] - row[at + 1 :] @ whole[at + 1 :]) / row[at]
        for state, value in zip(self._core, whole.tolist(), strict=True):
            x[state] = value

    def gains(self, rewards: Numbers) -> Numbers:
        """The x for which x = rewards + Q x."""
        x = rewards.tolist()
        for state, leaving, _, inward in self._folds:
            if x[state]:
                x[state] /= leaving
                for source, chance in inward.items():
                    x[source] += chance * x[state]
        self._solve_core(x, transposed=False)
        for state, _, onward, _ in reversed(self._folds):
            for target, chance in onward.items():
                if x[target]:
                    x[state] += chance * x[target]
        return np.array(x, rewards.dtype)

    def visits(self, start: Numbers) -> Numbers:
        """The y for which y = start + y Q."""
        y = start.tolist()
        for state, _, onward, _ in self._folds:
            if y[state]:
                for target, chance in onward.items():
                    y[target] += y[state] * chance
        self._solve_core(y, transposed=True)
        for state, leaving, _, inward in reversed(self._folds):
            for source, chance in inward.items():
                if y[source]:
                    y[state] += y[source] * chance
            if y[state]:
                y[state] /= leaving
        return np.array(y, start.dtype)


def fraction_cost(denominator: int) -> float:
    """The work of adding a product of fractions of this size, where floats would cost 1."""
    return 12 + math.pow(denominator.bit_length() / 90, 1.5)
