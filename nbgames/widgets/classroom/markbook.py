"""The teacher's view of a worksheet: the class's answers in one table."""

import os
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from markupsafe import Markup

from nbgames._checks import counted
from nbgames.classroom.answers import Answers, Response
from nbgames.classroom.folders import Watch
from nbgames.classroom.function_questions import Function
from nbgames.classroom.marks import Marks, shown_answer
from nbgames.classroom.questions import Question
from nbgames.classroom.sheet import Sheet, as_sheet
from nbgames.drawing.markup import el, join
from nbgames.files import atomic, grids
from nbgames.widgets.base import controls, prose
from nbgames.widgets.base.panel import Panel, uploaded
from nbgames.widgets.classroom import inbox
from nbgames.widgets.classroom.question import MARKS

if TYPE_CHECKING:
    import pandas as pd

_VIEWS = {"pupils": "By pupil", "questions": "By question", "answers": "Worked answers"}


class Markbook(Panel):
    """A class's handed-in answers in one table, with their misconceptions and worked answers.

    Args:
        sheet: The name of one of the course's sheets, or a `nbgames.classroom.Sheet`.
        folder: Where the files are. It is watched for more. Files can also be uploaded.
    """

    _kind = "markbook"
    _styles = ("marking", "inbox")

    def __init__(self, sheet: str | Sheet, folder: str | os.PathLike[str] | None = None) -> None:
        self._sheet = as_sheet(sheet)
        self._marks = Marks(self._sheet)
        self._watch = None if folder is None else Watch(folder, ".json", self._marks.add)
        self._refused: list[str] = []
        self._view, self._anonymous = "pupils", False
        self._drawn: tuple[object, Markup] = None, join()
        self._tick()
        super().__init__(f"Markbook: {self._sheet.title}")

    @property
    def scores(self) -> dict[str, int]:
        """How many questions each pupil has right."""
        self._look()
        return {name: self._marks.score(answers)[0] for name, answers in self._marks.pupils()}

    @property
    def problems(self) -> list[str]:
        """Each file that was left out, and why."""
        self._look()
        return self._problems()

    def add(self, path: str | os.PathLike[str]) -> None:
        """Read one pupil's file."""
        data = grids.read_bytes(path)
        with self._changing():
            self._marks.add(Path(path).name, data)

    def to_csv(self, path: str | os.PathLike[str]) -> None:
        """Write the table for a spreadsheet. Names and answers stay text there."""
        self._look()
        atomic.write_text(path, self._csv())

    def to_pandas(self) -> "pd.DataFrame":
        """The table, with a row a pupil."""
        import pandas as pd

        self._look()
        headings, *rows = self._marks.table()
        return pd.DataFrame(rows, columns=list(map(str, headings))).set_index("name")

    def _csv(self) -> str:
        return inbox.spreadsheet(self._marks.table())

    def _problems(self) -> list[str]:
        return [*(self._watch.problems.values() if self._watch else ()), *self._refused]

    def _look(self) -> None:
        with self._changing():
            self._tick()

    def _pace(self) -> int | None:
        return inbox.WATCH_MS if self._watch else None

    def _tick(self) -> None:
        if self._watch:
            self._watch.look()

    def _on_open(self, file: object) -> None:
        name, data = uploaded(file)
        try:
            self._marks.add(name, data)
        except ValueError as error:  # The next of several files would wipe an alert.
            self._refused = list(dict.fromkeys([*self._refused, str(error)]))

    def _on_dismiss(self, _: object) -> None:
        self._refused = []

    def _on_view(self, view: object) -> None:
        if isinstance(view, str) and view in _VIEWS:
            self._view = view

    def _on_anonymous(self, on: object) -> None:
        if isinstance(on, bool):
            self._anonymous = on

    def _on_export(self, _: object) -> None:
        self._download(f"{self._sheet.name}-marks.csv", self._csv(), "text/csv")

    def _draw(self) -> Mapping[str, object]:
        count = len(self._marks.pupils())
        watching = f" {self._watch.words}" if self._watch else ""
        views = {"pupils": self._table, "questions": self._questions, "answers": self._answers}
        key = (self._marks.revision, self._view, self._anonymous)
        if self._drawn[0] != key:  # Most looks at the folder find nothing new.
            self._drawn = key, views[self._view]()
        return {
            "head": el("p", f"Markbook: {self._sheet.title}", class_="nbg-title"),
            "status": el("p", f"{counted(count, 'pupil')} handed in.{watching}"),
            "controls": controls.row(
                controls.tabs("View", "view", _VIEWS, self._view),
                controls.upload("Add files", "open", ".json", multiple=True),
                controls.button("Export CSV", "export", enabled=count > 0),
                controls.checkbox("Hide names", "anonymous", self._anonymous),
            ),
            "problems": inbox.problems(self._problems(), dismissable=bool(self._refused)),
            "view": self._drawn[1],
        }

    def _table(self) -> Markup:
        pupils, marks = self._marks.pupils(), self._marks
        if not pupils:
            return el("p", "Add the files that pupils made with “Hand in”.", class_="nbg-card")
        if self._anonymous:  # The order of the alphabet would give the names away.
            shuffled = sorted((answers for _, answers in pupils), key=lambda answers: answers.id)
            pupils = [(f"Pupil {at}", answers) for at, answers in enumerate(shuffled, 1)]
        headings = (
            el("th", f"{at}. {question.key}", scope="col", title=prose.plain(question.prompt))
            for at, question in enumerate(self._sheet, 1)
        )
        head = el("tr", el("th", "Pupil", scope="col"), el("th", "Right", scope="col"), headings)
        totals = (
            el("td", f"{sum(r.is_right for r in marks.responses(q))} of {len(pupils)}" * q.marked)
            for q in self._sheet
        )
        table = el(
            "table",
            el("thead", head),
            el("tbody", (self._row(name, answers) for name, answers in pupils)),
            el("tfoot", el("tr", el("th", "Right", scope="row"), el("td"), totals)),
        )
        return inbox.scrolling("The class's answers", table)

    def _row(self, name: str, answers: Answers) -> Markup:
        score = el("td", el("strong", self._marks.score(answers)[0]), f" of {self._marks.out_of}")
        cells = (_cell(question, answers[question.key]) for question in self._sheet)
        return el("tr", el("th", el("bdi", name), scope="row"), score, cells)

    def _questions(self) -> Markup:
        return join(
            _card(at, question, self._findings(question))
            for at, question in enumerate(self._sheet, 1)
        )

    def _findings(self, question: Question) -> Markup:
        responses = self._marks.responses(question)
        if question.marked:
            right = sum(response.is_right for response in responses)
            at_once = sum(response.is_right_at_once for response in responses)
            line = f"{len(responses)} answered: {right} right, {at_once} at the first try."
            tally = self._marks.misconceptions(question)
        else:
            line = f"{len(responses)} predicted."
            tally = Counter(shown_answer(question, r) for r in responses).most_common()
        items = (
            el("li", el("strong", counted(count, "pupil")), ": ", prose.inline(text))
            for text, count in tally
        )
        return join(el("p", line, class_="nbg-note"), el("ul", items) if tally else None)

    def _answers(self) -> Markup:
        cards = []
        for at, question in enumerate(self._sheet, 1):
            solution = question._solution()
            answer = solution if "\n" in solution else f"**Answer:** {solution}"
            mistakes = [
                el("li", wrong and el("strong", prose.inline(wrong), ": "), prose.inline(note))
                for wrong, note in question._misconceptions()
            ]
            body = prose.paragraphs(f"{answer}\n\n{question.working}")
            likely = el("p", "Likely mistakes", class_="nbg-note"), el("ul", mistakes)
            cards.append(_card(at, question, join(body, likely if mistakes else None)))
        return join(cards)

    def _summary(self) -> str:
        lines = [
            f"{name}: {self._marks.score(answers)[0]} of {self._marks.out_of} right"
            for name, answers in self._marks.pupils()
        ]
        head = f"Markbook: {self._sheet.title}. {counted(len(lines), 'pupil')} handed in."
        head += f" {self._watch.words}" if self._watch and not lines else ""
        return "\n".join([head, *(() if self._anonymous else lines), *self._problems()])


def _card(number: int, question: Question, body: Markup) -> Markup:
    prompt = prose.paragraphs(f"**{number}.** {question.prompt}")
    return el("div", prompt, body, class_="nbg-card nbg-prose")


def _cell(question: Question, response: Response) -> Markup:
    if not response.tries:
        return el("td", el("span", "no answer", class_="nbg-note"))
    mark, text = response.tries[-1].verdict.mark, shown_answer(question, response)
    notes = [counted(len(response.tries), "try", "tries")] * (len(response.tries) > 1)
    if not question.marked and notes:
        notes = [f"later: {response.tries[-1].text}"]
    notes += [counted(response.hints, "hint")] * bool(response.hints)
    answer = el("span", text, class_="nbg-given")
    if isinstance(question, Function):
        answer = el("details", el("summary", "code"), el("pre", text))
    sign = el("span", MARKS[mark][0], class_="nbg-sign", role="img", aria_label=mark)
    note = el("div", ", ".join(notes), class_="nbg-note") if notes else None
    return el("td", el("div", sign, el("div", answer, note), class_="nbg-entry"), data_mark=mark)
