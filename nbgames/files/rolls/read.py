"""A class's real rolls: a list, a row or a column for each pupil, or tallies."""

import os
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from nbgames._checks import counted, one_of, shown
from nbgames.files import grids
from nbgames.files.rolls.cells import Cell, Outcomes, heading
from nbgames.files.rolls.checks import check_all_pupils, check_names, check_spelling
from nbgames.files.rolls.table import Table, counts_up, cut_up, find_table, turned
from nbgames.files.rolls.tallies import read_tallies

LAYOUTS = ("list", "rows", "columns", "tallies")
_SURELY_NUMBERING = 7
_READ_AS = {
    "list": "one list of rolls",
    "rows": "rolls, with the names down the side",
    "columns": "rolls, with a column for each pupil",
    "tallies": "tallies",
}


@dataclass(frozen=True)
class Pupil:
    """One pupil's results. `rolls` is in order, and is empty if only tallies were given."""

    name: str
    counts: Mapping[Hashable, int]
    rolls: tuple[Hashable, ...] = ()


@dataclass(frozen=True)
class Rolls:
    """What a file held. `notes` say how it was read, and name all that was not counted."""

    pupils: tuple[Pupil, ...]
    layout: str
    notes: tuple[str, ...]

    @property
    def counts(self) -> dict[Hashable, int]:
        """How often each outcome came up, in the whole class."""
        pooled: Counter[Hashable] = Counter()
        for pupil in self.pupils:
            pooled.update(pupil.counts)
        return dict(pooled)


def read_rolls(
    path: str | os.PathLike[str],
    outcomes: Iterable[Hashable] | None = None,
    *,
    layout: str | None = None,
    sheet: str | None = None,
) -> Rolls:
    """The rolls in a file. See `parse_rolls`."""
    data = grids.read_bytes(path)
    return parse_rolls(Path(path).name, data, outcomes, layout=layout, sheet=sheet)


def parse_rolls(
    name: str,
    data: bytes | str,
    outcomes: Iterable[Hashable] | None = None,
    *,
    layout: str | None = None,
    sheet: str | None = None,
) -> Rolls:
    """The rolls in a file's bytes or in typed text, which errors call `name`.

    `outcomes` are all that can come up: those of an ordinary die, unless given. `layout` settles
    a table that could be read in two ways, which is otherwise refused.
    """
    if layout is not None:
        one_of("layout", layout, LAYOUTS)
    known = Outcomes(range(1, 7) if outcomes is None else outcomes)
    rows = grids.choose_sheet(
        name,
        grids.parse_sheets(name, data),
        sheet,
        lambda row: any(map(known.is_data, cut_up(row, known).cells)),
    )
    notes: list[str] = []
    try:
        layout, everyone = _read(find_table(rows, known, notes), known, layout, notes)
    except ValueError as error:
        raise ValueError(f"{name}, {error}") from None
    pupils = tuple(pupil for pupil in everyone if any(pupil.counts.values()))
    if not pupils:
        raise ValueError(f"{name} has no rolls in it.")
    notes += [f"{shown(p.name)} has no rolls." for p in everyone if not any(p.counts.values())]
    total = counted(sum(sum(pupil.counts.values()) for pupil in pupils), "roll")
    who = f" by {counted(len(pupils), 'pupil')}" if len(pupils) > 1 else ""
    return Rolls(pupils, layout, (f"Read as {_READ_AS[layout]}: {total}{who}.", *notes))


def _read(
    table: Table, outcomes: Outcomes, layout: str | None, notes: list[str]
) -> tuple[str, list[Pupil]]:
    if table:
        check_spelling(table, outcomes)
    if table and layout in (None, "tallies"):
        tallies = read_tallies(table, outcomes, sure=layout == "tallies")
        if tallies is not None:
            return "tallies", [Pupil(name, counts) for name, counts in tallies]
    header: list[Cell] = []
    if table and _is_header(table[0], outcomes):
        header, *table = table
    if not table:
        return "list", []
    first, wide = [row[0] for row in table], len(table[0]) > 1
    corner = heading(header[0].text) if header else None
    words = sum(bool(cell.text) and not outcomes.is_data(cell.text) for cell in first)
    if wide and (corner == "name" or 2 * words > len(first)) and layout in (None, "rows"):
        if not all(heading(cell.text) or not cell.text for cell in header):
            notes.append(f"The headings in {header[0].where} are not counted.")
        for cell in first:
            if corner != "name" and outcomes.is_slip(cell.text):
                raise outcomes.refusal(cell)
        if layout is None:
            check_names(table, outcomes, headed=bool(header))
        return "rows", _by_rows(table, outcomes)
    numbering = corner in ("roll", "index") or not any(cell.text for cell in header[:1])
    if wide and header and counts_up(first) and (numbering or _is_numbering(first, layout)):
        notes.append("The first column numbers the rows, so it is not counted.")
        header, table = header[1:], [row[1:] for row in table]
    names = [cell.text for cell in header] or [""] * len(table[0])
    if layout == "columns" or (not layout and any(name and not heading(name) for name in names)):
        if layout is None:
            check_all_pupils(header)
        if header and not wide:
            notes.append(f"{shown(names[0])}, in {header[0].where}, is taken as the pupil's name.")
        return "columns", [
            _pupil(name or f"Column {number}", column, outcomes)
            for number, (name, column) in enumerate(zip(names, turned(table), strict=True), 1)
        ]
    if header:
        notes.append(f"The headings in {header[0].where} are not counted.")
    if layout == "rows":
        return "rows", [_pupil(row[0].where.capitalize(), row, outcomes) for row in table]
    return "list", [_pupil("", [cell for row in table for cell in row], outcomes)]


def _is_numbering(column: list[Cell], layout: str | None) -> bool:
    """Whether 1, 2, 3 … under an unknown heading numbers the rows. A few could be real rolls."""
    if layout is None and 4 <= len(column) < _SURELY_NUMBERING:
        raise ValueError(
            f"{column[0].where}: the first column could be rolls, or could number the rows. Head "
            "it 'roll' if it numbers them, or move it to the right. In Python, give layout=."
        )
    return len(column) >= _SURELY_NUMBERING


def _is_header(row: list[Cell], outcomes: Outcomes) -> bool:
    corner, *rest = row
    numbered = (not corner.text or len(rest) >= _SURELY_NUMBERING) and counts_up(rest)
    if heading(corner.text) == "name" or (numbered and not outcomes.is_data(corner.text)):
        return True
    if len(row) <= 2 and outcomes.is_slip(row[-1].text):
        return False
    return not any(outcomes.is_data(cell.text) for cell in row)


def _by_rows(table: Table, outcomes: Outcomes) -> list[Pupil]:
    """With one roll a row, a name that comes again is the same pupil; otherwise a namesake."""
    groups: dict[object, tuple[str, list[Cell]]] = {}
    for at, (name, *cells) in enumerate(table):
        key = grids.keyword(name.text) if len(cells) == 1 else at
        groups.setdefault(key, (name.text, []))[1].extend(cells)
    return [_pupil(name, cells, outcomes) for name, cells in groups.values()]


def _pupil(name: str, cells: Iterable[Cell], outcomes: Outcomes) -> Pupil:
    rolls: list[Hashable] = []
    for cell in cells:
        if cell.text:
            if (found := outcomes.several(cell.text)) is None:
                raise outcomes.refusal(cell)
            rolls += found
    return Pupil(name, dict(Counter(rolls)), tuple(rolls))
