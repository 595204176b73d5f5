"""Finds every kind of call that the built-in games make to a compiled function."""

from collections.abc import Iterator
from itertools import product
from typing import Any, NamedTuple
from unittest.mock import patch

from nbgames.bots.expert import Expert
from nbgames.bots.perfect import has_judge, judge_of
from nbgames.bots.rollouts import Rollouts
from nbgames.bots.roster import resolve
from nbgames.drawing.boards import catalogue
from nbgames.engine.compiler import Compiled, as_arrays
from nbgames.engine.webassembly import module_name
from nbgames.rules.game import Game
from nbgames.rules.kernel_game import KernelGame
from nbgames.solvers.games import compilers
from nbgames.solvers.markov.sparse import compile_multiplying


class Call(NamedTuple):
    function: Any
    arguments: tuple[Any, ...]


def wanted() -> dict[str, Call]:
    """The modules that there should be, by name. Nothing is compiled."""
    calls = {}

    def note(self: Compiled[Any], *arguments: Any) -> bool:
        call = Call(self.plain, as_arrays(arguments))
        calls[module_name(*call)] = call
        return True

    games = [kind for kind in catalogue().values() if issubclass(kind, KernelGame)]
    judges = {kind: judge_of(game) for kind in games if has_judge(game := _smallest(kind))}
    with (
        patch.multiple(Compiled, is_ready=note, wait_until_ready=note),
        # Only a judge's type matters here, so the quickest one to solve stands for all.
        patch("nbgames.bots.rollouts.judge_of", lambda game: judges.get(type(game))),
    ):
        for kind in games:
            game = kind()
            for bots, notes in product(_seatings(game), (False, True)):
                Rollouts(game.start(), bots).ready(notes=notes)
            if isinstance(expert := resolve("expert", game), Expert):
                expert.is_ready(game.start())
        for compile_ahead in (*compilers(), compile_multiplying):
            compile_ahead()
    return calls


def _smallest(kind: Any) -> Any:
    return kind(players=kind._seats[0]) if len(kind._seats) > 1 else kind()


def _seatings(game: Game) -> Iterator[tuple[str, ...]]:
    return product(["random", "sensible", "perfect"][: 2 + has_judge(game)], repeat=game.players)
