"""The drawings of snakes and ladders, along the routes that `snakes_routes` finds."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import pairwise

from markupsafe import Markup

from nbgames.drawing.boards.snakes_grid import Grid
from nbgames.drawing.boards.snakes_routes import Route, is_sketched, routes
from nbgames.drawing.markup import join
from nbgames.drawing.scene import Point
from nbgames.drawing.shapes import (
    INK,
    bearing,
    between,
    curve,
    dots,
    group,
    line,
    mix,
    moved,
    pair,
    path,
    polar,
    short,
    stamp,
    straight,
)

#: A skin is the body's colour, the pattern's colour and the pattern.
_SKINS = (
    ("#d9508f", "#ffd9ea", "bands"),
    ("#2f86d6", "#c8ecff", "spots"),
    ("#3aa34f", "#e9f58a", "diamonds"),
    ("#f08522", "#6d3414", "bands"),
    ("#8a55c7", "#ffd95e", "spots"),
    ("#14a3a0", "#e2fff4", "zigzag"),
    ("#de4437", "#ffe9a8", "bands"),
    ("#e8b820", "#7a4a12", "zigzag"),
    ("#6c63d2", "#ffc7e0", "diamonds"),
)
_WOOD, _DARK_WOOD, _PALE_WOOD = "#c98a45", "#5f3717", "#f0c584"
_HEAD = "M-7 12C-15 6-13-5-8-12-5-17 5-17 8-12 13-5 15 6 7 12"


def sprites() -> Markup:
    """The head that all snakes share. It takes their colour."""
    return group(
        line("M0-15V-22l-3.5-4M0-22l3.5-4", "#d21f3c", 1.7),
        path(_HEAD, stroke_width=1.6, stroke_linecap="round"),
        line(dots([(-6.4, -2), (6.4, -2)]), INK, 10.4),
        line(dots([(-6.4, -2), (6.4, -2)]), "#fff", 8.4),
        line(dots([(-6, -3), (6, -3)]), INK, 4.6),
        line(dots([(-2.6, -12), (2.6, -12)]), INK, 1.7),
        line(dots([(-6.8, -3.8), (5.2, -3.8)]), "#fff", 1.5),
        id="snake-head",
    )


def draw(grid: Grid, jumps: Mapping[int, int]) -> Markup:
    """The ladders, then the snakes, then their heads, so that no head is ever hidden."""
    found = sorted(routes(grid, jumps).values(), reverse=True)
    ladders = [route for route in found if route.is_ladder]
    snakes = [route for route in found if not route.is_ladder]
    if is_sketched(grid, len(found)):
        return _sketch(ladders, snakes, max(1.6, 7 * grid.zoom))
    skins = _skins(snakes, grid.zoom)
    return join(
        (_ladder(route, grid.zoom) for route in ladders),
        (_snake(route, skin, grid.zoom) for route, skin in skins.items()),
        (_head(route, skin, grid.zoom) for route, skin in skins.items()),
    )


def _sketch(ladders: Sequence[Route], snakes: Sequence[Route], width: float) -> Markup:
    """Plain strokes, for a board too fine or too crowded for drawings."""
    rails, bodies = ("".join(map(_stroke, some)) for some in (ladders, snakes))
    rungs = {"stroke_dasharray": f"{width:.1f} {width / 2:.1f}", "stroke_linecap": "butt"}
    heads = dots(route.spine[0] for route in snakes)
    return join(
        line(rails, _DARK_WOOD, 1.5 * width) if ladders else None,
        line(rails, _PALE_WOOD, 0.8 * width, **rungs) if ladders else None,
        line(bodies, "#1d7f45", width) if snakes else None,
        line(heads, "#1d7f45", 2.6 * width) if snakes else None,
    )


def _stroke(route: Route) -> str:
    """Path data for a route that has no waves."""
    onward = " ".join(map(pair, (*route.pulls, route.spine[-1])))
    return f"M{pair(route.spine[0])}{'C' if route.pulls else 'L'}{onward}"


@lru_cache(maxsize=512)
def _ladder(route: Route, zoom: float) -> Markup:
    """Straight if it can be, and else bowed like a ladder of rope."""
    spine = route.spine
    length = sum(math.dist(*ends) for ends in pairwise(spine))
    pitch = (length - 0.1) / max(2, round(length / zoom / 17))

    def rail(aside: float) -> str:
        last, points = len(spine) - 1, []
        for n in (*range(0, last - 1, 2), last) if route.pulls else (0, last):
            onward = bearing(spine[max(n - 1, 0)], spine[min(n + 1, last)])
            beyond = polar(8 * zoom * ((n == last) - (n == 0)), onward, spine[n])
            points.append(polar(aside * zoom, onward + 90, beyond))
        return curve(points) if route.pulls else straight(points)

    rails = rail(-10) + rail(10)
    # The rungs are dashes across a broad stroke, which runs on a little for the first and last.
    stubs = [polar(3 * zoom, bearing(inner, end), end) for inner, end in (spine[1::-1], spine[-2:])]
    middle = f"M{pair(stubs[0])}L{_stroke(route)[1:]}L{pair(stubs[1])}"
    return group(
        path(
            rails, stroke="#000", stroke_width=short(7 * zoom), opacity=0.14, transform=moved(2, 2)
        ),
        (
            path(
                middle,
                stroke=colour,
                stroke_width=short(18 * zoom),
                stroke_dasharray=f"{thick * zoom:.2f} {pitch - thick * zoom:.2f}",
                stroke_dashoffset=short((thick / 2 - 3) * zoom),
            )
            for colour, thick in ((_DARK_WOOD, 5.4), (_PALE_WOOD, 3))
        ),
        group(
            path(rails, stroke=_DARK_WOOD, stroke_width=short(6.6 * zoom)),
            path(rails, stroke=_WOOD, stroke_width=short(4.2 * zoom)),
            stroke_linecap="round",
        ),
        fill="none",
    )


def _skins(snakes: Sequence[Route], zoom: float) -> dict[Route, int]:
    """Each snake's skin goes by its square, unless it would touch another of that skin."""
    worn: dict[Route, int] = {}

    def clashes(snake: Route, skin: int) -> bool:
        alike = (joint for other in worn if worn[other] == skin for joint in other.spine[::3])
        return any(math.dist(a, b) < 60 * zoom for a in alike for b in snake.spine[::3])

    for snake in snakes:
        skins = [(snake.start + n) % len(_SKINS) for n in range(len(_SKINS))]
        worn[snake] = next((skin for skin in skins if not clashes(snake, skin)), skins[0])
    return worn


