import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nbgames.files.rolls.read import LAYOUTS, parse_rolls
from tests.spreadsheets import SAVED_AS, workbook

ADA, BEN = (3, 5, 2, 6), (1, 1, 4, 6)
ADA_TALLY = {1: 3, 2: 0, 3: 12, 4: 2, 5: 1, 6: 7}
BEN_TALLY = {1: 4, 2: 4, 3: 5, 4: 9, 5: 2, 6: 1}

LISTS = [
    "3\n5\n2\n6",
    "roll\n3\n5\n2\n6",
    "Our rolls\n\nRoll\n3\n5.0\n2\n6",
    "3,5,2,6",
    "3 5 2 6",
    "3 5\n2 6",
    "3, 5, 2, 6,",
    "trial,result\n1,3\n2,5\n3,2\n4,6",
    ",roll\n0,3\n1,5\n2,2\n3,6",
    "roll 1,roll 2,roll 3,roll 4\n3,5,2,6",
]
PUPILS = [
    "Ada,Ben\n3,1\n5,1\n2,4\n6,6",
    "Year 7 dice\nAda,Ben\n3,1\n5,1\n2,4\n6,6\nTotal,12",
    "Ada,Ben\n-,-\n3,1\n5,1\n2,4\n6,6",
    "roll,Ada,Ben\n1,3,1\n2,5,1\n3,2,4\n4,6,6",
    "Ada,3,5,2,6\nBen,1,1,4,6",
    "Class 3\nAda,3,5,2,6\nBen,1,1,4,6",
    "name,roll 1,roll 2,roll 3,roll 4\nAda,3,5,2,6\nBen,1,1,4,6",
    "name,1,2,3,4,total\nAda,3,5,2,6,16\nBen,1,1,4,6,12",
    "name,roll\nAda,3\nBen,1\nAda,5\nada,2\nBen,1\nBen,4\nBen,6\nAda,6",
    "roll,pupil\n3,Ada\n5,Ada\n2,Ada\n6,Ada\n1,Ben\n1,Ben\n4,Ben\n6,Ben",
    "name,trial,result\nAda,1,3\nAda,2,5\nAda,3,2\nAda,4,6\nBen,1,1\nBen,2,1\nBen,3,4\nBen,4,6",
    "Ada: 3 5 2 6\nBen: 1 1 4 6",
    "Ada: 3, 5, 2, 6\nBen: 1, 1, 4, 6",
    "Ada 3 5 2 6\nBen 1 1 4 6",
    "Timestamp,Your name,Rolls\n2024-01-05 10:00,Ada,3 5 2 6\n2024-01-05 10:01,Ben,1 1 4 6",
    "Timestamp,Your name,What did you roll?\n5/1/24,Ada,3 5 2 6\n5/1/24,Ben,1 1 4 6",
    "no,name,r1,r2,r3,r4\n1,Ada,3,5,2,6\n2,Ben,1,1,4,6",
]
TALLIES = [
    "name,1,2,3,4,5,6\nAda,3,0,12,2,1,7\nBen,4,4,5,9,2,1",
    ",1,2,3,4,5,6\nAda,3,,12,2,1,7\nBen,4,4,5,9,2,1",
    "Dice\nExported,today\nname,1,2,3,4,5,6\nAda,3,-,12,2,1,7\nBen,4,4,5,9,2,1",
    "name,1,2,3,4,5,6,Total\nAda,3,0,12,2,1,7,25\nBen,4,4,5,9,2,1,25\nTotal,7,4,17,11,3,8,50",
    "6,5,4,3,2,1,name\n7,1,2,12,0,3,Ada\n1,2,9,5,4,4,Ben",
    "name,ones,twos,threes,fours,fives,sixes\nAda,3,0,12,2,1,7\nBen,4,4,5,9,2,1",
    "face,Ada,Ben\n1,3,4\n2,0,4\n3,12,5\n4,2,9\n5,1,2\n6,7,1",
    "roll,Ada,Ben\n1,3,4\n2,0,4\n3,12,5\n4,2,9\n5,1,2\n6,7,1",
    "name,1,2,3,4,5,6\nAda,|||,,卌 卌 ||,II,|,卌||\nBen,4,4,5,9,2,1",
    "name,face,count\n"
    + "".join(
        f"{who},{face},{n}\n"
        for who, counts in (("Ada", ADA_TALLY), ("Ben", BEN_TALLY))
        for face, n in counts.items()
    ),
]
ONE_TALLY = [
    "face,count\n1,3\n2,0\n3,12\n4,2\n5,1\n6,7",
    "frequency,score\n3,1\n0,2\n12,3\n2,4\n1,5\n7,6",
    "Score,Tally,Frequency\n1,|||,3\n2,,0\n3,卌卌||,12\n4,||,2\n5,|,1\n6,卌||,7\nTotal,,25",
    "1,3\n2,0\n3,12\n4,2\n5,1\n6,7",
    "1: 3\n2: 0\n3: 12\n4: 2\n5: 1\n6: 7",
    "1 3\n2 0\n3 12\n4 2\n5 1\n6 7",
    "1,2,3,4,5,6\n3,0,12,2,1,7",
    "score,1,2,3,4,5,6\nfrequency,3,0,12,2,1,7",
]


