"""Snakes & Ladders boards: reads them as people keep them, and writes our own JSON."""

import json
import os
import warnings
from pathlib import Path
from typing import Any

from nbgames._checks import one_of, shown, whole_number
from nbgames.files import grids
from nbgames.files.boards import from_json
from nbgames.files.boards.from_rows import Found, has_jump, kind_of, read_rows
from nbgames.rules import snakes_checks
from nbgames.rules.game import _defaults
from nbgames.rules.snakes import MOST_SQUARES, SnakesAndLadders

_DEFAULTS = {name: usual for name, usual in _defaults(SnakesAndLadders).items() if name != "jumps"}


def read_board(path: str | os.PathLike[str], **options: Any) -> SnakesAndLadders:
    """The board in a file. See `parse_board`."""
    data = grids.read_bytes(path)
    return parse_board(Path(path).name, data, **options)


def parse_board(
    name: str,
    data: bytes | str,
    /,
    *,
    sheet: str | None = None,
    layout: str | None = None,
    **options: Any,
) -> SnakesAndLadders:
    """The board in a file's bytes or in typed text, which errors call `name`.

    The options are the game's, and override the file's. `sheet` chooses a workbook's sheet.
    `layout` says whether the number after each start is one of the "ends" or of the "lengths".
    """
    found = _find(name, data, sheet)
    if layout is not None:
        is_length = one_of("layout", layout, ("ends", "lengths")) == "lengths"
        found.entries = [entry._replace(is_length=is_length) for entry in found.entries]
    elif found.doubtful and not any(entry.is_length for entry in found.entries):
        warnings.warn(
            f"{name}: {shown(found.doubtful)} is read as the square where each jump ends. Give "
            "layout='ends' if it is, or layout='lengths' if it is how far each goes.",
            stacklevel=4,
        )
    chosen: dict[str, Any] = found.options | options
    try:
        squares = chosen.get("squares", _DEFAULTS["squares"])
        squares = whole_number("squares", squares, 2, MOST_SQUARES)
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None
    highest = max((max(entry.start, entry.end) for entry in found.entries), default=0)
    for size in [n for n in found.sizes if n >= highest and "squares" not in chosen][:1]:
        cure = f"give squares={size} if that is its size"
        warnings.warn(
            f"{name} is read as {squares} squares, but says {size}: {cure}.", stacklevel=4
        )
    chosen.setdefault("jumps", _jumps(name, found, squares))
    try:
        return SnakesAndLadders(**chosen)
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None


def board_text(game: SnakesAndLadders) -> str:
    """A board with all its options, as the versioned JSON that `parse_board` reads back."""
    saved = {
        "format": from_json.FORMAT,
        "version": from_json.VERSION,
        **{option: getattr(game, option) for option in _DEFAULTS},
        "die": dict(game.die.weights),
        "ladders": {start: end for start, end in game.jumps.items() if end > start},
        "snakes": {start: end for start, end in game.jumps.items() if end < start},
    }
    lines = (f'  "{key}": {json.dumps(value)}' for key, value in saved.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def _find(name: str, data: bytes | str, sheet: str | None) -> Found:
    text = "" if grids.is_workbook(data) else grids.decode(name, data)
    tables = None if from_json.is_json(text) else _tables(name, data, sheet)
    found = Found()
    try:
        if tables is None:
            return from_json.read_json(text, _DEFAULTS)
        for title, rows in tables.items():
            read_rows(rows, found, kind_of(title))
    except ValueError as error:
        raise ValueError(f"{name}, {error}") from None
    if not found.entries:
        raise ValueError(
            f"{name} has no snakes or ladders in it. Give each a row of its own, with the "
            "square where it starts and then where it ends, such as 4 -> 14."
        )
    return found


def _tables(name: str, data: bytes | str, sheet: str | None) -> dict[str, list[grids.Row]]:
    """One sheet, or the two called Snakes and Ladders if the others hold no jumps."""
    sheets = grids.parse_sheets(name, data)
    paired = {title: rows for title, rows in sheets.items() if kind_of(title)}
    others = (row for title, rows in sheets.items() if title not in paired for row in rows)
    if sheet is None and len(paired) == 2 and not any(map(has_jump, others)):
        return paired
    return {"": grids.choose_sheet(name, sheets, sheet, has_jump)}


def _jumps(name: str, found: Found, squares: int) -> dict[int, int]:
    """The jumps, or an error that names every row with a fault, up to ten of them."""
    jumps: dict[int, int] = {}
    first_use: dict[int, str] = {}
    faults = []
    signed = any(entry.is_length for entry in found.entries)
    for where, start, end, kind, is_length in found.entries:
        if is_length or (signed and end < 0):
            end = start + (-abs(end) if kind == "snake" else end)
        try:
            snakes_checks.jump(start, end, squares)
        except ValueError as error:
            larger = squares < max(start, end) <= MOST_SQUARES
            cure = (
                f" For a larger board, add a row such as 'squares: {max(start, end) + 1}'."
                if larger
                else ""
            )
            faults.append(f"{where}: {error}{cure}")
            continue
        if start in first_use:
            faults.append(
                f"{where}: square {start} is used twice: a jump already starts there, in "
                f"{first_use[start]}. Remove one of them."
            )
        elif kind and (kind == "ladder") != (end > start):
            way, should = ("up", "down") if end > start else ("down", "up")
            faults.append(
                f"{where}: the {kind} from {start} to {end} goes {way}, but a {kind} must go "
                f"{should}. Swap the two squares, or change its type."
            )
        jumps[start] = end
        first_use.setdefault(start, where)
    if faults:
        more = [f"There are {len(faults) - 10:,} more."] if len(faults) > 11 else []
        some = faults[:10] if more else faults
        raise ValueError("\n".join([*(f"{name}, {fault}" for fault in some), *more]))
    return jumps
