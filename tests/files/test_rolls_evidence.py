"""Tables as teachers make them, with columns and rows that are not results. `/` ends a row."""

# ruff: noqa: E501 (a table is easiest to check on one line)

import random
from collections import Counter

import pytest

from nbgames.files.rolls.read import parse_rolls

DIE, COIN, TWO, WAIT = range(1, 7), ("heads", "tails"), range(2, 13), range(1, 1000)
F = dict(zip(DIE, (7, 13, 8, 12, 9, 11), strict=True))
G = dict(zip(DIE, (11, 9, 14, 6, 11, 9), strict=True))
BOTH = Counter(F) + Counter(G)
ROWS = "Kim,7,13,8,12,9,11 / Lee,11,9,14,6,11,9"


def down(header, cells):
    """A frequency table, whose cells are made from each face and its counts."""
    return " / ".join([header, *(",".join(map(str, cells(x, F[x], G[x]))) for x in DIE)])


def running(x):
    return sum(F[face] for face in range(1, x + 1))


def read(text, outcomes, **options):
    return parse_rolls("t.csv", text.replace(" / ", "\n"), outcomes, **options)


def pooled(reading):
    assert reading.question is None
    return sum((pupil.counts for pupil in reading.pupils), Counter())


READ = [
    # Columns beside the rolls
    ("Pupil,Table,Throw 1,Throw 2 / Kim,2,6,4 / Lee,3,1,1", DIE, [6, 4, 1, 1], 2),
    ("Name,Set,Age,Roll 1,Roll 2 / Kim,2,12,6,4 / Lee,3,11,1,1", DIE, [6, 4, 1, 1], 2),
    ("Group,Name,Score / 1,Kim,6 / 1,Lee,4 / 2,Max,4", DIE, [6, 4, 4], 3),
    ("First name,Surname,Class,Roll / Kim,Ng,7B,6 / Kim,Li,7B,2", DIE, [6, 2], 2),
    ("Name,Period,Dice roll / Kim,3,6 / Lee,3,2", DIE, [6, 2], 2),
    ("Name,Haus,Wurf 1,Wurf 2 / Kim,2,6,4 / Lee,3,1,1", DIE, [6, 4, 1, 1], 2),
    ("Name,Monday,Tuesday / Kim,6,4 / Lee,1,2", DIE, [6, 4, 1, 2], 2),
    ("Name,Roll 1,Roll 2,Highest / Kim,2,6,6 / Lee,3,1,3", DIE, [2, 6, 3, 1], 2),
    ("Name,Roll 1,Roll 2,Average roll / Kim,2,6,4 / Lee,3,1,2", DIE, [2, 6, 3, 1], 2),
    ("Name,Roll 1,Roll 2,Sixes / Kim,2,6,1 / Lee,6,6,2", DIE, [2, 6, 6, 6], 2),
    ("Name,Roll 1,Roll 2,Number of rolls / Kim,2,6,2 / Lee,6,6,2", DIE, [2, 6, 6, 6], 2),
    ("Name,Guess,Roll / Kim,2,6 / Lee,3,1", DIE, [6, 1], 2),
    ("Roll,Score,Running total / 1,2,2 / 2,1,3 / 3,3,6", DIE, [2, 1, 3], 1),
    ("Roll,Score,Sixes so far,Share / 1,6,1,1 / 2,1,1,0.5 / 3,6,2,0.67", DIE, [6, 1, 6], 1),
    ("Roll,Result / 1,4 / 2,4 / 3,1 / 4,6 / 5,2 / 6,3", DIE, [4, 4, 1, 6, 2, 3], 1),
    ("Name,Roll,Score / Kim,1,5 / Kim,2,3 / Lee,1,6 / Lee,2,6", DIE, [5, 3, 6, 6], 2),
    ("trail,result / 1,3 / 2,5 / 3,5", DIE, [3, 5, 5], 1),
    ("Kim,Lee,Total / 2,3,5 / 6,4,10", DIE, [2, 3, 6, 4], 2),
    ("Kim,Lee,Both / 2,3,5 / 6,4,10 / 1,1,2", DIE, [2, 3, 6, 4, 1, 1], 2),
    ("Kim,Lee / 2,3 / 6,4 / 5,1 / 13,8", DIE, [2, 3, 6, 4, 5, 1], 2),
    ("Kim,Lee,Weather / 2,3,wet / 6,4,dry", DIE, [2, 3, 6, 4], 2),
    ("Class 7A,Class 7B / 2,3 / 6,4", DIE, [2, 3, 6, 4], 2),
    ("Kim's rolls,Lee's rolls / 2,3 / 6,4", DIE, [2, 3, 6, 4], 2),
    (",Kim,Lee / Roll 1,2,3 / Roll 2,6,4", DIE, [2, 3, 6, 4], 2),
    ("Die 1,Die 2,Score / 1,2,3 / 6,4,10", DIE, [1, 2, 6, 4], 1),
    # Forms
    ("Timestamp,1st throw,2nd throw / 2026-01-09 10:00,2,6 / 2026-01-09 10:01,3,1", DIE, [2, 6, 3, 1], 2),
    ("Zeit,First roll,Second roll / 9.1.2026 10:00,2,6 / 9.1.2026 10:01,3,1", DIE, [2, 6, 3, 1], 2),
    ("ID,Start time,Email,Name,What did you roll? / 1,1/9/26 10:00,k@x.org,Kim,5 / 2,1/9/26 10:02,l@x.org,Lee,2", DIE, [5, 2], 2),
    ("Timestamp,Name,How many heads?,How many tails? / 9:00,Kim,12,8 / 9:01,Lee,7,13", COIN, {"heads": 19, "tails": 21}, 2),
    # Typed lists
    ("1) 5 / 2) 3 / 3) 3", DIE, [5, 3, 3], 1),
    ("1. 5 / 2. 3", DIE, [5, 3], 1),
    ("1. Kim: 5 2 / 2. Lee: 3 3", DIE, [5, 2, 3, 3], 2),
    ("- 5 / - 3", DIE, [5, 3], 1),
    ("Roll 1: 5 / Roll 2: 3 / Roll 3: 3", DIE, [5, 3, 3], 1),
    ("1. H / 2. T / 3. T", COIN, {"heads": 1, "tails": 2}, 1),
    ("1,5 / 2,3 / 3,3 / 4,1 / 5,6 / 6,6 / 7,2", DIE, [5, 3, 3, 1, 6, 6, 2], 1),
    ("00101 / 11011 / 001", (0, 1), {0: 6, 1: 7}, 1),
    ("Kim: 3516624", DIE, [3, 5, 1, 6, 6, 2, 4], 1),
    ("Kim: 3 4 5 / Lee: 4", DIE, [3, 4, 5, 4], 2),
    ("hthht / HT TT", COIN, {"heads": 4, "tails": 5}, 1),
    # Tallies, across
    ("Name,1s,2s,3s,4s,5s,6s / Kim,1,2,3,4,5,5", DIE, dict(zip(DIE, (1, 2, 3, 4, 5, 5), strict=True)), 1),
    ("Name," + ",".join(f"Number of {x}'s" for x in DIE) + f" / {ROWS}", DIE, BOTH, 2),
    ("Name," + ",".join(f"Face {x}" for x in DIE) + f" / {ROWS}", DIE, BOTH, 2),
    ("Name,Group,1,2,3,4,5,6,Rolls / Kim,1,7,13,8,12,9,11,60 / Lee,2,11,9,14,6,11,9,60", DIE, BOTH, 2),
    *(
        (f"name,1,2,3,4,5,6 / {ROWS} / {last}", DIE, BOTH, 2)
        for last in (
            "Whole class,18,22,22,18,20,20",
            "Class,18,22,22,18,20,20",
            ",18,22,22,18,20,20",
            "Mean for 7B,9,11,11,9,10,10",
            "Expected,10,10,10,10,10,10",
            "Relative frequency,0.15,0.18,0.18,0.15,0.17,0.17",
            "Name,1,2,3,4,5,6",
            "Max,,,,,,",
            "Avg,9,11,11,9,10,10",
        )
    ),
    (f"name,1,2,3,4,5,6 / Everyone,18,22,22,18,20,20 / {ROWS}", DIE, BOTH, 2),
    (f"name,1,2,3,4,5,6 / {ROWS} / 7A,18,22,22,18,20,20 / {ROWS} / 7B,18,22,22,18,20,20", DIE, BOTH + BOTH, 4),
    ("name,1,2,3,4,5,6 / Class,7,13,8,12,9,11", DIE, F, 1),
    ("x,1,2,3,4,5,6 / f,7,13,8,12,9,11 / fx,7,26,24,48,45,66", DIE, F, 1),
    ("Score,1,2,3,4,5,6 / Observed,7,13,8,12,9,11 / Expected,10,10,10,10,10,10", DIE, F, 1),
    ("Name,Flips,Heads / Kim,30,14 / Lee,20,11", COIN, {"heads": 25, "tails": 25}, 2),
    ("Name,Tails,Out of / Kim,14,30 / Lee,11,30", COIN, {"heads": 35, "tails": 25}, 2),
    ("Name,Heads,Tails,% heads / Kim,12,8,60 / Lee,7,13,35", COIN, {"heads": 19, "tails": 21}, 2),
    ("Tosses,Heads so far / 10,4 / 20,11 / 30,16", COIN, {"heads": 16, "tails": 14}, 1),
    ("Toss,Result,Heads so far / 1,H,1 / 2,T,1 / 3,H,2", COIN, {"heads": 2, "tails": 1}, 1),
    ("Score,1,2,3,4,5,6 / Frequency,3,2,4,5,1,5", DIE, dict(zip(DIE, (3, 2, 4, 5, 1, 5), strict=True)), 1),
    ("name,1,2,3,4,5,6 / Kim,7,13,8,12,9,11 / f,11,9,14,6,11,9", DIE, BOTH, 2),
    # Tallies, down
    ("Side,Tally,Frequency / Heads,IIII I,6 / Tails,III,3", COIN, {"heads": 6, "tails": 3}, 1),
    (down("x,f,xf,x2f", lambda x, f, g: (x, f, x * f, x * x * f)) + " / Σ,60,216,936", DIE, F, 1),
    (down("Score,Frequency,cf", lambda x, f, g: (x, f, running(x))), DIE, F, 1),
    (down("Augen,Anzahl,kumuliert", lambda x, f, g: (x, f, running(x))), DIE, F, 1),
    (down("Score,Frequency,Score x Frequency", lambda x, f, g: (x, f, x * f)), DIE, F, 1),
    (down("Face,Count,Share,Angle", lambda x, f, g: (x, f, round(f / 60, 2), 6 * f)), DIE, F, 1),
    (down("Face,O,pc", lambda x, f, g: (x, f, round(f / 0.6))), DIE, F, 1),
    (down("Face,Expected frequency,Observed frequency", lambda x, f, g: (x, 10, f)), DIE, F, 1),
    (down("Outcome,My prediction,Tally,Count", lambda x, f, g: (x, g, "|" * f, f)) + " / In all,60,,60", DIE, F, 1),
    (down("Score,Taly,Frequncy", lambda x, f, g: (x, "|" * f, f)), DIE, F, 1),
    (down("Face,Kim,Lee,Together", lambda x, f, g: (x, f, g, f + g)), DIE, BOTH, 2),
    (down("Face,Kim,Lee,Class total", lambda x, f, g: (x, f, g, f + g)), DIE, BOTH, 2),
    (down("Face,Trial 1,Trial 2", lambda x, f, g: (x, f, g)), DIE, BOTH, 2),
    (down("Face,Kim's count,Lee's count", lambda x, f, g: (x, f, g)), DIE, BOTH, 2),
    (down(",Var1,Freq", lambda x, f, g: (x, x, f)), DIE, F, 1),
    (down("face,count", lambda x, f, g: (x, f)) + " / " + down("face,count", lambda x, f, g: (x, g)), DIE, BOTH, 2),
    ("Name,Side,Anzahl / Kim,heads,12 / Kim,tails,8 / Lee,heads,7 / Lee,tails,13", COIN, {"heads": 19, "tails": 21}, 2),
    ("#,Kim,Lee / 1,tails,heads / 2,heads,heads", COIN, {"heads": 3, "tails": 1}, 2),
    (f",1,2,3,4,5,6 / {ROWS} / ,1,2,3,4,5,6 / Share,15,18,18,15,17,17", DIE, BOTH, 2),
    (down("x,fx,f", lambda x, f, g: (x, x * f, f)), DIE, F, 1),
    ("x,f,fx / 1,2,2 / 2,3,6 / 4,5,20", DIE, {1: 2, 2: 3, 4: 5}, 1),
    ("1:17 / 2:13 / 3:18 / 4:12 / 5:19 / 6:11", DIE, dict(zip(DIE, (17, 13, 18, 12, 19, 11), strict=True)), 1),
    ("#1 4 / (2) 6 / 3rd: 1", DIE, [4, 6, 1], 1),
    ("Roll 1 4 / Roll 2 6", DIE, [4, 6], 1),
    ("Timestamp,Roll one,Roll two / 1/2/26 9:00,3,4 / 1/2/26 9:01,2,2", DIE, [3, 4, 2, 2], 2),
    ("Dice 1,Dice 2,Score / 3,4,7 / 2,6,9", TWO, [7, 9], 1),
    ("Die 1,Die 2,Total,Double? / 3,4,7,no / 2,2,4,yes", TWO, [7, 4], 1),
    ("row,heads,Freq / 1,0,6 / 2,1,9 / 3,2,5", range(3), {0: 6, 1: 9, 2: 5}, 1),
    ("id,heads,Freq / 1,0,6 / 2,1,9 / 3,2,5", range(3), {0: 6, 1: 9, 2: 5}, 1),
    ("Side,Kim,Lee / Heads,12,7 / Tails,8,13", COIN, {"heads": 19, "tails": 21}, 2),
    ("Number of rolls,Frequency / 1,5 / 2,3 / 7,1", WAIT, {1: 5, 2: 3, 7: 1}, 1),
    ("Total,Frequency / 5,2 / 7,4 / 8,3", TWO, {5: 2, 7: 4, 8: 3}, 1),
    # Several dice, and waits
    ("Name,Red,Blue,Result / Kim,2,5,7 / Lee,6,3,9", TWO, [7, 9], 2),
    ("Go,First,Second,Together / 1,2,5,7 / 2,6,3,9 / 3,1,1,2", TWO, [7, 9, 2], 1),
    ("Throw 1,Throw 2,Sum / 2,5,7 / 6,3,9", TWO, [7, 9], 1),
    ("Die A,Die B / 2,5 / 6,3 / 1,1", TWO, [7, 9, 2], 1),
    ("Name,Roll 1,Roll 2,Total / Kim,7,9,16 / Lee,4,8,12", TWO, [7, 9, 4, 8], 2),
    ("Die 1,Die 2,Difference / 2,5,3 / 6,6,0 / 4,3,1", range(6), [3, 0, 1], 1),
    ("Name,Number of rolls / Kim,4 / Lee,11", WAIT, [4, 11], 2),
    ("Name,Rolls until a six / Kim,4 / Lee,11", WAIT, [4, 11], 2),
    ("Name,Go 1,Go 2,Total / Kim,4,2,6 / Lee,11,1,12", WAIT, [4, 2, 11, 1], 2),
    ("Name,Sixes / Kim,1 / Lee,0", range(3), [1, 0], 2),
]  # fmt: skip

