"""The evidence that a column holds single results, and not labels or numbers made from them."""

import re
from collections import Counter

from nbgames._checks import as_whole
from nbgames.files.grids import keyword, whole
from nbgames.files.rolls.arithmetic import counts_up, is_orderly, made_of
from nbgames.files.rolls.cells import SUMMARIES, corner_kind, stem
from nbgames.files.rolls.table import MOST_COMPARED, Line, Table

_ROLLS = ("roll", "outcome")
_ANSWER = {"rolls": "Count it as rolls"}


def weigh(table: Table) -> None:
    """Results are in one family of columns: a series, those headed as results, or peers."""
    outcomes, names = table.outcomes, table.having("names")
    free = [column for column in table.having("") if column.filled]
    _numbering(table, free)
    stems = Counter(stem(column.title) for column in table.having("", "rolls"))
    series = [
        c for c in free if not c.role and stem(c.title) is not None and stems[stem(c.title)] > 1
    ]
    if _worked_out(table, [column for column in free if not column.role], series):
        return
    free = [column for column in free if not column.role]
    # Columns called Sam 1 and Sam 2 do not shut out Ada's.
    family = [c for c in series if not c.role and (names or c.kind in _ROLLS)]
    for kinds in (("outcome",), ("roll",), (None, "name"), ("total", "count", "index")):
        family = family or [column for column in free if column.kind in kinds]
    headed = any(column.kind in _ROLLS or column in series for column in family)
    are_peers = not headed and len(family) > 1 and not table.layout
    members, beside = set(family), any(column.filled for column in table.having("skip"))
    for column in free:
        title, kind, orderly = column.name, column.kind, is_orderly(column.cells)
        if column in members or (headed and not column.title and column.place > family[0].place):
            wordy = not any(outcomes.is_data(x) or outcomes.is_slip(x) for x in column.filled)
            by_luck = 5 if column is family[0] and len(outcomes.all) > 3 else 12
            stands_out = orderly and not all(is_orderly(c.cells) for c in family)
            if are_peers and wordy and column.title:
                column.settle("skip", "words")
            elif are_peers and stands_out and len(column.filled) > by_luck:
                table.ask(column, f"{title} is so orderly that it could be labels.", _ANSWER)
            elif len(column.cells) > 3 and beside and outcomes.are_listed(column.cells):
                table.ask(column, f"{title} lists the outcomes, but no column has counts.", _ANSWER)
            column.settle("rolls")
            continue
        is_index = orderly and (corner_kind(column.title) == "roll" or len(column.filled) > 2)
        could_be = kind in _ROLLS or not (kind or names or series)
        if could_be and table.fits(column) and not (is_index and stem(column.title) is None):
            table.ask(column, f"{title} could be more rolls, or something else.", _ANSWER)
        column.settle("skip", "not headed as results" if table.fits(column) else "not results")
    faces = [str(outcomes.named(c.title)) for c in family if not (c.kind or table.layout)]
    if names and (are_peers or (len(faces) > 3 and outcomes.are_listed(faces))):
        table.guessed([c for c in family if c.role == "rolls"])


def _numbering(table: Table, free: list[Line]) -> None:
    """A first column of 1, 2, 3 … numbers the rows, but a few could be real rolls."""
    first = next((c for c in table.columns if c.filled and c.role != "skip"), None)
    if not first or first not in free or len(free + table.having("rolls", "dice")) < 2:
        return
    rows, dotted = len(first.cells), all(text.endswith(".") for text in first.cells)
    rises = counts_up(first.cells)
    said = corner_kind(first.title) in ("roll", "index") or (table.header and not first.title)
    least = 4 if table.layout else 7 if table.header or len(table.outcomes.all) < 99 else rows + 1
    if dotted or (rises and (said or rows >= least or not table.fits(first))):
        first.settle("skip", "row numbers")
    elif rises and rows > 2 and not any(c.kind in _ROLLS for c in free[1:]):
        table.ask(first, "this could be rolls, or could number the rows.", _ANSWER)


def _worked_out(table: Table, free: list[Line], series: list[Line]) -> bool:
    """A column made from others is no roll, unless it is the result of those dice. True if so."""
    dice, top = (as_whole(table.outcomes.all[end]) or 0 for end in (0, -1))

    def are_dice(columns: list[Line]) -> bool:
        faces = (whole(text) or 0 for column in columns for text in column.filled)
        return len(columns) == dice > 1 and all(0 < face * dice <= top for face in faces)

    numeric = [c for c in free[:MOST_COMPARED] if all(x[0].isdigit() for x in c.filled)]
    for at, column in enumerate(numeric):
        before, after = [c for c in numeric[:at] if not c.role], numeric[at + 1 :]
        sets = (before, before[1:], before[-2:], after)
        ways = ((parts, made_of(column.cells, [c.cells for c in parts])) for parts in sets)
        parts, way = next(((parts, way) for parts, way in ways if way), (before, ""))
        if not way or (column in series and stem(column.title) == stem(parts[0].title)):
            continue
        is_result = (way == "sum" and are_dice(parts)) or not all(map(table.fits, parts))
        # Among many columns, some will agree for a few rows by luck.
        by_luck = 8 if after and len(numeric) > 4 else 1 if way == "sum" else 4
        fits, is_long = table.fits(column), len(column.filled) > by_luck
        if is_result and fits:
            if way == "sum" or parts is not after:
                column.settle("rolls")
                for part in parts:
                    part.settle("skip", f"part of the {way}")
        elif not fits or column.kind in SUMMARIES or (series and column not in series):
            column.settle("skip", f"the {way} of others")
        elif parts is not after and is_long and not table.layout:
            doubt = f"{column.name} is the {way} of other columns, so count it or them."
            table.ask(column, doubt, _ANSWER)
    rest = table.having("dice") + [c for c in numeric if not c.role and (c in series or not series)]
    totals = [c for c in numeric if not c.role and c not in rest and c.kind in ("total", "outcome")]
    if are_dice(rest) and totals and not table.having("dice"):
        totals[0].settle("rolls")
        table.caution = f"{totals[0].name} is counted, but is not the sum of the dice in every row."
        return True
    for column in rest if are_dice(rest) and not table.having("rolls") else ():
        if re.search(r"\bdic?e", keyword(column.title)) or table.having("dice"):
            column.settle("dice")
        elif len(column.filled) > 2 and not table.having("?") and not table.layout:
            doubt = "these numbers are so low that they could be single dice, to be added."
            table.ask(column, doubt, {"dice": "Add the dice", "rolls": "They are totals"})
    return bool(table.having("dice")) or any(column.why.startswith("part") for column in free)
