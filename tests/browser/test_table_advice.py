"""The odds and the hints, by clicking."""

import pytest
from playwright.sync_api import expect

from tests.browser.tables import button, moves, play_out, status

pytestmark = pytest.mark.slow


def test_the_switch_shows_the_odds_and_the_chart_leads_back(lab):
    table = lab.run("table = nb.play(nb.SnakesAndLadders(), ['Ada', 'Bob'], seed=9)\ntable")
    table.get_by_role("checkbox", name="Odds").check()
    expect(table.locator(".nbg-marks text")).to_have_text(["1/6"] * 6)
    expect(table.get_by_role("list", name="Players")).to_contain_text("50.7%")
    steps = play_out(table)
    expect(table).to_contain_text("Luckiest throw")
    lab.assert_accessible()
    table.get_by_role("img", name="through the game").click()
    expect(button(table, "Redo")).to_be_enabled()
    assert 0.2 * steps < lab.value("len(table.history)") < 0.7 * steps


def test_moves_carry_their_odds_and_a_hint_marks_the_best(lab):
    table = lab.run("nb.play(nb.TicTacToe().start().after(0), ['Ada', 'Bob'], odds=True)")
    expect(table.locator("[data-move='4']")).to_have_attribute("data-note", "draws")
    button(table, "Hint").click()
    expect(table.locator(".nbg-hinted")).to_have_attribute("data-move", "4")
    assert lab.violations() == []
    moves(table).first.click()
    expect(table.locator(".nbg-hinted")).to_have_count(0)


def test_a_lost_solitaire_is_taken_back_to_its_slip_and_then_solved(lab):
    table = lab.run(
        "table = nb.play(nb.PegSolitaire(board='triangle'), speed='instant')\n"
        "while not table.state.is_over: table.move(table.state.moves[-1])\n"
        "table"
    )
    button(table, "Where did I go wrong?").click()
    table.get_by_role("button", name="Go there").click()
    expect(table.locator(".nbg-hinted, .nbg-advised")).to_have_count(2)  # Its arrow, and its peg.
    expect(table.locator(".nbg-part-voice")).to_contain_text("instead")
    button(table, "Can this still be won?").click()
    expect(table.locator(".nbg-part-voice")).to_contain_text("can still be won")
    button(table, "Show a solution").click()
    expect(status(table).locator(".nbg-ended")).to_contain_text("That is one solution.")
    assert lab.value("table.state.pegs") == 1
