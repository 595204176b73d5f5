"""Tic-tac-toe, in chalk on a slate."""

from collections.abc import Sequence

from markupsafe import Markup

from nbgames._checks import counted, listed
from nbgames.drawing.boards.common import CommonBoard
from nbgames.drawing.markup import el, join
from nbgames.drawing.scene import Card, Choice, Motion, Piece, Point, Scene, Seat
from nbgames.drawing.shapes import (
    between,
    box,
    group,
    icon,
    line,
    moved,
    straight,
    words,
)
from nbgames.drawing.teams import TEAMS
from nbgames.rules.state import State, Step
from nbgames.rules.tictactoe import CELLS

_STROKES = (
    "M-30-32Q-2-4 31 31M31-31Q2-4-31 32",
    "M6-34C-18-38-35-19-34 2-33 22-17 35 1 34 22 33 35 17 34-2 33-20 20-33-4-33",
)
_CHALKS = ("#ff9d8a", "#8fd0ff")
_SLATE = "#26403f"


class TicTacToeBoard(CommonBoard):
    card = Card("Three in a row. Can you force a win?")
    width = height = 460
    radius = 52.0

    def point(self, seat: int, square: int) -> Point:
        return 230 + 126 * (square % 3 - 1), 230 + 126 * (square // 3 - 1)

    def background(self) -> Markup:
        grid = (
            "M168 50Q164 230 168 410M292 49Q296 220 293 411"
            "M50 168Q230 163 410 167M49 293Q240 297 411 292"
        )
        grain = "M50 9H210m40 4H400M70 450H190m50-3H410M10 60V220m3 40V400M450 50V170m-3 50V390"
        smudges = "M80 130Q200 60 370 100M90 370Q220 300 380 340M110 250Q240 200 350 230"
        marks = (
            group(_chalk(_STROKES[seat], _CHALKS[seat], 13), id=f"chalk-{mark}")
            for seat, mark in enumerate("xo")
        )
        corners = [self.point(0, cell) for cell in range(9)]
        return join(
            el("defs", marks),
            box(0, 0, 460, 460, 24, "#8a5528"),
            box(3, 3, 454, 452, 22, "#d29a58"),
            line(
                grain + "M10 10 26 26M450 10 434 26M10 450 26 434M450 450 434 434", "#a96f36", 1.6
            ),
            box(20, 20, 420, 420, 12, "#6b3f1f"),
            box(23, 24, 414, 414, 10, _SLATE),
            line(smudges, "#fff", 64, opacity=0.022),
            _chalk(grid, "#f4f1e4", 6),
            (words(n, x - 48, y - 47, 15, "#9db5b0") for n, (x, y) in enumerate(corners)),
            group(
                box(0, 0, 52, 11, 4, _CHALKS[0]),
                box(62, 0, 36, 11, 4, _CHALKS[1]),
                transform=moved(312, 427),
            ),
        )

    def scene(self, state: State, last: Step | None = None, past: Sequence[Step] = ()) -> Scene:
        pieces = (
            Piece(f"{mark}-{cell}", f"chalk-{mark.lower()}", self.point(0, cell))
            for cell, mark in enumerate(state.cells)
            if mark
        )
        choices = (
            Choice(
                index,
                f"Put {'XO'[state.player]} in {self.game._move_name(cell)}",
                CELLS[cell].capitalize(),
                target=self.point(0, cell),
            )
            for index, cell in enumerate(state.moves)
        )
        under = over = Markup()
        if last:
            x, y = self.point(0, last.action)
            under = box(x - 55, y - 55, 110, 110, 14, "#fff", opacity=0.12)
        if state.line:
            first, final = self.point(0, state.line[0]), self.point(0, state.line[-1])
            stroke = straight([between(first, final, -0.17), between(first, final, 1.17)])
            over = line(stroke, _SLATE, 17, opacity=0.7) + _chalk(stroke, "#ffe36e", 11)
        return Scene(tuple(pieces), tuple(choices), under, over)

    def motions(self, step: Step, past: Sequence[Step] = ()) -> tuple[Motion, ...]:
        return ()

    def seat(self, seat: int) -> Seat:
        colour = TEAMS[seat].colour
        return Seat(
            self.game._traits.seat_names[seat], colour, icon(48, line(_STROKES[seat], colour, 17))
        )

    # Words

    def tell(self, step: Step, names: Sequence[str]) -> str:
        seat, cell = step.before.player, CELLS[step.action]
        name, mark = names[seat], "XO"[seat]
        return f"{name} took the {cell}." if name == mark else f"{name} put {mark} in the {cell}."

    def describe(self, state: State, names: Sequence[str]) -> str:
        rows = (
            f"{row} row: {', '.join(mark or 'empty' for mark in state.cells[at : at + 3])}."
            for row, at in (("Top", 0), ("Middle", 3), ("Bottom", 6))
        )
        won = [f"Three in a row: {listed((CELLS[cell] for cell in state.line), 'and')}."]
        return " ".join([*rows, *(won if state.line else ()), self.prompt(state, names)])

    def standing(self, state: State, seat: int) -> str:
        return counted(len(state.positions[seat]), "mark")

    def rules(self) -> Sequence[str]:
        return [
            "X and O take turns to put their mark in an empty cell.",
            "Three of your marks in a row, a column or a diagonal win.",
            "If the board fills up first, it is a draw.",
        ]


def _chalk(stroke: str, colour: str, width: float) -> Markup:
    """A stroke with a dusty edge, and flecks where the slate shows through."""
    flecks = (
        line(stroke, _SLATE, width / 9, stroke_dasharray=dashes, opacity=0.4, transform=moved(*by))
        for dashes, by in (("0 7 3 11 0 5", (width / 5, 0)), ("2 9 0 6 0 13", (0, width / 4)))
    )
    return join(
        line(stroke, colour, 1.35 * width, opacity=0.2), line(stroke, colour, width), flecks
    )
