"""The table in a file of rolls: its rows and columns, each with the role found for it so far."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from nbgames._checks import listed, one_of, shown
from nbgames.files.grids import Row, Unclear, keyword, whole
from nbgames.files.rolls.cells import Outcomes, heading, tally

COLUMN_ROLES = ("names", "rolls", "dice", "outcomes", "counts", "trials", "skip")
ROW_ROLES = ("count", "skip", "headings")

#: Only so many lines are each compared with those before them.
MOST_COMPARED = 200
_ITEM = re.compile(r"(?:#|\(?(?=\d+(?:[.)]|[snrt][tdh]:) ))(\d{1,5})\S{0,3} (.+)|[-*•] (.+)")
_MAX_AREA = 1_000_000
_MAX_TITLES = 30


@dataclass(eq=False)
class Line:
    """A row, whose key is its number, or a column, whose key is its letter."""

    key: int | str
    title: str
    cells: Sequence[str]
    #: A column's index, or that of a row's title.
    place: int = 0
    #: Empty until there is evidence, and "?" if a person must say.
    role: str = ""
    why: str = ""

    def settle(self, role: str, why: str = "") -> None:
        """Give it a role, unless it has one."""
        if not self.role:
            self.role, self.why = role, why

    @property
    def filled(self) -> list[str]:
        return [text for text in self.cells if text]

    @property
    def kind(self) -> str | None:
        return heading(self.title)

    @property
    def name(self) -> str:
        return shown(self.title) if self.title else "this"


class Table:
    """Every row of a sheet. The columns are made once the headings are known."""

    def __init__(self, name: str, rows: Sequence[Row], outcomes: Outcomes, layout: str | None):
        self.name, self.outcomes, self.layout = name, outcomes, layout
        self.width = max(len(row.cells) for row in rows)
        if self.width * len(rows) > _MAX_AREA:
            widest = max(rows, key=lambda row: len(row.cells))
            raise ValueError(f"{name}, {widest.where}: this row is far longer than the others.")
        self.rows = [
            Line(n, next(filter(None, cells)), (*cells, *[""] * (self.width - len(cells))))
            for n, cells, _ in rows
        ]
        for row in self.rows:
            row.place = row.cells.index(row.title)
        self.header: Line | None = None
        self.columns: list[Line] = []
        self.questions: list[Unclear] = []
        #: A word on something that was counted with little evidence.
        self.caution = ""

    @property
    def body(self) -> list[Line]:
        return [row for row in self.rows if row.role in ("", "count")]

    def having(self, *roles: str) -> list[Line]:
        return [column for column in self.columns if column.role in roles]

    def fits(self, column: Line) -> bool:
        """Whether it holds nothing but outcomes."""
        return bool(column.filled) and all(map(self.outcomes.several, column.filled))

    def results(self, line: Line) -> list[str]:
        """A column's cells, or those of a row that are in columns of results."""
        if isinstance(line.key, str):
            return list(line.cells)
        return [line.cells[column.place] for column in self.having("counts", "rolls")]

    def make_columns(self, chosen: Mapping[Any, str]) -> None:
        body, titles = self.body, self.header.cells if self.header else [""] * self.width
        self.columns = [
            Line(_letter(at), title, [row.cells[at] for row in body], at)
            for at, title in enumerate(titles)
        ]
        self.choose("columns", self.columns, chosen, COLUMN_ROLES)

    def choose(self, what: str, lines: list[Line], chosen: object, roles: Sequence[str]) -> None:
        """Take the roles that a person gave, each by a line's key or else by its title."""
        if not isinstance(chosen, Mapping):
            raise ValueError(f'Give {what} as {{{lines[0].key!r}: "skip"}}, not {shown(chosen)}.')
        by_key = {str(line.key): [line] for line in lines}
        for key, role in chosen.items():
            found = by_key.get(key if what == "columns" else str(key)) or [
                line for line in lines if keyword(line.title) == keyword(str(key))
            ]
            if not found:
                some = listed((shown(line.title or line.key) for line in lines[:8]), "and")
                raise ValueError(f"{self.name} has no {what[:-1]} {shown(key)}. It has {some}.")
            for line in found:
                line.role, line.why = one_of(f"A role in {what}=", role, roles), "your choice"

    def ask(self, line: Line, doubt: str, answers: Mapping[str, str]) -> None:
        """Leave a line's role to a person. `answers` are the words for each role it may have."""
        if not line.role:
            line.role, what = "?", "row" if isinstance(line.key, int) else "column"
            either = {**answers, "skip": "Leave it out"}
            choices = {words: {f"{what}s": {line.key: role}} for role, words in either.items()}
            self.questions.append(Unclear(f"{self.name}, {what} {line.key}: {doubt}", choices))

    def ask_layout(self, doubt: str, answers: Mapping[str, str]) -> None:
        choices = {words: {"layout": layout} for layout, words in answers.items()}
        self.questions.append(Unclear(f"{self.name}: {doubt}", choices))

    def guessed(self, lines: list[Line]) -> None:
        """Say that these were counted for want of any evidence against them."""
        if len(names := [line.name for line in lines if line.title]) > 1:
            self.caution = f"Only their values say that {listed(names[:8], 'and')} are all results."

    def skip_titles(self) -> None:
        """Leave out all that is above the headings, or above the first data if there are none."""
        rows, outcomes = self.body[:_MAX_TITLES], self.outcomes
        start = next((at for at, row in enumerate(rows) if _is_surely_header(row)), None)
        if start is None:
            full = (any(map(outcomes.is_data, row.cells)) for row in rows)
            slips = (outcomes.is_slip(", ".join(row.filled)) for row in rows)
            start = [*map(max, full, slips), True].index(True)
            if 0 < start < len(rows):
                above, below = rows[start - 1], rows[start]
                if start > 1 and heading(rows[start - 2].title, True) in ("roll", "outcome"):
                    start -= len(above.filled) == 1
                    above = rows[start - 1]
                is_title = len(above.filled) == 1 < len(below.filled)
                start -= not is_title or above.place > below.place
        if start == _MAX_TITLES:
            raise ValueError(f"{self.name}, row {start + 1}: no rolls yet. Is it the right file?")
        for row in rows[:start]:
            if sum(word in outcomes for word in " ".join(row.filled).split()) > 2:
                self.ask(row, f"{row.name} is neither a title nor a row of the table.", {})
            row.settle("skip", "a title")


