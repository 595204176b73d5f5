"""Peg solitaire."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, Final, NamedTuple

from nbgames._checks import one_of, shown
from nbgames.rules import events
from nbgames.rules.kernel import CHOOSING, NOBODY, OWN, Log, Record, end_game, pass_turn
from nbgames.rules.kernel_game import KernelGame
from nbgames.rules.moves import Jump
from nbgames.rules.race import entries
from nbgames.rules.state import Data, State
from nbgames.rules.traits import Traits


class Layout(NamedTuple):
    rows: tuple[str, ...]  # The letters of each row's holes, from the top.
    ways: tuple[tuple[int, int], ...]  # The directions of a jump: (rows down, letters on).
    empty: str
    centre: str | None


_STRAIGHT: Final = ((-1, 0), (0, -1), (0, 1), (1, 0))
_FULL: Final = ("abcdefg",) * 3
LAYOUTS: Final = {
    "english": Layout(("cde", "cde", *_FULL, "cde", "cde"), _STRAIGHT, "d4", "d4"),
    # The French board cannot be won with the centre empty.
    "french": Layout(("cde", "bcdef", *_FULL, "bcdef", "cde"), _STRAIGHT, "c1", "d4"),
    "triangle": Layout(
        ("a", "ab", "abc", "abcd", "abcde"), ((-1, -1), *_STRAIGHT, (1, 1)), "a1", None
    ),
}

PEGS: Final = OWN  # A bit for each hole that has a peg.


class _Pegs(NamedTuple):
    players: int
    # A move is an index into these: the holes of every jump that the board has room for.
    starts: Sequence[int]
    overs: Sequence[int]
    ends: Sequence[int]
    jumps: int

    def tickets(self, s: Record) -> int:
        return 1  # Nothing is ever rolled.

    def outcome(self, s: Record, ticket: int) -> int:
        return 0

    def fall(self, s: Record, outcome: int, log: Log) -> bool:
        return False

    def can_jump(self, pegs: int, jump: int) -> int:
        return pegs >> self.starts[jump] & pegs >> self.overs[jump] & ~pegs >> self.ends[jump] & 1

    def list_moves(self, s: Record, moves: Record) -> int:
        pegs, count = s[PEGS], 0
        for jump in range(self.jumps):
            moves[count] = jump
            count += self.can_jump(pegs, jump)
        return count

    def play(self, s: Record, move: int, log: Log) -> bool:
        start, over, end = self.starts[move], self.overs[move], self.ends[move]
        s[PEGS] ^= 1 << start | 1 << over | 1 << end
        log.note(events.LEAPT, 0, events.NONE, start, end)
        log.note(events.LANDED, 0, events.NONE, start, end)
        log.note(events.REMOVED, 0, events.NONE, over, over)
        return self.go_on_or_end(s)

    def go_on_or_end(self, s: Record) -> bool:
        pegs = s[PEGS]
        for jump in range(self.jumps):
            if self.can_jump(pegs, jump):
                return pass_turn(s, 1, CHOOSING)
        only_one_left = pegs & (pegs - 1) == 0
        return end_game(s, 0 if only_one_left else NOBODY)


class PegSolitaire(KernelGame):
    """Peg solitaire, on the `"english"`, `"french"` or `"triangle"` board.

    Holes are named by a letter from the left and a row from the top: the English centre is "d4",
    and the triangle's top is "a1". `empty` is the hole that starts without a peg. A state has
    `pegs`, the number left, and `perfect`: whether the last one is in the centre.
    """

    title = "Peg solitaire"
    _id = "peg-solitaire"
    _seats = range(1, 2)
    _traits = Traits(("Blue",), has_slow_steps=True, score="pegs")

    board: str
    empty: str

    def __init__(self, players: int = 1, *, board: str = "english", empty: str | None = None):
        vars(self)["board"] = one_of("board", board, tuple(LAYOUTS))
        hole = LAYOUTS[board].empty if empty is None else self.holes[self._hole(empty)]
        self._fix(players, board=board, empty=hole)

    @cached_property
    def holes(self) -> tuple[str, ...]:
        """The names of the holes, row by row."""
        rows = enumerate(LAYOUTS[self.board].rows, start=1)
        return tuple(f"{letter}{row}" for row, letters in rows for letter in letters)

    def position(self, positions: Iterable[Any], player: int = 0) -> State:  # type: ignore[override]
        """The state with pegs in just these holes, such as `["d2", "d3"]`."""
        needed = 'A position is a list of the holes with pegs, such as ["c3", "c4"]'
        names = entries(positions, None, needed)
        if len(names) == 1 and not isinstance(names[0], str):  # As `state.positions` gives them.
            names = entries(names[0], None, needed)
        holes = {self._hole(name) for name in names}
        if len(holes) < len(names):
            raise ValueError("A hole holds only one peg, but one is listed twice.")
        if not 0 < len(holes) < len(self.holes):
            raise ValueError("A position needs at least one peg, and at least one empty hole.")
        s = [self._seat("player", player), CHOOSING, NOBODY, 0, sum(1 << hole for hole in holes)]
        self._kernel.go_on_or_end(s)
        return State(self, tuple(s))

    def _hole(self, name: object) -> int:
        if not isinstance(name, str) or name.strip().lower() not in self.holes:
            raise ValueError(
                f"The {self.board.title()} board has no hole {shown(name)}. Its holes are named"
                f" by letter and row, in quotes: {' '.join(self.holes)}."
            )
        return self.holes.index(name.strip().lower())

    @cached_property
    def _grid(self) -> tuple[tuple[int, int], ...]:
        """Each hole's (row, column), from 0."""
        return tuple(
            (int(row) - 1, ord(letter) - ord("a")) for letter, row in map(list, self.holes)
        )

    @cached_property
    def _kernel(self) -> _Pegs:
        index = {place: hole for hole, place in enumerate(self._grid)}
        lines = (
            [(row + step * down, column + step * across) for step in range(3)]
            for row, column in index
            for down, across in LAYOUTS[self.board].ways
        )
        jumps = [[index[at] for at in line] for line in lines if index.keys() >= set(line)]
        starts, overs, ends = zip(*jumps, strict=True)
        return _Pegs(1, starts, overs, ends, len(jumps))

    @property
    def _squares(self) -> int:
        return len(self.holes)

    def _begin(self, first: int) -> Data:
        return self.position([hole for hole in self.holes if hole != self.empty])._data

    def _positions(self, data: Data) -> tuple[tuple[str, ...]]:
        return (tuple(name for hole, name in enumerate(self.holes) if data[PEGS] >> hole & 1),)

    def _move_value(self, s: Record, code: int) -> Jump:
        return Jump(self.holes[self._kernel.starts[code]], self.holes[self._kernel.ends[code]])

    def _square_name(self, square: int) -> str:
        return self.holes[square]

    def _move_name(self, move: Jump) -> str:
        return f"peg on {move.start}: jump to {move.end}"

    def _details(self, data: Data) -> Mapping[str, Any]:
        centre = LAYOUTS[self.board].centre
        perfect = centre is not None and data[PEGS] == 1 << self.holes.index(centre)
        return {"pegs": data[PEGS].bit_count(), "perfect": perfect}

    def _code(self, data: Data) -> str:
        return f"position({list(self._positions(data)[0])})"

    def _unusual(self) -> dict[str, Any]:
        options = super()._unusual()
        if self.empty == LAYOUTS[self.board].empty:
            del options["empty"]
        return options
