"""A pupil's answers and a teacher's markbook, across cells, kernels and pupils."""

import csv
import io
import json
import re
import shutil
from pathlib import Path

import pytest

import nbgames as nb
from nbgames.classroom import Prediction, Sheet
from nbgames.classroom.marks import Marks
from tests.panels import act, alert, part
from tests.sheets import SIXES, no_six
from tests.widgets.test_worksheet import FIXTURE, file, hand_in

KEPT = Path(__file__).parents[1] / "fixtures" / "kept"


def lesson(kernel, **options):
    """Run the cells of a lesson, and return the worksheet and its questions by key."""
    sheet = kernel.run(lambda: nb.Worksheet(SIXES, **options), cell="sheet")
    return sheet, {q.key: kernel.run(lambda q=q: sheet.show(q.key), cell=q.key) for q in SIXES}


def work(kernel, name="Ada", **options):
    sheet, questions = lesson(kernel, **options)
    kernel.send(questions["guess"], "answer", {"answer": "ten"})
    kernel.send(questions["due"], "choose", "1")
    kernel.send(questions["three-rolls"], "hint")
    kernel.send(questions["three-rolls"], "draft", "91/2")
    sheet.check("no-six", no_six)
    kernel.send(sheet, "name", name)
    return sheet, questions


def assert_is_back(sheet, questions):
    assert questions["due"].right and questions["no-six"].right
    assert 'value="ten"' in part(questions["guess"], "answer")
    assert 'value="91/2"' in part(questions["three-rolls"], "answer")
    assert "Hint 1" in part(questions["three-rolls"], "hints")
    assert 'value="Ada"' in part(sheet, "form")


def test_everything_comes_back_and_newer_answers_stay(kernel):
    work(kernel)
    kernel.restart()
    assert nb.Worksheet(SIXES).score == (0, 4)
    sheet, questions = lesson(kernel)
    kernel.send(questions["wait"], "answer", {"answer": "6"})
    assert kernel.offers(sheet)[0].endswith("· 3 answers")
    kernel.press(questions["due"], "Take up Ada")
    assert_is_back(sheet, questions)
    assert sheet.score == (3, 4) and len(list(kernel.kept.iterdir())) == 1


def test_the_banner_is_on_the_first_widget_to_be_shown(kernel):
    work(kernel)
    kernel.restart()
    sheet = nb.Worksheet(SIXES)
    widgets = sheet.show("due"), sheet
    for at, widget in enumerate(widgets):
        kernel.run(lambda w=widget: w._repr_mimebundle_() and w, cell=str(at))
    assert [bool(part(widget, "earlier")) for widget in widgets] == [True, False]


def test_work_of_the_first_version_is_still_taken_up(kernel):
    kernel.lay_down(KEPT / "v1-worksheet.json", KEPT / "v1-markbook.json")
    sheet, questions = lesson(kernel)
    book = kernel.run(lambda: nb.Markbook(SIXES), cell="book")
    kernel.press(sheet, "Take up")
    assert_is_back(sheet, questions)
    assert book.scores == {}
    kernel.send(book, "undo")
    assert book.scores == {"Zoë": 2}


@pytest.mark.parametrize("takes_up", [True, False])
def test_a_pupil_who_hands_in_before_and_after_a_restart_is_one_pupil(kernel, takes_up):
    folder = kernel.folder / "in"
    kernel.send(work(kernel, folder=folder)[0], "hand_in", {"name": "Ada"})
    kernel.restart()
    sheet, questions = lesson(kernel, folder=folder)
    if takes_up:
        kernel.press(sheet, "Take up")
    kernel.send(questions["wait"], "answer", {"answer": "6"})
    kernel.send(sheet, "hand_in", {"name": "Ada"})
    assert nb.Markbook(SIXES, folder).scores == {"Ada": 3}


@pytest.mark.parametrize("by_code", [True, False])
def test_the_next_pupil_of_the_same_name_is_another_and_destroys_nothing(kernel, by_code):
    folder = kernel.folder / "in"
    sheet, questions = work(kernel, folder=folder, file=kernel.folder / "mine.json")
    kernel.send(sheet, "hand_in", {"name": "Ada"})
    sheet.clear() if by_code else kernel.press(sheet, "Kept", "Start afresh for")
    assert "Ada" not in part(sheet, "form") + part(sheet, "status") and sheet.score == (0, 4)
    assert "91/2" not in part(questions["three-rolls"], "answer")
    kernel.send(sheet, "hand_in", {"name": "Ada"})
    assert sorted(nb.Markbook(SIXES, folder).scores.values()) == [0, 2]
    kernel.press(sheet, "Take up")
    assert_is_back(sheet, questions)