def cut_up(row: Row, outcomes: Outcomes) -> Row:
    """Cells for what was typed with no commas: `Ada: 3 5 2`, `3 5 2`, `heads 12`, `1) 4`."""
    first, *rest = row.cells
    if item := _ITEM.fullmatch(first):
        cells = cut_up(row._replace(cells=(item[2] or item[3], *rest)), outcomes).cells
        return row._replace(cells=(f"{item[1]}.", *cells) if item[1] else cells)
    label, _, after = (piece.strip() for piece in re.sub("=| [-–] ", ":", first).partition(":"))
    dated = (len(label) > 8 and label[0].isdigit()) or (rest and re.search(r"\d:\d\d\b", first))
    values = sum(map(outcomes.is_data, [*after.split()[:9], *rest[:9]]))
    if label and after and not dated and (values > 1 or outcomes.is_data(after) or tally(after)):
        counts = after.split()
        one_each = len(counts) == len(outcomes.all) > 3 and "".join(counts).isdecimal()
        return row._replace(cells=(label, *(counts if one_each else [after]), *rest))
    words = first.split()
    is_value = [outcomes.is_data(word) or word.startswith("|") for word in words[:1000]]
    if rest or len(words) < 2 or first in outcomes or not (all(is_value[-2:]) or sum(is_value) > 2):
        return row
    start = is_value.index(True) + (len(words) == 3 and heading(words[0], True) == "roll")
    return row._replace(cells=(*filter(None, [" ".join(words[:start])]), *words[start:]))


def mostly(marks: Iterable[object]) -> bool:
    found = list(map(bool, marks))
    return 2 * sum(found) > len(found)


def _is_surely_header(row: Line) -> bool:
    kinds = [heading(text, True) for text in row.filled]
    numbers = sum(whole(text) is not None for text in row.filled)
    if len(kinds) < 2 or kinds[0] == "count" or re.search(r"\d", row.title):
        return False
    return ("name" in kinds or "count" in kinds) and (all(kinds) or numbers > 1)


def _letter(at: int) -> str:
    return (_letter(at // 26 - 1) if at > 25 else "") + chr(65 + at % 26)
