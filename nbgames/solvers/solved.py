"""Which games can be solved from their first move. Asking imports nothing heavy."""

from nbgames.engine.background import import_job, once_job
from nbgames.engine.jobs import Job
from nbgames.rules.game import Game
from nbgames.rules.race import Race
from nbgames.rules.state import State
from nbgames.solvers.games import homes, special


def is_solved(game: Game) -> bool:
    """Whether best play is within reach. A user's own game is given the benefit of the doubt."""
    is_small = not isinstance(game, Race) or game.players * game._pieces <= 2
    return is_small or bool(homes(game, "tabulate_job"))


def prepare_job(state: State) -> Job[None]:
    """Import and compile whatever best play from this state would."""
    game = state.game
    yield from import_job("nbgames.solvers.dispatch", *homes(game, "tabulate_job", "choose_job"))
    from nbgames.solvers.dispatch import known

    if (compile_ahead := special(game, "compile_ahead")) and known(state) is None:
        yield from once_job(game._rules_class._id, compile_ahead)
