"""The teacher's view of a worksheet: the class's answers in one table."""

import os
import re
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from nbgames._checks import counted, need
from nbgames.classroom.folders import Watch
from nbgames.classroom.marks import Marks, Row
from nbgames.classroom.sheet import Sheet
from nbgames.course import as_sheet
from nbgames.drawing.markup import el, join
from nbgames.files import atomic, grids
from nbgames.widgets.base import controls
from nbgames.widgets.base.kept import KeptPanel
from nbgames.widgets.base.panel import uploaded
from nbgames.widgets.classroom import inbox
from nbgames.widgets.classroom import markbook_view as view

if TYPE_CHECKING:
    import pandas as pd

_VIEWS = {"pupils": "By pupil", "questions": "By question", "answers": "Worked answers"}
_MONTHS = "january february march april may june july august september october november december"
#: The only words in what a spreadsheet takes for a date, a time or a number.
_NUMBER_WORDS = {name[:n] for name in _MONTHS.split() for n in (3, 4, 9)} | {*"etap", "am", "pm"}
#: What it shows as the same number.
_PLAIN_NUMBER = re.compile(r"(?=.{1,11}$)(?:0|[1-9][0-9]*)(?:\.[0-9]*[1-9])?%?")


class Markbook(KeptPanel):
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
        self._watch = None if folder is None else Watch(folder, ".json", self._marks.add_found)
        self._refused: list[str] = []
        self._view, self._anonymous = "pupils", False
        self._picked = frozenset[str]()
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
        need("pandas", ".to_pandas()")
        import pandas as pd

        self._look()
        headings, *rows = self._marks.table()
        return pd.DataFrame(rows, columns=list(map(str, headings))).set_index("name")

    def _csv(self) -> str:
        return inbox.spreadsheet(map(_as_typed, row) for row in self._marks.table())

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

    def _on_view(self, chosen: object) -> None:
        if isinstance(chosen, str) and chosen in _VIEWS:
            self._view = chosen

    def _on_anonymous(self, on: object) -> None:
        if isinstance(on, bool):
            self._anonymous = on

    def _on_export(self, _: object) -> None:
        self._download(f"{self._sheet.name}-marks.csv", self._csv(), "text/csv")

    def _on_pick(self, row: object) -> None:
        if isinstance(row, str):
            self._picked ^= {row}

    def _on_edit(self, verb: object) -> None:
        rows = self._ticked()
        if verb in ("merge", "separate", "remove") and len(rows) > (verb == "merge"):
            self._marks.edit(str(verb), rows)
            self._picked = frozenset()

    def _on_undo(self, _: object) -> None:
        self._marks.undo()

    def _ticked(self) -> list[Row]:
        return [row for row in self._marks.rows() if view.row_id(row) in self._picked]

    def _subject(self) -> str:
        return f"{self._sheet.name} {self._watch.name if self._watch else ''}"

    def _snapshot(self) -> Any:
        return self._marks.content()

    def _restore(self, snapshot: Any) -> None:
        self._marks.restore(snapshot)

    def _merged(self, earlier: Any, later: Any) -> Any:
        edits = [edit for edit in later["edits"] if edit not in earlier["edits"]]
        return {"files": earlier["files"] + later["files"], "edits": earlier["edits"] + edits}

    def _amount(self) -> str:
        if files := self._marks.files_given:
            return counted(files, "handed-in file")
        return (
            f"{counted(len(edits), 'change')} to a markbook" if (edits := self._marks.edits) else ""
        )

    def _draw(self) -> Mapping[str, object]:
        marks, ticked = self._marks, self._ticked()
        count = len(marks.rows())
        watching = f" {self._watch.words}" if self._watch else ""
        views: dict[str, Callable[[Marks], Markup]] = {
            "pupils": partial(view.by_pupil, ticked=ticked, anonymous=self._anonymous),
            "questions": view.by_question,
            "answers": view.worked_answers,
        }
        key = (marks.revision, self._view, self._anonymous, self._picked)
        if self._drawn[0] != key:  # Most looks at the folder find nothing new.
            self._drawn = key, views[self._view](marks)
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
            "editing": view.editing(marks, ticked) if self._view == "pupils" else Markup(),
        }

    def _summary(self) -> str:
        lines = [
            f"{name}: {self._marks.score(answers)[0]} of {self._marks.out_of} right"
            for name, answers in self._marks.pupils()
        ]
        head = f"Markbook: {self._sheet.title}. {counted(len(lines), 'pupil')} handed in."
        head += f" {self._watch.words}" if self._watch and not lines else ""
        return "\n".join([head, *(() if self._anonymous else lines), *self._problems()])


def _as_typed(cell: object) -> object:
    """An apostrophe stops a spreadsheet from turning `1/2` into a date, or `007` into 7."""
    if not isinstance(cell, str) or _PLAIN_NUMBER.fullmatch(cell) or cell.startswith(tuple("-+=@")):
        return cell  # The last kind is marked as text in every file that we write.
    words = set(re.findall(r"[^\W\d]+", cell.lower()))
    is_number = re.search(r"\d", cell) and words <= _NUMBER_WORDS
    return f"'{cell}" if is_number or cell.lower() in ("true", "false") else cell
