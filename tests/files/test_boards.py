import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import nbgames as nb
from nbgames.files.boards.read import board_text, parse_board
from tests.spreadsheets import SAVED_AS, workbook

JUMPS = {4: 14, 16: 6, 9: 31}
FIXTURE = Path(__file__).parents[1] / "fixtures" / "board-v1.json"

TABLES = [
    "4,14\n16,6\n9,31",
    "start,end\n4,14\n16,6\n9,31",
    "TO,From\n14,4\n6,16\n31,9",
    "Type,End,Start\nLadder,14,4\nSNAKE,6,16\nladder.,31,9",
    "ladder,4,14\nsnake,16,6\nladder,9,31",
    "4,14,L\n16,6,S\n9,31,L",
]
OTHERS = [
    "4 -> 14\n16 -> 6\n9 -> 31",
    "4->14, 16->6; 9→31",
    "4 14\n16  6\n9\t31",
    "4-14\n16 - 6\n9: 31",
    "4 to 14\nfrom 16 to 6\nLadder from 9 up to 31.",
    "My board\n# ladders first\n4 -> 14  # short\n9 => 31 (ladder)\nsnake 16 -> 6",
    "Board 2, by 7B\n4,14\n16,6\n9,31",
    "2024 board\n4,14\n16,6\n9,31",
    "[Year 7] board\n1. 4 -> 14\n2. 16 -> 6\n- 9 -> 31",
    "Snakes and Ladders\nLadders:\n4 -> 14\n9 -> 31\n\nSnakes\n16 -> 6",
    "ladders: 4-14, 9-31\nsnakes: 16-6",
    "(4, 14), (16, 6), (9, 31)",
    "end start\n14 4\n6 16\n31 9",
    "from -> to\n4 -> 14\n16 -> 6\n9 -> 31",
    "# to,from\n14,4\n6,16\n31,9",
    "Ziel;Start\n14,0;4,0\n6;16\n31;9",
    "a,b\n4,14\n16,6\n9,31",
    ",start,end\n0,4,14\n1,16,6\n2,9,31",
    'id,to_square,fromSquare,notes\n1,14,4,short\n2,6,16,\n3,31,9,"long,\nvery"',
    "Exported,2024-01-05\nRows,3\n\nstart,end\n4,14\n16,6\n9,31",
    "Ladder foot,Ladder top,,Snake head,Snake tail\n4,14,,16,6\n9,31",
    "Ladders,,Snakes,\nfrom,to,from,to\n4,14,16,6\n9,31,,",
    "Ladders\nstart,end\n4,14\n9,31\nSnakes\nend,start\n6,16",
    "\uff14,1.4e1\n16,6\n9,31",
    "start,length\n4,10\n16,-10\n9,22",
    "Type,Square,Moves\nladder,4,10\nsnake,16,10\nladder,9,22",
    "4,+10\n16,-10\n9,+22",
    "From,Moves to,Distance\n4,14,10\n16,6,10\n9,31,22",
    '[{"start": 4, "length": 10}, {"start": 16, "length": -10}, {"start": 9, "length": 22}]',
    "1 snake\n16 6\nLadders (2)\n4 14\n9 31",
    "1\n16 6\n2\n4 14\n9 31",
    "1\n2\n4 14\n9 31\n1\n16 6",
    "3\n4,14\n16,6\n9,31\n0",
    '{"snakes": {"16": 6}, "ladders": {"4": 14, "9": 31}}',
    '{"Name": "Ours", "Snakes": [[16, 6]], "LADDERS": [{"from": 4, "to": 14}, ["9", "31"]]}',
    '{"4": 14, "16": 6.0, "9": "31"}',
    '{"jumps": {"4": 14, "16": 6, "9": 31}}',
    "[[4, 14], [16, 6], [9, 31]]",
    '[{"start": 4, "end": 14}, {"end": 6, "start": 16, "type": "snake"}, {"9": 31}]',
    '["4 -> 14", ["snake", 16, 6], [9, 31, "ladder"]]',
    '// ours\n{"4": 14, "16": 6, "9": 31,}',
    "{4: 14, 16: 6, 9: 31}",
    "{'ladders': [(4, 14), (9, 31)], 'snakes': [(16, 6)]}",
]


