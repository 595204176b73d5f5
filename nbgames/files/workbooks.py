"""The cells of an xlsx workbook as text, within limits that are checked before it is opened."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

MAX_UNPACKED = 20_000_000
MAX_CELLS = 200_000
_MAX_PARTS = 1_000
_MAX_ROWS = 1_048_576
_CELL = re.compile(rb"<(?:\w+:)?c[ >]")
_FORMULA = re.compile(rb"<(?:\w+:)?f[ >]")

Sheets = dict[str, list[tuple[int, list[str]]]]


class Hidden(str):
    """The title of a sheet that its owner does not see."""


class _Refused(ValueError):
    """A reason of ours, as opposed to whatever a damaged file makes a library raise."""


def read_workbook(name: str, data: bytes) -> Sheets:
    """For each sheet, the number and the cells of each row that has any."""
    try:
        parts = _unpack(data)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # About styles and extensions, which hold no cells.
            return _sheets(parts)
    except _Refused as reason:
        raise ValueError(f"{name} {reason}") from None
    except ImportError:
        raise
    except Exception as error:
        raise ValueError(
            f"{name} is damaged or is not an Excel workbook. Save it again, as .xlsx or CSV."
        ) from error


def _unpack(data: bytes) -> dict[str, bytes]:
    """The archive's parts, each read only as far as its declared size."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        entries = archive.infolist()
        if len(entries) > _MAX_PARTS or sum(entry.file_size for entry in entries) > MAX_UNPACKED:
            raise _Refused(
                f"is too large once unpacked: the limit is {MAX_UNPACKED // 10**6} MB. "
                "Copy just the table into a new file."
            )
        usual = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
        if "[Content_Types].xml" not in archive.namelist() or any(
            entry.compress_type not in usual for entry in entries
        ):
            raise _Refused("is not an Excel workbook. Save it as .xlsx or CSV.")
        parts = {}
        for entry in entries:
            with archive.open(entry) as part:
                parts[entry.filename] = part.read(entry.file_size)
    if any(b"<!ENTITY" in part.replace(b"\0", b"") for part in parts.values()):
        raise _Refused("holds XML entities, which no spreadsheet saves. Save it again as CSV.")
    if sum(len(_CELL.findall(part)) for part in parts.values()) > MAX_CELLS:
        raise _too_many_cells()
    return parts


def _too_many_cells() -> _Refused:
    return _Refused(f"has more than {MAX_CELLS:,} cells. Copy just the table into a new file.")


def _sheets(parts: dict[str, bytes]) -> Sheets:
    from openpyxl import load_workbook

    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path, part in parts.items():
            archive.writestr(path, part)
    values = load_workbook(packed, read_only=True, data_only=True, keep_links=False)
    formulas = None
    if any(_FORMULA.search(part) for part in parts.values()):
        formulas = load_workbook(io.BytesIO(packed.getvalue()), read_only=True, keep_links=False)
    sheets: Sheets = {}
    room = 5 * MAX_CELLS  # Gaps are filled in, so a few far-flung cells can stand for many.
    steps = 2 * _MAX_ROWS
    for sheet in values.worksheets:
        rows = sheets[(str if sheet.sheet_state == "visible" else Hidden)(sheet.title)] = []
        typed = _rows(formulas[sheet.title]) if formulas else None
        for number, cells in enumerate(_rows(sheet), 1):
            sources = next(typed) if typed else cells
            room, steps = room - len(cells), steps - 1
            if room < 0 or steps < 0:
                raise _too_many_cells()
            if cells:
                rows.append((number, [_text(*pair) for pair in zip(cells, sources, strict=True)]))
    return sheets


def _rows(sheet: Any) -> Iterator[Any]:
    sheet.reset_dimensions()  # Some programs declare too small a size, which would drop rows.
    yield from sheet.iter_rows()


def _text(cell: Any, source: Any) -> str:
    """A formula that was never worked out shows as one, so that its row does not look empty."""
    if cell.value is None:
        unworked = source.data_type == "f" and cell.data_type != "str"
        return str(getattr(source.value, "text", source.value)) if unworked else ""
    return str(cell.value).removesuffix(" 00:00:00")
