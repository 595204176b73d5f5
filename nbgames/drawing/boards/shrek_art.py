"""The swamp. One quarter is laid out, and turned for each corner."""

import math
from collections.abc import Sequence
from functools import cache
from itertools import accumulate, pairwise

from markupsafe import Markup

from nbgames.drawing.boards import shrek_characters
from nbgames.drawing.boards.numbering import SIGNPOST, numerals
from nbgames.drawing.markup import el, join
from nbgames.drawing.scene import Point
from nbgames.drawing.shapes import (
    CREAM,
    GOLD,
    INK,
    bearing,
    box,
    circle,
    curve,
    dots,
    group,
    line,
    mix,
    moved,
    oval,
    path,
    polar,
    ring,
    rounded,
    stamp,
    words,
)
from nbgames.drawing.teams import TEAMS, Team
from nbgames.rules import shrek

SIZE = 640
MOSS, WATER, MUD = "#37623a", "#1f5f66", "#5c452c"

BASE = (-146, -146)
SAFE_ZONE = tuple((-227 + 42.5 * n, 0) for n in range(4))
SWAMP = (-48, 0)
SWAMP_BERTHS = ((-60, -14), (-60, 14), (-34, -13), (-34, 13))
#: For each size of team, the bearing of each character's seat from the middle of its base.
_SEATS = {1: (180,), 2: (315, 135), 3: (0, 240, 120), 4: (315, 45, 225, 135)}


def place(corner: int, point: Point) -> Point:
    """Where a point of the first corner's quarter lies when turned to another corner."""
    x, y = point
    for _ in range(corner):
        x, y = -y, x
    return rounded((SIZE / 2 + x, SIZE / 2 + y))


@cache
def _track() -> tuple[Point, ...]:
    """Ten evenly spaced stones on a winding quarter of the way round."""
    fine = []
    for degrees in range(361):
        angle = math.radians(degrees / 4)
        square = (math.cos(angle) ** 4.4 + math.sin(angle) ** 4.4) ** (-1 / 4.4)
        fine.append(polar(square * (272 + 6 * math.cos(8 * angle)), 270 + degrees / 4))
    lengths = [0.0, *accumulate(math.dist(*ends) for ends in pairwise(fine))]
    return tuple(
        min(zip(lengths, fine, strict=True), key=lambda at: abs(at[0] - lengths[-1] * n / 10))[1]
        for n in range(1, 11)
    )


