"""Solves a chain in floats with NumPy alone, by folding away many of its states at a time.

As in `elimination`, nothing is ever subtracted, so tiny answers keep their relative accuracy. The
states of a batch have no steps between them, so whole arrays can fold them all at once.
"""

from typing import NamedTuple

import numpy as np

from nbgames.solvers.base.limits import MOST_WITHOUT_SCIPY, needs_scipy, too_slow
from nbgames.solvers.markov.elimination import Numbers
from nbgames.solvers.markov.sparse import Entries, Indices, Mask

_SMALL_CORE = 120  # So few states are quicker as a whole matrix.
_LARGEST_CORE = 1_000
_MOST_WORK = 60_000_000  # Steps looked at, in all.
_BATCH_OVERHEAD = 3_000


class _Batch(NamedTuple):
    """Some states, their chances of leaving, and their steps: by place here, and state outside."""

    states: Indices
    leaving: Numbers
    inward: tuple[Numbers, Indices, Indices]
    onward: tuple[Numbers, Indices, Indices]


class Batches:
    """The factors of I - Q, where the steps are Q and `exits` is what each row lacks of 1."""

    def __init__(self, chance: Numbers, source: Indices, target: Indices, exits: Numbers) -> None:
        self._batches: list[_Batch] = []
        # What is not yet folded. Its steps number the states by their places in `_core`.
        self._core, self._exits = np.arange(len(exits)), exits.copy()
        self._keep(chance, source, target)
        work = stored = 0
        with np.errstate(over="ignore", invalid="ignore"):
            while (size := len(self._core)) and not self._is_dense():
                work += len(self._chance) + size + _BATCH_OVERHEAD
                if work > _MOST_WORK or max(stored, len(self._chance)) > MOST_WITHOUT_SCIPY:
                    raise needs_scipy()
                stored += self._fold(self._choose())
            square = np.zeros((size, size))
            square[self._source, self._target] = self._chance
            self._inverse = _inverse(square, self._exits) if size else square
        del self._chance, self._source, self._target

    def _is_dense(self) -> bool:
        """Whether what is left is best done as a whole matrix. It raises if that is too big."""
        size, steps = len(self._core), len(self._chance)
        if size > _LARGEST_CORE and steps * 8 > size**2:
            raise needs_scipy()
        return size <= _SMALL_CORE or steps * 8 > size**2

    def _keep(self, chance: Numbers, source: Indices, target: Indices) -> None:
        """Take these steps, with those that are alike added up, and without those that stay."""
        size, away = len(self._core), source != target
        keys = source[away].astype(np.int64) * size + target[away]
        order = np.argsort(keys, kind="stable")
        firsts = np.flatnonzero(np.diff(keys[order], prepend=-1))
        self._chance = np.add.reduceat(chance[away][order], firsts)
        self._source, self._target = source[away][order[firsts]], target[away][order[firsts]]

    def _choose(self) -> Mask:
        """States that make few new steps when folded, of which no two are neighbours."""
        size, source, target = len(self._core), self._source, self._target
        ins, outs = (np.bincount(ends, minlength=size).astype(float) for ends in (target, source))
        cost = ins * outs
        free = cost <= np.partition(cost, size // 3)[size // 3]
        rank = cost + np.arange(size) * 0.6180339887498949 % 1  # Scatters the ties.
        chosen = np.zeros(size, bool)
        for _ in range(3):
            close = free[source] & free[target]
            source, target = source[close], target[close]
            best = free.copy()
            best[np.where(rank[source] < rank[target], target, source)] = False
            chosen |= best
            free &= ~best
            free[source[best[target]]] = free[target[best[source]]] = False
        if cost[chosen].sum() > MOST_WITHOUT_SCIPY:
            raise needs_scipy()
        return chosen

    def _fold(self, chosen: Mask) -> int:
        """Send all that comes to these states straight on. Returns how many steps they had."""
        chance, source, target, exits = self._chance, self._source, self._target, self._exits
        place, count = np.cumsum(chosen, dtype=np.intp) - 1, int(chosen.sum())
        out, into = chosen[source], chosen[target]
        left, ahead = place[source[out]], target[out]
        behind, entered, arriving = source[into], place[target[into]], chance[into]
        leaving = exits[chosen] + np.bincount(left, chance[out], count)
        if not leaving.all():
            raise too_slow()
        onward = chance[out] / leaving[left]
        exits += np.bincount(behind, arriving * (exits[chosen] / leaving)[entered], len(exits))
        steps = (arriving, entered, self._core[behind]), (onward, left, self._core[ahead])
        self._batches.append(_Batch(self._core[chosen], leaving, *steps))

        # Each step in, with each step out of the same state.
        ways = np.bincount(left, minlength=count)[entered]
        first = np.repeat(np.arange(len(entered)), ways)
        starts = np.searchsorted(left, entered) - (np.cumsum(ways) - ways)
        second = starts[first] + np.arange(len(first))
        rest, number = ~(out | into), np.cumsum(~chosen, dtype=np.intp) - 1
        self._core, self._exits = self._core[~chosen], exits[~chosen]
        self._keep(
            np.concatenate([chance[rest], arriving[first] * onward[second]]),
            number[np.concatenate([source[rest], behind[first]])],
            number[np.concatenate([target[rest], ahead[second]])],
        )
        return len(left) + len(entered)

    @np.errstate(over="ignore", invalid="ignore")
    def gains(self, rewards: Numbers) -> Numbers:
        """The x for which x = rewards + Q x."""
        x = rewards.copy()
        for states, leaving, (chance, place, source), _ in self._batches:
            x[states] /= leaving
            np.add.at(x, source, chance * x[states][place])
        x[self._core] = self._inverse @ x[self._core]
        for states, _, _, onward in reversed(self._batches):
            x[states] += Entries(*onward, len(states)) @ x
        return x

    @np.errstate(over="ignore", invalid="ignore")
    def visits(self, start: Numbers) -> Numbers:
        """The y for which y = start + y Q."""
        y = start.copy()
        for states, _, _, (chance, place, target) in self._batches:
            np.add.at(y, target, chance * y[states][place])
        y[self._core] = y[self._core] @ self._inverse
        for states, leaving, inward, _ in reversed(self._batches):
            y[states] = (y[states] + Entries(*inward, len(states)) @ y) / leaving
        return y


def _inverse(chances: Numbers, exits: Numbers) -> Numbers:
    """The visits from each state to each, half of the states at a time. The diagonal is unused."""
    if len(exits) == 1:
        if not exits[0]:
            raise too_slow()
        return 1 / exits[:, None]
    half = len(exits) // 2
    across, back = chances[:half, half:], chances[half:, :half]
    first = _inverse(chances[:half, :half], exits[:half] + across.sum(axis=1))
    arrivals, returns = first @ across, back @ first
    second = _inverse(
        chances[half:, half:] + back @ arrivals, exits[half:] + returns @ exits[:half]
    )
    whole = np.empty(chances.shape)
    whole[half:, half:], whole[half:, :half] = second, second @ returns
    whole[:half] = arrivals @ whole[half:]
    whole[:half, :half] += first
    return whole
