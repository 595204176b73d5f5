"""The risk of a move: that the piece is caught before its player's next turn."""

from contextlib import suppress
from typing import Any, Final

from nbgames.bots.bot import SensibleBot
from nbgames.bots.judges import judge_for
from nbgames.engine.streams import DICE, Stream
from nbgames.gameplay.odds.types import Number
from nbgames.probability.chance import Chance
from nbgames.probability.estimate import Estimate
from nbgames.rules.race import Race
from nbgames.rules.state import State
from nbgames.solvers.base.limits import Job, TooBig
from nbgames.solvers.chance_of import chance_of_job

#: The steps of the rules that are spent on an exact risk: at first, and when there is time.
QUICK: Final = 6_000
THOROUGH: Final = 300_000
_TRIALS: Final = 1_500


class Hunter(SensibleBot):
    """Catches one piece whenever a move can, and otherwise plays sensibly."""

    def __init__(self, game: Race, seat: int, piece: int) -> None:
        super().__init__(judge_for(game), "hunter")
        self._seat, self._piece = seat, piece

    def has_caught(self, state: State) -> bool:
        return bool(state.positions[self._seat][self._piece] == 0)

    def _shortlist(self, state: State) -> Any:
        if state.player != self._seat:
            for index, move in enumerate(state.moves):
                if move.captures and self.has_caught(state._next(index)[0]):
                    return [index]
        return super()._shortlist(state)


def risk_job(state: State, index: int, limit: int = QUICK) -> Job[Number | None]:
    """The risk of one move of a race: exact if that takes no more than `limit` steps.

    None in a game with no judge, since the hunter could not play sensibly.
    """
    game, seat, move = state.game, state.player, state.moves[index]
    if not isinstance(game, Race) or move.declines or judge_for(game) is None:
        return None
    after, new_turn = state._next(index)
    off_track = game._track_square(seat, move.end) is None
    if off_track or after.is_over or (new_turn and after.player == seat):
        return Chance(0)
    hunter = Hunter(game, seat, move.piece)
    with suppress(TooBig):
        asked = chance_of_job(
            after, "captured", seat=seat, piece=move.piece, bots=hunter, limit=limit
        )
        return (yield from asked)
    caught = 0
    for trial in range(_TRIALS):
        caught += _is_caught(after, seat, hunter, Stream.of(0, trial, DICE))
        if trial % 5 == 0:
            yield
    return Estimate.of_chance(caught, _TRIALS)


def _is_caught(state: State, seat: int, hunter: Hunter, luck: Stream) -> bool:
    while not state.is_over:
        weights = state._menu.weights
        index = luck.pick(weights) if weights else hunter._choose_index(state, luck)
        state, new_turn = state._next(index)
        if hunter.has_caught(state):
            return True
        if new_turn and state.player == seat:
            break
    return False
