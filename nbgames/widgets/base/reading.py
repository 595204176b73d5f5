"""Shows how each file of results was read, as a table in which a click puts it right."""

import base64
import json
import warnings
import zlib
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Any

from markupsafe import Markup

from nbgames._checks import counted
from nbgames.classroom.opened import Opened, Tally, person
from nbgames.drawing.markup import el, join
from nbgames.experiments.trials import Trials
from nbgames.files.rolls.table import Line, Table
from nbgames.widgets.base import controls

_ROLES = {
    "names": "Names",
    "rolls": "Results",
    "dice": "Dice to add",
    "outcomes": "Outcomes",
    "counts": "Counts",
    "trials": "Out of",
    "skip": "Left out",
}
_MOST_FILES, _MOST_ROWS, _MOST_COLUMNS = 60, 60, 40
_MOST_KEPT = 1_000_000


class Readings:
    """The files that a widget has opened. Its `_on_reading` passes its value to `act`.

    `count` adds a file's rows to the widget, and `uncount` takes them out again.
    """

    def __init__(
        self, trials: Trials, count: Callable[[Opened], None], uncount: Callable[[Opened], None]
    ) -> None:
        self._trials, self._count, self._uncount = trials, count, uncount
        self.files: list[Opened] = []
        self._shown: Opened | None = None
        self._drawn: Markup | None = None

    def open(self, file: Opened, here: Iterable[Tally], *, can_ask: bool) -> None:
        """Count a file. If it is unclear, show the question, or else raise it.

        A row that `here` has as a tally shows that the file's other rows are tallies too.
        """
        answers = getattr(file.read(self._trials).question, "answers", {}).values()
        if {"layout": "tallies"} in answers:
            tallied = replace(file, options=file.options | {"layout": "tallies"}, reading=None)
            known = {tally for tally in here if person(tally.name)}
            file = tallied if known.intersection(tallied.tallies(self._trials)) else file
        if (question := file.read(self._trials).question) and not can_ask:
            raise question
        if not question:
            self._count(file)
        if not can_ask and (table := file.read(self._trials).table) and table.caution:
            cure = "Give rows= or columns= to say which to count and which to 'skip'."
            warnings.warn(f"{file.name}: {table.caution} {cure}", stacklevel=5)
        same = (file.name, file.data, file.options.get("sheet"))
        rest = [f for f in self.files if f.undo or (f.name, f.data, f.options.get("sheet")) != same]
        older = [f for f in rest[:-_MOST_FILES] if not f.news]
        self.files = [*older, *rest[-_MOST_FILES:], file]
        self._show(file if question else None)

    @property
    def questions(self) -> list[str]:
        """Why each file that is not counted yet is not."""
        return [str(file.read(self._trials).question) for file in self.files if not file.news]

    @property
    def is_settled(self) -> bool:
        """Whether a file is on show, with no question or caution about it."""
        reading = self._shown.read(self._trials) if self._shown else None
        return bool(reading and reading.table and not (reading.question or reading.table.caution))

    def act(self, value: object) -> None:
        try:
            at, name, verb, what = json.loads(str(value))
            (file,) = [f for n, f in enumerate(self.files) if (n, f.name) == (at, name)]
        except (ValueError, TypeError):
            return
        if verb in ("close", "remove"):
            if verb == "remove":
                self._uncount(file)
            self.files.remove(file)
            return self._show(None)
        if verb in ("say", "anew") and isinstance(what, dict):
            old = {} if "sheet" in what else file.options
            options = old | {
                k: old.get(k, {}) | v if isinstance(v, dict) else v for k, v in what.items()
            }
            new = Opened(file.name, file.data, file.path, options, file.as_new or verb == "anew")
            self._forget_toggle(file, new, what.get("rows", {}))
            question = new.read(self._trials).question
            self._uncount(file)
            if not question:
                try:
                    self._count(new)
                except ValueError:
                    if file.news:
                        self._count(file)
                    raise
            self.files[at] = file = new
        self._show(file)

    def _forget_toggle(self, file: Opened, new: Opened, rows: dict[str, str]) -> None:
        """A row that was ticked and is now unticked goes back to what it was, such as headings."""
        said = file.options.get("rows", {})
        for key in (key for key in rows if rows[key] == "skip" and said.get(key) == "count"):
            options = new.options | {"rows": {k: role for k, role in said.items() if k != key}}
            table = replace(new, options=options).read(self._trials).table
            if table and table.header and str(table.header.key) == key:
                new.options = options

    def clear(self) -> None:
        self.files = []
        self._show(None)

    def snapshot(self) -> list[dict[str, Any]]:
        """The files, as JSON: the newest, if they are large. Their counts are kept elsewhere."""
        kept, room = [], _MOST_KEPT
        for file in reversed(self.files):
            if len(data := _packed(file.data)) <= room:
                room -= len(data)
                kept.append(vars(replace(file, reading=None)) | {"data": data})
        return list(json.loads(json.dumps(kept[::-1])))

    def restore(self, snapshot: list[dict[str, Any]]) -> None:
        self.files = [
            replace(Opened(**each), data=zlib.decompress(base64.b64decode(each["data"])))
            for each in snapshot
        ]
        self._show(None)

    def _show(self, file: Opened | None) -> None:
        """This file; or else the first that waits for an answer, or the latest."""
        waiting = (each for each in self.files if not each.news)
        self._shown, self._drawn = file or next(waiting, next(reversed(self.files), None)), None

    def card(self) -> Markup:
        if self._drawn is None:
            self._drawn = self._card(self._shown) if self._shown else join()
        return self._drawn

    def _value(self, file: Opened, verb: str, what: object = None) -> str:
        return json.dumps([self.files.index(file), file.name, verb, what])

    def _card(self, file: Opened) -> Markup:
        def button(words: str, verb: str, what: object = None, main: bool = False) -> Markup:
            return controls.button(words, "reading", self._value(file, verb, what), main=main)

        reading = file.read(self._trials)
        title = el("strong", el("bdi", file.name))
        if len(self.files) > 1:
            names = {
                self._value(f, "show"): f"{n}. {f.name}" + " (not counted yet)" * (not f.news)
                for n, f in enumerate(self.files, 1)
            }
            title = controls.select("File", "reading", names, self._value(file, "show"))
        ask = None
        if question := reading.question:
            words = "Nothing is counted yet."
            doubt = question.doubt.removeprefix(file.name).lstrip(",: ")
            doubt = f"It {doubt}" if doubt.startswith("has ") else doubt[0].upper() + doubt[1:]
            answers = (button(text, "say", what, True) for text, what in question.answers.items())
            ask = controls.row(el("p", doubt), answers)
        else:
            noun, total = self._trials.noun, sum(p.counts.total() for p in reading.pupils)
            who = f" by {counted(len(reading.pupils), 'pupil')}" * (len(reading.pupils) > 1)
            words = f"Read as {counted(total, noun, noun + 'e' * noun.endswith('s') + 's')}{who}."
            ask = (
                el("p", reading.table.caution) if reading.table and reading.table.caution else None
            )
        return el(
            "div",
            controls.row(
                title,
                el(
                    "p",
                    words,
                    el("span", " Nothing new." * (bool(file.news) and not file.undo)),
                    aria_live="polite",
                ),
                button("Count the repeats too", "anew", {}) if file.has_repeats else None,
                button("Remove", "remove") if file.undo or question else None,
                None if question else button("Done", "close"),
            ),
            el("div", ask, class_="nbg-ask", aria_live="polite"),
            self._table(file, reading.table) if reading.table else None,
            class_="nbg-reading" + " nbg-asking" * bool(question),
            role="group",
            aria_label=f"How {file.name} was read",
        )

    def _table(self, file: Opened, table: Table) -> Markup:
        used = {at for row in table.rows[:_MOST_ROWS] for at, text in enumerate(row.cells) if text}
        places = [at for at, c in enumerate(table.columns) if at in used or c.filled]
        columns = {at: table.columns[at] for at in places[:_MOST_COLUMNS]}
        odd = [row for row in table.rows[_MOST_ROWS:] if row.role not in ("", "count")]
        rows = table.rows[:_MOST_ROWS] + sorted(odd, key=lambda row: row.role != "?")[:_MOST_ROWS]
        more = [
            (len(table.rows) - len(rows), "more row"),
            (len(places) - len(columns), "more column"),
        ]
        heads = (self._head(file, column) for column in columns.values())
        grid = el(
            "table",
            el("thead", el("tr", el("th", "Row", scope="col"), heads, el("td"))),
            el("tbody", (self._row(file, row, columns) for row in rows)),
        )
        return join(
            el("div", grid, class_="nbg-scroll", role="group", aria_label="Its table", tabindex=0),
            (el("p", f"And {counted(*each)}.", class_="nbg-note") for each in more if each[0]),
        )

    def _head(self, file: Opened, column: Line) -> Markup:
        roles = ({"?": "Choose…"} if column.role == "?" else {}) | _ROLES
        options = (
            el(
                "option",
                words,
                value=self._value(file, "say", {"columns": {column.key: role}}),
                selected=role == (column.role or "skip"),
                disabled=role == "?",
            )
            for role, words in roles.items()
        )
        label = f"Column {column.key}" + f", {column.title}" * bool(column.title)
        why = f" · {column.why}" if column.role == "skip" and column.why else ""
        return el(
            "th",
            el("small", column.key, why),
            el("select", options, data_act="reading", aria_label=label),
            scope="col",
            class_=_look(column.role),
        )

    def _row(self, file: Opened, row: Line, columns: dict[int, Line]) -> Markup:
        counts = row.role in ("", "count")
        ticked = counts or (row.role == "?" and bool(row.why))
        value = self._value(file, "say", {"rows": {row.key: "skip" if ticked else "count"}})
        switch = controls.button(
            [el("i", "✓" if counts else "?" if row.role == "?" else "", aria_hidden=True), row.key],
            "reading",
            value,
            role="checkbox",
            aria_checked=counts,
            aria_label=f"Count row {row.key}",
        )
        cells = (
            el("td", _cut(row.cells[at]), class_=_look(column.role) if counts else None)
            for at, column in columns.items()
        )
        why = "headings" if row.role == "headings" else row.why if row.role == "skip" else ""
        return el("tr", el("th", switch, scope="row"), cells, el("td", why), class_=_look(row.role))


def _look(role: str) -> str:
    return "nbg-is-" + {"?": "asked", "": "count"}.get(role, role)


def _cut(text: str) -> str:
    return text if len(text) <= 28 else text[:27] + "…"


@lru_cache(maxsize=2 * _MOST_FILES)
def _packed(data: bytes) -> str:
    return base64.b64encode(zlib.compress(data)).decode()
