"""Every step of Spider & Fly for two, as tables, found by playing each one through the rules.

A layout is seat 0's pair of flies with seat 1's, each pair in order. A node is a layout in which
seat 0 is to throw, or seat 0's spider is to spin, or seat 1 is to throw; one more node is seat 0's
win. The seats are alike, so seat 1's steps are seat 0's with the pairs swapped.
"""

from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nbgames.engine.compiler import compiled
from nbgames.engine.primitives import bare, scratch
from nbgames.rules.events import SILENCE
from nbgames.rules.kernel import CHOOSING, OVER, PHASE, PLAYER, Kernel, Log, Record, shared
from nbgames.rules.spider import (
    FALLS,
    FLIES,
    FREE,
    SPINNING,
    STAYS,
    STRIKING,
    TAKEN,
    TRACK_PLACES,
    SpiderAndFly,
)
from nbgames.solvers.base.limits import Job

PAIRS: Final = (FREE + 1) * (FREE + 2) // 2
LAYOUTS: Final = PAIRS * PAIRS
THROWS, SPINS, THEIRS, WON = (kind * LAYOUTS for kind in range(4))
_SIZE: Final = FLIES + 4


class Steps(NamedTuple):
    """For each layout that can occur, nearest the end first, where each outcome leads.

    An outcome leads to two nodes, which may be the same: a throw by the choice of fly, and a
    spin as the fly falls or stays.
    """

    layout: NDArray[np.int64]
    swapped: NDArray[np.int64]
    progress: NDArray[np.int64]
    throws: NDArray[np.int32]
    throw_chances: NDArray[np.float64]
    spins: NDArray[np.int32]
    spin_chances: NDArray[np.float64]


@shared
def pair(one: int, other: int) -> int:
    """The number of a pair of flies, whichever is which."""
    ahead = max(one, other)
    return ahead * (ahead + 1) // 2 + min(one, other)


@shared
def node(s: Record) -> int:
    if s[PHASE] == OVER:
        return WON
    kind = SPINS if s[PHASE] == SPINNING else THEIRS * s[PLAYER]
    return kind + pair(s[FLIES], s[FLIES + 1]) * PAIRS + pair(s[FLIES + 2], s[FLIES + 3])


@compiled
def follow(
    rules: Kernel, log: Log, records: Any, count: int, outcomes: Any, kinds: int, nodes: Any
) -> None:
    """Write the two nodes after each outcome in each record."""
    rules, records, outcomes, nodes = bare(rules), bare(records), bare(outcomes), bare(nodes)
    s, then, moves = scratch(_SIZE), scratch(_SIZE), scratch(4)
    for at in range(count * kinds):
        for field in range(_SIZE):
            s[field] = records[at // kinds * _SIZE + field]
        rules.fall(s, outcomes[at % kinds], log)
        last = rules.list_moves(s, moves) - 1 if s[PHASE] == CHOOSING else 0
        for option in range(2):
            for field in range(_SIZE):
                then[field] = s[field]
            if s[PHASE] == CHOOSING:
                rules.play(then, moves[min(option, last)], log)
            elif s[PHASE] == STRIKING:
                rules.fall(then, STAYS if option else FALLS, log)
            nodes[2 * at + option] = node(then)


def step_job(game: SpiderAndFly) -> Job[Steps]:
    """Play every outcome and move of every layout."""
    ahead, behind = np.array(np.tril_indices(FREE + 1), np.int64)  # Not Pyodide's 32 bits.
    taken = (1 << ahead | 1 << behind) & TRACK_PLACES
    possible = ((ahead != behind) | (taken == 0)) & (behind != FREE)
    layout = np.flatnonzero(possible[:, None] & possible & (taken[:, None] & taken == 0))
    yield
    progress = ((ahead + behind)[:, None] + ahead + behind).take(layout)
    order = np.argsort(-progress.astype(np.int16), kind="stable")
    layout, progress = layout[order].astype(np.int64, copy=False), progress[order]
    mine, theirs = np.divmod(layout, PAIRS)
    yield
    tables: list[Any] = []
    at_once = 8_000 if compile_steps() else 100
    for spinning in (False, True):
        example = game.position([[0, 0], [0, 0]], spinning=spinning)
        _, outcomes, weights = example._menu
        nodes = np.empty((len(layout), len(outcomes), 2), np.int32)
        for at in range(0, len(layout), at_once):
            one, other = mine[at : at + at_once], theirs[at : at + at_once]
            records = np.tile(np.array(example._data, np.int64), (len(one), 1))
            records[:, FLIES:] = np.transpose(
                [behind[one], ahead[one], behind[other], ahead[other]]
            )
            records[:, TAKEN] = taken[one] | taken[other]
            fill(game, records, outcomes, nodes[at : at + at_once].ravel())
            yield
        tables += [nodes, np.array(weights) / sum(weights)]
    return Steps(layout, theirs * PAIRS + mine, progress, *tables)


def compile_steps() -> bool:
    """Compile what `step_job` needs, so that none of its slices is long. False if it cannot be."""
    records, nodes = np.zeros(0, np.int64), np.zeros(0, np.int32)
    return follow.wait_until_ready(SpiderAndFly()._kernel, SILENCE, records, 0, (0,), 1, nodes)


def fill(
    game: SpiderAndFly, records: NDArray[np.int64], outcomes: tuple[int, ...], nodes: Any
) -> None:
    """Call `follow` with arrays if it is compiled, and with lists, which are quicker, if not."""
    native = compile_steps()
    flat = records.ravel() if native else records.ravel().tolist()
    room = nodes if native else [0] * len(nodes)
    given = game._kernel, SILENCE, flat, len(records), outcomes, len(outcomes), room
    (follow if native else follow.plain)(*given)
    nodes[:] = room
