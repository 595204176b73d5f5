"""A chain's matrix in a file, with or without the names of its states."""

import os
import re
from fractions import Fraction
from pathlib import Path
from typing import Any

from nbgames._checks import counted, shown
from nbgames.files import grids

_CHANCE = re.compile(r"(\d{1,9}) ?/ ?([1-9]\d{0,8})|(-?\d{0,3}[.,]?\d{1,30}(?:e-?\d\d?)?) ?(%)?")


def read_matrix(path: str | os.PathLike[str], sheet: str | None) -> Any:
    """Rows of chances: a list of lists, or a dict of dicts if the states have names."""
    data, name = grids.read_bytes(path), Path(path).name
    rows = grids.choose_sheet(name, grids.parse_sheets(name, data), sheet, _has_chance)
    if all(len(row.cells) == 1 for row in rows):
        rows = [row._replace(cells=tuple(row.text.split())) for row in rows]
    start = next((at for at, row in enumerate(rows) if _has_chance(row)), len(rows))
    start -= start > 0 and len(rows[start - 1].cells) >= len(rows) - start > 1
    if not (rows := rows[start:]):
        raise ValueError(f"{name} has no chances in it.")
    margin = min(row.cells.index(next(filter(None, row.cells))) for row in rows)
    width = max(len(row.cells) for row in rows) - margin
    table = [[*row.cells[margin:], *[""] * width][:width] for row in rows]
    if _chance(table[-1][0]) is not None and all(_chance(row[-1]) is None for row in table):
        table = [[row[-1], *row[:-1]] for row in table]  # The names come last.
    is_named = any(_chance(row[0]) is None for row in table[1:])
    is_named |= (
        width == len(table)
        and table[0][1:] == [row[0] for row in table[1:]]
        and (not table[0][0] or _chance(table[0][0]) is None)
    )
    is_named |= width == len(table) + 1
    size = width - is_named
    top = table.pop(0)[is_named:] if len(table) == size + 1 else None
    if len(table) != size:
        raise ValueError(
            f"{name} has {counted(len(table), 'row')} of {counted(size, 'chance')}. A matrix needs "
            "a row and a column for each state, and nothing else."
        )
    for row, cells in zip(rows[-size:], table, strict=True):
        for text in (text for text in cells[is_named:] if _chance(text) is None):
            hint = grids.number_hint(text)
            raise ValueError(f"{name}, {row.where}: {shown(text)} is not a chance.{hint}")
    chances = [list(map(_chance, cells[is_named:])) for cells in table]
    side = [cells[0] for cells in table] if is_named else top
    if side is None:
        return chances
    spelt = {grids.keyword(text): text for text in side}
    top = [text if text in side else spelt.get(grids.keyword(text), text) for text in top or side]
    states, targets = list(map(_state, side)), list(map(_state, top))
    if len(set(states)) < size or set(states) != set(targets):
        raise ValueError(f"{name}: its rows and its columns must name the same states, each once.")
    return {a: dict(zip(targets, row, strict=True)) for a, row in zip(states, chances, strict=True)}


def _has_chance(row: grids.Row) -> bool:
    return any(text and _chance(text) is not None for text in row.cells)


def _state(text: str) -> int | str:
    return text if (number := grids.whole(text)) is None else number


def _chance(text: str) -> Fraction | float | None:
    """`0.25`, `0,25`, `25%` or `1/4`. An empty cell or a dash is 0."""
    if not (match := _CHANCE.fullmatch(grids.keyword(text).replace("e+", "e"))):
        return 0 if text in ("", "-", "–") else None
    if match[1]:
        return Fraction(int(match[1]), int(match[2]))
    return float(Fraction(match[3].replace(",", ".")) / (100 if match[4] else 1))
