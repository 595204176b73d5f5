"""Each built-in game's rules of thumb: what "sensible" plays by, and "expert" looks ahead with."""

from functools import lru_cache
from typing import Any

from nbgames.bots.judges import ludo, pegs, shrek, spider, tictactoe
from nbgames.engine.policies import Foresight, Judge
from nbgames.rules.game import Game
from nbgames.rules.ludo import Ludo
from nbgames.rules.pegs import PegSolitaire
from nbgames.rules.race import Race
from nbgames.rules.shrek import Shrek
from nbgames.rules.spider import SpiderAndFly
from nbgames.rules.tictactoe import TicTacToe

_JUDGES = {Ludo: ludo, PegSolitaire: pegs, Shrek: shrek, SpiderAndFly: spider, TicTacToe: tictactoe}


@lru_cache(maxsize=32)
def judge_for(game: Game) -> Judge | None:
    """The judge of a game, if it has one."""
    home = _home(game)
    return home.judge(game) if home else None


@lru_cache(maxsize=32)
def foresight_of(game: Game) -> Foresight:
    """How the expert looks ahead in a game that has a judge."""
    foresight: Foresight = _home(game).foresight(game)
    return foresight


def _home(game: Game) -> Any:
    """A race with changed rules is still won by getting ahead. Another game's aim may be new."""
    kinds = type(game).__mro__ if isinstance(game, Race) else [game._rules_class]
    return next((_JUDGES[kind] for kind in kinds if kind in _JUDGES), None)
