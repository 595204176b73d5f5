"""Results from real dice: tapped in one by one, typed into the class's grid, or from a file."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from markupsafe import Markup

from nbgames._checks import counted, shown, whole_number
from nbgames.classroom.names import clean_name
from nbgames.drawing.markup import el, join
from nbgames.experiments.counts import MOST_GROUPS, MOST_TRIALS, Group, RealData
from nbgames.experiments.trials import HIGHEST_NUMBER
from nbgames.files import grids
from nbgames.files.rolls.cells import Outcomes, tally
from nbgames.files.rolls.read import Rolls, parse_rolls, read_rolls
from nbgames.probability.distribution import Distribution
from nbgames.probability.wording import outcome_text
from nbgames.widgets.base import controls
from nbgames.widgets.experiment.model import ExperimentModel

#: With more outcomes than this, results are typed as a list instead of having a column each.
_MOST_COLUMNS = 24
_MOST_TYPED = 20_000
_FILES = ".csv,.tsv,.txt,.xlsx"


class RealResults:
    """Edits `model.real`."""

    def __init__(self, model: ExperimentModel) -> None:
        self._model, self._trials = model, model.trials
        self._columns = range(
            len(outcomes) if len(outcomes := model.trials.outcomes) <= _MOST_COLUMNS else 0
        )
        #: What was typed in a cell but could not be counted, by (row, column).
        self._wrong: dict[tuple[int, int], str] = {}
        #: How the last file was read.
        self.notes: Sequence[str] = ()

    # Changes

    def add_singles(self, positions: Iterable[int]) -> None:
        real = self._model.real
        self._model.change_real(replace(real, singles=(*real.singles, *positions)))

    def add(self, data: Any, name: str = "") -> None:
        """From Python: a list of results, `{outcome: count}`, or the path of a file."""
        trials = self._trials
        if isinstance(data, Distribution):
            data = data.counts if data.kind == "observed" else None
        if isinstance(data, os.PathLike) or (isinstance(data, str) and self._is_path(data)):
            self._add_rolls(read_rolls(data, self._known()))
        elif isinstance(data, Mapping):
            counts: Counter[int] = Counter()
            for x, n in data.items():
                counts[trials.position(x)] += whole_number(
                    f"The count of {shown(x)}", n, 0, MOST_TRIALS
                )
            self._add_groups([Group(clean_name(name), counts)])
        else:
            positions = self._positions(data)
            if name:
                self._add_groups([Group.of(clean_name(name), positions)])
            else:
                self.add_singles(positions)

    def _is_path(self, text: str) -> bool:
        return bool(re.search(r"\.[A-Za-z]{3,4}$", text)) and text not in self._trials.outcomes

    def _positions(self, data: Any) -> list[int]:
        if isinstance(data, str):
            return self.read(data)
        is_pair = isinstance(data, tuple) and data in self._trials.outcomes
        if is_pair or not isinstance(data, Iterable):
            return [self._trials.position(data)]
        return [self._trials.position(x) for x in data]

    def _known(self) -> Iterable[Any]:
        return self._trials.outcomes or range(1, HIGHEST_NUMBER + 1)

    def read(self, text: str) -> list[int]:
        """Typed results: `4`, `4 2 6`, `4, 2, 6` or `HTTH`."""
        if len(text) > _MOST_TYPED:
            raise ValueError("That is too much to type in. Open it as a file instead.")
        trials, text = self._trials, text.strip()
        if text.casefold() in trials._by_text:
            return [trials.position(text)]
        if trials.outcomes and (found := Outcomes(trials.outcomes).several(text)):
            return [trials.position(x) for x in found]
        if re.fullmatch(r"\d+,\d+", text):
            raise ValueError(f"Is {text} one number or two? Put a space between results.")
        pieces = re.findall(r"[^\s,;]+", text)
        return [trials.position(n if (n := grids.whole(x)) is not None else x) for x in pieces]

    def add_file(self, name: str, data: bytes) -> None:
        self._add_rolls(parse_rolls(name, data, self._known()))

    def _add_rolls(self, rolls: Rolls) -> None:
        place = self._trials.position
        groups = [
            Group(
                clean_name(pupil.name[:60]),
                {place(x): n for x, n in pupil.counts.items() if n},
                tuple(map(place, pupil.rolls)),
            )
            for pupil in rolls.pupils
        ]
        before = self._model.real.groups
        if any(before[at : at + len(groups)] == tuple(groups) for at in range(len(before))):
            raise ValueError("Those results are in the grid already, so they were not added again.")
        self._add_groups(groups)
        self.notes = rolls.notes

    def _add_groups(self, groups: Sequence[Group]) -> None:
        real = self._model.real
        self._model.change_real(replace(real, groups=(*real.groups, *groups)))
        self._wrong = {at: text for at, text in self._wrong.items() if at[0] < len(real.groups)}

    def type_cell(self, row: int, column: int, text: str) -> None:
        """Column 0 is the name; the others are counts, or one list of results."""
        real = self._model.real
        if row > len(real.groups) or column > max(1, len(self._columns)):
            raise ValueError("That box is no longer in the grid.")
        group = real.groups[row] if row < len(real.groups) else Group()
        try:
            self._model.change_real(real.with_group(row, self._changed(group, column, text)))
        except ValueError:
            self._wrong[row, column] = text[:_MOST_TYPED]
            raise
        self._wrong.pop((row, column), None)

    def _changed(self, group: Group, column: int, text: str) -> Group:
        if not column:
            return replace(group, name=clean_name(text))
        if not self._columns:
            return Group.of(group.name, self.read(text))
        if (count := tally(text)) is None:
            raise ValueError(f"A count is a whole number, 0 or more, not {shown(text)}.")
        return Group(group.name, {**group.counts, column - 1: count})

    def undo(self) -> None:
        self._model.undo()
        self._wrong, self.notes = {}, ()

    def clear(self) -> None:
        self._model.change_real(RealData())
        self._wrong, self.notes = {}, ()

    def csv(self) -> str:
        """The grid as a file that "Open a file" reads back."""
        real, trials = self._model.real, self._trials
        groups = [*real.groups, Group.of("Single results", real.singles)]
        named = [(g.name or f"Row {n}", g) for n, g in enumerate(groups, 1) if g.total]
        if not self._columns:
            rows = ([name, *map(trials.outcome, _listed(group))] for name, group in named)
            return grids.csv_text([["Name", "Results"], *rows])
        rows = ([name, *(group.counts.get(c, 0) for c in self._columns)] for name, group in named)
        return grids.csv_text([["Name", *trials.outcomes], *rows])

    # Pictures

    def buttons(self) -> Markup:
        """A button for each outcome, or a box to type results in."""
        model = self._model
        entry = controls.row(
            el("strong", "What came up?"),
            (
                controls.button(model.words(c), "single", c, class_="nbg-result")
                for c in self._columns
            ),
            role="group",
            aria_label="Add one result",
        )
        if not self._columns:
            box = controls.field(f"Type one result or more ({self._trials.label})", name="results")
            add = el("button", "Add", class_="nbg-main")
            entry = el("form", box, add, class_="nbg-row", data_act="typed", data_clear=True)
        return controls.row(
            entry,
            controls.button("Undo", "undo", enabled=bool(model.earlier)),
            controls.button("Start again", "reset", enabled=model.real != RealData()),
        )

    def grid(self) -> Markup:
        """The class's totals, always with one empty row at the end."""
        groups = self._model.real.groups
        names = [outcome_text(self._trials.outcome(c)) for c in self._columns]
        names = names or [f"Results ({self._trials.label}), with spaces between"]
        head = (el("th", text, scope="col") for text in ("Pupil or group", *names, "Total"))
        rows = (self._row(n, g, names) for n, g in enumerate((*groups, Group())[:MOST_GROUPS]))
        table = el("table", el("thead", el("tr", head)), el("tbody", rows), class_="nbg-grid")
        wrong = f"Not counted yet: {counted(len(self._wrong), 'box', 'boxes')} with a dashed edge."
        return join(
            controls.row(
                el("h4", "The class’s totals"),
                controls.upload("Open a file", "upload", _FILES, multiple=True),
                controls.button("Save as CSV", "save", enabled=bool(self._model.record.total)),
                controls.button("Print tally sheets", "print"),
            ),
            el("p", " ".join(self.notes), class_="nbg-note"),
            el("p", wrong if self._wrong else None, class_="nbg-wrong"),
            el("div", table, class_="nbg-scroll"),
        )

    def _row(self, row: int, group: Group, names: Sequence[str]) -> Markup:
        texts = [str(group.counts.get(column, "")) for column in self._columns]
        long = not self._columns and group.total > 1_000
        if not self._columns:
            results = () if long else map(self._trials.outcome, _listed(group))
            texts = [" ".join(map(outcome_text, results))]
        boxes = (
            el(
                "input",
                type="text",
                value=self._wrong.get((row, column), text),
                data_act=f"cell_{row}_{column}",
                aria_label=f"Row {row + 1}: {name}",
                aria_invalid=True if (row, column) in self._wrong else None,
                inputmode="numeric" if column and self._columns else None,
                readonly=long and bool(column),
                placeholder="(too many to show)" if long and column else None,
                autocomplete="off",
            )
            for column, (name, text) in enumerate(
                zip(("name", *names), (group.name, *texts), strict=True)
            )
        )
        return el("tr", (el("td", box) for box in boxes), el("td", f"{group.total:,}"))


def _listed(group: Group) -> Sequence[int]:
    return group.order or sorted(Counter(group.counts).elements())