def pupils_of(data, outcomes=range(1, 7), **options):
    reading = parse_rolls("r.csv", data, outcomes, **options)
    if reading.question:
        assert not reading.pupils
        raise reading.question
    return reading.pupils


def rolls_of(*arguments, **options):
    return [(p.name, tuple(p.rolls)) for p in pupils_of(*arguments, **options)]


def counts_of(*arguments, **options):
    return [(p.name, dict(p.counts)) for p in pupils_of(*arguments, **options)]


@pytest.mark.parametrize("text", LISTS)
def test_a_list(text):
    assert rolls_of(text) == [("", ADA)]


@pytest.mark.parametrize("text", PUPILS)
def test_rolls_by_pupil(text):
    assert rolls_of(text) == [("Ada", ADA), ("Ben", BEN)]


@pytest.mark.parametrize("text", TALLIES)
def test_tallies_by_pupil(text):
    assert counts_of(text) == [("Ada", ADA_TALLY), ("Ben", BEN_TALLY)]


@pytest.mark.parametrize("text", ONE_TALLY)
def test_one_tally(text):
    assert counts_of(text) == [("", ADA_TALLY)]


@pytest.mark.parametrize("saved", SAVED_AS.values(), ids=SAVED_AS)
def test_however_it_was_saved(saved):
    assert rolls_of(saved(PUPILS[0])) == [("Ada", ADA), ("Ben", BEN)]
    assert rolls_of(saved(LISTS[1])) == [("", ADA)]
    assert counts_of(saved(TALLIES[0])) == [("Ada", ADA_TALLY), ("Ben", BEN_TALLY)]


def test_worded_outcomes():
    coin = ["heads", "tails"]
    assert rolls_of("toss\nH\ntail\nHEADS", coin) == [("", ("heads", "tails", "heads"))]
    assert rolls_of("Ada: HTT", coin) == [("Ada", ("heads", "tails", "tails"))]
    for text in ("heads 12\ntails 8", "Heads,Tails\n12,8", "heads: 12\ntails: 8"):
        assert counts_of(text, coin) == [("", {"heads": 12, "tails": 8})]
    shrek = [2, 3, 4, 5, "rumpel", "shrek"]
    assert rolls_of("Ada,2,Shrek,rumpel", shrek) == [("Ada", (2, "shrek", "rumpel"))]
    cup = ["on its side", "upside down"]
    assert rolls_of("On its side\nupside down", cup) == [("", tuple(cup))]


def test_two_dice_with_their_total():
    assert rolls_of("die 1,die 2,total\n3,4,7\n2,2,4", range(2, 13)) == [("", (7, 4))]


