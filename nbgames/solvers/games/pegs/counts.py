"""How many pegs random play leaves: exactly, by following every position, a jump at a time."""

from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from nbgames._progress import report
from nbgames.rules.pegs import PEGS, PegSolitaire
from nbgames.rules.state import State
from nbgames.solvers.base import cache
from nbgames.solvers.base.limits import Job, too_big
from nbgames.solvers.games.pegs.bitboard import Bitboard, Positions, firsts, packed, peg_board
from nbgames.solvers.games.pegs.counts_compiled import CompiledJumps, compile_counting

#: Positions with one number of pegs, and the chance of meeting each.
Layer: TypeAlias = tuple[Positions, NDArray[Any]]

#: The most positions in a layer. Compiled, the English board needs no limit.
_WIDEST = {"english": 6_000_000, "french": 1_500_000, "triangle": 10_000}
_WIDEST_IN_FRACTIONS = 15_000
_WORTH_COMPILING = 200_000
_WORTH_KEEPING = 300_000
_BATCH, _GROUP = 2_048, 65_536


class PegCounts(NamedTuple):
    """The end of random play."""

    left: dict[int, Any]  # The chance of each number of pegs.
    perfect: Any  # The chance of one peg, in the centre.
    positions: int  # How many can be met, up to symmetry.


def count_job(state: State, *, fractions: bool = False) -> Job[PegCounts]:
    """How random play from a state ends, or `TooBig`."""
    assert isinstance(state.game, PegSolitaire)
    board = peg_board(state.game.board)
    start = int(board.canonical(packed([state._data[PEGS]]))[0])
    key = cache.key_for("pegs", state.game._replace(empty=None), start=start)
    if not fractions and (kept := cache.load(key, board.size + 2)) is not None:
        *chances, perfect, positions = kept.tolist()
        return PegCounts({n: p for n, p in enumerate(chances) if p}, perfect, int(positions))
    counts = yield from _follow_job(board, start, fractions)
    if counts.positions > _WORTH_KEEPING and not fractions:
        chances = [counts.left.get(pegs, 0.0) for pegs in range(board.size)]
        cache.store(key, np.array([*chances, counts.perfect, counts.positions]))
    return counts


def _follow_job(board: Bitboard, start: int, fractions: bool) -> Job[PegCounts]:
    # Play stays in one position class, so only the symmetries that keep it can merge anything.
    images = board.images(packed([start]), range(len(board.symmetries))).tolist()
    classes = [board.position_class(image) for image in images]
    ways = [way for way, kind in enumerate(classes) if kind == classes[0]]
    one: Any = Fraction(1) if fractions else 1.0
    positions, chances = packed([start]), np.array([one])
    left, perfect, sizes = {}, 0 * one, []
    compiled: CompiledJumps | None = None
    for pegs in range(start.bit_count(), 0, -1):
        sizes.append(len(positions))
        done = f"Following every game: {sizes[-1]:,} positions have {pegs} pegs left"
        report(done, 1 - pegs / start.bit_count())
        if pegs == 1 and board.centre is not None:
            perfect += sum(chances[positions == 1 << board.centre].tolist())
        wanted = board.name == "english" and not fractions and sizes[-1] > _WORTH_COMPILING
        if wanted and compile_counting():
            compiled = compiled or CompiledJumps(board, ways)
            positions, chances, stuck = yield from compiled.jump_job(positions, chances)
        else:
            _check(sizes, _WIDEST_IN_FRACTIONS if fractions else _WIDEST[board.name])
            positions, chances, stuck = yield from _jump_job(board, ways, positions, chances)
        if stuck:
            left[pegs] = stuck
        if not len(positions):
            break
    return PegCounts(dict(sorted(left.items())), perfect, sum(sizes))


def _check(sizes: list[int], widest: int) -> None:
    """Refuse layers that are too wide, and those that are growing fast enough to become so."""
    peak: float = sizes[-1]
    if peak > _WORTH_COMPILING:
        growth = sizes[-1] / sizes[-2]
        slowing = min(growth * sizes[-3] / sizes[-2], 0.9)
        while (growth := growth * slowing) > 1:
            peak *= growth
    if sizes[-1] > widest or peak > 2 * widest:
        raise too_big(PegSolitaire.title)


def _jump_job(
    board: Bitboard, ways: list[int], positions: Positions, chances: NDArray[Any]
) -> Job[tuple[Positions, NDArray[Any], Any]]:
    """The next layer, and the chance of being stuck in this one."""
    groups, stuck = [], 0
    for group in range(0, len(positions), _GROUP):
        batches = []
        for at in range(group, min(group + _GROUP, len(positions)), _BATCH):
            some, reach = positions[at : at + _BATCH], chances[at : at + _BATCH]
            after, origin = board.jumped(some)
            jumps = np.bincount(origin, minlength=len(some))
            stuck += sum(reach[jumps == 0].tolist())
            shares = reach / np.maximum(jumps, 1).astype(reach.dtype)
            batches.append((board.canonical(after, ways), shares.take(origin)))
        groups.append(_merged(board, batches))
        yield
    return *_merged(board, groups), stuck


def _merged(board: Bitboard, parts: list[Layer]) -> Layer:
    """Add up the chances of equal positions. Each sorts with its index in its lowest bits."""
    keys, chances = (np.concatenate(column) for column in zip(*parts, strict=True))
    parts.clear()
    if not len(keys):
        return keys, chances
    spare = 63 - board.size
    keys <<= spare
    keys |= np.arange(len(keys))
    keys.sort()
    chances = chances[keys & (1 << spare) - 1]
    keys >>= spare
    starts = firsts(keys)
    return keys.take(starts), np.add.reduceat(chances, starts)
