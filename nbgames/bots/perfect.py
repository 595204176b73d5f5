"""The bot that plays as well as can be, in the games that are solved."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING, Any, Final

from nbgames.bots.bot import Bot, RandomBot, SensibleBot
from nbgames.engine.background import background_job, import_job
from nbgames.engine.jobs import Job, finish
from nbgames.engine.policies import Judged, Policy
from nbgames.engine.streams import Stream
from nbgames.rules.game import Game
from nbgames.rules.pegs import PegSolitaire
from nbgames.rules.spider import SpiderAndFly
from nbgames.rules.state import State
from nbgames.solvers.base.limits import TooBig
from nbgames.solvers.base.values import ValueTable, after_each, keenest_of
from nbgames.solvers.solved import compile_job
from nbgames.solvers.solved import is_solved as is_solved

if TYPE_CHECKING:
    from nbgames.rules.state import Data

_MOST_REMEMBERED: Final = 100_000
_WIDEST_ON_THE_FRENCH_BOARD: Final = 40_000


class Perfect(Bot):
    """Plays at random among the best moves. It wins as soon, and loses as late, as it can."""

    name = "perfect"

    def __init__(self) -> None:
        self._game: Game | None = None
        self._answers: ValueTable | None = None
        self._judged: SensibleBot | None = None
        self._shortlists: dict[Data, list[int]] = {}

    def choose_job(self, state: State, stream: Stream) -> Job[Any]:
        if self._glance(state) is None:
            yield from import_job()
            yield from compile_job(state)
            yield from self._work_out_job(state)
        return self.choose(state, stream)

    def choose(self, state: State, stream: Stream) -> Any:
        return state.moves[self._choose_index(state, stream)]

    def chances(self, state: State) -> dict[Any, Fraction]:
        indexes = self._shortlist(state)
        return {state.moves[index]: Fraction(1, len(indexes)) for index in indexes}

    def _choose_index(self, state: State, stream: Stream) -> int:
        indexes = self._shortlist(state)
        return indexes[stream.below(len(indexes)) if len(indexes) > 1 else 0]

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
        if isinstance(state.game, PegSolitaire):
            from nbgames.solvers.games.pegs.solver import PegSolver

            # A new solver each time, so that the choice depends on the position alone.
            limit = [_WIDEST_ON_THE_FRENCH_BOARD] * (state.game.board == "french")
            best = [state._index((yield from PegSolver(state.game).choose_job(state, *limit)))]
        elif isinstance(state.game, SpiderAndFly) and is_solved(state.game):
            from nbgames.bots.perfect_spider import judge_of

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


def compiled_policy(
    game: Game, bots: Sequence[Bot], policy_for: Callable[[Sequence[Bot]], Policy | None]
) -> Policy | None:
    """A policy that can be compiled for seats of which some are perfect, if there is one.

    `policy_for` gives that of the other bots. The game is solved now, if it has not been.
    """
    seats = sum(1 << seat for seat, bot in enumerate(bots) if type(bot) is Perfect)
    if not (seats and isinstance(game, SpiderAndFly) and is_solved(game)):
        return None
    others = policy_for([RandomBot() if type(bot) is Perfect else bot for bot in bots])
    if others is None:
        return None
    from nbgames.bots.perfect_spider import SomePerfect, judge_of

    return SomePerfect(Judged(judge_of(game), seats), others)
