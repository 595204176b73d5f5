"""Snakes and ladders keep apart. Lengths are in units of the drawings, of which a square has 60."""

import random
import re
from itertools import pairwise, permutations
from math import dist

import pytest

import nbgames as nb
from nbgames.course.markov_chains import GENTLE, SMALL
from nbgames.drawing.boards import board_for, snakes_routes
from nbgames.drawing.boards.snakes_grid import MARGIN, WIDTH, Grid
from nbgames.drawing.boards.snakes_routes import routes

USUAL = dict(nb.SnakesAndLadders().jumps)
KNOWN = {
    "usual": (100, USUAL),
    "short": (36, {3: 15, 8: 20, 18: 30, 17: 6, 27: 10, 34: 22}),
    "small": (9, SMALL.jumps),
    "gentle": (9, GENTLE.jumps),
    "slowing ladder": (100, USUAL | {79: 81}),
    "helpful snake": (100, USUAL | {81: 74}),
    "ladders in a column": (100, {3: 43, 23: 63, 18: 83}),
    "snakes in a column": (100, {95: 55, 75: 35, 86: 6}),
    "ladders in a row": (100, {42: 48, 43: 46}),
    "along the edge": (100, {1: 41, 21: 61, 90: 30, 70: 10}),
    "there and back": (100, {25: 65, 65: 25}),
    "one tail": (100, {95: 15, 55: 15}),
    "sketched": (900, {15: 615, 75: 315, 735: 135}),
}


def scattered(squares, count, seed):
    """Jumps of up to half the board, with no end shared."""
    chooser, jumps = random.Random(seed), {}
    while len(jumps) < count:
        start, end = chooser.sample(range(1, squares), 2)
        if abs(start - end) <= squares / 2 and not {start, end} & {*jumps, *jumps.values()}:
            jumps[start] = end
    return jumps


def nearest(point, line):
    """How far a point is from a line of points, and the line's direction there."""
    at, found = complex(*point), []
    for a, b in pairwise(complex(*joint) for joint in line):
        share = min(1, max(0, ((at - a) / (b - a)).real))
        found.append((abs(at - a - share * (b - a)), (b - a) / abs(b - a)))
    return min(found, key=lambda pair: pair[0])


def faults(grid, jumps, lines):
    """The ends that another's body lies on, and the pairs that lie together for half a square."""
    unit, sketched = grid.zoom, snakes_routes.is_sketched(grid, len(jumps))
    half = {start: 5 if sketched else 13 if end > start else 9 for start, end in jumps.items()}
    covered = [
        (start, square)
        for start, line in lines.items()
        for square in {*jumps, *jumps.values()} - {start, jumps[start]}
        if nearest(grid.stand(square), line)[0] < (half[start] + 8) * unit
    ]
    together = []
    for one, other in permutations(lines, 2):
        shared = [grid.stand(n) for n in {one, jumps[one]} & {other, jumps[other]}]
        length = 0
        for a, b in pairwise(lines[one]):
            gap, onward = nearest(a, lines[other])
            turn = complex(b[0] - a[0], b[1] - a[1]) / dist(a, b) / onward
            meeting = any(dist(a, end) < 60 * unit for end in shared)
            if gap < 0.6 * (half[one] + half[other]) * unit and abs(turn.imag) < 0.35:
                length += dist(a, b) * (not meeting)
        if length > 36 * unit:
            together.append((one, other))
    return covered, together


def spines(grid, jumps):
    return {start: route.spine for start, route in routes(grid, jumps).items()}


def chords(grid, jumps):
    def chord(a, b):
        return [(a[0] + (b[0] - a[0]) * n / 12, a[1] + (b[1] - a[1]) * n / 12) for n in range(13)]

    return {start: chord(grid.stand(start), grid.stand(end)) for start, end in jumps.items()}


@pytest.mark.parametrize("name", KNOWN)
def test_no_jump_covers_an_end_or_runs_along_another(name):
    squares, jumps = KNOWN[name]
    grid = Grid.of(squares)
    assert faults(grid, jumps, spines(grid, jumps)) == ([], [])


def test_the_measure_finds_the_faults_of_straight_lines():
    squares, jumps = KNOWN["short"]
    covered, together = faults(Grid.of(squares), jumps, chords(Grid.of(squares), jumps))
    assert {(34, 27), (27, 22)} <= set(covered) and (34, 27) in together


@pytest.mark.parametrize(("squares", "count"), [(30, 5), (64, 9), (100, 12), (225, 14)])
def test_random_boards_are_routed_apart_and_stay_on_the_board(squares, count):
    grid, routed, straight = Grid.of(squares), 0, 0
    for seed in range(4):
        jumps = scattered(squares, count, seed)
        lines = spines(grid, jumps)
        routed += sum(map(len, faults(grid, jumps, lines)))
        straight += sum(map(len, faults(grid, jumps, chords(grid, jumps))))
        for start, line in lines.items():
            assert (line[0], line[-1]) == (grid.stand(start), grid.stand(jumps[start]))
            assert all(MARGIN < x < WIDTH - MARGIN and MARGIN < y < grid.bottom for x, y in line)
    assert routed <= straight / 10


def test_a_ladder_with_nothing_in_its_way_is_straight():
    grid = Grid.of(100)
    assert routes(grid, {4: 57, 30: 11})[4].way == (grid.stand(4), grid.stand(57))


def test_routes_depend_on_nothing_but_the_board():
    grid, first = Grid.of(100), dict(routes(Grid.of(100), USUAL))
    snakes_routes._routes.cache_clear()
    assert routes(grid, dict(reversed(USUAL.items()))) == first


@pytest.mark.parametrize("name", ["short", "ladders in a column", "sketched"])
def test_a_piece_goes_along_what_is_drawn(name):
    squares, jumps = KNOWN[name]
    game = nb.SnakesAndLadders(1, squares=squares, jumps=jumps)
    board, grid = board_for(game), Grid.of(squares)
    for start, route in routes(grid, jumps).items():
        before = next(n for n in range(start - 1, -1, -1) if n not in jumps)
        glide = board.motions(game.position([before])._step(start - before))[-1]
        assert glide.how == "glide" and glide.points[-1] == grid.stand(jumps[start])
        assert max(nearest(joint, glide.points)[0] for joint in route.spine) < 4
    # A bent ladder, or a sketched jump, is drawn as the very curve that its spine follows.
    curves = re.findall(r"([\d.]+ [\d.]+)C([\d. ]+)", board.background())
    drawn = [[float(n) for n in f"{start} {rest}".split()] for start, rest in curves]
    bent = [r for r in routes(grid, jumps).values() if r.pulls and (r.is_ladder or squares > 400)]
    assert bent
    for route in bent:
        ends = [*route.spine[0], *route.spine[-1]]
        curve = next(c for c in drawn if len(c) == 8 and c[:2] + c[6:] == ends)
        middle = [(a + 3 * b + 3 * c + d) / 8 for a, b, c, d in (curve[::2], curve[1::2])]
        assert nearest(middle, route.spine)[0] < 1


@pytest.mark.parametrize(("squares", "count"), [(100, 40), (1000, 100), (20_000, 4000)])
def test_the_work_is_bounded_on_any_board(squares, count, monkeypatch):
    maps, real = [], snakes_routes._Map
    monkeypatch.setattr(snakes_routes, "_Map", lambda *how: maps.append(real(*how)) or maps[0])
    ends = random.Random(1).sample(range(1, squares), 2 * count)
    found = routes(Grid.of(squares), dict(zip(ends[:count], ends[count:], strict=True)))
    assert len(found) == min(count, 400) and maps[0].work < 500_000
