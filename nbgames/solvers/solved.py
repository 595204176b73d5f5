"""Which games can be solved from their first move. Asking imports nothing heavy."""

from nbgames.engine.background import once_job
from nbgames.engine.jobs import Job
from nbgames.rules.game import Game
from nbgames.rules.race import Race
from nbgames.rules.spider import SpiderAndFly
from nbgames.rules.state import State


def is_solved(game: Game) -> bool:
    """Whether best play is within reach. A user's own game is given the benefit of the doubt."""
    if isinstance(game, SpiderAndFly):
        return game.players <= 2
    return not isinstance(game, Race) or (game.players == 2 and game._pieces == 1)


def compile_job(state: State) -> Job[None]:
    """Compile whatever solving this state would compile. Call it after `import_job`."""
    from nbgames.solvers import dispatch
    from nbgames.solvers.games.spider.best_play import compile_ahead

    if dispatch.has_table(state.game) and dispatch.known(state) is None:
        yield from once_job("spider", compile_ahead)
