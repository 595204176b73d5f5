"""Peg solitaire, on a wooden board."""

import math
from collections.abc import Sequence
from functools import cached_property

from markupsafe import Markup

from nbgames._checks import counted, listed
from nbgames.drawing.boards.common import CommonBoard
from nbgames.drawing.markup import el, join
from nbgames.drawing.scene import Card, Choice, Motion, Piece, Point, Scene, Seat
from nbgames.drawing.shapes import (
    GOLD,
    circle,
    curve,
    group,
    icon,
    line,
    moved,
    oval,
    path,
    polar,
    ring,
    rounded,
    stamp,
    straight,
    words,
)
from nbgames.rules.pegs import LAYOUTS, PegSolitaire
from nbgames.rules.state import State, Step

_WALNUT, _OAK, _MAPLE, _BURNT = "#6b3f1f", "#a96a35", "#e3b574", "#5d3413"
_BLUE = "#1f6fc0"


class PegBoard(CommonBoard):
    game: PegSolitaire
    card = Card("Jump until one peg is left.", "triangle", {"board": "triangle"})
    width = 640
    draggable = True

    def __init__(self, game: PegSolitaire) -> None:
        super().__init__(game)
        self._is_triangle = game.board == "triangle"
        self.height = 590 if self._is_triangle else 640
        self._gap = 104 if self._is_triangle else 74
        self.radius = 36.0 if self._is_triangle else 28.0
        self._scale = round(self.radius / 28, 2)

    @cached_property
    def _points(self) -> dict[str, Point]:
        gap, points = self._gap, {}
        for hole, (row, column) in zip(self.game.holes, self.game._grid, strict=True):
            if self._is_triangle:
                points[hole] = rounded((320 + gap * (column - row / 2), 110 + 0.866 * gap * row))
            else:
                points[hole] = (320 + gap * (column - 3), 316 + gap * (row - 3))
        return points

    def point(self, seat: int, square: int) -> Point:
        return self._points[self.game.holes[square]]

    def background(self) -> Markup:
        hole = join(
            circle(0, 1.5, 17, "#f7dcab"),
            circle(0, 0, 17, "#7d4b22"),
            circle(0, 2, 13.5, "#40230d"),
        )
        kernel = self.game._kernel
        links = {tuple(sorted(ends)) for ends in zip(kernel.starts, kernel.overs, strict=True)}
        grooves = "".join(straight(self.point(0, n) for n in ends) for ends in sorted(links))
        centre = LAYOUTS[self.game.board].centre
        dx, dy = (0, 49) if self._is_triangle else (23, 31)
        return join(
            el("defs", group(hole, id="peg-hole"), group(_peg(), id="peg")),
            _triangle() if self._is_triangle else _disc(),
            line(grooves, "#f7dcab", 2.4, transform=moved(1, 1.5)),
            line(grooves, "#b57c3e", 2.4),
            ring(*self._points[centre], 29, _OAK, 2) if centre else None,
            (stamp("peg-hole", *at, scale=self._scale) for at in self._points.values()),
            (
                words(name, x + dx, y + dy, 15 * self._scale, _BURNT)
                for name, (x, y) in self._points.items()
            ),
        )

    def scene(self, state: State, last: Step | None = None, past: Sequence[Step] = ()) -> Scene:
        ids, at = _identities(state, past), self._points
        pieces = (Piece(ids[hole], "peg", at[hole], self._scale) for hole in state.positions[0])
        choices = (
            Choice(
                index,
                self.game._move_name(state.moves[index]).capitalize(),
                f"To {end}",
                ids[start],
                at[end],
                (at[start], at[end]),
            )
            for index, (start, end) in enumerate(state.moves)
        )
        under = Markup()
        if last:
            start, end = at[last.action.start], at[last.action.end]
            under = join(
                line(straight([start, end]), "#fff", 5, stroke_dasharray="0 10"),
                ring(*start, 0.8 * self.radius, "#fff", 3, stroke_dasharray="7 5"),
                ring(*end, self.radius, "#fff", 4),
            )
        if state.winner is not None:
            x, y = at[state.positions[0][0]]
            rays = (
                straight(polar(r * self.radius, 30 * n, (x, y)) for r in (1.2, 1.6))
                for n in range(12)
            )
            shine = "".join(rays)
            under = join(under, line(shine, _BURNT, 7), line(shine, GOLD, 4.5))
        return Scene(tuple(pieces), tuple(choices), under)

    def motions(self, step: Step, past: Sequence[Step] = ()) -> tuple[Motion, ...]:
        start, end = step.action
        peg = _identities(step.before, past)[start]
        return (Motion(peg, "hop", (self._points[start], self._points[end])),)

    def seat(self, seat: int) -> Seat:
        return Seat(self.game._traits.seat_names[seat], _BLUE, icon(30, _peg()))

    # Words

    def tell(self, step: Step, names: Sequence[str]) -> str:
        over = next(self.game.holes[e.start] for e in step.events if e.kind == "removed")
        start, end = step.action
        return (
            f"{names[0]} jumped from {start} over {over} to {end}: {self.standing(step.after, 0)}."
        )

    def result(self, state: State, names: Sequence[str]) -> str:
        if state.winner is None:
            return f"No jump is left. The game ends with {counted(state.pegs, 'peg')}."
        how = (
            "One peg, in the centre: a perfect game!" if state.perfect else "Only one peg is left."
        )
        return f"{super().result(state, names)} {how}"

    def prompt(self, state: State, names: Sequence[str]) -> str:
        if state.is_over:
            return self.result(state, names)
        return (
            f"{counted(state.pegs, 'peg')}, and {counted(len(state.moves), 'jump')} to choose from."
        )

    def describe(self, state: State, names: Sequence[str]) -> str:
        pegs = state.positions[0]
        empty = [hole for hole in self.game.holes if hole not in pegs]
        where = (
            f"Every hole has a peg but {listed(empty, 'and')}."
            if len(empty) < len(pegs)
            else f"Pegs: {listed(pegs, 'and')}."
        )
        naming = "Holes have a letter from the left and a row from the top."
        return f"The {self._board_name} board. {naming} {where} {self.prompt(state, names)}"

    def standing(self, state: State, seat: int) -> str:
        return f"{counted(state.pegs, 'peg')} left"

    def rules(self) -> Sequence[str]:
        game = self.game
        way = "along any of the lines" if self._is_triangle else "across or up or down"
        perfect = " If it is in the centre, the game is perfect." * (not self._is_triangle)
        return [
            f"The {self._board_name} board has {len(game.holes)} holes. All but {game.empty} start"
            " with a peg.",
            f"Jump a peg over its neighbour, {way}, into the empty hole beyond. The peg that was"
            " jumped is taken away.",
            f"The game ends when no jump is left. You win if only one peg remains.{perfect}",
        ]

    @property
    def _board_name(self) -> str:
        return "triangular" if self._is_triangle else self.game.board.title()