ASKED = [
    ("Tosses,Heads / 10,4 / 30,17 / 60,29", COIN, "They are running totals", {"heads": 29, "tails": 31}),
    ("Tosses,Heads / 10,4 / 30,17 / 60,29", COIN, "Each row is a new run", {"heads": 50, "tails": 50}),
    ("Tosses,Heads,Tails / 10,4,6 / 20,9,11 / 30,16,14", COIN, "They are running totals", {"heads": 16, "tails": 14}),
    ("Name,Würfe,Heads / Kim,30,14 / Lee,20,11", COIN, "It is the number of trials", {"heads": 25, "tails": 25}),
    (down("Face,Ours,Should be", lambda x, f, g: (x, f, 10)), DIE, "Leave it out", F),
    (down("Face,Frequency,Guess", lambda x, f, g: (x, f, g)), DIE, "Leave it out", F),
    (down("Face,Frequency,Lee", lambda x, f, g: (x, f, g)), DIE, "Count it", BOTH),
    (f"name,1,2,3,4,5,6 / {ROWS} / Typical,9,11,11,9,10,10", DIE, "Leave it out", BOTH),
    ("name,1,2,3,4,5,6 / Kim,7,13,8,12,9,11 / Mean Machine,11,9,14,6,11,9", DIE, "Count it", BOTH),
    ("name,heads,tails / Kim,5,5 / Lee,4,6 / Us,9,11", COIN, "Leave it out", {"heads": 9, "tails": 11}),
    ("name,1,2,3,4,5,6 / Kim,1,1,2,2,1,3", DIE, "They are single rolls", [1, 1, 2, 2, 1, 3]),
    ("1,5 / 2,3 / 3,3 / 4,1", DIE, "Leave it out", [5, 3, 3, 1]),
    ("Name,Roll 1,Roll 2,Bonus roll / Kim,2,6,3 / Lee,3,1,1", DIE, "Count it as rolls", [2, 6, 3, 3, 1, 1]),
    ("Set,Wurf / 1,4 / 1,2 / 1,6 / 2,1 / 2,5 / 2,3", DIE, "Leave it out", [4, 2, 6, 1, 5, 3]),
    ("x,f / 1,9 / 2,5 / 3,6 / 5,2 / 9,1", WAIT, "They are tallies", {1: 9, 2: 5, 3: 6, 5: 2, 9: 1}),
    (f"name,1,2,3,4,5,6 / {ROWS} / Most,11,13,14,12,11,11", DIE, "Leave it out", BOTH),
    ("Name,One,Two,Three,Four,Five,Six / Kim,1,2,3,4,5,5", DIE, "They are tallies", {1: 1, 2: 2, 3: 3, 4: 4, 5: 5, 6: 5}),
    ("Red,Blue / 2,5 / 6,3 / 4,4", TWO, "Add the dice", [7, 9, 8]),
    ("Name,Up,Down,On its side / Kim,3,5,22 / Lee,4,4,22", ("up", "down", "side"), "Count it", {"up": 7, "down": 9, "side": 44}),
    ("Kim: 3 4 5 / Lee 1,1,4", DIE, "Leave it out", [3, 4, 5]),
    ("name,roll / Kim,4 / Lee,absent", DIE, "Leave it out", [4]),
    ("Kim,Lee,Age / 4,2,11 / 1,1,12 / 3,5,11", DIE, "Leave out column C", [4, 2, 1, 1, 3, 5]),
]  # fmt: skip


