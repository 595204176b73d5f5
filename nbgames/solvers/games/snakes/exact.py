"""The exact answers that only Snakes & Ladders has."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from nbgames._checks import shown, whole_number
from nbgames.probability.distribution import Distribution
from nbgames.rules.snakes import SnakesAndLadders
from nbgames.rules.state import State
from nbgames.solvers.games.snakes.one_piece import OnePiece, one_piece_of
from nbgames.solvers.general.exact_result import BySquare, Endings, Exact, Study, not_a_square
from nbgames.solvers.general.fixed_bots import Racing
from nbgames.solvers.markov.elimination import Numbers
from nbgames.solvers.markov.independent_players import Contest
from nbgames.solvers.markov.length import Length, as_chance, spread_over
from nbgames.solvers.markov.timing import MARKED, Clock, Countdown


class Shortest(NamedTuple):
    """The shortest game that can happen, and one way for it to happen."""

    #: Its length, counting every player's turns, and in the turns of the player who starts.
    turns: int
    rounds: int
    #: Who wins it, with these rolls, coming to rest on these squares.
    seat: int
    rolls: tuple[int, ...]
    squares: tuple[int, ...]


class Solo:
    """The `Study` of one piece alone, in floats."""

    endings = Endings([1.0])

    def __init__(self, countdown: Countdown) -> None:
        self._countdown = countdown

    def length(self, *, by_round: bool) -> Distribution:
        return Length(self._countdown, "rounds" if by_round else "turns")


def study_of(start: State, one_piece: OnePiece) -> Solo | Racing:
    """The quick way to work out a game that is not over: one piece at a time."""
    runners = [one_piece.countdown(square) for square in start.positions]
    return Solo(runners[0]) if len(runners) == 1 else Racing(runners, start.player)


class SnakesExact(Exact):
    """The true chances of a game of Snakes & Ladders.

    `visits`, `jumps_taken` and `jump_chances` are about the whole game, which stops when anyone
    wins. `turns_left` and `piece_after` are about one piece, which plays on to the last square.
    """

    game: SnakesAndLadders

    def __init__(self, start: State, bots: Sequence[str], study: Study, fractions: bool) -> None:
        super().__init__(start, bots, study)
        self._one_piece, self._fractions = one_piece_of(self.game), fractions
        self._clock = self._one_piece.exact_clock if fractions else self._one_piece.clock
        self._alone = self.game.players == 1 or start.is_over

    @cached_property
    def turns_left(self) -> BySquare:
        """From each square, the mean number of its own turns that a piece needs to finish."""
        means = dict(zip(self._one_piece.squares, self._clock.means.tolist(), strict=True))
        label = "Turns left from each square, on average"
        return BySquare(self.game, label, means, means.__getitem__, missing=self._never_rests)

    @cached_property
    def visits(self) -> BySquare:
        """For each square, the mean number of rolls in a game that leave a piece there."""
        steps = (self._clock if self._alone else self._one_piece.clock).steps
        counts = dict.fromkeys(range(self.game.squares + 1), steps.numbers().tolist()[0])
        counts.update(
            zip(self._one_piece.squares, steps.forward(self._rolls).tolist(), strict=True)
        )
        label = "Visits to each square in a game, on average"
        return BySquare(self.game, label, counts, counts.__getitem__, missing=not_a_square)

    @cached_property
    def jumps_taken(self) -> BySquare:
        """For each ladder's foot and snake's head, the mean number of times in a game."""
        return self._by_jump("Times that each is taken in a game, on average", self._times_taken)

    @cached_property
    def jump_chances(self) -> BySquare:
        """For each ladder's foot and snake's head, the chance that a game meets it at all."""
        return self._by_jump("Chance of meeting each in a game", self._meeting, percent=True)

    def piece_after(self, turns: int, *, seat: int | None = None) -> Distribution:
        """Where a piece is after so many of its own turns. `seat` defaults to the one to play."""
        seat = self.start.player if seat is None else self.game._seat("seat", seat)
        turns = whole_number("turns", turns, 0, 10**18)
        spread = self._one_piece.spread_after(self.start.positions[seat], turns, self._fractions)
        return spread_over(
            dict(zip(self._one_piece.squares, spread.tolist(), strict=True)), "square"
        )

    @cached_property
    def shortest(self) -> Shortest:
        """The shortest game, with the winner's rolls."""
        players, first = self.game.players, self.start.player
        if self.start.is_over:
            return Shortest(0, 0, first, (), ())
        ways = {square: self._one_piece.quickest(square) for square in set(self.start.positions)}
        games = []
        for seat, square in enumerate(self.start.positions):
            own, rolls, squares = ways[square]
            turns = (own - 1) * players + (seat - first) % players + 1
            games.append(Shortest(turns, own, seat, tuple(rolls), tuple(squares)))
        return min(games)

    @cached_property
    def _rolls(self) -> Numbers:
        """For each state of one piece, the mean number of rolls that are made from it."""
        one_piece = self._one_piece
        if self._alone:
            return self._clock.game.visits(self._clock.steps.numbers(self._here))
        contest = Contest([one_piece.countdown(square) for square in self._in_order])
        starts = one_piece.clock.steps.numbers()
        for runner, playing in zip(contest.runners, contest.others_left.T, strict=True):
            for share, spread in zip(playing, runner.spreads(), strict=False):
                starts += (latest := share * spread)
            starts += latest * contest.repeats
        return one_piece.clock.turn.visits(starts)

    @property
    def _here(self) -> int:
        return self._one_piece.number[self.start.positions[self.start.player]]

    @property
    def _in_order(self) -> tuple[int, ...]:
        squares: tuple[int, ...] = self.start.positions
        return squares[self.start.player :] + squares[: self.start.player]

    def _times_taken(self, jump: int) -> Any:
        steps = (self._clock if self._alone else self._one_piece.clock).steps
        some = steps.only(self._one_piece.taking(jump))
        return sum((self._rolls[some.source] * some.chance).tolist(), steps.numbers().tolist()[0])

    def _meeting(self, jump: int) -> Any:
        one_piece, taking = self._one_piece, self._one_piece.taking(jump)
        if not taking.any():
            return as_chance(self._times_taken(jump))
        if self._alone:  # Each first meeting is followed by as many more as from its other end.
            times = self._clock.game.gains(self._clock.steps.leaving(taking))
            return as_chance(times[self._here] / (1 + times[one_piece.graph.target[taking][0]]))
        until_met = Clock(one_piece.clock.steps, one_piece.graph.new_turn, marked=taking)
        runners = {
            square: Countdown(until_met, one_piece.number[square]) for square in self._in_order
        }
        contest = Contest([runners[square] for square in self._in_order], MARKED)
        return as_chance(sum(contest.totals(MARKED)))

    def _by_jump(self, label: str, value: Callable[[int], Any], percent: bool = False) -> BySquare:
        def missing(square: object) -> str:
            return f"No snake or ladder starts on square {shown(square)}."

        return BySquare(self.game, label, self.game.jumps, value, missing=missing, percent=percent)

    def _never_rests(self, square: Any) -> str:
        if square not in range(self.game.squares):
            return not_a_square(square)
        end = self.game.jumps.get(square)
        why = f"it leads straight to {end}" if end else "no roll leads there"
        return f"A piece never rests on square {square}: {why}."