def track_point(space: int) -> Point:
    return place(space // 10, _track()[space % 10])


def base_seats(corner: int, characters: int) -> list[Point]:
    return [polar(37 * (characters > 1), way, place(corner, BASE)) for way in _SEATS[characters]]


def sign_point(corner: int) -> Point:
    """Where a base has the sign that says whose numbers the stones show."""
    x, y = place(corner, BASE)
    return x, y + (-96 if y > SIZE / 2 else 96)


def background(teams: Sequence[int], players: int, names: Sequence[str], sprites: Markup) -> Markup:
    """The board, with `teams` giving each corner's colour and `names` the characters in play."""
    way = curve([track_point(space) for space in range(40)], closed=True)
    starts = {10 * corner: TEAMS[team] for corner, team in enumerate(teams)}
    return join(
        el("defs", _scenery(), shrek_characters.sprites(players, len(names)), sprites),
        box(0, 0, SIZE, SIZE, 26, "#1b3524"),
        box(7, 7, SIZE - 14, SIZE - 14, 20, MOSS),
        group(
            (stamp("swamp-bank", turn=90 * corner) for corner in range(4)),
            line("M-260 0H260M0-260V260", "#6f9c55", 62),
            path(_blob(101, 5), "#6f9c55"),
            line("M-260 0H260M0-260V260", WATER, 52),
            path(_blob(95, 5), WATER),
            path(_blob(78, 3), "#2a7d7a"),
            (
                ring(0, 0, r, "#8fd0bb", 1.6, opacity=0.5, stroke_dasharray="34 13")
                for r in (46, 66)
            ),
            (stamp("swamp-lily", *polar(76, 45 + 90 * n), scale=0.7) for n in range(4)),
            stamp("swamp-lily", scale=1.5),
            transform=moved(SIZE / 2, SIZE / 2),
        ),
        line(way, "#2a4528", 58),
        line(way, MUD, 50),
        (_stone(space, starts.get(space)) for space in range(40)),
        (_safe_zone(TEAMS[team], corner) for corner, team in enumerate(teams)),
        (
            _base(TEAMS[team], corner, names if team < players else ())
            for corner, team in enumerate(teams)
        ),
        (_pad_numbers(TEAMS[team], corner) for corner, team in enumerate(teams) if team < players),
        _wildlife(),
    )


def _blob(radius: float, wobble: float, lobes: int = 12) -> str:
    bumps = (polar(radius + wobble * math.sin(2.4 * n * n), 360 * n / lobes) for n in range(lobes))
    return curve(list(bumps), closed=True)


def _scenery() -> Markup:
    petal = "M0 0C-5-4-4-10 0-14 4-10 5-4 0 0z"
    lily = join(
        (path(petal, "#f7a8cb", transform=f"rotate({45 * n})") for n in range(8)),
        (path(petal, "#ffe3f0", transform=f"rotate({22 + 72 * n}) scale(.7)") for n in range(5)),
        circle(0, 0, 3.2, GOLD),
    )
    grass = path(
        "M-9 0Q-11-8-16-12Q-8-10-5-4Q-6-13-8-19Q-1-13 0-5Q2-15 8-20Q5-12 5-4Q9-10 16-11Q10-7 9 0z",
        "#8fc060",
    )
    frog = join(
        path("M0 4 17 12C6 19-20 16-20 6-20-4 20-4 20 6z", "#58a45c"),
        line("M-11 5-13-1M11 5 13-1M-13 6h5M13 6H8", "#8fb52e", 4.5),
        oval(0, -2, 10.5, 9, "#b4d645"),
        oval(0, 2.5, 6, 4.4, "#f2f3b4"),
        line(dots([(-5.5, -11), (5.5, -11)]), "#b4d645", 9.5),
        line(dots([(-5.5, -11), (5.5, -11)]), "#fff", 6.2),
        line(dots([(-5, -11), (5, -11)]), INK, 3),
        line("M-6-5Q0-1 6-5", INK, 1.2),
    )
    wings = "M0-3C-8-14-22-11-17-5zM0-1C-9 0-19 3-14 7zM0-3C8-14 22-11 17-5zM0-1C9 0 19 3 14 7z"
    dragonfly = join(
        path(wings, "#dff4ff", opacity=0.8),
        line("M0-6V16", "#5cc8f0", 3),
        circle(0, -7, 3, "#5cc8f0"),
    )
    reeds = join(
        line("M0 0Q-1-16-9-26M0 0V-32M0 0Q2-12 10-22M-1 0Q-6-8-15-11M1 0Q7-6 16-8", "#a3cb68", 2),
        line("M-6-21-10-28M0-25V-35M7-18 11-24", "#8a5426", 5.4),
    )
    toadstool = join(
        line("M0 0V-8", CREAM, 5),
        path("M-10-7C-10-20 10-20 10-7z", "#e2643c"),
        line(dots([(-4.5, -10.5), (1, -13.5), (5, -10)]), CREAM, 3),
    )
    bank = join(
        path(_blob(120, 12), "#467a42", transform=moved(-142, -142)),
        path("M-313-293Q-313-313-293-313H-216Q-268-300-270-270-300-268-313-216z", WATER),
        line("M-216-312Q-268-300-270-270-300-268-312-216", "#6f9c55", 4),
    )
    stone = join(
        path(_blob(23.5, 1.4, 8), "#2f2417", transform=moved(0, 3), opacity=0.6),
        path(_blob(23.5, 1.4, 8)),
        line("M-14-7Q-10-15-1-16", "#fff", 2.4, opacity=0.55),
    )
    stump = join(
        path(_blob(89, 2.5, 18), "#1b3524", transform=moved(0, 4), opacity=0.55),
        path(_blob(89, 2.5, 18), "#6d4423"),
        circle(0, 0, 70, "#f3dcae"),
        (path(_blob(r, 2), "none", stroke="#e2c28a", stroke_width=2) for r in (18, 36, 54)),
    )
    pad = join(
        path("M-13 0-19-4.5A19.5 19.5 0 1 1-19 4.5z", stroke_width=2.5),
        circle(1, 0, 13.5, "#fff", stroke="none", opacity=0.65),
    )
    parts = {"lily": lily, "grass": grass, "reeds": reeds, "toadstool": toadstool, "frog": frog}
    parts |= {"dragonfly": dragonfly, "bank": bank, "stone": stone, "stump": stump, "pad": pad}
    return join(group(part, id=f"swamp-{name}") for name, part in parts.items())


def _wildlife() -> Markup:
    """All that stands upright, and so cannot be turned with its quarter."""
    places = {
        "reeds": (
            (116, 292),
            (232, 292),
            (528, 380),
            (408, 382),
            (275, 520),
            (366, 136),
            (604, 48),
        ),
        "grass": (
            (166, 290),
            (476, 290),
            (150, 370),
            (478, 370),
            (272, 206),
            (368, 450),
            (368, 520),
        ),
        "toadstool": ((272, 126), (368, 212), (526, 286), (272, 448), (108, 374), (226, 378)),
        "frog": ((33, 34), (606, 606)),
        "lily": ((31, 609),),
    }
    fireflies = dots(
        [(96, 262), (258, 96), (398, 268), (546, 256), (258, 404), (386, 546), (200, 366)]
    )
    return join(
        (stamp(f"swamp-{name}", *at) for name, spots in places.items() for at in spots),
        stamp("swamp-dragonfly", 424, 276, 50, 0.8),
        stamp("swamp-dragonfly", 274, 160, -30, 0.8),
        line(fireflies, "#fff7a8", 11, opacity=0.22),
        line(fireflies, "#fff7a8", 3.6),
    )


def _stone(space: int, team: Team | None) -> Markup:
    x, y = at = track_point(space)
    fill = team.colour if team else ("#ece2c6", "#dcd2b4", "#e6dcc8")[space % 3]
    onward = moved(x, y, bearing(at, track_point((space + 1) % 40)) - 90, 1.15)
    return join(
        stamp("swamp-stone", x, y, fill=fill),
        path(SIGNPOST, CREAM, transform=onward) if team else None,
    )


def _safe_zone(team: Team, corner: int) -> Markup:
    return group(
        (stamp("swamp-pad", *at, fill=team.tint(0.42), stroke=team.colour) for at in SAFE_ZONE),
        path("M-262-8l10 8-10 8z", mix(team.colour, INK, 0.1)),
        transform=moved(SIZE / 2, SIZE / 2, 90 * corner),
    )


def _pad_numbers(team: Team, corner: int) -> Markup:
    """A safe zone is one team's alone, so its numbers always show."""
    pads = enumerate(SAFE_ZONE, shrek.SAFE_ZONE)
    return numerals(((n, place(corner, (x + 1, y))) for n, (x, y) in pads), 15, fill=team.dark)


def _base(team: Team, corner: int, names: Sequence[str]) -> Markup:
    """A tree stump, with a seat for each character and its name on the rim."""
    ink = INK if team.name == "Yellow" else "#fff"
    seats = [
        team.shape(
            team.tint(0.35), 10, transform=moved(*polar(37 * (len(names) > 1), way)), opacity=0.5
        )
        + words(
            name, 0, 0, 12.5, ink, transform=moved(*polar(72, way), way - 180 * (90 < way < 270))
        )
        for name, way in zip(names, _SEATS.get(len(names), ()), strict=True)
    ]
    return group(
        stamp("swamp-stump"),
        ring(0, 0, 73, team.colour, 17),
        seats or team.shape(team.tint(0.3), transform="scale(1.8)", opacity=0.7),
        transform=moved(*place(corner, BASE)),
    )
