"""A peg board as bits, so that NumPy can play a jump in a million positions at once.

The holes and the jumps are the rules' own. A position is an integer with a bit for each peg.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import permutations
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from nbgames.rules.pegs import LAYOUTS, PegSolitaire

Positions: TypeAlias = NDArray[np.int64]
CHUNK = 13


def packed(positions: Sequence[int]) -> Positions:
    """Positions as an array. NumPy's own choice has only 32 bits in a browser, or on Windows."""
    return np.array(positions, np.int64)


class Bitboard:
    """The jumps, symmetries and position classes of one board."""

    def __init__(self, game: PegSolitaire) -> None:
        rules, centre = game._kernel, LAYOUTS[game.board].centre
        self.name, self.size, self.grid = game.board, len(game.holes), game._grid
        self.centre = None if centre is None else game.holes.index(centre)
        self.jumps = list(zip(rules.starts, rules.overs, rules.ends, strict=True))
        #: For each jump: the two pegs that it needs, and the three holes that it changes.
        self.needs = [1 << start | 1 << over for start, over, _ in self.jumps]
        self.changes = [1 << start | 1 << over | 1 << end for start, over, end in self.jumps]
        self.symmetries = self._find_symmetries()
        self._images = [self.summer(packed([1 << hole for hole in way])) for way in self.symmetries]
        places = np.array(self.grid)
        self._spread = self.summer(((places - places.max() // 2) ** 2).sum(axis=1))
        self._basis: list[int] = []
        for change in self.changes:
            if rest := self.position_class(change):
                self._basis = sorted([*self._basis, rest], reverse=True)

    def position_class(self, pegs: int) -> int:
        """A label that no jump can change: the position, less all that jumps can cancel."""
        for change in self._basis:
            pegs = min(pegs, pegs ^ change)
        return pegs

    def summer(self, values: Sequence[Any] | NDArray[Any]) -> NDArray[Any]:
        """Tables with which `total` adds up a value for each hole that has a peg."""
        each = np.asarray(values)
        tables = np.zeros((-(-self.size // CHUNK), 1 << CHUNK), each.dtype)
        for hole, value in enumerate(each):
            table, bit = tables[hole // CHUNK], 1 << hole % CHUNK
            table[bit : 2 * bit] = table[:bit] + value
        return tables

    def split(self, positions: Positions) -> list[NDArray[np.intp]]:
        """Positions cut into the pieces by which `total` looks them up."""
        pieces = (positions >> shift & (1 << CHUNK) - 1 for shift in range(0, self.size, CHUNK))
        return [piece.astype(np.intp, copy=False) for piece in pieces]

    @staticmethod
    def total(tables: NDArray[Any], pieces: Sequence[NDArray[np.intp]]) -> NDArray[Any]:
        found: NDArray[Any] = tables[0].take(pieces[0])
        for table, piece in zip(tables[1:], pieces[1:], strict=True):
            found += table.take(piece)
        return found

    def canonical(self, positions: Positions, ways: Sequence[int] | None = None) -> Positions:
        """The least of each position's images, under all the symmetries or just these."""
        pieces, least = self.split(positions), positions.copy()
        for way in range(1, len(self.symmetries)) if ways is None else ways:
            if way:
                np.minimum(least, self.total(self._images[way], pieces), out=least)
        return least

    def spread(self, positions: Positions) -> Positions:
        """How far each position's pegs stray from the middle: the sum of the squared distances."""
        return self.total(self._spread, self.split(positions))

    def images(self, positions: Positions, ways: Sequence[int]) -> Positions:
        """The positions, turned and flipped in each of these ways."""
        pieces = self.split(positions)
        return np.concatenate([self.total(self._images[way], pieces) for way in ways])

    def jumped(self, positions: Positions) -> tuple[Positions, Positions]:
        """Every position that one jump leads to, and the index of the one that it came from."""
        changes = packed(self.changes)
        possible = positions & changes[:, None] == packed(self.needs)[:, None]
        found = np.flatnonzero(possible)
        counts = np.diff(found.searchsorted(np.arange(len(changes) + 1) * len(positions)))
        found -= np.repeat(np.arange(len(changes)) * len(positions), counts)
        return positions.take(found) ^ np.repeat(changes, counts), found

    def jumps_from(self, pegs: int) -> Iterator[tuple[int, int]]:
        """Each jump that one position allows, with the position that it leads to."""
        for jump, (need, change) in enumerate(zip(self.needs, self.changes, strict=True)):
            if pegs & change == need:
                yield jump, pegs ^ change

    def _find_symmetries(self) -> list[tuple[int, ...]]:
        """Where each hole goes under every turn and flip that keeps the jumps, identity first."""
        last = max(row for row, _ in self.grid)
        square = [
            [(abs(down - at[swap]), abs(across - at[1 - swap])) for at in self.grid]
            for swap in (0, 1)
            for down in (0, last)
            for across in (0, last)
        ]
        sides = [(last - row, column, row - column) for row, column in self.grid]
        triangle = [[(last - at[a], at[b]) for at in sides] for a, b, _ in permutations(range(3))]
        index, jumps = {place: hole for hole, place in enumerate(self.grid)}, set(self.jumps)
        fitting = [image for image in square + triangle if set(image) == index.keys()]
        ways = dict.fromkeys(tuple(index[place] for place in image) for image in fitting)
        return [way for way in ways if {(way[a], way[b], way[c]) for a, b, c in jumps} == jumps]


@cache
def peg_board(name: str) -> Bitboard:
    """The board of this name."""
    return Bitboard(PegSolitaire(board=name))


def firsts(ordered: Positions) -> NDArray[np.intp]:
    """Where each run of equal positions begins."""
    new = np.ones(len(ordered), bool)
    np.not_equal(ordered[1:], ordered[:-1], out=new[1:])
    return np.flatnonzero(new)
