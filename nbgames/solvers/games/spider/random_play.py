"""Random play in Spider & Fly for two: too big to list, so it is followed through tables.

The seats are alike, so every turn is seen as if seat 0 were playing it. Whoever plays the last
turn wins: the chance of ending on each turn is therefore the whole answer.
"""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from nbgames.engine.background import background_job
from nbgames.engine.compiler import compiled
from nbgames.engine.primitives import bare
from nbgames.probability.distribution import Distribution
from nbgames.rules.kernel import PHASE, ROLLING
from nbgames.rules.spider import FLIES, SpiderAndFly
from nbgames.rules.state import State
from nbgames.solvers.base import cache
from nbgames.solvers.base.explore import MoveChances, at_random
from nbgames.solvers.base.limits import Job, TooBig, needs_scipy
from nbgames.solvers.games.spider.steps import (
    PAIRS,
    SPINS,
    THEIRS,
    WON,
    compile_steps,
    pair,
    step_job,
)
from nbgames.solvers.general.exact_result import Endings, Exact
from nbgames.solvers.general.fixed_bots import list_job
from nbgames.solvers.markov import sparse
from nbgames.solvers.markov.elimination import Numbers
from nbgames.solvers.markov.length import spread_over

_MOST_TURNS = 2_000
_ROWS_A_SLICE = 100_000


def exact_job(
    start: State, bots: Sequence[str], policies: Sequence[MoveChances], fractions: bool | None
) -> Job[Exact]:
    """`nb.exact` for two players: an endgame is listed, and random play is followed."""
    assert isinstance(start.game, SpiderAndFly)
    try:
        return Exact(start, bots, (yield from list_job(start, policies, fractions)))
    except TooBig:
        if fractions or set(policies) != {at_random}:
            raise
    return Exact(start, bots, (yield from follow_job(start, start.game)))


class SpiderEnds:
    """The `Study` of such a game. `ends[n]` is the chance that it ends on turn n."""

    def __init__(self, first: int, ends: Numbers) -> None:
        self._first, self._ends = first, ends

    @property
    def endings(self) -> Endings:
        wins = [math.fsum(self._ends[1::2]), math.fsum(self._ends[2::2])]
        return Endings(wins[::-1] if self._first else wins)

    def length(self, *, by_round: bool) -> Distribution:
        if by_round:
            return spread_over(dict(enumerate(self._ends[1::2] + self._ends[2::2], 1)), "rounds")
        return spread_over(dict(enumerate(self._ends)), "turns")


def follow_job(start: State, game: SpiderAndFly) -> Job[SpiderEnds]:
    """Follow a game that is not over, until what is left of it cannot matter."""
    key = cache.key_for("spider", game, play="random") if start == game.start() else None
    if key and (kept := cache.load(key, _MOST_TURNS + 1)) is not None:
        return SpiderEnds(start.player, kept)
    if not (sparse.has_scipy() or (yield from background_job(compile_spreading))):
        raise needs_scipy()
    yield from background_job(compile_steps)
    steps = yield from step_job(game)
    # By layout: the spider is to spin, then the next player is to throw. Last of all, the win.
    count, fall = len(steps.layout), float(game.catch)
    nodes = np.r_[SPINS + steps.layout, THEIRS + steps.swapped, WON]
    place = np.zeros(WON + 1, np.int32)
    place[nodes] = np.arange(len(nodes))
    throws = yield from _split_job(steps.throws, np.outer(steps.throw_chances, [0.5, 0.5]), place)
    spins = yield from _split_job(
        steps.spins, np.outer(steps.spin_chances, [fall, 1 - fall]), place
    )
    entered, ends = np.zeros(WON + 1), np.zeros(_MOST_TURNS + 1)
    _enter(start, start.player, 1.0, entered)
    throwing, spread = entered[steps.layout], entered[nodes]
    del steps
    for turn in range(1, _MOST_TURNS + 1):
        yield from _spread_job(throws, throwing, spread)
        yield from _spread_job(spins, spread[:count], spread)
        ends[turn], throwing, spread = spread[-1], spread[count:-1], np.zeros(len(nodes))
        if throwing.sum() <= 1e-14 * min(ends[1::2].sum(), ends[2::2].sum()):
            break
    if key:
        cache.store(key, ends)
    return SpiderEnds(start.player, ends)


def _split_job(nodes: Any, chances: Numbers, place: Numbers) -> Job[list[Any]]:
    """A table of steps as sparse matrices, or else as it is, a slice of the layouts at a time."""
    blocks = []
    for at in range(0, len(nodes), _ROWS_A_SLICE):
        table = place[nodes[at : at + _ROWS_A_SLICE]], chances.ravel()
        blocks.append(sparse.spreader(*table, 2 * len(nodes) + 1) if sparse.has_scipy() else table)
        yield
    return blocks


def _spread_job(blocks: list[Any], chances: Numbers, spread: Numbers) -> Job[None]:
    for at, block in zip(range(0, len(chances), _ROWS_A_SLICE), blocks, strict=True):
        if (some := chances[at : at + _ROWS_A_SLICE]).any():
            if sparse.has_scipy():
                spread += block @ some
            else:
                _spread(block[0].ravel(), block[1], len(block[1]), some.copy(), len(some), spread)
            yield


def compile_spreading() -> bool:
    """Compile the loop that stands in for SciPy. False if it would run in plain Python."""
    none = np.zeros(0)
    return _spread.wait_until_ready(np.zeros(0, np.int32), none, 0, none, 0, none)


@compiled
def _spread(targets: Any, shares: Any, ways: int, chances: Any, count: int, spread: Any) -> None:
    """Share each layout's chance out among its targets."""
    targets, shares, chances, spread = bare(targets), bare(shares), bare(chances), bare(spread)
    for at in range(count):
        chance = chances[at]
        if chance > 0:
            for way in range(ways):
                spread[targets[at * ways + way]] += chance * shares[way]


def _enter(state: State, seat: int, chance: float, nodes: Numbers) -> None:
    """Add a chance to the nodes that a state comes to next, as `seat` sees them."""
    data = state._data
    if state.is_over:
        nodes[WON] += chance
    elif data[PHASE] == ROLLING:
        pairs = pair(*data[FLIES : FLIES + 2]), pair(*data[FLIES + 2 :])
        nodes[THEIRS * (state.player != seat) + pairs[seat] * PAIRS + pairs[1 - seat]] += chance
    else:
        weights = state._menu.weights or [1] * len(state.moves)
        for index, weight in enumerate(weights):
            _enter(state._next(index)[0], seat, chance * weight / sum(weights), nodes)
