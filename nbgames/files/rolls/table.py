"""Finds the table in a file of rolls: below its titles, without its totals and remarks."""

from collections.abc import Sequence

from nbgames._checks import shown
from nbgames.files.grids import Row, whole
from nbgames.files.rolls.cells import Cell, Outcomes, heading, tally

Table = list[list[Cell]]

_MAX_AREA = 1_000_000
_MAX_TITLES = 30


def find_table(rows: Sequence[Row], outcomes: Outcomes, notes: list[str]) -> Table:
    """A full rectangle with any column of names first. What is left out goes in the notes."""
    rules = [row for row in rows if not row.text.strip("-–=_, ")]
    notes += [f"The dashes in {row.where} are not counted." for row in rules[:10]]
    rows = [row for row in rows if row.text.strip("-–=_, ")]
    top = _below_titles([cut_up(row, outcomes) for row in rows[:_MAX_TITLES]], outcomes, notes)
    if not top and rows[_MAX_TITLES:]:
        raise ValueError(f"{rows[_MAX_TITLES].where}: no rolls so far. Is it the right file?")
    rows = top + [cut_up(row, outcomes) for row in rows[_MAX_TITLES:]]
    width = max((len(row.cells) for row in rows), default=0)
    if width * len(rows) > _MAX_AREA:
        widest = max(rows, key=lambda row: len(row.cells))
        raise ValueError(f"{widest.where}: this row is far longer than the others.")
    table: Table = []
    for row in rows:
        if table and heading(next(filter(None, row.cells))) in ("total", "aside"):
            notes.append(f"The summary in {row.where}, {shown(row.text)}, is not counted.")
        else:
            where, gaps = row.where, [""] * (width - len(row.cells))
            table.append([Cell(text, where) for text in (*row.cells, *gaps)])
    columns = [column for column in turned(table) if any(cell.text for cell in column)]
    spare = _spare_columns([heading(column[0].text) for column in columns])
    notes += [f"The column {shown(columns[at][0].text)} is not counted." for at in sorted(spare)]
    kept = [column for at, column in enumerate(columns) if at not in spare]
    last = 2 if all(heading(column[0].text) for column in kept) else 1
    order = {"name": 0, "count": last, "total": last}
    return turned(sorted(kept, key=lambda column: order.get(heading(column[0].text) or "", 1)))


def turned(table: Table) -> Table:
    """The table with its rows as columns."""
    return [list(column) for column in zip(*table, strict=True)]


def counts_up(cells: Sequence[Cell]) -> bool:
    """Whether the cells are 1, 2, 3 … (or, as pandas numbers rows, 0, 1, 2 …)."""
    first = whole(cells[0].text) if len(cells) > 1 else None
    return first in (0, 1) and all(whole(c.text) == at for at, c in enumerate(cells, first or 0))


def cut_up(row: Row, outcomes: Outcomes) -> Row:
    """Cells for what was typed with no commas: `Ada: 3 5 2`, `3 5 2`, `heads 12`."""
    first, *rest = row.cells
    label, _, after = (piece.strip() for piece in first.replace("=", ":").partition(":"))
    dated = len(label) > 8 and label[0].isdigit()
    values = sum(map(outcomes.is_data, [*after.split()[:9], *rest[:9]]))
    if label and after and not dated and (values > 1 or outcomes.is_data(after) or tally(after)):
        return row._replace(cells=(label, after, *rest))
    words = first.split()
    is_value = [outcomes.is_data(word) or word.startswith("|") for word in words[:1000]]
    if rest or len(words) < 2 or first in outcomes or not (all(is_value[-2:]) or sum(is_value) > 2):
        return row
    start = is_value.index(True)
    return row._replace(cells=(*filter(None, [" ".join(words[:start])]), *words[start:]))


def _below_titles(rows: list[Row], outcomes: Outcomes, notes: list[str]) -> list[Row]:
    """The rows from the header on, or from the first data if there is no header."""
    start = next((at for at, row in enumerate(rows) if _is_surely_header(row)), None)
    if start is None:
        full = (at for at, row in enumerate(rows) if _is_first_data(row, outcomes))
        start = next(full, len(rows))
        if 0 < start < len(rows):
            above, below = rows[start - 1].cells, rows[start].cells
            if (
                start > 1
                and len(above) == 1
                and heading(rows[start - 2].text) in ("roll", "outcome")
            ):
                start, above = start - 1, rows[start - 2].cells
            title = sum(map(bool, above)) == 1 and sum(map(bool, below)) > 1
            start -= not title or (not above[0] and bool(below[0]))
    for row in rows[:start]:
        if sum(word in outcomes for word in row.text.replace(",", " ").split()) > 2:
            raise ValueError(
                f"{row.where}: {shown(row.text)} is neither a title nor a row of the table."
            )
        notes.append(f"The title in {row.where}, {shown(row.text)}, is not counted.")
    return rows[start:]


def _is_first_data(row: Row, outcomes: Outcomes) -> bool:
    """Mistyped rolls count too, so that they are refused and not taken for a title."""
    return any(map(outcomes.is_data, row.cells)) or outcomes.is_slip(row.text)


def _is_surely_header(row: Row) -> bool:
    roles = [heading(cell) for cell in row.cells if cell]
    numbers = sum(whole(cell) is not None for cell in row.cells)
    if len(roles) < 2 or roles[0] == "count":
        return False
    return ("name" in roles or "count" in roles) and (all(roles) or numbers > 1)


def _spare_columns(roles: list[str | None]) -> set[int]:
    def where(*wanted: str) -> list[int]:
        return [at for at, role in enumerate(roles) if role in wanted]

    kinds = set(roles) - {"aside", "name", "index"}
    spare = where("aside")
    if "total" in kinds and kinds <= {"roll", "die", "total"}:
        spare += where("die", "roll")  # The totals of two dice are the outcomes.
    elif kinds <= {"outcome", "count", "total"}:
        spare += where("count", "total")[:-1]  # Tally marks, and then their number.
    else:
        spare += where("total") + where("count")[:-1]
    if "name" in roles or "outcome" in roles:
        spare += where("index")
    if "outcome" in roles and "count" not in roles:
        spare += where("roll")
    return set(spare) if len(set(spare)) < len(roles) else set()
