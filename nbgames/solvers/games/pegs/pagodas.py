"""Pagoda functions: proofs, without a search, that a peg position is lost.

A pagoda function gives each hole a value such that no jump can raise the pegs' total. So a
position worth less than every winning endgame is lost. They only save time: each is checked
against the board's jumps before it is used. Those below were found by linear programming, as the
ones that rule out most of the lost positions that are hardest to search.
"""

import numpy as np
from numpy.typing import NDArray

from nbgames.solvers.games.pegs.bitboard import Bitboard, Positions

_ENGLISH = (
    "-1 0 -1/1 2 1/-2 2 0 2 0 2 -2/0 1 1 0 1 1 0/-2 2 0 2 0 2 -2/1 0 1/-1 2 -1",
    "0 0 0/0 1 0/-1 1 0 1 0 1 -1/0 2 0 2 0 2 0/-1 1 0 1 0 1 -1/0 1 0/0 0 0",
    "0 0 0/0 1 0/-1 1 0 1 0 1 -1/0 0 0 0 0 0 0/-1 1 0 1 0 1 -1/0 1 0/0 0 0",
    "0 1 -1/0 2 1/0 0 0 0 0 0 0/0 2 0 2 1 1 0/0 0 0 0 0 0 0/0 2 1/0 0 0",
    "-4 0 -4/4 3 4/-3 3 0 3 0 3 -3/2 2 4 2 4 2 2/-5 5 0 5 0 5 -5/4 5 4/-4 0 -4",
    "-1 0 -1/1 1 1/-1 1 0 1 0 1 -1/0 1 1 0 1 1 0/-1 1 0 1 0 1 -1/1 1 1/-1 0 -1",
    "-1 0 -1/1 1 1/-1 1 0 1 0 1 -1/2 1 1 0 1 1 0/1 0 1 1 0 1 -1/2 1 1/-1 0 -1",
    "-1 1 0/1 1 0/-2 2 0 2 0 2 -2/0 2 1 3 0 3 0/-2 2 0 2 0 2 -2/1 1 0/-1 1 0",
    "0 0 0/0 3 0/-3 3 0 3 0 3 -3/2 2 0 2 0 2 2/-1 1 0 1 0 1 -1/0 1 0/0 0 0",
    "-2 2 -4/2 3 4/-1 1 0 1 0 1 -1/0 2 2 2 4 4 0/-1 2 1 1 0 1 -1/3 1 4/-2 0 -2",
    "-1 0 -1/2 2 1/0 0 0 0 0 0 0/2 0 2 2 1 1 0/0 0 0 0 0 0 0/2 2 1/-2 1 -1",
    "0 2 -2/0 2 2/-4 4 0 4 0 4 -4/0 4 0 4 2 2 0/-4 4 0 4 1 5 -4/0 4 1/0 0 0",
    "-1 0 -1/1 1 1/-1 1 0 1 0 1 1/0 1 1 0 1 1 0/-1 1 0 1 1 0 1/1 1 0/-1 2 1",
    "0 0 0/0 1 0/-1 1 0 1 0 1 -1/0 0 0 0 0 0 0/-1 1 0 1 0 1 -1/0 0 0/0 1 0",
    "-4 0 -4/4 3 4/-3 3 0 3 0 3 -3/2 2 4 2 4 2 2/-5 5 0 5 0 5 -5/4 1 4/-4 4 -4",
    "0 0 0/1 1 0/1 0 1 1 0 1 -1/2 0 2 2 0 2 1/0 0 0 0 0 0 0/2 2 0/-2 2 0",
    "-1 0 -1/1 1 1/-1 1 0 1 0 1 -1/0 1 1 0 1 1 0/-1 2 1 1 0 1 -1/0 1 1/1 0 1",
    "1 2 -1/0 1 1/1 0 1 1 0 1 -1/2 1 1 0 1 1 0/-1 1 0 1 0 1 -1/1 1 1/-1 0 -1",
    "-3 2 -1/3 2 1/-4 4 0 4 0 4 -4/0 3 3 4 1 5 0/-4 4 0 4 0 4 -4/3 2 1/-3 2 -1",
    "-2 0 -2/2 3 2/-1 1 0 1 0 1 -1/0 2 2 2 2 2 0/-1 1 0 1 1 2 -1/2 1 1/0 0 0",
)
_FRENCH = (
    "-3 1 -4/-2 3 1 4 -2/-2 2 0 2 0 2 -2/3 0 3 1 4 0 4/-2 2 0 2 0 2 -2/-2 3 1 4 -2/-3 1 -4",
    "0 1 -1/-1 1 0 1 -1/-1 1 0 1 0 1 -1/1 0 1 0 1 0 1/-1 1 0 1 0 1 -1/-1 1 0 1 -1/-1 1 -1",
    "-1 2 -1/-1 1 0 1 -1/-2 2 0 2 0 2 -2/0 1 1 0 1 0 1/-2 2 0 2 0 2 -2/-1 1 0 1 -1/-1 2 -1",
    "-3 2 -1/-2 3 1 2 -1/-3 3 0 3 1 4 -3/3 0 3 0 3 3 0/-3 3 0 3 0 3 -3/-3 3 0 3 0/-3 3 -3",
    "-2 0 -2/-2 4 2 2 0/-2 4 2 2 0 2 -2/1 1 2 1 2 1 1/-3 3 0 3 0 3 -3/-2 2 0 2 -2/-2 3 -2",
    "-3 4 -3/-3 3 0 3 -2/-4 4 0 4 0 4 -4/2 1 3 1 3 2 1/-5 5 0 5 0 5 -5/-3 3 0 3 -3/-3 5 -3",
    "-1 4 -1/-2 2 0 2 -2/-4 5 1 4 1 5 -4/1 0 1 1 1 0 1/-5 5 0 5 0 5 -5/4 1 5 1 4/-1 0 -1",
    "-1 3 -3/-3 3 0 3 -3/-3 5 2 3 0 3 -3/0 1 1 2 3 0 3/-3 5 2 3 0 3 -3/-3 3 0 3 -3/-1 3 -3",
    "-4 0 -4/-1 4 3 4 -1/-3 3 0 3 0 3 -3/2 2 4 2 4 2 2/-5 5 0 5 0 5 -5/-3 4 1 4 -3/-4 4 -4",
    "-2 3 -1/-2 2 0 2 -2/-3 3 0 3 1 2 -1/1 1 2 1 2 0 2/-2 2 0 2 0 2 -2/-1 2 0 2 -2/-2 2 -2",
    "-2 3 -3/-1 3 0 3 -3/-1 2 1 3 0 3 -3/2 1 3 0 3 0 3/-3 3 0 3 0 3 -3/0 3 0 3 -3/-3 3 -3",
    "1 2 -1/-2 2 0 2 -2/-2 3 1 2 1 2 -1/0 1 1 0 1 0 1/-2 2 0 2 0 2 -2/-1 1 0 1 -1/-1 2 -1",
    "-1 2 -2/-2 2 0 2 -2/-2 3 1 2 0 2 -2/0 1 1 1 2 0 2/-2 2 0 2 0 2 -2/0 1 1 2 -1/-1 1 -2",
    "-3 5 -3/-3 3 0 3 -3/-5 5 0 5 0 5 -5/2 1 3 0 3 0 3/-3 4 1 5 0 5 -5/-3 3 0 3 -3/-2 5 -3",
    "-1 4 -3/-1 3 2 5 -3/-6 6 0 6 2 8 -6/0 3 3 0 3 3 0/-6 6 0 6 0 6 -6/-3 3 0 3 -3/-3 6 -3",
    "-1 1 -1/1 1 0 1 -1/-1 1 0 1 0 1 -1/1 0 1 1 1 0 1/-1 1 0 1 0 1 -1/1 1 0 1 -1/-1 1 -1",
    "3 1 3/-2 3 0 3 -2/-1 2 1 1 2 3 -1/2 0 2 1 2 1 1/-2 2 0 2 0 2 -2/-2 2 0 2 -1/-2 2 -2",
    "-1 1 -2/0 1 1 2 -1/-2 2 0 2 0 2 -2/1 0 1 1 2 0 2/-2 2 0 2 0 2 -2/0 1 1 2 -1/-1 1 -2",
    "-2 4 -4/-2 4 0 4 -4/0 2 2 4 0 4 -4/2 0 2 2 4 0 4/0 2 2 4 0 4 -4/-2 3 1 4 -3/-1 3 -4",
    "-2 5 0/-2 2 0 2 -2/-5 5 0 5 2 7 -5/2 0 2 2 4 4 0/-5 5 0 5 0 5 -5/1 2 3 4 -1/-2 2 -4",
    "-2 0 -2/-3 4 1 4 -3/-1 3 2 1 2 3 -1/2 0 2 2 2 0 2/-3 3 0 3 0 3 -3/-2 2 0 2 -2/-2 3 -2",
    "-2 3 1/-1 2 1 1 0/-4 4 0 4 2 6 -4/2 0 2 0 2 2 0/-4 4 0 4 0 4 -4/-2 2 0 2 -2/-2 4 -2",
    "-3 1 -4/-2 4 0 4 3/-1 2 1 1 0 1 -1/3 0 3 1 4 4 0/-2 2 0 2 0 2 -1/-2 3 1 4 2/-3 1 -4",
    "-4 6 -4/-4 4 0 4 -4/-6 6 0 6 0 6 -6/3 1 4 2 4 2 2/-4 5 1 4 0 4 -4/-4 4 0 4 -2/-3 4 -4",
)
VALUES = {"english": _ENGLISH, "french": _FRENCH}