def _head(route: Route, skin: int, zoom: float) -> Markup:
    colour, (head, neck) = _SKINS[skin][0], route.spine[:2]
    facing, dark = bearing(neck, head) or 360, mix(colour, INK, 0.62)
    return stamp("snake-head", head[0], head[1], facing, zoom, fill=colour, stroke=dark)


@lru_cache(maxsize=512)
def _snake(route: Route, skin: int, zoom: float) -> Markup:
    colour, trim, pattern = _SKINS[skin]
    dark, spine = mix(colour, INK, 0.62), route.spine
    last = len(spine) - 1
    girth = zoom * min(8.6, 6.4 + last / 12)

    def side(n: float, share: float) -> Point:
        """A point `n` joints from the head, and a share of the way out to the body's edge."""
        joint, t = min(int(n), last - 1), n / last
        width = girth * min(0.8 + 1.2 * t, 1, 0.06 + 1.55 * (1 - t) ** 0.72)
        onward = bearing(spine[max(joint - 1, 0) if n == joint else joint], spine[joint + 1])
        return polar(share * width, onward + 90, between(spine[joint], spine[joint + 1], n - joint))

    edge = [side(n, 1) for n in range(last)], [side(n, -1) for n in reversed(range(last))]
    body = curve([*edge[0], spine[-1], spine[-1], *edge[1]])
    joints = range(1 if pattern == "zigzag" else 2, last - 1)
    if pattern == "zigzag":
        zigzag = straight(side(n + k / 2, 0.9 * k - 0.45) for n in joints for k in (0, 1))
        marks = line(zigzag, trim, 2 * zoom)
    elif pattern == "spots":
        marks = line(dots(side(n, 0.3 if n % 2 else -0.3) for n in joints[:-1]), trim, 5.6 * zoom)
    else:
        corners = (
            ((-0.45, 0), (0, 0.62), (0.45, 0), (0, -0.62))
            if pattern == "diamonds"
            else ((-0.3, 0.84), (0.1, 0.84), (0.3, 0), (0.1, -0.84), (-0.3, -0.84), (-0.1, 0))
        )
        patches = (straight(side(n + on, out) for on, out in corners) + "z" for n in joints)
        marks = path("".join(patches), trim)
    return join(
        line(curve(spine[:-2:2]), "#000", 1.6 * girth, opacity=0.13, transform=moved(2, 3.5)),
        path(body, colour, stroke=dark, stroke_width=1.6 * zoom, stroke_linejoin="round"),
        marks,
    )