@pytest.mark.parametrize(("text", "outcomes", "right", "pupils"), READ)
def test_only_results_are_counted(text, outcomes, right, pupils):
    reading = read(text, outcomes)
    assert pooled(reading) == Counter(right) and len(reading.pupils) == pupils


@pytest.mark.parametrize(("text", "outcomes", "answer", "right"), ASKED)
def test_a_doubt_is_a_question_whose_answer_settles_it(text, outcomes, answer, right):
    reading = read(text, outcomes)
    assert not reading.pupils and reading.question
    assert pooled(read(text, outcomes, **reading.question.answers[answer])) == Counter(right)


@pytest.mark.parametrize(
    ("text", "outcomes"),
    [("name,heads / Kim,12 / Lee,9", COIN), ("Name,Rolls,Sixes / Kim,30,4 / Lee,30,6", DIE)],
)
def test_the_count_of_one_outcome_is_not_a_whole_tally(text, outcomes):
    assert "each other outcome" in str(read(text, outcomes).question)


@pytest.mark.parametrize("title", ["Percent", "Cumulative frequency"])
def test_a_table_with_no_counts_counts_nothing(title):
    assert read(down(f"Score,{title}", lambda x, f, g: (x, running(x))), DIE).question


@pytest.mark.parametrize(
    ("text", "outcomes", "words"),
    [
        (f"name,1,2,3,4,5,6 / {ROWS} / Altogether,18,22,22,18,20,21", DIE, "could include"),
        ("name,1,2,3,4,5,6 / Kim,7,13,8,12,9,11 / All,7,13,8,12,9,11", DIE, "could include"),
        (down("Face,After 60,After 120", lambda x, f, g: (x, f, f + g)), DIE, "could include"),
        (f"name,1,2,3,4,5,6 / Example,10,10,10,10,10,10 / {ROWS}", DIE, "so even"),
        (down("Face,My guess,What happened", lambda x, f, g: (x, f, g)), DIE, "Only their"),
        (down("Face,Sections,Times landed", lambda x, f, g: (x, f, g)), DIE, "Only their"),
        ("Dice 1,Dice 2,Score / 3,4,7 / 2,6,9", TWO, "not the sum"),
    ],
)
def test_what_is_counted_on_thin_evidence_gets_a_caution(text, outcomes, words):
    reading = read(text, outcomes)
    assert reading.pupils and words in reading.table.caution


