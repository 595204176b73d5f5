"""The one table of special solvers. Each is imported only when it is asked for.

They take a game's rules for granted, so a subclass that changes those gets none of them.
"""

from importlib import import_module
from typing import Any, Final

from nbgames.rules.game import Game
from nbgames.rules.ludo import Ludo
from nbgames.rules.pegs import PegSolitaire
from nbgames.rules.snakes import SnakesAndLadders
from nbgames.rules.spider import SpiderAndFly
from nbgames.rules.tictactoe import TicTacToe

#: By class, or by class and number of players: the name of each hook, and the module that has it.
_SOLVERS: Final[dict[object, dict[str, str]]] = {
    SnakesAndLadders: {
        "exact_job": "snakes.exact",
        "Values": "snakes.exact",
        "one_piece_of": "snakes.one_piece",
        "still_racing": "snakes.one_piece",
    },
    Ludo: {"capture_risk": "ludo.capture_risk", "check_yard_job": "ludo.yard"},
    SpiderAndFly: {"perfect_judge": "spider.judge"},
    (SpiderAndFly, 2): {
        "exact_job": "spider.random_play",
        "kept_table": "spider.best_play",
        "tabulate_job": "spider.best_play",
        "compile_ahead": "spider.best_play",
        "compile_spreading": "spider.random_play",
    },
    PegSolitaire: {
        "exact_job": "pegs.exact",
        "search": "pegs.solution",
        "choose_job": "pegs.solver",
        "count_distinct": "pegs.solution",
        "compile_counting": "pegs.counts_compiled",
    },
    TicTacToe: {"count_distinct": "tictactoe"},
}


def homes(game: Game, *hooks: str) -> list[str]:
    """The modules in which a game has any of these hooks. Asking imports nothing."""
    kind = game._rules_class
    known = _SOLVERS.get(kind, {}) | _SOLVERS.get((kind, game.players), {})
    return [f"{__name__}.{known[hook]}" for hook in hooks if hook in known]


def special(game: Game, hook: str) -> Any:
    """A game's own function of this name, or None."""
    return next((getattr(import_module(home), hook) for home in homes(game, hook)), None)


def compilers() -> list[Any]:
    """The hooks named "compile_…". Between them they prepare all the solvers' compiled loops."""
    hooks = (pair for known in _SOLVERS.values() for pair in known.items())
    return [
        getattr(import_module(f"{__name__}.{home}"), hook)
        for hook, home in hooks
        if hook.startswith("compile_")
    ]
