"""What the rules report. The log, the animation and the simulator's counts all come from here.

`seat` and `piece` say whose piece it happened to; `start` and `end` are that piece's own progress
(a cell in tic-tac-toe, an index into `game.holes` in peg solitaire). NONE stands for "no piece".
"""

from typing import Final, NamedTuple

NONE: Final = -1

WALKED: Final = 0  # Forwards, square by square.
BOUNCED: Final = 1  # Backwards from the goal, square by square.
LEAPT: Final = 2  # Straight there: out of the yard, by the Shrek face, a peg's jump.
CLIMBED: Final = 3
SLID: Final = 4
LANDED: Final = 5  # At rest on `end` after a whole move: this is what counts as a visit.
CAPTURED: Final = 6  # Sent back to 0 by an opponent or the spider.
RETURNED: Final = 7  # Sent back to 0 by Rumpelstiltskin.
FINISHED: Final = 8  # Home, in the swamp, free, or on the last square.
BLOCKADE: Final = 9  # Made on `end`.
BONUS: Final = 10  # Earned, and some token can take it; `end` is its length.
BONUS_LAPSED: Final = 11
DECLINED: Final = 12
ROLLS_AGAIN: Final = 13
THIRD_SIX: Final = 14
SPUN: Final = 15  # The spider stopped on `end`.
SPARED: Final = 16  # A fly was hit, and stayed.
REMOVED: Final = 17  # The peg on `start`.
# When a roll gives no move, each unfinished piece reports why.
NEEDS_SIX: Final = 18
TOO_FAR: Final = 19  # An exact count is needed; `end` is the goal.
BLOCKED: Final = 20  # By a blockade, or by a fly on `end`.
NOT_ON_TRACK: Final = 21  # Rumpelstiltskin finds nobody to return.
NOTHING_TO_TAKE: Final = 22  # The Shrek face offers nothing.

KINDS: Final = (
    *("walked", "bounced", "leapt", "climbed", "slid", "landed", "captured", "returned"),
    *("finished", "blockade", "bonus", "bonus lapsed", "declined", "rolls again", "third six"),
    *("spun", "spared", "removed", "needs six", "too far", "blocked", "not on track"),
    "nothing to take",
)


class Event(NamedTuple):
    """One thing that happened. A game of your own reports the kind "said", with its `text`."""

    kind: str
    seat: int
    piece: int | None = None
    start: int = 0
    end: int = 0
    text: str = ""


class Silence(NamedTuple):
    """The log, or the watcher, when nobody listens. Compiled, it costs nothing."""

    unused: int = 0

    def note(self, kind: int, seat: int, piece: int, start: int, end: int) -> None:
        pass

    def close(self, s: list[int]) -> None:
        pass


SILENCE: Final = Silence()


class Diary:
    """The log that adds to a list of events."""

    def __init__(self, events: list[Event]) -> None:
        self._events = events

    def note(self, kind: int, seat: int, piece: int, start: int, end: int) -> None:
        self._events.append(Event(KINDS[kind], seat, None if piece == NONE else piece, start, end))
