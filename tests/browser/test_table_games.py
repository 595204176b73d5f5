"""Whole games by clicking, and the faults that other board-game apps are known for."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.tables import at_rest, button, centre, moves, places, play_out, status

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    "arguments",
    [
        "nb.SnakesAndLadders(), ['Ada', 'Bob'], seed=9",
        "nb.Ludo(tokens=2).position([[36, 50], [0, 20]]), seed=33, speed='instant'",
        "nb.Shrek(characters=2), ['Ada', 'sensible'], seed=17, speed='instant'",
        "nb.SpiderAndFly(), ['Ada', 'sensible'], seed=15, speed='instant'",
        "nb.PegSolitaire()",
        "nb.TicTacToe(), seed=1",
    ],
)
def test_each_game_is_played_to_its_end_by_clicking(lab, arguments):
    lab.resize(1366, 768)
    table = lab.run(f"table = nb.play({arguments})\ntable")
    notebook = lab.page.locator(".jp-WindowedPanel-outer").bounding_box()
    assert table.bounding_box()["height"] < notebook["height"]
    assert play_out(table) > 2
    assert lab.value("table.state.is_over")
    expect(status(table)).to_have_count(1)
    expect(moves(table)).to_have_count(0)
    assert lab.violations() == []


@pytest.mark.parametrize("width", [1366, 360])
@pytest.mark.parametrize(
    "state",
    [
        "nb.Ludo().position([[9, 9, 9, 9], [0, 0, 0, 0]]).after(2)",
        "nb.Shrek(3).position([[0, 7, 45, 45], [3, 8, 0, 0], [5, 0, 0, 0]]).after('shrek')",
        "nb.PegSolitaire().position('d2 d3 b4 c4 e4 f4 d5 d6'.split())",
    ],
)
def test_each_button_makes_its_own_move_however_crowded(lab, state, width):
    lab.resize(width)
    table = lab.run(f"state = {state}\ntable = nb.play(state, ['A'] * state.game.players)\ntable")
    legal = lab.value("state.moves")
    expect(moves(table)).to_have_count(len(legal))
    for move in legal:
        target = table.locator(f"[data-move='{json.dumps(move, separators=(',', ':'))}']")
        assert target.get_attribute("role") == "button" and target.get_attribute("aria-label")
        target.click()
        expect(button(table, "Undo")).to_be_enabled()
        assert lab.value("table.history") == [move]
        lab.python("table.undo()")
    assert table.evaluate("(root) => root.scrollWidth <= root.clientWidth")


def real_ludo(lab, positions):
    game = f"nb.Ludo(tokens={len(positions[0])}).position({positions})"
    return lab.run(f"table = nb.play({game}, ['Ada', 'Bob'], real_dice=True)\ntable")


def test_a_six_in_the_home_path_does_not_jump_home(lab):
    table = real_ludo(lab, [[53], [0]])
    before = places(table)
    button(table, "It was 6").click()
    expect(status(table)).to_contain_text("needs exactly 4")
    at_rest(table)
    assert places(table) == before and lab.value("table.state.positions") == [[53], [0]]


def test_the_winner_is_celebrated_and_cannot_roll_on(lab):
    table = real_ludo(lab, [[55], [0]])
    button(table, "It was 2").click()
    moves(table).click()
    table.locator(".nbg-confetti").wait_for(state="attached")
    expect(status(table)).to_contain_text("Ada wins!")
    expect(button(table, "Roll")).to_be_disabled()
    button(table, "Roll").click(force=True)
    button(table, "It was 2").click(force=True)
    assert lab.value("len(table.history)") == 2
    lab.assert_accessible()


def test_a_roll_with_no_move_says_why_and_passes_the_turn(lab):
    table = real_ludo(lab, [[0], [0]])
    table.get_by_label("What came up?").fill("3")
    lab.page.keyboard.press("Enter")
    expect(status(table)).to_contain_text("No move: it takes a 6 to start")
    expect(status(table)).to_contain_text("Bob to roll")
    expect(button(table, "Roll")).to_be_enabled()


#: Counts the animations that begin on a table's dice and pieces.
SPY = """(root) => {
  root.begun = { dice: 0, pieces: 0 };
  const { animate } = Element.prototype;
  Element.prototype.animate = function (...options) {
    if (root.contains(this)) root.begun[this.closest(".nbg-faces") ? "dice" : "pieces"]++;
    return animate.apply(this, options);
  };
}"""


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_the_same_number_twice_does_not_look_frozen(lab, motion):
    lab.page.emulate_media(reduced_motion=motion)
    table = lab.run("nb.play(nb.SnakesAndLadders(1, squares=30, die=nb.Die([3])))")
    table.evaluate(SPY)
    looks, begun = [], []
    for throw in (1, 2):
        button(table, "Roll").click()
        expect(table.locator(".nbg-count")).to_have_text(f"throw {throw}")
        at_rest(table)
        looks.append(table.locator(".nbg-faces").screenshot())
        begun.append(table.evaluate("(root) => root.begun"))
    assert looks[0] != looks[1]
    for kind in ("dice", "pieces"):
        first, second = (counts[kind] for counts in begun)
        assert first == second == 0 if motion == "reduce" else 0 < first < second


def test_pointing_shows_the_landing_place_and_clicking_there_moves(lab):
    state = "nb.Ludo(tokens=2).position([[3, 20], [0, 0]]).after(4)"
    table = lab.run(f"table = nb.play({state}, ['Ada', 'Bob'])\ntable")
    table.get_by_role("button", name="Red token on 20: move to 24").hover()
    ghost = centre(table.locator(".nbg-preview circle"))
    lab.page.mouse.click(*ghost)
    expect(status(table)).to_contain_text("from 20 to 24")
    at_rest(table)
    assert centre(table.locator("[data-piece='0-1']")) == pytest.approx(ghost, abs=5)


def test_a_character_with_two_moves_asks_which(lab):
    state = "nb.Shrek(characters=1).position([[22], [5]]).after(3)"
    table = lab.run(f"table = nb.play({state}, ['Ada', 'Bob'])\ntable")
    table.locator("[data-handle]").click()
    table.locator(".nbg-menu").get_by_role("button", name="Share").click()
    expect(status(table)).to_contain_text("Bob to roll")
    assert lab.value("table.state.positions") == [[25], [5]]


def test_a_peg_is_clicked_or_dragged_to_its_hole(lab):
    table = lab.run("table = nb.play(nb.PegSolitaire())\ntable")
    mouse = lab.page.mouse
    hole = centre(table.locator(".nbg-frame"))
    pegs = sorted(map(centre, table.locator("[data-handle]").all()))  # b4, d2, d6 and f4
    mouse.click(*pegs[0])
    mouse.click(*hole)
    expect(status(table)).to_contain_text("from b4")
    button(table, "Undo").click()
    expect(moves(table)).to_have_count(4)
    before = places(table)
    for drop, history in (((hole[0], hole[1] + 200), []), (hole, [["f4", "d4"]])):
        assert places(table) == before
        mouse.move(*pegs[3])
        mouse.down()
        mouse.move(*drop, steps=4)
        assert places(table) != before
        mouse.up()
        assert lab.value("table.history") == history


def test_the_chooser_opens_a_short_game_and_comes_back(lab):
    table = lab.run("table = nb.play()\ntable")
    expect(table.get_by_role("button", name="Play ")).to_have_count(6)
    lab.assert_accessible()
    button(table, "Each other").click()
    table.get_by_role("button", name="Short: 2 tokens").press("Enter")
    expect(button(table, "Roll")).to_be_focused()
    assert lab.value("repr(table.state.game)") == "Ludo(players=2, tokens=2)"
    button(table, "Games").click()
    button(table, "Play Tic-tac-toe").click()
    expect(moves(table)).to_have_count(9)