def test_namesakes_stay_apart_and_columns_may_be_uneven():
    assert rolls_of("Sam,1,2\nSam,3,4") == [("Sam", (1, 2)), ("Sam", (3, 4))]
    assert rolls_of("Zoë,Ben\n1,2\n,3".encode("cp1252")) == [("Zoë", (1,)), ("Ben", (2, 3))]
    assert rolls_of("pupil,roll\n11,4\n12,5") == [("11", (4,)), ("12", (5,))]


def test_what_is_not_counted_is_named():
    text = "7B\nname,r1,r2,notes\nAda,1,2,ok\nBen,,\nCy,2,2\nTotal,3,4"
    table = parse_rolls("r.csv", text).table
    assert rolls_of(text) == [("Ada", (1, 2)), ("Cy", (2, 2))]
    assert {line.key: line.why for line in table.rows + table.columns if line.role == "skip"} == {
        1: "a title",
        4: "no results",
        6: "a summary",
        "D": "not results",
    }


def test_long_numbering_under_an_unknown_heading():
    rows = [["Wurf", *"1234567"], ["Ada", *"3352611"]]
    for table in (rows, zip(*rows, strict=True)):
        assert rolls_of("\n".join(map(",".join, table))) == [("Ada", (3, 3, 5, 2, 6, 1, 1))]


def test_a_lone_heading_is_a_name():
    assert rolls_of("Ada\n3\n5") == [("Ada", (3, 5))]


def test_tallies_that_could_be_rolls_are_not_guessed_at():
    text = "name,1,2,3,4,5,6\nAda,3,5,2,6,1,1"
    with pytest.raises(ValueError, match=r"could be tallies .* or single rolls.*layout="):
        pupils_of(text)
    tallied = [("Ada", {1: 3, 2: 5, 3: 2, 4: 6, 5: 1, 6: 1})]
    assert counts_of(text, layout="tallies") == tallied
    assert counts_of(text.replace("name", "tally")) == tallied
    assert rolls_of(text, layout="rows") == [("Ada", (3, 5, 2, 6, 1, 1))]


def test_a_layout_splits_a_table_with_no_names():
    assert rolls_of("1,3\n2,6", layout="rows") == [("Row 1", (1, 3)), ("Row 2", (2, 6))]
    assert rolls_of("1,3\n2,6", layout="columns") == [("Column 1", (1, 2)), ("Column 2", (3, 6))]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("3\n\n7\n2", r"r\.csv, row 3: '7' is not one of the outcomes \(1, 2, 3, 4, 5 or 6\)"),
        ("7\n3", "row 1: '7'"),
        ("3x\n5\n2", "row 1: '3x'"),
        ("#REF!\n5\n2", "row 1: '#REF!'"),
        ("roll\nsicks\n5\n2", "row 2: 'sicks'"),
        ('3\n5\n"', "row 3: a quotation mark"),
        ("3x,5,2", "row 1: '3x'"),
        ("Ada: 3 5\nBen: x 1 4", "row 2: 'x 1 4'"),
        ("Ada 3 5\nBen 1 x 4 6", "row 2: 'x'"),
        ("attempt,Ada\n1,3\n2,5\n3,2\n4,6", "column A: .*could number the rows"),
        ("3\nx\n2", "row 2: 'x'"),
        ("3\n35", "row 2: '35'"),
        ("3\n2.5", "row 2: '2.5'"),
        ("Ada,Ben\n1,2\n3,n/a", "row 3: 'n/a'"),
        ("Ada,1,2\nBen,3,0", "row 2: '0'"),
        ("Ada: 3 5 x 6\nBen: 1 1 4 6", "row 1"),
        ("Ada,7,x\nBen,1,1", "row 1"),
        ("name,1,2,3,4,5,6\nAda,3,0,-1,2,1,7", "row 2: '-1' is not a count"),
        ("name,1,2,3,4,5,6\nAda,3,0,1.5,2,1,7", "row 2: '1.5' is not a count"),
        ("name,n/a,2,3,4,5,6\nAda,3,0,9,2,1,7", "'n/a' is not one of"),
        ("face,count\n1,3\n7,2", "row 3: '7' is not one of"),
        ("face,count\n1,3\n1,2", "row 3: '1' is tallied twice"),
        ("Ada,Ben,Totl\n1,2,3\n2,2,4", "column C: 'Totl' is the sum of other columns"),
        ("Ada,1,2\nBen,2,2\nTotla,3,4", "row 3: 'Totla' could be a pupil, or a summary"),
        ("Ada,3,5,2,6\nBenx1,1,4,6", "row 2: the 1 in 'Benx1'"),
        ("Ada 3, 5, 2, 6\nBen 1, 1, 4, 6", "row 1: the 3 in 'Ada 3'"),
        (TALLIES[0].replace("Ben,", "Ben "), "row 3: the 4 in 'Ben 4'"),
        (TALLIES[0].replace("4,4,", "44,"), "row 3: 'Ben' is one count short"),
        ("name,roll", "no rolls"),
        pytest.param("prose\n" * 40, "row 31: no rolls yet", id="prose"),
        ("", "empty"),
    ],
)
def test_errors_name_the_row(text, message):
    with pytest.raises(ValueError, match=message):
        pupils_of(text)


