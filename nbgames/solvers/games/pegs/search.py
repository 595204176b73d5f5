"""Finds a way to finish peg solitaire in one hole, or proves that there is none.

The search goes forwards a jump at a time, to meet the endgames that were found backwards from
the last peg. At first it keeps only the few most compact positions of each layer, which soon
finds most wins. Then it widens, until a pass that drops nothing proves the position lost. What
each pass proves is remembered. It needs only NumPy, so a first call has nothing to compile.
"""

from collections.abc import Iterator
from copy import copy

import numpy as np
from numpy.typing import NDArray

from nbgames.solvers.base.limits import Job
from nbgames.solvers.games.pegs.bitboard import Bitboard, Positions, firsts, packed
from nbgames.solvers.games.pegs.pagodas import Sieve

_ENDGAME_PEGS = 8
_A_SLICE = 2_500  # Positions.
_MOST_REMEMBERED = 150_000  # Lost positions of one size.
_NONE: Positions = np.zeros(0, np.int64)


class Finish:
    """The search for games that end with one peg, in the hole `last`."""

    def __init__(self, board: Bitboard, last: int) -> None:
        self.board, self.last = board, last
        self._ways = [n for n, way in enumerate(board.symmetries) if way[last] == last]
        self._endgames: dict[int, Positions] = {1: packed([1 << last])}
        self._sieves: list[Sieve] = []  # One, once it is made.
        self._lost: dict[int, Positions] = {}
        self._won: set[int] = set()

    def afresh(self) -> "Finish":
        """A search that shares this one's endgames, but none of what it has learnt."""
        twin = copy(self)
        twin._lost, twin._won = {}, set()
        return twin

    def reach_job(self, pegs: int, width: int) -> Job[bool | None]:
        """Whether a position can finish here; None if a search of this width cannot tell."""
        sieve = self._sieves[0] if self._sieves else (yield from self._prepare_job())
        start = self._alike(packed([pegs]))
        count = pegs.bit_count()
        if self._wins(start)[0]:
            return True
        if count <= _ENDGAME_PEGS or _among(start, self._lost.get(count, _NONE))[0]:
            return False
        return (yield from self._pass_job(start, width, sieve))

    def line(self, pegs: int) -> Iterator[int]:
        """The jumps that finish, from a position that was found to be `reach_job`."""
        while pegs.bit_count() > 1:
            options = list(self.board.jumps_from(pegs))
            wins = self._wins(self._alike(packed([after for _, after in options])))
            jump, pegs = options[int(wins.argmax())]
            yield jump

    def adds_to(self, other: "Finish") -> bool:
        """Whether any last two pegs can finish here but not there."""
        here, there = (self._before(packed([1 << one.last])) for one in (self, other))
        return not set(here.tolist()) <= set(there.tolist())

    def _prepare_job(self) -> Job[Sieve]:
        for count in range(1, _ENDGAME_PEGS):
            self._endgames[count + 1] = _distinct(self._alike(self._before(self._endgames[count])))
            yield
        goals = self.board.images(self._endgames[_ENDGAME_PEGS], self._ways)
        self._sieves[:] = [Sieve(self.board, goals)]
        yield
        return self._sieves[0]

    def _pass_job(self, start: Positions, width: int, sieve: Sieve) -> Job[bool | None]:
        count, layers, whole, work = int(start[0]).bit_count(), [sieve.sift(start)], True, 0
        while count > _ENDGAME_PEGS and len(layers[-1]):
            count -= 1
            reached = [_NONE]
            for at in range(0, len(layers[-1]), _A_SLICE):
                some = layers[-1][at : at + _A_SLICE]
                after = _distinct(self._alike(self.board.jumped(some)[0]))
                after = after[~_among(after, self._lost.get(count, _NONE))]
                reached.append(sieve.sift(after) if count > _ENDGAME_PEGS else after)
                work += len(some) + _A_SLICE // 10
                if work >= _A_SLICE:
                    work = 0
                    yield
            layer = yield from _gather_job(reached)
            if count == _ENDGAME_PEGS and len(won := layer[self._wins(layer)]):
                self._trace_back(won[:1], layers)
                return True
            if len(layer) > width and count > _ENDGAME_PEGS:
                layer, whole = layer[_least(self.board.spread(layer), width)], False
            layers.append(layer)
        for layer in layers if whole else ():
            if 0 < len(layer) <= _MOST_REMEMBERED:
                count = int(layer[0]).bit_count()
                known = self._lost.get(count, _NONE)
                room = len(known) + len(layer) <= _MOST_REMEMBERED
                self._lost[count] = _distinct(np.concatenate([known, layer])) if room else layer
                yield
        return False if whole else None

    def _trace_back(self, won: Positions, layers: list[Positions]) -> None:
        for layer in reversed(layers):
            earlier = self._alike(self._before(won))
            won = earlier[_among(earlier, layer)][:1]
            self._won.add(int(won[0]))

    def _wins(self, alike: Positions) -> NDArray[np.bool_]:
        """Which of these positions, all of one size, are already known to finish."""
        count = int(alike[0]).bit_count() if len(alike) else 1
        if count <= _ENDGAME_PEGS:
            return _among(alike, self._endgames[count])
        return np.array([pegs in self._won for pegs in alike.tolist()])

    def _alike(self, positions: Positions) -> Positions:
        return self.board.canonical(positions, self._ways)

    def _before(self, positions: Positions) -> Positions:
        """A jump undone is a jump of the holes."""
        full = (1 << self.board.size) - 1
        return self.board.jumped(positions ^ full)[0] ^ full


def longest_start(board: Bitboard, pegs: int) -> int:
    """The first jump of the longest game that a narrow search finds: for when all is lost."""
    openings, reached = zip(*board.jumps_from(pegs), strict=True)
    layer, opening = packed(reached), np.array(openings)
    while len((found := board.jumped(layer))[0]):
        layer, kept = np.unique(found[0], return_index=True)
        opening = opening[found[1][kept]]
        if len(layer) > 100:
            compact = _least(board.spread(layer), 100)
            layer, opening = layer[compact], opening[compact]
    return int(opening[0])


def _distinct(positions: Positions) -> Positions:
    ordered = np.sort(positions)
    distinct: Positions = ordered[firsts(ordered)]
    return distinct


def _gather_job(parts: list[Positions]) -> Job[Positions]:
    """The distinct positions of several sorted arrays, merged one range of values at a time."""
    ranges = sum(map(len, parts)) // 200_000
    if not ranges:
        return _distinct(np.concatenate(parts))
    sample = np.sort(np.concatenate([part[::200] for part in parts]))
    bounds = sample[:: len(sample) // (ranges + 1) + 1]
    merged = []
    for group in zip(*(np.split(part, part.searchsorted(bounds)) for part in parts), strict=True):
        merged.append(_distinct(np.concatenate(group)))
        yield
    return np.concatenate(merged)


def _among(positions: Positions, ordered: Positions) -> NDArray[np.bool_]:
    if not len(ordered):
        return np.zeros(len(positions), bool)
    nearest = ordered.take(ordered.searchsorted(positions), mode="clip")
    return np.asarray(nearest == positions, bool)


def _least(scores: Positions, count: int) -> NDArray[np.bool_]:
    """Marks the `count` least scores, with ties settled alike on every machine."""
    bar = np.partition(scores, count)[count]
    chosen: NDArray[np.bool_] = scores < bar
    chosen[np.flatnonzero(scores == bar)[: count - chosen.sum()]] = True
    return chosen