@pytest.mark.parametrize(("pupils", "rolls"), [(2, 20), (5, 40)])
def test_a_coincidence_among_honest_rolls_is_no_question(pupils, rolls):
    chooser, names = random.Random(1), ["Kim", "Lee", "Max", "Noa", "Oz"][:pupils]
    for _ in range(25):
        rows = {name: chooser.choices(DIE, k=rolls) for name in names}
        right = sum(map(Counter, rows.values()), Counter())
        across = " / ".join(",".join(map(str, [name, *row])) for name, row in rows.items())
        tallied = (",".join(map(str, [x, *(row.count(x) for row in rows.values())])) for x in DIE)
        for text in (across, " / ".join([",".join(["face", *names]), *tallied])):
            assert pooled(read(text, DIE)) == right


def test_a_slip_in_the_headings_is_not_blamed_on_a_pupil():
    doubt = read(f"name,1,2,3,4,t,6 / {ROWS}", DIE).question.doubt
    assert "column F: in the headings, 't' is not one of the outcomes" in doubt


def test_a_person_overrules_the_evidence():
    text = "Name,Set,Roll 1,Roll 2 / Kim,2,6,4 / Lee,3,1,1"
    options = {"columns": {"set": "rolls", "D": "skip"}, "rows": {"Lee": "skip"}}
    assert pooled(read(text, DIE, **options)) == {2: 1, 6: 1}
    text = "a,b / 3,2 / 6,5"
    assert pooled(read(text, DIE, columns={"a": "outcomes", "b": "counts"})) == {3: 2, 6: 5}
    assert pooled(read("9,9 / 3,2", DIE, rows={1: "headings"})) == {3: 1, 2: 1}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"columns": {"Sett": "skip"}}, "no column 'Sett'. It has 'Name' and 'Roll'"),
        ({"columns": {"Roll": "roll"}}, "Did you mean 'rolls'"),
        ({"rows": [2]}, r'Give rows as \{1: "skip"\}'),
        ({"layout": "tally"}, "layout must be"),
    ],
)
def test_a_mistaken_option_is_explained(options, message):
    with pytest.raises(ValueError, match=message):
        read("Name,Roll / Kim,4", DIE, **options)
