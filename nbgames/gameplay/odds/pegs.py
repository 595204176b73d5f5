"""The odds in peg solitaire, where a position can be won or it cannot."""

import math
from collections.abc import Sequence
from typing import Final, cast

from nbgames.gameplay.odds import words
from nbgames.gameplay.odds.types import Hint, MoveOdds, Outlook, Review, Swing
from nbgames.probability.chance import Chance
from nbgames.rules.game import Game
from nbgames.rules.pegs import PegSolitaire
from nbgames.rules.state import State, Step
from nbgames.solvers.base.limits import Job
from nbgames.solvers.games.pegs.solver import PegSolver
from nbgames.solvers.games.pegs.solver import Prospect as Prospect

_BASIS: Final = "Exact, if play is perfect from here on."


class PegOdds:
    """Searches as widely as it must, except on the French board, where it may not find out."""

    def __init__(self, game: PegSolitaire) -> None:
        self._solver = PegSolver(game)
        self._widest = self._solver.widest_in_play
        self._widest_for_a_move = 4_000 if game.board == "french" else self._widest

    @classmethod
    def of(cls, game: Game) -> "PegOdds | None":
        """The odds for a game, if it has the rules of peg solitaire."""
        return cls(cast(PegSolitaire, game)) if game._rules_class is PegSolitaire else None

    def prospect_job(self, state: State) -> Job[Prospect]:
        return self._solver.prospect_job(state, self._widest)

    def judge_job(self, state: State, index: int, now: Prospect) -> Job[MoveOdds]:
        """One jump, from a position whose prospect is `now`."""
        after = Prospect(False, False)
        if now.can_win is not False:
            job = self._solver.prospect_job(state._next(index)[0], self._widest_for_a_move)
            after = yield from job
        win = None if after.can_win is None else Chance(int(after.can_win))
        best = bool(after.perfect if now.perfect else after.can_win)
        return MoveOdds(state.moves[index], win, best=best)

    def review_job(self, start: State, steps: Sequence[Step], now: Prospect) -> Job[Review]:
        """Where it went wrong."""
        if now.can_win:
            note = "Nothing went wrong." if not now.line else "Nothing has gone wrong so far."
            return Review(notes=(note,), done=True)
        states = [start, *(step.after for step in steps)]
        good = None
        if now.can_win is False:
            good = yield from self._solver.bisect_job(states, self._widest)
        if not good:
            note = "This could not be won even from its first position."
            return Review(notes=(Prospect().verdict if good is None else note,), done=True)
        step, better = steps[good - 1], self._solver.known(states[good - 1]).line[0]
        text = (
            f"Until jump {good} the game could be won. After"
            f" {words.action_text(step.before, step.action)} it could not:"
            f" try {words.action_text(step.before, better)} instead."
        )
        slip = Swing(good - 1, 0, step.action, Chance(1), Chance(0), text, better)
        return Review(costliest=slip, slip=slip, done=True)


def outlook(prospect: Prospect) -> Outlook:
    """A prospect as the table shows it. What is not known is not a number."""
    if prospect.can_win is None:
        return Outlook((math.nan,), 0, False, "", verdict=prospect.verdict)
    return Outlook((Chance(int(prospect.can_win)),), 0, True, _BASIS, verdict=prospect.verdict)


def hint(prospect: Prospect) -> Hint:
    """The first jump of a win, or why there is none."""
    if not prospect.line:
        return Hint(None, prospect.verdict, prospect.can_win is False)
    ending = "in the centre" if prospect.perfect else f"on {prospect.line[-1].end}"
    return Hint(prospect.line[0], f"It leads to one last peg, {ending}.", True, prospect.line)
