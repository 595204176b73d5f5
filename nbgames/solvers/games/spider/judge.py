"""Perfect play in Spider & Fly as a table look-up, which the engine can compile."""

from typing import Any, Final, NamedTuple

import numpy as np

from nbgames.engine.primitives import scratch
from nbgames.rules.events import SILENCE, Silence
from nbgames.rules.kernel import OVER, PHASE, PLAYER, Kernel, Record
from nbgames.rules.spider import FLIES, FREE, SPINNING, SpiderAndFly
from nbgames.solvers.base.values import TIE, ValueTable
from nbgames.solvers.games.spider.best_play import SpiderTable
from nbgames.solvers.games.spider.steps import PAIRS, pair

_ROOM: Final = FLIES + 4
_WINNING: Final = 1 << 60


class Tabled(NamedTuple):
    """A judge that knows what every move is worth."""

    rules: Kernel
    log: Silence
    #: For the mover, by whether the spider is to spin, then their pair, then the opponent's.
    worth: Any

    def merit(self, s: Record, move: int) -> int:
        then, own, rival = scratch(_ROOM), FLIES + 2 * s[PLAYER], FLIES + 2 - 2 * s[PLAYER]
        for field in range(FLIES + 2 * self.rules.players):
            then[field] = s[field]
        self.rules.play(then, move, self.log)
        if then[PHASE] == OVER:
            return _WINNING
        at = (then[PHASE] == SPINNING) * PAIRS + pair(then[own], then[own + 1])
        if self.rules.players == 2:
            at = at * PAIRS + pair(then[rival], then[rival + 1])
        return int(self.worth[at])

    def standing(self, s: Record, seat: int) -> int:
        return 0  # It never needs to look further.


def perfect_judge(game: SpiderAndFly, answers: ValueTable) -> Tabled:
    """The perfect judge of a game for one or two, from the values of all its states."""
    if isinstance(answers, SpiderTable):
        throwing, spinning = answers.chances.reshape(2, PAIRS, PAIRS)
        worth = np.array([1 - throwing.T, spinning])
    else:
        worth = np.zeros((2, PAIRS))
        for ahead in range(FREE + 1):
            for behind in range(ahead or 1):
                for spins in (False, True):
                    value = answers.value(game.position([[behind, ahead]], spinning=spins))
                    if value and value.turns is not None:
                        worth[int(spins), pair(behind, ahead)] = -value.turns - (not spins)
    return Tabled(game._kernel, SILENCE, np.rint(worth / TIE).astype(np.int64).ravel())
