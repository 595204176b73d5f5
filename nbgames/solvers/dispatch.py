"""Picks the solver for a state, and keeps the latest answers so that nothing is solved twice."""

from collections import deque
from collections.abc import Callable
from typing import TypeGuard

from nbgames.rules.game import Game
from nbgames.rules.spider import SpiderAndFly
from nbgames.rules.state import State
from nbgames.solvers.base.limits import MOST_STEPS, Job
from nbgames.solvers.base.values import ValueTable
from nbgames.solvers.games.spider.best_play import kept_table, tabulate_job
from nbgames.solvers.general.best_play import list_job

_latest: deque[tuple[Game, ValueTable]] = deque(maxlen=6)


def has_table(game: Game) -> TypeGuard[SpiderAndFly]:
    """Whether this is the game that is solved whole, and kept on disk."""
    return isinstance(game, SpiderAndFly) and game.players == 2


def known(state: State) -> ValueTable | None:
    """A table that covers a state, if one can be had without solving anything."""
    game = state.game
    for solved, answers in list(_latest):
        if solved == game and answers.covers(state):
            return answers
    if has_table(game) and (table := kept_table(game)) is not None:
        _latest.appendleft((game, table))
        return table
    return None


def solve_job(
    state: State, *, limit: int = MOST_STEPS, report: Callable[[float], None] = lambda done: None
) -> Job[ValueTable]:
    """A table that covers a state and all that can follow it, or `TooBig`."""
    answers, game = known(state), state.game
    if answers is None:
        answers = yield from (
            tabulate_job(game, report) if has_table(game) else list_job(state, limit)
        )
        _latest.appendleft((game, answers))
    return answers