def jumps_of(data, **options):
    return dict(parse_board("b.csv", data, **options).jumps)


@pytest.mark.parametrize("saved", SAVED_AS.values(), ids=SAVED_AS)
def test_tables_however_they_were_saved(saved):
    for text in TABLES:
        assert jumps_of(saved(text)) == JUMPS, text


@pytest.mark.parametrize("text", OTHERS)
def test_other_forms(text):
    assert jumps_of(text) == JUMPS
    assert jumps_of(text.replace("\n", "\r\n").encode("utf-16")) == JUMPS


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("start,end\n4,14\n\n4,20", r"b\.csv, row 4: square 4 is used twice.*row 2"),
        ("4,14\n4,14", "row 2: square 4 is used twice"),
        ("4,14\n95,101", "row 2: .* 95 to 101 is off the board"),
        ("0,14", "row 1: .*off the board"),
        ("-4,14", "row 1: .*from -4 to 14 is off the board"),
        ("4 -> -14", "row 1: .*from 4 to -14 is off the board"),
        ("100,3", "row 1: .*last square"),
        ("5,5", "row 1: .*goes nowhere"),
        ("type,start,end\nsnake,4,14", "row 2: the snake from 4 to 14 goes up"),
        ("16 -> 6 ladder", "row 1: the ladder from 16 to 6 goes down"),
        ("Snakes\n16,6\n4,14", "row 3: the snake"),
        ("head,tail\n4,14", "row 2: the snake"),
        ("start,end,what\n4,14,snake", "row 2: the snake"),
        ("4,200\n5,6\n7,7", r"(?s)row 1: .*\n.*row 3: "),
        ("start,end,type\n4,14,rope", "row 2: the type must be"),
        ("start,end\n4,", "row 2: the end square is missing"),
        ("start,end,notes\n4,14\n,,later", "row 3: the start square is missing"),
        ("start,end\n4,14.5", "row 2: .*whole number, not '14.5'"),
        ("start,end\n4,1.000", "row 2: .*Write 1 or 1000"),
        ("start,end\nfour,fourteen\n16,6", "row 2"),
        ("start,end\nfoo,bar\n16,6", "row 2"),
        ("start,end\n4,14,9,31", "row 2 has more numbers"),
        ("start,end\n#REF!,#REF!\n4,14", "row 2"),
        ("4,14\nthe end", "row 2: 'the end' is not a snake or a ladder"),
        ("4,14,31", "row 1"),
        ("3\n4 14\n9 31", "row 1"),
        ("36 squares\n4,40", "off the board"),
        ("To,1st square\n14,4", "row 1: it is not clear .* which column is which"),
        ("from,4,16\nto,14,6", "row 1"),
        ('start,end,by\n4,14,"\n16,6,"\n9,31,x', "row 2: a quotation mark"),
        ("start,end", "no snakes or ladders"),
        (" \n", "empty"),
        ("94,1\n95,1\n96,1\n97,1\n98,1\n99,1", r"b\.csv: A piece on square 93 can never"),
        ('{"4": 14, "4": 20}', "entry 2: square 4 is used twice"),
        ('{"snakes": {"4": 14}}', "entry 1 of 'snakes': the snake from 4 to 14 goes up"),
        ('{"snakes": {"16": 6}, "snakes": {}}', "given twice"),
        ('{"snakes": {"16": null}}', "entry 1 of 'snakes': the end square is missing"),
        ('{"snakes": {"16": 6}, "laders": {"4": 14}}', "Did you mean 'ladders'"),
        ('{"4": true}', "whole number"),
        ('{"4": NaN}', "whole number"),
        ("[[4, 14], [16]]", "entry 2"),
        ('[{"start": 4}]', "entry 1: the end square is missing"),
        ('{"4": 14, "16": 6', "cut short"),
        ('{"format": "nbgames board", "version": 2}', "newer nbgames"),
        ('{"format": "nbgames game", "version": 1}', "nb.load"),
        ('{"snakes": {}, "die": {"1": 1, "1.0": 2}}', "key 'die'"),
        ('{"snakes": {}, "finish": "stop"}', "finish must be"),
        pytest.param("[" * 100_000, "nested more than 8 deep", id="deep"),
        pytest.param('{"4": 1' + "0" * 9000 + "}", "whole number", id="long number"),
        pytest.param("4,14\n" * 25_001, "the limit is 25,000", id="many"),
        pytest.param("[" + "[]," * 200_000 + "]", "far more than 25,000", id="much JSON"),
    ],
)
def test_faults_are_named(text, message):
    with pytest.raises(ValueError, match=message):
        parse_board("b.csv", text)