_SIGNS = np.uint64(0x8080808080808080)


def pagodas(board: Bitboard) -> list[NDArray[np.int64]]:
    """The values of the holes in each pagoda function of a board."""
    given = (
        [int(v) for v in text.replace("/", " ").split()] for text in VALUES.get(board.name, ())
    )
    return [
        np.array(values)
        for values in given
        if all(values[start] + values[over] >= values[end] for start, over, end in board.jumps)
        and sum(map(abs, values)) < 128
    ]


class Sieve:
    """Drops positions that can reach none of the `goals`.

    A function's eight turns and flips are added up at once, each in one byte of a 64-bit word.
    Each byte starts at 128 less the poorest goal's total, so its top bit says "still rich enough".
    """

    def __init__(self, board: Bitboard, goals: Positions) -> None:
        self._board = board
        self._tables = []
        pieces = board.split(goals)
        lanes = 1 << 8 * np.arange(8, dtype=np.int64)
        for values in pagodas(board):
            images = values[np.array(board.symmetries)]
            tables = board.summer(lanes @ images)
            totals = board.total(tables, pieces).view(np.uint64) + _SIGNS
            poorest = totals.astype("<u8").view(np.uint8).reshape(-1, 8).min(axis=0, initial=255)
            tables[0] += lanes @ (256 - poorest.astype(np.int64))
            self._tables.append(tables.view(np.uint64))

    def sift(self, positions: Positions) -> Positions:
        """The positions that no pagoda function rules out."""
        for some in self._tables[:2], self._tables[2:]:
            pieces, signs = self._board.split(positions), np.full(len(positions), _SIGNS)
            for tables in some:
                signs &= self._board.total(tables, pieces)
            positions = positions[signs == _SIGNS]
        return positions
