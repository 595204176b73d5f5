"""How compiled bots choose: they shorten the list of moves, and one of the rest is drawn.

Policies and judges are written like kernels (see `rules/kernel.py`).
"""

from typing import Final, NamedTuple, Protocol

from nbgames.engine.primitives import pick_below
from nbgames.engine.streams import Stream
from nbgames.rules.kernel import PLAYER, Record


class Judge(Protocol):
    """One game's rules of thumb."""

    def merit(self, s: Record, move: int) -> int:
        """How good a legal move looks."""

    def standing(self, s: Record, seat: int) -> int:
        """How well placed a seat is. Only the differences between seats matter."""


class Foresight(NamedTuple):
    """How to look ahead."""

    judge: Judge  # It plays the trials, and weighs up where they stop.
    turns: int  # The length of one trial.
    budget: int  # The turns of all the trials for one choice.
    prize: int  # What a win adds to a seat's standing.


class Policy(Protocol):
    def choose(self, s: Record, moves: Record, count: int, stream: Stream) -> int:
        """One of the first `count` moves. It may overwrite the list."""


class Uniform(NamedTuple):
    """Every seat plays at random."""

    unused: int = 0

    def choose(self, s: Record, moves: Record, count: int, stream: Stream) -> int:
        return moves[pick_below(stream, count)]


UNIFORM: Final = Uniform()


class Judged(NamedTuple):
    """Some seats keep only the moves of most merit. The others play at random."""

    judge: Judge
    seats: int = -1  # A bit for each seat that listens to the judge.

    def choose(self, s: Record, moves: Record, count: int, stream: Stream) -> int:
        return moves[pick_below(stream, self.shortlist(s, moves, count))]

    def shortlist(self, s: Record, moves: Record, count: int) -> int:
        """Bring the moves worth playing to the front, in order, and return how many."""
        if count == 1 or not self.seats >> s[PLAYER] & 1:
            return count
        best, kept = -(1 << 62), 0
        for index in range(count):
            move = moves[index]
            merit = self.judge.merit(s, move)
            if merit > best:
                best, kept = merit, 0
            moves[kept] = move
            kept += merit == best
        return kept


class SomePerfect(NamedTuple):
    """Some seats play perfectly, and the others by another policy."""

    perfect: Judged
    others: Policy

    def choose(self, s: Record, moves: Record, count: int, stream: Stream) -> int:
        if self.perfect.seats >> s[PLAYER] & 1:
            return self.perfect.choose(s, moves, count, stream)
        return self.others.choose(s, moves, count, stream)
