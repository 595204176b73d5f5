"""Tables as people save and type them (CSV, TSV, xlsx, pasted text), as numbered rows of text."""

import codecs
import csv
import io
import os
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from pathlib import Path
from typing import Any, NamedTuple

from nbgames._checks import did_you_mean, listed, shown
from nbgames.files.workbooks import MAX_CELLS, Hidden, read_workbook

MAX_BYTES = 5_000_000

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_OTHER_KINDS = {
    b"\xd0\xcf\x11\xe0": "an old Excel file (.xls), or has a password",
    b"%PDF": "a PDF",
    b"{\\rtf": "rich text",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
_UNSEEN = re.compile(r"\x1b\[[0-9;]*m|[\x00\x1a\u200b\u200e\u200f\u2060\ufeff]")
_FENCE = re.compile(r"^[ \t]*```\w*[ \t]*$", re.MULTILINE)
_NUMBER = re.compile(r"[-+]?[0-9]{1,20}([.,][0-9]{0,30})?(e[-+]?[0-9]{1,2})?")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(,[0-9]{3}){1,5}")
_TWO_WAYS = re.compile(r"([1-9][0-9]{0,2})[.,]000")
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n", "\uff1d", "\uff0b", "\uff0d", "\uff20")


class Unclear(ValueError):
    """A question about a file. Each answer has words for a button, and arguments for Python."""

    def __init__(self, doubt: str, answers: Mapping[str, Mapping[str, Any]]) -> None:
        super().__init__(doubt)
        self.doubt, self.answers = doubt, dict(answers)

    def __str__(self) -> str:
        ways = (f"{k}={v!r} ({words})" for words, a in self.answers.items() for k, v in a.items())
        return self.doubt + f" Say what to do: give {listed(ways)}." * bool(self.answers)


class Row(NamedTuple):
    """A row that is not blank, numbered as its spreadsheet or editor numbers it."""

    number: int
    cells: tuple[str, ...]
    sheet: str = ""

    @property
    def where(self) -> str:
        """The row as an error names it."""
        return f"row {self.number}" + (f" of sheet {shown(self.sheet)}" if self.sheet else "")

    @property
    def text(self) -> str:
        """The cells that are not empty, as one line."""
        return ", ".join(filter(None, self.cells))


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    """A file's bytes, or a clear error if it is missing or too large."""
    if not isinstance(path, str | os.PathLike):
        raise ValueError(f'Give the name of a file, such as "board.csv", not {shown(path)}.')
    file = Path(os.path.expanduser(path))
    if not os.path.isfile(file):
        if os.path.isdir(file):
            raise IsADirectoryError(f"{file} is a folder. Give the name of a file in it.")
        beside = os.listdir(file.parent) if os.path.isdir(file.parent) else []
        hint = did_you_mean(file.name, beside[:2000]) or " Put it in the notebook's folder."
        raise FileNotFoundError(f"There is no file {shown(str(file), 200)}.{hint}")
    with file.open("rb") as opened:
        data = opened.read(MAX_BYTES + 1)
    _check_size(file.name, data)
    return data


def is_workbook(data: bytes | str) -> bool:
    """Whether the data is packed as an xlsx file is. The file's name is not trusted."""
    return isinstance(data, bytes) and data.startswith(b"PK\x03\x04")


def decode(name: str, data: bytes | str) -> str:
    """Text with plain line ends, from UTF-8, UTF-16, UTF-32 or, failing those, Windows-1252."""
    _check_size(name, data)
    text = data if isinstance(data, str) else _from_bytes(name, data)
    text = re.sub(r"\r{1,2}\n|[\r\x85\u2028\u2029]", "\n", text)
    text = _FENCE.sub("", _UNSEEN.sub("", text))
    if re.search(r"[\x01-\x08\x0e-\x19]", text):
        raise ValueError(f"{name} is not text or an .xlsx workbook. Save it as CSV.")
    return unicodedata.normalize("NFC", text)


def parse_sheets(name: str, data: bytes | str) -> dict[str, list[Row]]:
    """The rows of each sheet that has any. Text is one sheet with no name."""
    _check_size(name, data)
    if isinstance(data, bytes) and is_workbook(data):
        found = read_workbook(name, data)
    else:
        found = {"": _split(name, decode(name, data))}
    named = sum(map(bool, found.values())) > 1
    sheets = {
        title: [
            Row(number, cells, title if named else "")
            for number, raw in rows
            if (cells := _tidy(raw))
        ]
        for title, rows in found.items()
    }
    if not any(sheets.values()):
        raise ValueError(f"{name} is empty.")
    return {title: rows for title, rows in sheets.items() if rows}


def choose_sheet(
    name: str, sheets: dict[str, list[Row]], sheet: str | None, is_data: Callable[[Row], bool]
) -> list[Row]:
    """The sheet that was asked for, or else the only one with data in it."""
    if sheet is not None:
        for title, rows in sheets.items():
            if title and keyword(title) == keyword(str(sheet)):
                return rows
        titles = listed(map(shown, list(sheets)[:10]), "and")
        others = "" if "" in sheets else f" Its sheets are {titles}."
        raise ValueError(f"{name} has no sheet called {shown(sheet)}.{others}")
    full = [title for title, rows in sheets.items() if len(sheets) == 1 or any(map(is_data, rows))]
    full = [title for title in full if not isinstance(title, Hidden)] or full
    if len(full) > 1:
        answers = {f"Read {title}": {"sheet": title} for title in full[:20]}
        raise Unclear(f"{name} has data on more than one sheet.", answers)
    return sheets[full[0] if full else next(iter(sheets))]


def keyword(text: str) -> str:
    """Text as it is compared: case, width, spacing and a closing stop make no difference."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split()).rstrip(".:")


def whole(text: str) -> int | None:
    """The whole number in a cell (`14`, `14.0`, `14,0`, `1.4e1`, `1,250`), or None."""
    if len(text) > 60:
        return None
    if text.isdecimal():
        return int(text)
    text = unicodedata.normalize("NFKC", text).strip().lower().replace("−", "-")
    if _TWO_WAYS.fullmatch(text):
        return None
    if _THOUSANDS.fullmatch(text):
        return int(text.replace(",", ""))
    if not _NUMBER.fullmatch(text):
        return None
    number = Decimal(text.replace(",", "."))
    return int(number) if number == int(number) else None


def number_hint(text: str) -> str:
    """A sentence, with a space before it, on why a cell is not a whole number; or nothing."""
    if two_ways := _TWO_WAYS.fullmatch(text):
        return f" Write {two_ways[1]} or {two_ways[1]}000, whichever is meant."
    if text.startswith("="):
        return " Open the file in a spreadsheet and save it, so that its formulas are worked out."
    if re.match(r"\d{4}-\d\d-\d\d|\d\d:\d\d:\d\d", text):
        return " The spreadsheet may have turned what was typed into a date or a time."
    return ""


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """CSV in which text stays text: a spreadsheet will not take a name for a formula."""
    out = io.StringIO()
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_defused(cell) for cell in row] for row in rows)
    return out.getvalue()


def _defused(cell: object) -> object:
    if isinstance(cell, int | float):
        return cell
    text = "" if cell is None else str(cell).replace("\0", "").encode("utf-8", "replace").decode()
    return f"'{text}" if text.lstrip(" '").startswith(_FORMULA_STARTS) else text


def _check_size(name: str, data: object) -> None:
    if not isinstance(data, bytes | str):
        raise ValueError(f"{name} must be text or the bytes of a file, not {shown(data)}.")
    if len(data) > MAX_BYTES:
        raise ValueError(
            f"{name} is too large: the limit is {MAX_BYTES // 10**6} MB. Is it the right file?"
        )


def _from_bytes(name: str, data: bytes) -> str:
    for start, kind in _OTHER_KINDS.items():
        if data.startswith(start):
            raise ValueError(f"{name} is {kind}. Save the table as .xlsx or CSV.")
    encoding = next((encoding for mark, encoding in _MARKS if data.startswith(mark)), None)
    if encoding is None:
        even, odd = data[:400:2].count(0), data[1:400:2].count(0)
        if abs(even - odd) > len(data[:400]) / 4:
            encoding = "utf-16-be" if even > odd else "utf-16-le"
    try:
        return data.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        if encoding:
            raise ValueError(f"{name} is cut short or damaged. Save it again.") from None
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")


def _split(name: str, text: str) -> list[tuple[int, list[str]]]:
    if sum(map(text.count, ",;\t\n")) > 2 * MAX_CELLS:
        raise ValueError(f"{name} has more than {MAX_CELLS:,} cells. Is it the right file?")
    lines = text.split("\n")
    if declared := re.fullmatch(r'"?sep=([,;\t|:])"?[,; ]*', lines[0], re.IGNORECASE):
        lines[0], separator = "", declared[1]
    else:
        separator = _separator(lines)
    if separator == "|":  # A Markdown table has a rule under its header.
        lines = ["" if "-" in line and not line.strip("|-: ") else line for line in lines]
    lines.append("0")  # One more row, which a quotation mark that is never closed will swallow.
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True)
    rows: list[tuple[int, list[str]]] = []
    try:
        for cells in reader:
            if any(_swallows_rows(cell, separator) for cell in cells):
                raise ValueError(
                    f'{name}, row {len(rows) + 1}: a quotation mark (") is opened and not '
                    "closed. Take it out, or write the value that it stands for."
                )
            rows.append((len(rows) + 1, cells))
    except csv.Error:
        raise ValueError(
            f'{name}, row {len(rows) + 1}: a cell is far too long. Is a quotation mark (") '
            "left open?"
        ) from None
    return rows[:-1]


def _separator(lines: list[str]) -> str:
    """The mark found on most lines. A comma loses a tie, since it can be a decimal point."""
    bare = [re.sub(r'"[^"]*"', "x", line).strip(" ") for line in lines[:1000]]
    counts = {mark: sum(mark in line.strip() for line in bare) for mark in "\t;,"}
    counts["|"] = sum(bool(re.search(r"\w *\|(?!\|) *\w|^\|[ :]*--", line)) for line in bare)
    best = max(counts, key=counts.__getitem__)
    return best if counts[best] else "\t" if any("\t" in line for line in bare) else ","


def _swallows_rows(cell: str, separator: str) -> bool:
    """Whether a quoted cell runs on over lines that look like rows of their own."""
    return "\n" in cell and any(
        whole(piece) is not None or "->" in piece
        for line in cell.split("\n")[1:]
        for piece in line.split(separator)
    )


def _tidy(raw: list[str]) -> tuple[str, ...]:
    cells = [" ".join(unicodedata.normalize("NFC", _UNSEEN.sub("", cell)).split()) for cell in raw]
    while cells and not cells[-1]:
        cells.pop()
    return tuple(
        cell[1:] if cell[:1] == "'" and cell.lstrip(" '").startswith(_FORMULA_STARTS) else cell
        for cell in cells
    )
