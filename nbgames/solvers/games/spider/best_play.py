"""Best play in Spider & Fly for two, by value iteration over every layout of the flies."""

import math
from collections.abc import Callable
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from nbgames.engine.compiler import compiled
from nbgames.engine.primitives import bare
from nbgames.rules.kernel import PHASE, ROLLING
from nbgames.rules.spider import FLIES, SPINNING, SpiderAndFly
from nbgames.rules.state import State
from nbgames.solvers.base import cache
from nbgames.solvers.base.limits import Job
from nbgames.solvers.base.values import Value, ValueTable, ending
from nbgames.solvers.games.pegs.bitboard import firsts
from nbgames.solvers.games.spider.steps import (
    PAIRS,
    SPINS,
    THEIRS,
    WON,
    Steps,
    compile_steps,
    pair,
    step_job,
)

_STILL: Final = 1e-14
_A_SLICE: Final = 100_000  # Layouts.


class SpiderTable(ValueTable):
    """The `ValueTable` for every state of one game."""

    def __init__(self, chances: NDArray[np.float64]) -> None:
        #: That seat 0 wins, for each node in which it is to throw or to spin.
        self.chances = chances

    def covers(self, state: State) -> bool:
        return True

    def value(self, state: State) -> Value:
        if state.is_over:
            return ending(state)
        first = self._first_wins(state.game, state._data)
        return Value((first, 1 - first), 0.0)

    def _first_wins(self, game: Any, data: tuple[int, ...]) -> float:
        """From a choice or a strike, the rules lead to what is in the table."""
        state = State(game, data)
        if state.is_over:
            return float(state.winner == 0)
        if data[PHASE] in (ROLLING, SPINNING):
            first, second = pair(*data[FLIES : FLIES + 2]), pair(*data[FLIES + 2 :])
            kind = SPINS * (data[PHASE] == SPINNING)
            if state.player:
                return 1 - float(self.chances[kind + second * PAIRS + first])
            return float(self.chances[kind + first * PAIRS + second])
        _, codes, weights = state._menu
        after = [self._first_wins(game, game._apply(data, code, None)[0]) for code in codes]
        if weights:
            return sum(w * chance for w, chance in zip(weights, after, strict=True)) / sum(weights)
        return min(after) if state.player else max(after)


def kept_table(game: SpiderAndFly) -> SpiderTable | None:
    """The table from the disk, if it is there."""
    chances = cache.load(cache.key_for("spider", game), THEIRS)
    return None if chances is None else SpiderTable(chances)


def tabulate_job(game: SpiderAndFly, report: Callable[[float], None]) -> Job[SpiderTable]:
    """Work the table out, and keep it on disk. `report` hears what share of the work is done."""
    report(0)
    steps = yield from step_job(game)
    wins = np.full(WON + 1, 0.5)
    wins[WON] = 1
    sweeping = _sweep_compiled_job if compile_ahead() else _sweep_layers_job
    # Near the end most throws cannot be played, so those few layouts take many more sweeps.
    endgame, done = len(steps.layout) // 25, 0.0
    while (change := (yield from sweeping(steps, wins, len(steps.layout), game))) > _STILL:
        for _ in range(3):
            yield from sweeping(steps, wins, endgame, game)
        done = max(done, math.log(change) / math.log(_STILL))
        report(0.2 + 0.8 * done)
    chances = wins[:THEIRS].clip(0, 1)
    cache.store(cache.key_for("spider", game), chances)
    return SpiderTable(chances)


def compile_ahead() -> bool:
    """Compile all that `tabulate_job` needs, so that no slice is long. False if it cannot be."""
    nothing, nowhere = np.zeros(0, np.int64), np.zeros(0, np.int32)
    none = np.zeros(0)
    example = nothing, nothing, nowhere, none, nowhere, none, 1.0, none, 0, 0
    return compile_steps() and _sweep.wait_until_ready(*example)


def _sweep_compiled_job(
    steps: Steps, wins: NDArray[np.float64], count: int, game: SpiderAndFly
) -> Job[float]:
    """Improve the first `count` layouts, and return the greatest change."""
    tables = [table.ravel() for table in steps if table is not steps.progress]
    change = 0.0
    for at in range(0, count, _A_SLICE):
        change = max(
            change, _sweep(*tables, float(game.catch), wins, at, min(at + _A_SLICE, count))
        )
        yield
    return change


@compiled
def _sweep(
    layout: Any,
    swapped: Any,
    throws: Any,
    throw_chances: Any,
    spins: Any,
    spin_chances: Any,
    catch: float,
    wins: Any,
    start: int,
    stop: int,
) -> float:
    throws, spins, wins = bare(throws), bare(spins), bare(wins)
    change = 0.0
    for row in range(start, stop):
        spun = thrown = 0.0
        for slot in range(len(spin_chances)):
            at = 2 * (row * len(spin_chances) + slot)
            stays = wins[spins[at + 1]]
            spun += spin_chances[slot] * (stays + catch * (wins[spins[at]] - stays))
        wins[SPINS + layout[row]] = spun
        for throw in range(len(throw_chances)):
            at = 2 * (row * len(throw_chances) + throw)
            thrown += throw_chances[throw] * max(wins[throws[at]], wins[throws[at + 1]])
        change = max(change, abs(thrown - wins[layout[row]]))
        wins[layout[row]], wins[THEIRS + swapped[row]] = thrown, 1 - thrown
    return change


def _sweep_layers_job(
    steps: Steps, wins: NDArray[np.float64], count: int, game: SpiderAndFly
) -> Job[float]:
    """The same uncompiled: NumPy takes all layouts of equal progress at once."""
    change, starts = 0.0, firsts(steps.progress[:count]).tolist()
    for layer, rows in enumerate(map(slice, starts, [*starts[1:], count])):
        layout = steps.layout[rows]
        falls, stays = wins.take(steps.spins[rows]).transpose(2, 0, 1)
        wins[SPINS + layout] = (stays + float(game.catch) * (falls - stays)) @ steps.spin_chances
        one, other = wins.take(steps.throws[rows]).transpose(2, 0, 1)
        thrown = np.maximum(one, other) @ steps.throw_chances
        change = max(change, float(abs(thrown - wins[layout]).max()))
        wins[layout], wins[THEIRS + steps.swapped[rows]] = thrown, 1 - thrown
        if layer % 12 == 0:
            yield
    return change