def test_sheets():
    book = workbook(Notes=[["Read me"]], A=[[1], [2]], B=[[6]])
    with pytest.raises(ValueError, match=r"more than one sheet.*sheet='A' .* sheet='B'"):
        pupils_of(book)
    assert rolls_of(book, sheet="b") == [("", (6,))]
    book = workbook(Ours=[[4], [2]], Lists=[[1], [2], [3]], hidden=["Lists"])
    assert rolls_of(book) == [("", (4, 2))] and rolls_of(book, sheet="lists") == [("", (1, 2, 3))]


@given(st.lists(st.lists(st.integers(1, 6), min_size=2, max_size=9), min_size=1, max_size=7))
def test_every_roll_is_counted_or_the_file_is_refused(everyone):
    expected = [(f"Kim {chr(97 + at) * 2}", tuple(rolls)) for at, rolls in enumerate(everyone)]
    across = [[name, *map(str, rolls)] for name, rolls in expected]
    down = [[(row + [""] * 10)[at] for row in across] for at in range(10)]
    for rows in (across, down):
        try:
            found = rolls_of("\n".join(map(",".join, rows)))
        except ValueError as error:
            assert error.answers
        else:
            assert found == expected


WORDS = [
    "name",
    "count",
    "tally",
    "total",
    "face",
    "roll",
    "class",
    "die1",
    "Ada",
    "0",
    "1",
    "2",
    "3",
    "4",
    "5",
    "6",
    "7",
    "||",
    "-1",
    "2.5",
    '"',
    ":",
    "H",
]
TABLES = st.lists(st.lists(st.sampled_from([*WORDS, ""]), max_size=7), max_size=7)


@settings(max_examples=400)
@given(TABLES, st.sampled_from(",;\t "), st.sampled_from([None, None, *LAYOUTS]))
def test_only_our_errors_come_out(rows, separator, layout):
    try:
        pupils = pupils_of("\n".join(map(separator.join, rows)), layout=layout)
    except ValueError as error:
        assert str(error).startswith("r.csv")
    else:
        assert pupils and all(set(pupil.counts) <= {1, 2, 3, 4, 5, 6} for pupil in pupils)


@pytest.mark.parametrize(
    "names",
    [("Sally", "Dean"), ("Group 1", "Group 2"), ("Sam", "Sam 2"), ("Ada", "Ben (1)"), ("Al", "7B")],
)
def test_names_that_only_look_like_slips(names):
    assert rolls_of("{},3,5,2\n{},1,4".format(*names)) == [
        (names[0], (3, 5, 2)),
        (names[1], (1, 4)),
    ]
