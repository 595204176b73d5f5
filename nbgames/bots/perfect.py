"""The bot that plays as well as can be, in the games that are solved."""

from contextlib import suppress
from functools import lru_cache, partial
from typing import Any, Final

from nbgames.bots.bot import RandomBot, SensibleBot
from nbgames.engine.background import background_job
from nbgames.engine.jobs import Job, finish
from nbgames.engine.policies import Judge
from nbgames.engine.streams import Stream
from nbgames.rules.game import Game
from nbgames.rules.state import Data, State
from nbgames.solvers.base.limits import TooBig
from nbgames.solvers.base.values import ValueTable, after_each, keenest_of
from nbgames.solvers.games import homes, special
from nbgames.solvers.solved import is_solved, prepare_job

_MOST_REMEMBERED: Final = 100_000


class Perfect(RandomBot):
    """Plays at random among the best moves. It wins as soon, and loses as late, as it can."""

    name = "perfect"

    def __init__(self) -> None:
        self._game: Game | None = None
        self._answers: ValueTable | None = None
        self._judged: SensibleBot | None = None
        self._shortlists: dict[Data, list[int]] = {}

    def choose_job(self, state: State, stream: Stream) -> Job[Any]:
        if self._glance(state) is None:
            yield from prepare_job(state)
            yield from self._work_out_job(state)
        return self.choose(state, stream)

    def _shortlist(self, state: State) -> list[int]:
        return self._glance(state) or finish(self._work_out_job(state))

    def _glance(self, state: State) -> list[int] | None:
        """The best moves, if they need no solving."""
        if state.game is not self._game:
            if state.game != self._game:
                self._answers, self._judged, self._shortlists = None, None, {}
            self._game = state.game
        if len(state.moves) == 1:
            return [0]
        if self._judged:
            return list(self._judged._shortlist(state))
        return self._shortlists.get(state._data)

    def _work_out_job(self, state: State) -> Job[list[int]]:
        if search_job := special(state.game, "choose_job"):
            best = [state._index((yield from search_job(state)))]
        elif has_judge(state.game):
            yield from self._value_job(state)
            self._judged = SensibleBot((yield from background_job(partial(judge_of, state.game))))
            best = list(self._judged._shortlist(state))
        else:
            best = keenest_of((yield from self._value_job(state)), state.player)
        if len(self._shortlists) >= _MOST_REMEMBERED:
            self._shortlists.clear()
        self._shortlists[state._data] = best
        return best

    def _value_job(self, state: State) -> Job[list[Any]]:
        from nbgames.solvers.dispatch import known, solve_job

        if self._answers is None:
            self._answers = known(state)
        if self._answers is None and is_solved(state.game):
            with suppress(TooBig):  # From the start, one solving serves every later game.
                self._answers = yield from solve_job(state.game.start())
        if self._answers is None or not self._answers.covers(state):
            self._answers = yield from solve_job(state)
        return after_each(self._answers, state)

    def __reduce__(self) -> tuple[object, ...]:
        return Perfect, ()


def has_judge(game: Game) -> bool:
    return bool(homes(game, "perfect_judge")) and is_solved(game)


@lru_cache(maxsize=2)
def judge_of(game: Game) -> Judge:
    """Perfect play as a judge, which can be compiled. The game is solved if it has not been."""
    from nbgames.solvers.dispatch import solve_job

    judge: Judge = special(game, "perfect_judge")(game, finish(solve_job(game.start())))
    return judge
