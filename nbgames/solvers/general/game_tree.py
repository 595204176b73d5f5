"""Counts a game's positions, and the different games that can be played."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Final, NamedTuple

import numpy as np

from nbgames._upward import above
from nbgames.rules.kernel import DRAWN
from nbgames.rules.pegs import PEGS, PegSolitaire
from nbgames.rules.state import State
from nbgames.rules.tictactoe import TicTacToe
from nbgames.solvers.base.explore import Graph, explore
from nbgames.solvers.base.limits import MOST_STEPS, finish, too_big
from nbgames.solvers.games.pegs.bitboard import peg_board
from nbgames.solvers.games.tictactoe import usual_turning
from nbgames.solvers.general.best_play import order_job

_MOST_WORK: Final = 4 * MOST_STEPS


class Level(NamedTuple):
    """The tree after so many moves and rolls."""

    depth: int
    positions: int
    #: The ways to get this far, and how many of them end the game here.
    branches: int
    endings: int


@dataclass(frozen=True)
class GameTree:
    """The size of a game. Two `games` differ if any move or roll does, even only in its order."""

    positions: int
    #: The positions, if those that are turns or flips of each other count as one.
    distinct_positions: int
    games: int
    #: How many of the games each seat wins, and how many are drawn.
    wins: tuple[int, ...]
    draws: int
    levels: tuple[Level, ...]

    def __str__(self) -> str:
        return str(above("drawing.results.solution.tree_text")(self))

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))

    def _repr_html_(self) -> str:
        return str(above("drawing.results.solution.tree_html")(self))


def count_tree(start: State) -> GameTree:
    """Count level by level, without playing each game."""
    graph = explore(start, merge=False)
    if finish(order_job(graph)) is None:
        raise ValueError(
            f"In {start.game.title} a position can come twice, so there are endlessly many games."
            " Try a game that always moves on, such as nb.TicTacToe()."
        )
    first, target, winner = graph.first.tolist(), graph.target.tolist(), graph.winner.tolist()
    levels: list[Level] = []
    ways, results, work = Counter({0: 1}), Counter[int](), 0
    while ways:
        onward, ended = Counter[int](), Counter[int]()
        for number, count in ways.items():
            for after in (following := target[first[number] : first[number + 1]]):
                onward[after] += count
            ended[winner[number]] += count * (not following)
            if (work := work + len(following)) > _MOST_WORK:
                raise too_big(start.game.title)
        levels.append(Level(len(levels), len(ways), ways.total(), ended.total()))
        ways, results = onward, results + ended
    wins = tuple(results[seat] for seat in range(start.game.players))
    sizes = len(graph), _distinct(graph), results.total()
    return GameTree(*sizes, wins, results[DRAWN], tuple(levels))


def _distinct(graph: Graph) -> int:
    game = graph.game
    if isinstance(game, PegSolitaire):
        pegs: Sequence[int] = [record[PEGS] for record in graph.records]
        return len(set(peg_board(game.board).canonical(np.array(pegs)).tolist()))
    if isinstance(game, TicTacToe):
        return len({usual_turning(graph.state(n).cells)[0] for n in range(len(graph))})
    return len(graph)
