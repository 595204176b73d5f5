import csv
import io
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nbgames.files import grids
from tests.spreadsheets import workbook

BOOK = workbook(Sheet=[["a", 1], [], [2.0, None, "b"]])
SHEET = "xl/worksheets/sheet1.xml"


def rows_of(name, data):
    return [row for rows in grids.parse_sheets(name, data).values() for row in rows]


def edited(change):
    packed = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(BOOK)) as old,
        zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == SHEET else old.read(name))
    return packed.getvalue()


@pytest.mark.parametrize(
    "data",
    [BOOK, "a,1\n\n2,,b", b"a;1\r\n;;\r\n2;;b\r\n", edited(lambda x: x.replace(b"A1:C3", b"A1"))],
    ids=["xlsx", "text", "bytes", "xlsx that understates its size"],
)
def test_rows_keep_their_numbers(data):
    assert rows_of("t", data) == [(1, ("a", "1"), ""), (3, ("2", "", "b"), "")]


@pytest.mark.parametrize(
    ("text", "number"),
    {"14": 14, "14.0": 14, "14,00": 14, "1.4E+01": 14, "−3": -3, "1,250": 1250}.items(),
)
def test_whole_numbers(text, number):
    assert grids.whole(text) == number


@pytest.mark.parametrize("text", ["", "14.5", "1.000", "1,000", "nan", "inf", "1_0", "1e999"])
def test_not_whole_numbers(text):
    assert grids.whole(text) is None


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: b"1," * 2_500_001, "the limit is 5 MB"),
        (lambda: b"1," * 400_001, "more than 200,000 cells"),
        (lambda: b'a\n"' + b"x" * 200_000, "row 2: a cell is far too long"),
        (lambda: edited(lambda x: x + b" " * 21_000_000), "too large once unpacked"),
        (lambda: edited(lambda x: x.replace(b"</row>", b"<c />" * 150_000)), "200,000 cells"),
        (lambda: edited(lambda x: b'<!DOCTYPE a [<!ENTITY b "c">]>' + x), "XML entities"),
        (lambda: edited(lambda x: x.replace(b'r="3"', b'r="999999999"')), "cells"),
        (lambda: edited(lambda x: x[:-40]), "damaged"),
        (lambda: BOOK[:-50], "damaged"),
        (lambda: b"\xd0\xcf\x11\xe0" + bytes(100), r"old Excel file \(.xls\)"),
        (lambda: bytes(range(256)), "not text"),
        (lambda: "abc".encode("utf-16")[:-1], "cut short"),
        (lambda: None, "must be text"),
    ],
)
def test_refusals(make, message):
    with pytest.raises(ValueError, match=message):
        rows_of("t", make())


def test_paths(tmp_path):
    (tmp_path / "board.csv").write_bytes(b"4,14")
    assert grids.read_bytes(str(tmp_path / "board.csv")) == b"4,14"
    with pytest.raises(FileNotFoundError, match=r"Did you mean 'board\.csv'"):
        grids.read_bytes(tmp_path / "bord.csv")
    with pytest.raises(IsADirectoryError, match="is a folder"):
        grids.read_bytes(tmp_path)
    with pytest.raises(ValueError, match="name of a file"):
        grids.read_bytes(3)


def test_exported_text_stays_text_and_reads_back():
    names = ["=1+1", "+44", "-Ada", "@Ben", "'=Di", 'Cy "the, die"']
    text = grids.csv_text([[name, -3] for name in names])
    assert list(csv.reader(io.StringIO(text)))[:2] == [["'=1+1", "-3"], ["'+44", "-3"]]
    assert [row.cells for row in rows_of("t", text)] == [(n, "-3") for n in names]


@given(st.data())
def test_a_damaged_workbook_gives_rows_or_our_error(data):
    def damage(whole):
        at = data.draw(st.integers(0, len(whole) - 1))
        return whole[:at] + data.draw(st.binary(max_size=2)) + whole[at + 1 :]

    for book in (damage(BOOK), edited(damage)):
        try:
            assert rows_of("t.xlsx", book)
        except ValueError as error:
            assert str(error).startswith("t.xlsx")
