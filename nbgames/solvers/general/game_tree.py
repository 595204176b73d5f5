"""Counts a game's positions, and the different games that can be played."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Final, NamedTuple

from nbgames._upward import Shown
from nbgames.rules.kernel import DRAWN
from nbgames.rules.state import State
from nbgames.solvers.base.explore import Graph, explore_job
from nbgames.solvers.base.limits import MOST_STEPS, finish, too_big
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
class GameTree(Shown):
    """The size of a game. Two `games` differ if any move or roll does, even only in its order."""

    _drawn_by = "drawing.results.solution.tree_report"

    positions: int
    #: The positions, if those that are turns or flips of each other count as one.
    distinct_positions: int
    games: int
    #: How many of the games each seat wins, and how many are drawn.
    wins: tuple[int, ...]
    draws: int
    levels: tuple[Level, ...]
    _seats: tuple[str, ...] = field(repr=False, compare=False)


def count_tree(start: State, count_distinct: Callable[[Graph], int]) -> GameTree:
    """Count level by level, without playing each game."""
    graph = finish(explore_job(start, merge=False))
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
    sizes = len(graph), count_distinct(graph), results.total()
    return GameTree(*sizes, wins, results[DRAWN], tuple(levels), start.game._traits.seat_names)