@pytest.mark.parametrize(
    "first",
    [
        *("4", "4,", ",14", "4,l4", "x,14", "4x,14y", "4,fourteen", "four,fourteen", "4.5,14"),
        *("4 ->", "-> 14", "4 -> x", "four -> 14", "4 <- 14", "4 / 14", "4 -> 14 -> 20"),
        *("4 fourteen", "four -> fourteen", "ladder 4", "ladder,4", "#N/A,14", "=A1,=B1"),
        *("2024-04-14", "14-Apr", "4 -> 14 oops", "lader 4 14", "laders: 4-14, 9-31"),
    ],
)
def test_a_mistyped_first_row_is_never_taken_for_a_title(first):
    with pytest.raises(ValueError, match="row 1"):
        parse_board("b.csv", f"{first}\n16,6")


def test_options_override_the_file():
    assert parse_board("b", "squares: 30\nfinish, stay\n4,14") == nb.SnakesAndLadders(
        squares=30, finish="stay", jumps={4: 14}
    )
    assert jumps_of("squares: 30\n4,150", squares=200) == {4: 150}
    assert nb.SnakesAndLadders.from_file(FIXTURE, players=1, finish="bounce").players == 1
    with pytest.raises(TypeError, match="Did you mean 'players'"):
        parse_board("b", "4,14", player=2)


@pytest.mark.parametrize(
    "top",
    ["36 squares", "Our 6 x 6 board", "# A 36-square board", "Board size: 36", "size,6x6", "36\n1"],
)
def test_a_size_above_the_jumps(top):
    assert parse_board("b", f"{top}\n4,14") == nb.SnakesAndLadders(squares=36, jumps={4: 14})


def test_an_unknown_heading_is_pointed_out_and_the_advice_works():
    with pytest.warns(UserWarning, match="'climb' is read as .*layout='ends'.*layout='lengths'"):
        assert jumps_of("start,climb\n4,10") == {4: 10}
    with pytest.warns(UserWarning, match="'jump' is read as"):
        jumps_of("square,jump\n4,10")
    with pytest.warns(UserWarning, match="squares=64"):
        jumps_of("Goal 64\n4,10")
    assert parse_board("b", "Goal 64\n4,10", squares=64).squares == 64
    assert jumps_of("start,climb\n4,10", layout="ends") == {4: 10}
    assert jumps_of("start,climb\n4,10", layout="lengths") == {4: 14}
    with pytest.raises(ValueError, match="add a row such as 'squares: 121'"):
        jumps_of("4,120")
    assert jumps_of("4,120\nsquares: 121") == {4: 120}


def test_the_first_saved_format_still_opens():
    game = nb.SnakesAndLadders(
        3,
        squares=30,
        finish="stay",
        die=nb.Die({1: 2, 2: 1, 6: 3}),
        extra_roll=True,
        chain_jumps=True,
        jumps={3: 22, 5: 8, 8: 12, 17: 4, 27: 1},
    )
    assert nb.SnakesAndLadders.from_file(FIXTURE) == game
    assert json.loads(board_text(game)) == json.loads(FIXTURE.read_text())


