"""What the loop tells of each game. Watchers are written like kernels."""

from typing import Final, NamedTuple, Protocol

from nbgames.rules.events import CLIMBED, KINDS, LANDED, SLID
from nbgames.rules.kernel import Log, Record

_KINDS: Final = len(KINDS)


class Watcher(Log, Protocol):
    def close(self, s: Record) -> None:
        """A game has ended, or was stopped, in this position."""


class Clerk(NamedTuple):
    """Fills in a row of `table` for each game.

    A row has the events by seat and kind, the landings by seat and square, the snakes and ladders
    taken by their first square, and the last record.
    """

    players: int
    squares: int
    size: int
    table: Record  # Its first number is where the current row begins.

    def note(self, kind: int, seat: int, piece: int, start: int, end: int) -> None:
        row = self.table[0]
        self.table[row + seat * _KINDS + kind] += 1
        if kind == LANDED:
            self.table[row + self.landings_at() + seat * self.squares + end] += 1
        elif (kind == CLIMBED) | (kind == SLID):
            self.table[row + self.jumps_at() + start] += 1

    def close(self, s: Record) -> None:
        for field in range(self.size):
            self.table[self.table[0] + self.record_at() + field] = s[field]
        self.table[0] += self.record_at() + self.size

    def landings_at(self) -> int:
        return self.players * _KINDS

    def jumps_at(self) -> int:
        return self.players * (_KINDS + self.squares)

    def record_at(self) -> int:
        return self.players * (_KINDS + self.squares) + self.squares
