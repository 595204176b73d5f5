"""Tic-tac-toe."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, Final, NamedTuple

from nbgames._checks import whole_number
from nbgames.rules import events
from nbgames.rules.kernel import (
    CHOOSING,
    DRAWN,
    NOBODY,
    OWN,
    PLAYER,
    WINNER,
    Log,
    Record,
    end_game,
    list_bits,
    pass_turn,
)
from nbgames.rules.kernel_game import KernelGame
from nbgames.rules.race import entries, settle
from nbgames.rules.state import Data, State
from nbgames.rules.traits import Traits

ROWS: Final = ((0, 1, 2), (3, 4, 5), (6, 7, 8))
LINES: Final = (*ROWS, *zip(*ROWS, strict=True), (0, 4, 8), (2, 4, 6))
FULL: Final = (1 << 9) - 1
CELLS: Final = (
    *("top left", "top middle", "top right", "middle left", "centre", "middle right"),
    *("bottom left", "bottom middle", "bottom right"),
)

MARKS: Final = OWN  # For each seat, a bit for each cell that it has marked.


class _TicTacToe(NamedTuple):
    players: int
    lines: Sequence[int]

    def tickets(self, s: Record) -> int:
        return 1  # Nothing is ever rolled.

    def outcome(self, s: Record, ticket: int) -> int:
        return 0

    def fall(self, s: Record, outcome: int, log: Log) -> bool:
        return False

    def list_moves(self, s: Record, moves: Record) -> int:
        return list_bits(FULL & ~(s[MARKS] | s[MARKS + 1]), 9, moves)

    def play(self, s: Record, move: int, log: Log) -> bool:
        seat = s[PLAYER]
        s[MARKS + seat] |= 1 << move
        log.note(events.LANDED, seat, events.NONE, move, move)
        if self.has_line(s[MARKS + seat]):
            return end_game(s, seat)
        if s[MARKS] | s[MARKS + 1] == FULL:
            return end_game(s, DRAWN)
        return pass_turn(s, 2, CHOOSING)

    def has_line(self, marks: int) -> bool:
        found = False
        for line in range(8):
            found |= marks & self.lines[line] == self.lines[line]
        return found


class TicTacToe(KernelGame):
    """Tic-tac-toe. Seat 0 is X and seat 1 is O; a move is a cell, 0 to 8, row by row.

    A state has `cells` (nine of "X", "O" or "") and `line`, the cells that won.
    """

    title = "Tic-tac-toe"
    _id = "tic-tac-toe"
    _seats = range(2, 3)
    _traits = Traits(("X", "O"), unwon="draw", most_turns=9)

    def __init__(self, players: int = 2) -> None:
        self._fix(players)

    def position(  # type: ignore[override]
        self, positions: Sequence[Iterable[int]], player: int | None = None
    ) -> State:
        """The state with X and O in these cells, such as `[[0, 4], [8]]`.

        Whoever has fewer marks is to play. With as many each it is `player`, or else X.
        """
        needed = "A position is a list of X's cells and a list of O's, such as [[0, 4], [8]]"
        sides = [
            [whole_number("A cell", cell, 0, 8) for cell in entries(side, None, needed)]
            for side in entries(positions, 2, needed)
        ]
        if len({*sides[0], *sides[1]}) < len(sides[0]) + len(sides[1]):
            raise ValueError("A cell holds only one mark, but one is listed twice.")
        lead = len(sides[0]) - len(sides[1])
        if abs(lead) > 1:
            raise ValueError("X and O take turns, so neither can be two marks ahead.")
        asked = None if player is None else self._seat("player", player)
        marks = [sum(1 << cell for cell in side) for side in sides]
        s = [int(lead > 0) if lead else asked or 0, CHOOSING, NOBODY, 0, *marks]
        due = s[PLAYER]
        settle(s, [self._kernel.has_line(side) for side in marks])
        if s[WINNER] != NOBODY:
            own = marks[s[WINNER]]
            last = (own & ~(1 << cell) for cell in sides[s[WINNER]])
            if (lead and s[WINNER] == due) or all(map(self._kernel.has_line, last)):
                raise ValueError("Somebody has played after the game was won. Remove that mark.")
        elif marks[0] | marks[1] == FULL:
            s[PLAYER] = 1 - due
            end_game(s, DRAWN)
        elif asked not in (None, due):
            raise ValueError(f"{'XO'[due]} has fewer marks, so player must be {due}.")
        return State(self, tuple(s))

    @cached_property
    def _kernel(self) -> _TicTacToe:
        return _TicTacToe(2, tuple(sum(1 << cell for cell in line) for line in LINES))

    @property
    def _squares(self) -> int:
        return 9

    def _begin(self, first: int) -> Data:
        return (first, CHOOSING, NOBODY, 0, 0, 0)

    def _positions(self, data: Data) -> tuple[tuple[int, ...], ...]:
        return tuple(tuple(c for c in range(9) if marks >> c & 1) for marks in data[MARKS:])

    def _move_name(self, move: int) -> str:
        return f"cell {move}, {CELLS[move]}"

    def _details(self, data: Data) -> Mapping[str, Any]:
        sides = self._positions(data)
        cells = tuple("X" * (cell in sides[0]) + "O" * (cell in sides[1]) for cell in range(9))
        won = (line for line in LINES for side in sides if set(line) <= set(side))
        return {"cells": cells, "line": next(won, ())}