def _identities(state: State, past: Sequence[Step]) -> dict[str, str]:
    """Each peg is known by the hole in which it began."""
    origins: dict[str, str] = {}
    for step in past:
        origins[step.action.end] = origins.pop(step.action.start, step.action.start)
    return {hole: f"peg-{origins.get(hole, hole)}" for hole in state.positions[0]}


def _peg() -> Markup:
    return join(
        oval(3, 6, 24, 22, "#3a1d08", opacity=0.35),
        circle(0, 0, 24, "#123f7a"),
        circle(-1, -1.5, 21.5, _BLUE),
        circle(-3.5, -4.5, 15.5, "#3b8fdc"),
        circle(-6, -7.5, 9, "#6fb4ee"),
        oval(-2, -12, 5.5, 3.4, "#fff", transform="rotate(-32)"),
        line("M4 17Q15 13 18 3", "#8fd0ff", 2, opacity=0.7),
    )


def _grain(spans: Sequence[tuple[float, float]]) -> Markup:
    """Wavy lines across the wood, each at a height and with a reach either side of the middle."""
    strokes = ["", ""]
    for n, (y, reach) in enumerate(spans):
        xs = (320 + reach * (k / 4 - 1) for k in range(9))
        wave = [(x, y + 4.5 * math.sin(x / 70 + y / 90) + 2 * math.sin(x / 31 + n)) for x in xs]
        strokes[n % 3 == 0] += curve(wave)
    return line(strokes[0], "#b57c3e", 1.2, opacity=0.35) + line(
        strokes[1], "#c9924e", 5, opacity=0.22
    )


def _disc() -> Markup:
    heights = (y + 4 * math.sin(y) for y in range(-255, 256, 17))
    return join(
        circle(320, 323, 316, "#42240f"),
        circle(320, 317, 316, _WALNUT),
        circle(320, 317, 309, _OAK),
        ring(320, 317, 296, "#7d4b22", 15),
        ring(320, 319, 296, "#8f5828", 8),
        circle(320, 320, 284, _WALNUT),
        circle(320, 317, 283, "#f7dcab"),
        circle(320, 318, 280, _MAPLE),
        _grain([(318 + y, math.sqrt(272**2 - y * y) - 4) for y in heights]),
    )


def _triangle() -> Markup:
    outline = "M320 88 546 482H94z"

    def slab(colour: str, swell: float, down: float = 0) -> Markup:
        edge = {"stroke": colour, "stroke_width": swell, "stroke_linejoin": "round"}
        return path(outline, colour, **edge, transform=moved(0, down + 6))

    heights = (y + 4 * math.sin(y) for y in range(70, 535, 17))
    return join(
        slab("#42240f", 182, 7),
        slab(_WALNUT, 182),
        slab(_OAK, 170),
        slab(_WALNUT, 134, 2),
        slab("#f7dcab", 132),
        slab(_MAPLE, 126, 1),
        _grain([(y, min(0.573 * (y - 94) + 60, 278 - max(0, y - 495))) for y in heights]),
    )