def test_a_name_given_elsewhere_is_not_asked_for_again_nor_offered_anothers_work(kernel):
    sheet, questions = work(kernel)
    kernel.press(sheet, "Kept", "Start afresh for")
    assert not any(each._part_earlier for each in (sheet, *questions.values()))
    assert kernel.offers(questions["due"])[0].startswith("Take up Ada")
    experiment = kernel.run(lambda: nb.Experiment("die", share=True), cell="experiment")
    kernel.send(experiment, "name", "Bo")
    assert 'value="Bo"' in part(sheet, "form") and kernel.offers(questions["due"]) == []
    kernel.send(sheet, "name", "")
    kernel.press(experiment, "Kept")
    assert sheet._name.typed == ""
    kernel.press(experiment, "Start afresh for")
    assert "Bo" not in part(sheet, "form")


def test_a_right_choice_is_not_lost_by_reading_anothers_feedback(kernel):
    sheet, questions = lesson(kernel)
    for option in "012":
        kernel.send(questions["due"], "choose", option)
    assert re.search("cold streaks.*still counts", part(questions["due"], "status"))
    assert sheet.score == (1, 4) and len(sheet._work.answers["due"].tries) == 2


def test_files_from_the_release_keep_their_marks():
    content = json.loads(FIXTURE.read_bytes())
    tries = {"due": ["b", "c"], "three-rolls": ["0.4212", "0.4"], "wait": ["6 turns"]}
    content["answers"] = {
        key: {"hints": 0, "tries": [{"answer": text, "mark": "wrong"} for text in texts]}
        for key, texts in tries.items()
    }
    marks = Marks(SIXES)
    marks.add("f", json.dumps(content))
    assert marks.table()[1][1:3] == [1, 3]


def test_the_cures_for_a_folder_that_cannot_be_written_work(kernel):
    (kernel.folder / "file").touch()
    sheet = nb.Worksheet(SIXES, folder=kernel.folder / "file" / "in")
    with pytest.raises(OSError, match="Give another with folder="):
        sheet.hand_in("Ada")
    assert sheet.hand_in(folder=kernel.folder / "in").exists()
    act(sheet, "hand_in", {"name": "Ada"})
    assert "Download" in alert(sheet) and ">Download<" in part(sheet, "form")
    assert "Ada" in act(sheet, "hand_in", {"name": "Ada", "how": "download"})["download"]["text"]


def pick(kernel, book, *places):
    ids = re.findall('data-act="pick" data-value="([^"]*)"', part(book, "view"))
    for place in places:
        kernel.send(book, "pick", ids[place])


def test_rows_are_dated_merged_and_removed_and_all_of_it_is_kept(kernel):
    sheet, folder = nb.Worksheet(SIXES), kernel.folder / "in"
    hand_in(sheet, folder, "Sam", ("wait", 5), ("due", "b"))
    hand_in(sheet, folder, "Samuel", ("wait", 6))
    hand_in(sheet, folder, "Test", ("wait", 6))

    def open_book():
        return kernel.run(lambda: nb.Markbook(SIXES, folder))

    book = open_book()
    assert part(book, "view").count("today at") == 3
    kernel.send(book, "open", file(FIXTURE))
    pick(kernel, book, 0, 1)
    kernel.send(book, "edit", "merge")
    pick(kernel, book, 1)
    kernel.send(book, "edit", "remove")
    assert book.scores == open_book().scores == {"Samuel": 2, "Zoë": 2}
    kernel.restart()
    book = open_book()
    kernel.press(book, "Take up")
    assert book.scores == {"Samuel": 2, "Zoë": 2} and "2 files merged" in part(book, "view")
    pick(kernel, book, 0)
    kernel.send(book, "edit", "separate")
    assert book.scores == {"Sam": 1, "Samuel": 1, "Zoë": 2}
    for _ in range(4):
        kernel.send(book, "undo")
    assert list(book.scores) == ["Sam", "Samuel", "Test", "Zoë"] and alert(book) == ""


def test_a_removed_pupil_returns_by_handing_in_again(kernel):
    sheet, folder = nb.Worksheet(SIXES), kernel.folder / "in"
    path = hand_in(sheet, folder, "Sam", ("wait", 5))
    book = kernel.run(lambda: nb.Markbook(SIXES, folder))
    pick(kernel, book, 0)
    kernel.send(book, "edit", "remove")
    shutil.copy(path, folder / "copy.json")
    assert book.scores == {}
    sheet.check("wait", 6), sheet.hand_in(folder=folder)
    assert book.scores == {"Sam": 1}


def test_a_spreadsheet_changes_no_answer(kernel):
    changed = ["1/2", "3 1/2", "1-2", "1:6", "3 Mar", "May 5", "2e3", "007", "0,5", "TRUE", "(5)"]
    changed += ["£16", "0.50", "1.2.3", "6 pm", "1234567890123456", "-1/2"]
    same = ["6", "0.42", "16.7%", "1 in 6", "6 rolls", "May", "ten"]
    sheet = nb.Worksheet(Sheet("s", [Prediction(f"q{at}", "?") for at in range(24)]))
    hand_in(sheet, kernel.folder / "in", "7/8", *enumerate(changed + same, 1))
    text = act(nb.Markbook(sheet.questions, kernel.folder / "in"), "export")["download"]["text"]
    _, row = csv.reader(io.StringIO(text))
    assert row == ["'7/8", "0", "0", "0", *(f"'{answer}" for answer in changed), *same]
