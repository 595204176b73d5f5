import json
import re

import pytest
from playwright.sync_api import expect

from nbgames.rules.snakes import SnakesAndLadders
from nbgames.widgets.designer.export import page
from nbgames.widgets.designer.model import Draft, judge
from tests.browser.lab import Lab
from tests.browser.tables import button, centre, play_out, status


def square(designer, number):
    return designer.get_by_role("button", name=re.compile(rf"^Square {number}\b"))


def jumps(lab):
    return dict(lab.value("list(designer.jumps.items())"))


def small(lab, more=""):
    return lab.run(f"designer = nb.Designer(nb.SnakesAndLadders(squares=16){more})\ndesigner")


def test_dragging_changes_the_figures_before_letting_go(lab):
    designer = lab.run("designer = nb.Designer(challenge='longer-ladder')\ndesigner")
    mouse = lab.page.mouse
    mouse.move(*centre(square(designer, 79)))
    mouse.down()
    mouse.move(*centre(square(designer, 81)), steps=3)
    expect(designer.locator(".nbg-figures strong")).to_have_text("47.56")
    assert 79 not in jumps(lab)
    mouse.up()
    expect(button(designer, "Remove the ladder from 79 to 81")).to_be_visible()
    expect(designer.get_by_text("Challenge met")).to_be_visible()
    lab.assert_accessible()

    mouse.move(*centre(square(designer, 4)))
    mouse.down()
    mouse.move(*centre(designer.get_by_text("Start", exact=True).first), steps=3)
    mouse.up()
    expect(button(designer, "Remove the ladder from 4 to 14")).to_have_count(0)
    button(designer, "Undo").click()
    expect(button(designer, "Remove the ladder from 4 to 14")).to_be_visible()


def test_the_keyboard_alone_adds_moves_and_removes(lab):
    designer, keys = small(lab), lab.page.keyboard
    button(designer, "Play it").focus()
    keys.press("Tab")
    expect(square(designer, 1)).to_be_focused()
    for presses, said in [
        (["Enter"], "From square 1"),
        (["ArrowUp", "ArrowRight", "Enter"], "Added a ladder from 1 to 7"),
        (["Space"], "the top of the ladder"),
        (["ArrowUp", "Enter"], "is now a ladder from 1 to 10"),
    ]:
        for key in presses:
            keys.press(key)
        expect(status(designer)).to_contain_text(said)
    expect(square(designer, 10)).to_be_focused()
    keys.press("Tab")
    keys.press("Enter")
    expect(status(designer)).to_contain_text("Removed the ladder from 1 to 10")
    expect(designer.locator(":focus")).to_be_visible()
    assert jumps(lab) == {}


def test_an_impossible_board_is_explained_then_mended_and_played(lab):
    designer = small(lab)
    designer.get_by_role("combobox", name="Die").select_option("Two dice, added")
    designer.get_by_label("Finish").select_option("stay")
    expect(designer.locator(".nbg-problem")).to_contain_text("square 15 can never reach")
    assert lab.violations() == []
    designer.get_by_label("From square").fill("15")
    designer.get_by_label("To square").fill("2")
    button(designer, "Add").click()
    expect(designer.locator(".nbg-figures")).to_be_visible()
    designer.get_by_label("Finish").select_option("overshoot")
    lab.page.emulate_media(reduced_motion="reduce")
    button(designer, "Play it").click()
    play_out(designer)
    assert lab.value("designer.state.game == designer.game and designer.state.is_over")
    button(designer, "Design").click()
    expect(button(designer, "Remove the snake from 15 to 2")).to_be_visible()
    expect(button(designer, "Design")).to_be_focused()


def test_a_board_is_opened_saved_and_printed(lab):
    designer = small(lab)
    file = {"name": "ours.csv", "mimeType": "text/csv", "buffer": b"from;to\r\n4;14\r\n50;7\r\n"}
    designer.get_by_label("Open").set_input_files(file)
    expect(status(designer)).to_contain_text("Opened ours.csv")
    with lab.page.expect_download() as download:
        button(designer, "Save").click()
    assert json.loads(download.value.path().read_text())["snakes"] == {"50": 7}
    button(designer, "Print").click()
    expect(lab.page.frame_locator(".nbg-printout").locator("body")).to_contain_text("50 to 7")


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_printout_is_one_page(browser, paper):
    crowded = {n: n + 5 if n % 2 else n - 5 for n in range(107, 900, 7)}
    wordy = SnakesAndLadders(squares=1000, jumps=crowded, extra_roll=True, chain_jumps=True)
    with browser.new_page() as sheet:
        for game in (SnakesAndLadders(), wordy):
            sheet.set_content(page(game, judge(Draft.of(game)).figures))
            assert len(re.findall(rb"/Type\s*/Page\b", sheet.pdf(format=paper))) == 1


def test_it_works_by_touch_on_a_phone(server, browser):
    with Lab(server, browser, width=360, has_touch=True) as lab:
        designer = small(lab, ", challenge=5")
        for number, said in ((2, "From square 2"), (11, "Added a ladder from 2 to 11")):
            square(designer, number).scroll_into_view_if_needed()
            lab.page.touchscreen.tap(*centre(square(designer, number)))
            expect(status(designer)).to_contain_text(said)
        assert designer.evaluate("(root) => root.scrollWidth <= root.clientWidth")
        assert lab.errors == []
