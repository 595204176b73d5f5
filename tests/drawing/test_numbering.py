"""A square that the words name by a number shows that number."""

import random
import re
from math import dist
from xml.etree import ElementTree

import pytest

import nbgames as nb
from nbgames.drawing.boards import board_for
from nbgames.drawing.markup import svg
from nbgames.drawing.pictures import heat_svg

NAMES = ["Ada", "Bo", "Cy", "Di"]


def labels(markup, sprites=None):
    """Each text that is drawn, and where, with those of the sprites that are used."""
    found = []

    def walk(node):
        kind = node.tag.rpartition("}")[2]
        if kind == "text":
            found.append((node.text, (float(node.get("x")), float(node.get("y")) - 5)))
        elif kind == "use" and sprites:
            walk(sprites[node.get("href")[1:]])
        elif kind != "defs":
            for child in node:
                walk(child)

    walk(ElementTree.fromstring(svg(1, 1, "", markup)))
    return found


def sprites_of(board):
    tree = ElementTree.fromstring(svg(1, 1, "", board.background()))
    return {node.get("id"): node for node in tree.iterfind(".//*[@id]")}


def shows(texts, text, at, within):
    return any(shown == str(text) and dist(there, at) < within for shown, there in texts)


@pytest.mark.parametrize(
    "game", [nb.Ludo(2), nb.Ludo(4), nb.Shrek(3), nb.Shrek(4), nb.SpiderAndFly(2)], ids=repr
)
def test_every_square_has_the_number_of_the_seat_whose_turn_it_is(game):
    board = board_for(game)
    sprites, fixed = sprites_of(board), labels(board.background())
    for seat in range(game.players):
        under = board.scene(game.start(seat)).under
        texts = fixed + labels(under, sprites)
        for square in range(1, game._goal):
            at = board.point(seat, square)
            assert [text for text, there in texts if dist(there, at) < 8] == [str(square)]
        assert len(under) < 150
        if not isinstance(game, nb.SpiderAndFly):
            assert f"{board.seat(seat).name}’s numbers" in dict(texts)


@pytest.mark.parametrize("game", [nb.Ludo(4, tokens=2), nb.Shrek(4), nb.SpiderAndFly(3)], ids=repr)
def test_the_squares_in_the_words_can_be_read_on_the_board(game):
    board, chooser, state = board_for(game), random.Random(2), game.start()
    sprites, fixed = sprites_of(board), labels(board.background())
    steps, last, checked = [], None, 0
    while not state.is_over and len(steps) < 400:
        steps.append(step := state._step(chooser.choice(state.moves or list(state.chances))))
        state = step.after
        last = step if state.positions != step.before.positions else last
        scene = board.scene(state, last, steps)
        if state.moves:
            seat, said = state.player, " ".join(choice.label for choice in scene.choices)
        else:
            seat, said = step.before.player, board.tell(step, NAMES)
        for square in map(int, re.findall(r"\b(?:on|from|to) (\d+)", said)):
            at = board.point(seat, square)
            is_free = all(dist(piece.at, at) > board.radius for piece in scene.pieces)
            printed = is_free and shows(fixed + labels(scene.under, sprites), square, at, 8)
            assert printed or shows(labels(scene.over), square, at, 1.6 * board.radius), said
            checked += 1
    assert checked > 100


@pytest.mark.parametrize("game", [nb.Ludo(), nb.Shrek()], ids=repr)
def test_a_heat_map_numbers_its_squares(game):
    board, texts = board_for(game), labels(heat_svg(game, {3: 0.5, 12: 0.25}, seat=1))
    assert all(shows(texts, n, board.point(1, n), board.radius) for n in range(1, game._goal))


@pytest.mark.parametrize("layout", ["english", "french", "triangle"])
def test_every_hole_shows_its_name_clear_of_the_pegs(layout):
    game = nb.PegSolitaire(board=layout)
    board = board_for(game)
    names, holes = dict(labels(board.background())), range(len(game.holes))
    for n, hole in enumerate(game.holes):
        assert min(holes, key=lambda other: dist(names[hole], board.point(0, other))) == n
        assert dist(names[hole], board.point(0, n)) > 1.2 * board.radius
