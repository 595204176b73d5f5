"""What the games share in which each seat races several pieces to a goal."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar

from nbgames._checks import counted, listed, shown, whole_number
from nbgames.rules.events import Diary, Event
from nbgames.rules.kernel import CHOOSING, NOBODY, OWN, PHASE, PLAYER, ROLLING, Record, end_game
from nbgames.rules.kernel_game import KernelGame
from nbgames.rules.moves import Move
from nbgames.rules.state import Data


def corners(players: int) -> tuple[int, ...]:
    """The corner of each seat on a four-cornered board: two players sit opposite each other."""
    return (0, 2) if players == 2 else tuple(range(players))


def entries(value: object, count: int | None, needed: str) -> list[Any]:
    """The items of a list that must have this length, or an error that says what is `needed`."""
    if isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping):
        items = [item for item, _ in zip(value, range(1000), strict=False)]
        if count in (None, len(items)):
            return items
    raise ValueError(f"{needed}, not {shown(value)}.")


def settle(s: Record, finished: Sequence[bool]) -> None:
    """End a position that was set up, if a seat in it has already finished."""
    winners = [seat for seat, done in enumerate(finished) if done]
    if len(winners) > 1:
        raise ValueError(
            f"Seats {listed(winners, 'and')} cannot both have finished: the first ends the game."
        )
    if winners:
        s[PLAYER] = winners[0]
        end_game(s, winners[0])


class Race(KernelGame):
    """A race. Its record ends with the progress of every piece, seat by seat."""

    _piece_word: ClassVar[str]
    #: Where a piece is before it starts: "in the yard".
    _start_words: ClassVar[str]
    #: The name of the move that moves nothing.
    _declining: ClassVar[str] = "pass"
    _goal: ClassVar[int]
    #: Where the pieces begin in the record.
    _first_piece: ClassVar[int]

    @property
    def _pieces(self) -> int:
        """How many pieces each seat has."""
        raise NotImplementedError

    @property
    def _squares(self) -> int:
        return self._goal + 1

    def _track_square(self, seat: int, progress: int) -> int | None:
        """The square of the shared track at a seat's progress; None off the track."""
        raise NotImplementedError

    def _begin(self, first: int) -> Data:
        return self.position([[0] * self._pieces] * self.players, first)._data

    def _lay_out(self, positions: object, player: object) -> Record:
        """A record with these pieces, about to roll. The game's own fields are still zero."""
        needed = f"A position needs one list for each of {counted(self.players, 'seat')}"
        each = (
            f"Each seat needs a list of {counted(self._pieces, 'number')}, one a {self._piece_word}"
        )
        rows = [
            [
                whole_number(f"A {self._piece_word}'s progress", progress, 0, self._goal)
                for progress in entries(row, self._pieces, each)
            ]
            for row in entries(positions, self.players, needed)
        ]
        s = [self._seat("player", player), ROLLING, NOBODY, 0] + [0] * (self._first_piece - OWN)
        settle(s, [min(row) == self._goal for row in rows])
        return s + [progress for row in rows for progress in row]

    def _positions(self, data: Data) -> tuple[tuple[int, ...], ...]:
        size = self._pieces
        return tuple(data[at : at + size] for at in range(self._first_piece, len(data), size))

    def _canonical(self, data: Data) -> Data:
        if data[PHASE] == CHOOSING:  # The record then says which pieces may move.
            return data
        in_order = [progress for row in self._positions(data) for progress in sorted(row)]
        return (*data[: self._first_piece], *in_order)

    def _move_value(self, s: Record, code: int) -> Move:
        """Found by playing the move on a copy: its first event says what moved."""
        happened: list[Event] = []
        self._kernel.play(s.copy(), code, Diary(happened))
        moved = happened[0]
        captures = sum([event.kind == "captured" for event in happened])
        return Move(moved.piece, moved.start, moved.end, captures)

    def _piece_name(self, piece: int, progress: int) -> str:
        """A piece as people know it, by where it stands: "token on 12"."""
        return f"{self._piece_word} {f'on {progress}' if progress else self._start_words}"

    def _move_name(self, move: Move) -> str:
        if move.piece is None:
            return self._declining
        return f"{self._piece_name(move.piece, move.start)}: {self._going(move)}"

    def _going(self, move: Move) -> str:
        """What a move does with its piece."""
        return f"move to {move.end}" + " and capture" * bool(move.captures)
