"""One jump of random play in millions of English positions, compiled.

Among positions of one class and one number of pegs, the first five holes follow from the rest.
So a layer fits a table of 2**28 bits, and needs no sorting or hashing: one pass marks the
positions that are reached, and a second adds each chance at the rank of its mark.
"""

from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from nbgames.engine.compiler import compiled
from nbgames.engine.primitives import bare, scratch
from nbgames.rules.kernel import count_bits, lowest_bit
from nbgames.solvers.base.limits import Job
from nbgames.solvers.games.pegs.bitboard import CHUNK, Bitboard, Positions, packed

_IMPLIED: Final = 5
_PIECE: Final = (1 << CHUNK) - 1
_HALF: Final = 38  # The 76 jumps make two words of bits.
_ROW: Final = 10  # In the table by piece: eight images, and the two words.
_ROOM: Final = 1024
_A_SLICE: Final = 250_000


def compile_counting() -> bool:
    """Compile all that `CompiledJumps` needs. False if it would run in plain Python."""
    whole, real = np.zeros(0, np.int64), np.zeros(0)
    example = whole, whole, whole, whole, real, False, whole, real
    return _jump_all.wait_until_ready(*example) and _rank.wait_until_ready(whole)


class CompiledJumps:
    """The tables for one board and the symmetries that are in use."""

    def __init__(self, board: Bitboard, ways: list[int]) -> None:
        eight = (ways * 8)[:8]
        pieces = np.arange(_PIECE + 1, dtype=np.int64)
        rows = []
        for shift in range(0, board.size, CHUNK):
            placed = pieces << shift & (1 << board.size) - 1
            allowed = np.zeros((2, len(pieces)), np.int64)
            for jump, (need, change) in enumerate(zip(board.needs, board.changes, strict=True)):
                fits = placed & change == need & _PIECE << shift
                allowed[jump // _HALF] |= fits.astype(np.int64) << jump % _HALF
            rows.append(np.vstack([board.images(placed, eight).reshape(8, -1), allowed]).T)
        self._by_piece = np.concatenate(rows).ravel()
        self._by_jump = board.images(packed(board.changes), eight).reshape(8, -1).T.ravel()
        # For every 32 positions, one word: their marks below, and the rank of the first above.
        self._marks = np.zeros(1 << board.size - _IMPLIED - 5, np.int64)

    def jump_job(
        self, positions: Positions, chances: NDArray[Any]
    ) -> Job[tuple[Positions, NDArray[Any], float]]:
        """The next layer, and the chance of being stuck in this one."""
        tables = self._by_piece, self._by_jump, self._marks
        self._marks[:] = 0
        after, reach, stuck = np.zeros(0, np.int64), np.zeros(0), 0.0
        for adding in (False, True):
            for at in range(0, len(positions), _A_SLICE):
                some = positions[at : at + _A_SLICE], chances[at : at + _A_SLICE]
                stuck += adding * _jump_all(*tables, *some, adding, after, reach)
                yield
            if not adding:
                size = _rank(self._marks)
                after, reach = np.zeros(size, np.int64), np.zeros(size)
        return after, reach, stuck


@compiled
def _jump_all(
    by_piece: Any,
    by_jump: Any,
    marks: Any,
    positions: Any,
    chances: Any,
    adding: bool,
    after: Any,
    reach: Any,
) -> float:
    by_piece, by_jump, marks = bare(by_piece), bare(by_jump), bare(marks)
    after, reach, chances = bare(after), bare(reach), bare(chances)
    images, found, origin = scratch(8), scratch(_ROOM), scratch(_ROOM)
    stuck, count = 0.0, 0
    for index in range(len(positions)):
        pegs = positions[index]
        low = (pegs & _PIECE) * _ROW
        middle = ((pegs >> CHUNK & _PIECE) + (1 << CHUNK)) * _ROW
        high = ((pegs >> 2 * CHUNK) + (2 << CHUNK)) * _ROW
        for way in range(8):
            images[way] = by_piece[low + way] | by_piece[middle + way] | by_piece[high + way]
        first = by_piece[low + 8] & by_piece[middle + 8] & by_piece[high + 8]
        second = by_piece[low + 9] & by_piece[middle + 9] & by_piece[high + 9]
        jumps = count_bits(first) + count_bits(second)
        stuck += chances[index] * (jumps == 0)
        for _ in range(jumps):
            jump = lowest_bit(first) if first else lowest_bit(second) + _HALF
            first, second = first & first - 1, second & second - (first == 0)
            least = images[0] ^ by_jump[8 * jump]
            for way in range(1, 8):
                least = min(least, images[way] ^ by_jump[8 * jump + way])
            found[count], origin[count] = least, index << 8 | jumps
            count += 1
        # Memory is visited in batches, so that its delays overlap.
        if count > _ROOM - 2 * _HALF or index == len(positions) - 1:
            for at in range(count):
                word, bit = found[at] >> _IMPLIED + 5, 1 << (found[at] >> _IMPLIED & 31)
                if adding:
                    rank = (marks[word] >> 32) + count_bits(marks[word] & bit - 1)
                    after[rank] = found[at]
                    reach[rank] += chances[origin[at] >> 8] / (origin[at] & 255)
                else:
                    marks[word] |= bit
            count = 0
    return stuck


@compiled
def _rank(marks: Any) -> int:
    total = 0
    for word in range(len(marks)):
        bits = marks[word]
        marks[word] = total << 32 | bits
        total += count_bits(bits)
    return total
