"""The Ludo cross. One quarter is laid out around (0, 0), and turned for each corner."""

from collections.abc import Iterable, Sequence

from markupsafe import Markup

from nbgames.drawing.boards.numbering import SIGNPOST, numerals
from nbgames.drawing.markup import el, join
from nbgames.drawing.scene import Point
from nbgames.drawing.shapes import (
    CREAM,
    GOLD,
    INK,
    box,
    circle,
    dots,
    group,
    line,
    mix,
    moved,
    path,
    polar,
    ring,
    stamp,
    star,
)
from nbgames.drawing.teams import TEAMS, Team
from nbgames.rules.ludo import LAST_ON_TRACK

SIZE = 640
CELL = 40
NAVY = "#1f2a4d"

#: The first corner's thirteen track squares and its home path, in cells from the middle.
TRACK = (*((x, -1) for x in range(-6, -1)), *((-1, y) for y in range(-2, -8, -1)), (0, -7), (1, -7))
HOME_PATH = tuple((x, 0) for x in range(-6, -1))
YARD = (-4.5, -4.5)
HOME = (-1.0, 0.0)
_WELLS = {1: ((0, 0),), 2: ((-1, 0), (1, 0)), 3: ((0, -1.1), (-1, 0.62), (1, 0.62))}
_FOUR_WELLS = ((-0.9, -0.9), (0.9, -0.9), (-0.9, 0.9), (0.9, 0.9))
_TURN_IN = "M-266-7l7 7-7 7z"
_SHIELD = "M0-17Q7-12 15-12C16 5 10 13 0 17-10 13-16 5-15-12Q-7-12 0-17z"
HOME_BERTHS = ((-1.17, 0), (-1.17, -0.66), (-1.17, 0.66), (-0.6, 0))


def place(corner: int, cell: Point) -> Point:
    """Where a cell of the first corner's quarter lies when turned to another corner."""
    x, y = cell
    for _ in range(corner):
        x, y = -y, x
    return SIZE / 2 + CELL * x, SIZE / 2 + CELL * y


def track_point(square: int) -> Point:
    return place(square // 13, TRACK[square % 13])


def wells(corner: int, tokens: int) -> list[Point]:
    """Where the tokens wait in a yard."""
    x, y = place(corner, YARD)
    return [(x + 36 * dx, y + 36 * dy) for dx, dy in _WELLS.get(tokens, _FOUR_WELLS)]


def sign_point(corner: int) -> Point:
    """Where a yard has the sign that says whose numbers the track shows."""
    x, y = place(corner, YARD)
    return x, y + (101 if y > SIZE / 2 else -101)


def background(
    teams: Sequence[int], players: int, tokens: int, safe: Iterable[int], sprites: Markup
) -> Markup:
    """The board, with `teams` giving each corner's colour, and further sprites in its <defs>."""
    petal = path("M0-80C-17-90-13-104 0-112 13-104 17-90 0-80z")
    return join(
        el(
            "defs",
            group(box(-18.5, -18.5, 37, 37, 7, None), id="ludo-tile"),
            group(petal, id="ludo-petal"),
            group((stamp("ludo-petal", turn=22.5 * n) for n in range(16)), id="ludo-rose"),
            group(
                path(_SHIELD, "#d5def5", stroke="#6577ad", stroke_width=2, stroke_linejoin="round"),
                id="ludo-shield",
            ),
            (group(TEAMS[seat].token(), id=f"token-{seat}") for seat in range(players)),
            path(SIGNPOST, CREAM, id="ludo-signpost"),
            sprites,
        ),
        box(0, 0, SIZE, SIZE, 26, NAVY),
        box(9, 9, SIZE - 18, SIZE - 18, 18, "none", stroke=GOLD, stroke_width=2),
        group(
            (_quarter(TEAMS[team], corner) for corner, team in enumerate(teams)),
            (
                path(_TURN_IN, TEAMS[team].colour, transform=f"rotate({90 * corner})")
                for corner, team in enumerate(teams)
            ),
            circle(0, 0, 12, NAVY),
            path(star(9, 4), GOLD),
            transform=moved(SIZE / 2, SIZE / 2),
        ),
        (
            _yard(TEAMS[team], corner, tokens if team < players else 0)
            for corner, team in enumerate(teams)
        ),
        (stamp("ludo-shield", *track_point(square)) for square in safe),
        (_path_numbers(corner) for corner, team in enumerate(teams) if team < players),
    )


def _path_numbers(corner: int) -> Markup:
    """A home path is one seat's alone, so its numbers always show, and so does that of home."""
    cells = enumerate((*HOME_PATH, HOME), LAST_ON_TRACK + 1)
    return numerals(((n, place(corner, cell)) for n, cell in cells), 15, fill=INK)


def _quarter(team: Team, corner: int) -> Markup:
    def tile(cell: Point, fill: str | None = None) -> Markup:
        return stamp("ludo-tile", CELL * cell[0], CELL * cell[1], fill=fill)

    return group(
        group((tile(cell) for cell in TRACK[1:]), fill=CREAM),
        tile(TRACK[0], team.colour),
        (tile(cell, team.tint(0.3 - 0.06 * n)) for n, cell in enumerate(HOME_PATH)),
        stamp("ludo-signpost", CELL * TRACK[0][0] + 1, -CELL, scale=0.88),
        group((stamp("ludo-signpost", CELL * x + 1) for x, _ in HOME_PATH), opacity=0.55),
        path(
            "M-56-51-5 0-56 51z",
            team.colour,
            stroke=team.colour,
            stroke_width=5,
            stroke_linejoin="round",
        ),
        path("M-51-38-13 0-51 38z", "#fff", opacity=0.25),
        circle(CELL * HOME[0], 0, 13, CREAM),
        transform=f"rotate({90 * corner})",
    )


def _yard(team: Team, corner: int, tokens: int) -> Markup:
    x, y = place(corner, YARD)
    deep = mix(team.colour, team.dark, 0.45)
    beads = dots(polar(105, 11.25 + 22.5 * n) for n in range(16))
    plot = group(
        box(-117, -117, 234, 234, 16, team.colour),
        (
            team.shape(team.tint(0.65), transform=moved(dx, dy, scale=0.72))
            for dx in (-95, 95)
            for dy in (-95, 95)
        ),
        stamp("ludo-rose", fill=team.tint(0.32)),
        line(beads, team.tint(0.75), 5),
        circle(0, 2, 88, deep),
        circle(0, 0, 84, CREAM),
        ring(0, 0, 78, team.tint(0.4), 1.5),
        None if tokens else team.shape(team.tint(0.72), transform="scale(2.8)"),
        transform=moved(x, y),
    )
    hollows = (
        circle(*well, 26, team.tint(0.76), stroke=team.tint(0.35), stroke_width=2.5)
        for well in (wells(corner, tokens) if tokens else ())
    )
    return join(plot, hollows)
