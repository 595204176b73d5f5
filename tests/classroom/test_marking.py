"""Answers as pupils really write them: with money, nouns, workings and recurring decimals."""

from fractions import Fraction as F

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nbgames.classroom import Number, Probability, Sheet


def number(answer, unit="", **options):
    return Number("q", "?", answer=answer, unit=unit, **options)


def chance(answer, **options):
    return Probability("q", "?", answer=answer, **options)


def marks(question, texts):
    return {text: question.mark(text).mark for text in texts.split("|")}


READ = [
    (16, "pounds", "£16|£ 16.00|16£|16 pounds|£16 a year|£16 more|1600p|16 quid|sixteen pounds"),
    (16, "£", "£16|16 pounds|1,600.0 pence"),
    (20, "p", "20p|20 p|20 pence|£0.20|£.2|20 pennies|20p per go|20p profit|twenty pence"),
    (-4, "pounds", "-£4|£-4|−£4.00"),
    (16, "", "£16|$16|€16|16 euros|16 dollars|16kg|x = 16|answer: 16|It is 16.|4 × 4 = 16"),
    (2.5, "euros", "2,50 €|€2.50|250 cents|250c"),
    (50, "pupils", "50 people|50 pupils|50 children|about 50 of them|fifty kids|50 élèves"),
    (50, "", "50 people|50 sixes|50 heads|50 red counters|50 sheep|50 paths|50 months|50 dice"),
    (14, "days", "2 weeks|14 days|336 hours"),
    (90, "minutes", "1.5 hours|1½ hrs|90 mins"),
    (5000, "games", "5 thousand people|5 000 matches"),
    (F(10, 3), "turns", "3.3 recurring|3.3 recurring turns|10/3 = 3.33 turns|mean = 3 1/3"),
]
CHANCES = [
    (F(3, 7), "3/7 (43%)|0.43 (3/7)|3/7 or 0.429|P(1 or 2) = 3/7"),
    (F(3, 7), "12/28 = 3/7|3/7=12/28|3/7 = 0.43 = 43%|3/7 ≈ 0.4|1 - 4/7 = 3/7|P(X=1) = 6/14 = 3/7"),
    (F(3, 7), "3 out of 7 people|43% of the time|0.(428571)|0.4̇28571̇|0.428571 recurring"),
    (F(1, 6), "1/2 × 1/3 = 1/6|1/12 ÷ 1/2 = 1/6|½ x ⅓ = ⅙|1/2 of 1/3 = 1/6|1/6 = 1 - 5/6"),
    (F(1, 6), "0.16 recurring|0.166 recurring|0.1(6)|0.16̇|0,16r|16.6 recurring %|0.16r = 1/6"),
    (F(91, 216), "1 - (5/6)^3 = 91/216|1 − (5/6)³ = 1 − 125/216 = 0.421"),
    (F(2, 3), "0.6 recurring|0.66 repeating|.6r|0.6̅|66.6% recurring|0.6 (recurring)|0.6 reccuring"),
    (F(3, 11), "0.27 recurring|0.2727... recurring|0.2̇7̇"),
]


@pytest.mark.parametrize(("answer", "unit", "texts"), READ)
def test_amounts_are_read_in_the_questions_unit(answer, unit, texts):
    assert marks(number(answer, unit), texts) == dict.fromkeys(texts.split("|"), "right")
    assert set(marks(number(answer * 3, unit), texts).values()) == {"wrong"}


@pytest.mark.parametrize(("answer", "texts"), CHANCES)
def test_chains_and_recurring_decimals(answer, texts):
    assert marks(chance(answer), texts) == dict.fromkeys(texts.split("|"), "right")
    assert set(marks(chance(answer / 2), texts).values()) == {"wrong"}


@pytest.mark.parametrize(
    ("question", "texts"),
    [
        (number(5), "5k|5m|5 dozen|5 thousnad|5 hundredths|5 sixteenths|5 squared|5 or more|5万"),
        (number(5), "5 or six|5 less|not 5|5 = 6|2 + 2 = 5|5 =|2 + 3|five = 6|9^9^9 = 5|5 halves"),
        (number(5, "pounds"), "$5|5 euros|5 days|£5 loss|£5p|£5 dollars|£5k"),
        (number(5, "turns"), "£5|5 minutes|5 in|5 of the"),
        (number(20), "£0.20"),
        (chance(F(3, 7)), "12/28 = 4/7|3/7 = 0.5|3/7 = 43|£3/7|1/0 = 3/7|3/7 = 1|0.42|42%"),
        (chance(F(3, 7)), "3/7 or 4/7|3/7 (50%)|3/7 or more"),
        (chance(F(2, 3)), "66%|0.66|0.6|0.66...|0.7"),
    ],
)
def test_what_may_mean_something_else_is_asked_again(question, texts):
    assert marks(question, texts) == dict.fromkeys(texts.split("|"), "unclear")


def test_the_wrong_unit_and_foreseen_mistakes_are_still_wrong():
    assert number(20, "p").mark("£20").mark == number(16, "pounds").mark("16p").mark == "wrong"
    third = chance(F(2, 3), mistakes={F(1, 3): "The opposite.", F(3, 5): "Miscounted."})
    assert third.mark("2/6 = 0.3 recurring").feedback == "The opposite."
    assert third.mark("0.6").feedback == "Miscounted."
    assert chance(F(1, 6)).mark("0.(16)").mark == "wrong"


@pytest.mark.parametrize(
    ("answer", "precision", "right", "again", "wrong"),
    [
        (F(2, 3), "3 d.p.", "0.667|66.7%|0.6667|2/3|0.6 recurring", "0.67|0.666|67%|0.7", "0.65"),
        (F(2, 3), "exact", "2/3|4/6|0.(6)", "0.667|0.6666667", "3/5"),
        (43.3245974, "1 s.f.", "40|43|43.32", "", "50|44"),
        (F(1, 800), "2 significant figures", "0.0013|0.00125", "0.0012|0.001", "0.0014"),
        (-9.996, "3sf", "-10.0|-9.996", "-9.99", "10"),
    ],
)
def test_an_author_can_demand_a_precision(answer, precision, right, again, wrong):
    question = number(answer, precision=precision)
    for texts, mark in [(right, "right"), (again, "unclear"), (wrong, "wrong")]:
        assert marks(question, texts) == dict.fromkeys(texts.split("|"), mark)
    Sheet("s", [question]).verify()


def test_a_precision_is_checked():
    with pytest.raises(ValueError, match=r'"2 d\.p\.", "3 s\.f\." or "exact"'):
        chance(0.5, precision=3)
    with pytest.raises(ValueError, match="Leave one of them out"):
        chance(0.5, precision="exact", within=0.1)
    assert "to 3 decimal places" in chance(F(2, 3), precision="3 d.p.").mark("0.67").feedback


PIECES = [*"0169./()=£p%^-x r\u0307", " recurring", " people", "**", " of ", "e9", "½", "00", ","]


@settings(max_examples=400, derandomize=True)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_text_gets_a_verdict(text):
    for question in (chance(F(1, 6), precision="2 s.f."), number(16, "pounds"), number(1)):
        verdict = question.mark(text)
        assert verdict or verdict.feedback[-1] in ".?"
