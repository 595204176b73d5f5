"""One piece's way round a Snakes & Ladders board, from the rules."""

import heapq
from collections import defaultdict
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import islice
from typing import Any

import numpy as np

from nbgames.rules.events import Event
from nbgames.rules.snakes import SnakesAndLadders
from nbgames.rules.state import State
from nbgames.solvers.base.explore import explore_job
from nbgames.solvers.base.limits import MOST_STEPS, finish
from nbgames.solvers.markov.elimination import Numbers
from nbgames.solvers.markov.steps import Mask, Steps
from nbgames.solvers.markov.timing import Clock, Countdown

_REMEMBERED = 128


class OnePiece:
    """The chain of a lone piece. Its states are the squares on which a piece can rest, in order."""

    def __init__(self, game: SnakesAndLadders) -> None:
        self.game, self.squares = game, game._reachable
        self.number = {square: number for number, square in enumerate(self.squares)}
        starts = [game.position([at]) for at in self.squares]
        self.graph = finish(explore_job(starts, limit=2 * MOST_STEPS))
        self.clock = Clock(Steps.of(self.graph), self.graph.new_turn)
        self._countdowns: dict[int, Countdown] = {}

    @cached_property
    def exact_clock(self) -> Clock:
        """The clock in fractions."""
        return Clock(Steps.of(self.graph, exact=True), self.graph.new_turn)

    def countdown(self, square: int) -> Countdown:
        """The countdown from a square."""
        if square not in self._countdowns:
            if len(self._countdowns) >= _REMEMBERED:
                self._countdowns.clear()
            self._countdowns[square] = Countdown(self.clock, self.number[square])
        return self._countdowns[square]

    def spread_after(self, square: int, turns: int, exact: bool = False) -> Numbers:
        """The chance of each state, so many turns after a square. A piece stays on the goal."""
        if square == self.game.squares or not turns:
            return (self.exact_clock if exact else self.clock).steps.numbers(self.number[square])
        ended: Any = 0
        if exact:
            for latest, chance in islice(self.exact_clock.exactly(self.number[square]), turns):
                spread, ended = latest, ended + chance
        else:
            spread, ended = self.countdown(square).spread_after(turns)
        return np.append(spread[:-1], ended)

    def taking(self, jump: int) -> Mask:
        """For each step, whether it takes the snake or ladder that starts on this square."""
        steps = np.zeros(len(self.graph.target), bool)
        steps[self._steps_by_jump.get(jump, [])] = True
        return steps

    @cached_property
    def _steps_by_jump(self) -> dict[int, list[int]]:
        found = defaultdict(list)
        for number, record in enumerate(self.graph.records[:-1]):
            for step, code in enumerate(self.game._menu(record).codes, self.graph.first[number]):
                events: list[Event] = []
                self.game._apply(record, code, events)
                for event in events:
                    if event.kind in ("climbed", "slid"):
                        found[event.start].append(step)
        return dict(found)

    def quickest(self, square: int) -> tuple[int, list[int], list[int]]:
        """The fewest turns to the goal, with the fewest rolls that do it and where each leads."""
        graph, goal = self.graph, len(self.squares) - 1
        first, target, new_turn = graph.first.tolist(), graph.target.tolist(), graph.new_turn
        came_by: dict[int, int] = {}
        queue = [(int(square != self.game.squares), 0, self.number[square], -1)]
        while goal not in came_by:
            turns, rolls, number, step = heapq.heappop(queue)
            if number not in came_by:
                came_by[number] = step
                for step in range(first[number], first[number + 1]):
                    cost = turns + int(new_turn[step]), rolls + 1
                    heapq.heappush(queue, (*cost, target[step], step))
        thrown, landings, number = [], [], goal
        while (step := came_by[number]) >= 0:
            landings.append(self.squares[number])
            number = int(graph.source[step])
            thrown.append(graph.state(number)._menu.actions[step - first[number]])
        return turns, thrown[::-1], landings[::-1]


def one_piece_of(game: SnakesAndLadders) -> OnePiece:
    """One piece on a board. The last few are kept, so that asking again costs nothing."""
    return _one_piece_for(game if game.players == 1 else _alone(game))


@lru_cache(maxsize=3)
def _alone(game: SnakesAndLadders) -> SnakesAndLadders:
    return game._replace(players=1)


_one_piece_for = lru_cache(maxsize=3)(OnePiece)


def still_racing(start: State, game: SnakesAndLadders, seat: int, turns: int) -> list[Fraction]:
    """Before each of a seat's turns, the chance that no other piece has finished."""
    one_piece, going = one_piece_of(game), [Fraction(1)] * turns
    for other, square in enumerate(start.positions):
        if other != seat:
            left = [Fraction(1)]
            for _, ended in islice(one_piece.exact_clock.exactly(one_piece.number[square]), turns):
                left.append(left[-1] - ended)
            left += [Fraction(0)] * turns
            ahead = (other - start.player) % game.players < (seat - start.player) % game.players
            going = [chance * left[turn + ahead] for turn, chance in enumerate(going)]
    return going
