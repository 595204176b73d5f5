"""A lesson's work through a re-run, a reload, a killed kernel and the next pupil."""

import re

from playwright.sync_api import expect

CELLS = [
    "import nbgames as nb\nfrom tests.sheets import SIXES\n"
    "sheet = nb.Worksheet(SIXES)\nsheet.show('three-rolls')",
    "sheet.show('due')",
    "sheet",
    "nb.Markbook(SIXES)",
]


def button(within, name):
    return within.get_by_role("button", name=re.compile(f"^{name}")).first


def test_work_survives_a_lesson_on_a_slow_laptop(lab):
    number, choice, sheet, book = (lab.widgets.nth(at) for at in range(4))
    box, name = number.get_by_label("Your answer"), sheet.get_by_label("Your name")

    def assert_is_back():
        expect(box).to_have_value("91 / 21")
        expect(number).to_contain_text("Hint 1.")
        expect(choice.get_by_role("status")).to_contain_text("Right!")
        expect(name).to_have_value("Ada Lovelace")
        expect(book.get_by_role("row", name="Ada Lovelace")).to_contain_text("today at")

    def assert_is_blank():
        expect(name).to_have_value("")
        expect(box).to_have_value("")
        expect(sheet.get_by_role("status")).to_contain_text("0 of 4 right")
        expect(book.get_by_role("status")).to_contain_text("0 pupils")

    lab.load(CELLS)
    lab.command("docmanager:save")
    with lab.throttled(4):
        lab.command("notebook:run-all-cells")
        button(number, "Hint").click()
        box.press_sequentially("91 / 21")
        choice.get_by_role("button", name="as likely").click()
        name.press_sequentially("Ada Lovelace")
        with lab.page.expect_download() as download:
            button(sheet, "Hand in").click()
        book.get_by_label("Add files").set_input_files(download.value.path())
        assert_is_back()
        lab.rerun(3)
        expect(button(book, "Start afresh")).to_be_visible()
        assert_is_back()

    lab.reload(save=False)
    with lab.throttled(4):
        lab.command("notebook:run-all-cells")
        assert_is_back()
        assert not lab.page.get_by_role("button", name="Take up").count()

        lab.kill_kernel()
        lab.rerun(0)
        expect(button(number, "Take up Ada Lovelace’s work today at")).to_contain_text("1 answer")
        button(number, "Take up").click()
        expect(box).to_have_value("91 / 21")
        for later in (1, 2, 3):
            lab.rerun(later)
        assert_is_back()

        button(sheet, "Kept").click()
        button(sheet, "Start afresh for the next pupil").click()
        assert_is_blank()
        name.press_sequentially("Bo")
        button(sheet, "Kept").click()
        button(sheet, "Erase my work").click()
        expect(sheet).to_contain_text("Erase Bo’s work")
    lab.assert_accessible()
    button(sheet, "Yes, erase").click()
    assert_is_blank()
    button(number, "Take up Ada").click()
    assert_is_back()
    records = (path.read_text() for path in lab.server.data.rglob("kept/*"))
    kept = "".join(record for record in records if lab.name in record)  # Others share the server.
    assert "Ada Lovelace" in kept and '"Bo"' not in kept
    # JupyterLab's own debugger complains of the killed kernel.
    lab.errors[:] = [error for error in lab.errors if "debugger state" not in error]
