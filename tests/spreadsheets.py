"""One clean CSV table, saved in the ways that people and their programs save it."""

import io

import openpyxl


def workbook(hidden=(), **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title in hidden else "visible"
        for row in rows:
            sheet.append(row)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def _rows(text):
    return [line.split(",") for line in text.splitlines()]


def _each_cell(change, separator=","):
    return lambda text: "\n".join(separator.join(map(change, row)) for row in _rows(text))


def _typed(text):
    return [[int(cell) if cell.isdigit() else cell for cell in row] for row in _rows(text)]


SAVED_AS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace(",", "\t").encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "tabs": lambda text: text.replace(",", "\t"),
    "semicolons": lambda text: text.replace(",", ";"),
    "decimal commas": lambda text: (
        "sep=;\n" + _each_cell(lambda cell: f"{cell},0" if cell.isdigit() else cell, ";")(text)
    ),
    "points": _each_cell(lambda cell: f"{cell}.0" if cell.isdigit() else cell),
    "spaces": _each_cell(lambda cell: f" {cell}\u00a0 "),
    "quotes": _each_cell(lambda cell: f'"{cell}"', ", "),
    "title": lambda text: f"Year 7, period 2\n\n{text}",
    "blank rows": lambda text: "\n" + text.replace("\n", "\n\n,,\n  \n"),
    "offset": lambda text: "\n".join(f",{line}," for line in text.splitlines()),
    "fenced": lambda text: f"```csv\n{text}\n```\n",
    "markdown": lambda text: (
        "\n|---|---|\n".join(
            _each_cell(lambda cell: f"| {cell} ", "")(text).replace("\n", "|\n").split("\n", 1)
        )
        + "|"
    ),
    "xlsx": lambda text: workbook(Sheet=_typed(text)),
    "xlsx of text": lambda text: workbook(Sheet=_rows(text)),
    "xlsx with notes": lambda text: workbook(
        Notes=[["Made in class"]], Data=[[], *([None, *row] for row in _typed(text))]
    ),
}
