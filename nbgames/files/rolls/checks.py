"""Refuses a table of rolls that can be read, but in which one slip would change the counts."""

import re
from collections import Counter
from collections.abc import Sequence

from nbgames._checks import did_you_mean, shown
from nbgames.files.grids import keyword
from nbgames.files.rolls.cells import Cell, Outcomes, heading, tally
from nbgames.files.rolls.table import Table

#: Headings over numbers that are no pupil's own. Not "tally" or "mean": think of Sally and Dean.
_TELLING = ("frequency", "relative frequency", "total", "count", "average", "percentage")
_NUMBERED = re.compile(r"(.*?[^\W\d])[\W_]*(\d{1,9})")
_AT_EACH_END = 100
_SURELY_A_TOTAL = 20


def check_spelling(table: Table, outcomes: Outcomes) -> None:
    """A misspelt heading, along the top or down the side, must not become a pupil."""
    for line in (table[0], [row[0] for row in table]):
        for cell in (*line[:_AT_EACH_END], *line[-_AT_EACH_END:]):
            if heading(cell.text) or outcomes.is_data(cell.text):
                continue
            if hint := did_you_mean(cell.text, [w for w in _TELLING if _is_like(cell.text, w)]):
                raise ValueError(
                    f"{cell.where}: {shown(cell.text)} could be a heading or a pupil.{hint} If it"
                    " is a pupil, add their surname."
                )


def _is_like(text: str, word: str) -> bool:
    """Whether they have the same letters, but for one slip, or two in a long word."""
    ours, theirs = Counter(keyword(text[:40])), Counter(word)
    return max((ours - theirs).total(), (theirs - ours).total()) <= 1 + (len(word) > 7)


def check_all_pupils(names: Sequence[Cell]) -> None:
    """Beside a heading such as "score", an unknown word need not be a pupil."""
    known = next((cell for cell in names if heading(cell.text)), None)
    unknown = next((cell for cell in names if cell.text and not heading(cell.text)), None)
    if known and unknown:
        raise ValueError(
            f"{unknown.where}: {shown(unknown.text)} could be a pupil or, like"
            f" {shown(known.text)}, a heading. Check its spelling, or give each column of results"
            " a pupil's name."
        )


def check_names(rows: Table, outcomes: Outcomes | None, *, headed: bool) -> None:
    """`Ben 1,1,4,6` may have lost a comma. With no `outcomes`, the numbers are counts."""
    splits = [_NUMBERED.fullmatch(keyword(row[0].text[-80:])) for row in rows]
    stems = Counter(
        s[1] if s else keyword(row[0].text) for s, row in zip(splits, rows, strict=True)
    )
    all_numbered = not headed and all(splits)
    for split, row in zip(splits, rows, strict=True):
        if not split or stems[split[1]] > 1 or heading(split[1]) == "name":
            continue
        if (all_numbered or not row[-1].text) and (outcomes is None or split[2] in outcomes):
            raise ValueError(
                f"{row[0].where}: the {split[2]} in {shown(row[0].text)} could be part of the name,"
                " or a result. Put a comma before it if it is a result, or else put it in brackets."
            )


def check_no_lost_comma(rows: Table) -> None:
    """In `Ben,44,5,1` two counts may have run together, leaving only the last cell empty."""
    if any(not cell.text for row in rows for cell in row[1:-1]):
        return  # This table leaves its zeros blank.
    for row in rows:
        if not row[-1].text and any((tally(cell.text) or 0) > 9 for cell in row[1:]):
            raise ValueError(
                f"{row[0].where}: {shown(row[0].text)} is one count short. Write 0 if the last is"
                " zero, or else put back the comma between two counts."
            )


def check_no_total(rows: Table) -> None:
    """A last line of tallies that is the sum of the others would count everything twice."""
    *others, last = ([tally(cell.text) or 0 for cell in row[1:]] for row in rows)
    sums = [sum(column) for column in zip(*others, strict=True)]
    if sum(map(any, others)) > 1 and last == sums and sum(last) >= _SURELY_A_TOTAL:
        name = rows[-1][0]
        raise ValueError(
            f"{name.where}: {shown(name.text)} could be a pupil, or the sum of the others. Call it"
            " 'total' if it is their sum, or else move it so that it is not last."
        )