@pytest.mark.parametrize("game", [nb.SnakesAndLadders(), nb.SnakesAndLadders(1, jumps={})])
def test_a_saved_board_comes_back(game):
    assert parse_board("b.json", board_text(game)) == game


def test_a_saved_board_cut_anywhere_is_refused():
    text = FIXTURE.read_text().strip()
    for length in range(len(text)):
        with pytest.raises(ValueError, match=r"^b\.json"):
            parse_board("b.json", text[:length])


def test_sheets():
    assert jumps_of(workbook(Ladders=[[4, 14], [9, 31]], Snakes=[[16, 6]])) == JUMPS
    with pytest.raises(ValueError, match="row 2 of sheet 'Snakes': the snake"):
        jumps_of(workbook(Ladders=[[4, 14]], Snakes=[[16, 6], [9, 31]]))
    two = workbook(Easy=[[4, 14]], Hard=[[16, 6]])
    with pytest.raises(ValueError, match="more than one sheet"):
        jumps_of(two)
    assert jumps_of(two, sheet="Hard") == {16: 6}


def test_formulas_that_were_never_worked_out_are_not_blank_rows():
    with pytest.raises(ValueError, match=r"row 2: .*formulas are worked out"):
        jumps_of(workbook(Sheet=[[4, 14], ["=A1+1", "=B1+1"]]))


def accepted(data):
    try:
        return jumps_of(data)
    except ValueError as error:
        assert type(error) is ValueError
        assert str(error).startswith("b.csv")


@pytest.mark.filterwarnings("ignore:.*is read as the square")
@settings(max_examples=300)
@given(st.sampled_from(TABLES + OTHERS[:3]), st.data())
def test_one_wrong_key_never_loses_a_row(text, data):
    at = data.draw(st.integers(0, len(text) - 1))
    key = data.draw(st.sampled_from(['"', *"x.,;-> 1\n\t", ""]))
    jumps = accepted(text[:at] + key + text[at + data.draw(st.integers(0, 1)) :])
    assert jumps is None or len(jumps) == 3


KEYS = st.sampled_from([*json.loads(FIXTURE.read_text()), "jumps", "start", "end", "4", "type"])
JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 120) | st.floats() | st.text(max_size=4) | KEYS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=8,
)


@settings(max_examples=300)
@given(JSON, KEYS)
def test_any_json_gives_a_board_or_our_error(value, key):
    accepted(json.dumps(value))
    accepted(json.dumps(json.loads(FIXTURE.read_text()) | {key: value}))


@settings(max_examples=200)
@given(st.binary(max_size=60) | st.text(max_size=60))
def test_anything_gives_a_board_or_our_error(data):
    accepted(data)


@pytest.mark.filterwarnings("ignore:.*is read as the square")
@pytest.mark.parametrize(
    ("header", "rows"),
    [
        ("To,From", "14,4\n6,16"),
        ("end,start", "14,4\n6,16"),
        ("to,from,type", "14,4,ladder\n6,16,snake"),
        ("type,to,from", "ladder,14,4\nsnake,6,16"),
    ],
)
def test_a_slip_in_a_header_never_turns_the_jumps_round(header, rows):
    for at in range(len(header)):
        for key in ("", "x", " ", ",", "\n", "-", "."):
            for rest in (header[at:], header[at + 1 :]):
                text = f"{header[:at]}{key}{rest}\n{rows}"
                try:
                    jumps = jumps_of(text)
                except ValueError:
                    continue
                assert jumps == {4: 14, 16: 6}, text


@pytest.mark.parametrize("text", ["Square,Go forward,Go back\n4,10,\n17,,10", "Box,Jump by\n4,10"])
def test_numbers_under_unknown_headings_are_read_as_ends_with_a_warning(text):
    with pytest.warns(UserWarning, match="layout='lengths'"):
        assert parse_board("b.csv", text).jumps[4] == 10
