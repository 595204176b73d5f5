from fractions import Fraction as F

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nbgames.classroom import Number, Probability
from nbgames.classroom.typed import read_number


def chance(answer, **options):
    return Probability("q", "?", answer=answer, **options)


@pytest.mark.parametrize(
    "text",
    [
        *("1/6", "2/12", "0.167", "0,167", "16.7%", "1 in 6", " 1 / 6 ", ".167", ",167", "⅙"),
        *("16,7 %", "16.67 per cent", "17%", "0.17", "0.166", "0.1666...", "16⅔%", "16 2/3 %"),
        *("1 out of 6", "2 in 12", "One in six", "a 1 in 6 chance", "1 chance in 6", "one sixth"),
        *(
            "a sixth",
            "1/6th",
            "P(six) = 1/6",
            "≈ 0.167",
            "about 17%",
            "1÷6",
            "1 over 6",
            "¹\u2044₆",
        ),
        *("1.67e-1", "1.67 x 10^-1", "1.67×10⁻¹", "\uff11\uff0f\uff16", "1\u00a0in\u00a06", "1/6."),
        *("167/1000", "1,000/6,000", "0·167"),
    ],
)
def test_every_way_of_writing_a_sixth_is_right(text):
    assert chance(F(1, 6)).mark(text).mark == "right"
    assert chance(1 / 6).mark(text).mark == "right"
    assert chance(F(1, 7)).mark(text).mark == "wrong"


@pytest.mark.parametrize(
    "text", ["1/5", "0.15", "0.18", "0.170", "5/6", "1 in 5", "6/35", "0", "1"]
)
def test_near_misses_are_wrong(text):
    assert chance(F(1, 6)).mark(text).mark == "wrong"


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("", "Type your answer"),
        ("16.7", "% sign"),
        ("-1/6", "between 0 and 1"),
        ("1:6", "ratio"),
        ("1 to 5", "ratio"),
        ("50/50", "saying"),
        ("0.2", "more digits"),
        ("0.16", "more digits"),
        ("1/0", "divided by 0"),
        ("1 in 0", "divided by 0"),
        ("1 in 1,296", "1296 or 1.296"),
        ("1 - 5/6", "Work it out"),
        ("1/6 or 1/5", "your answer are not all equal"),
        ("1/2/3", "cannot read"),
        ("nan", "cannot read"),
        ("9" * 5000, "too long"),
    ],
)
def test_what_is_unclear_is_asked_again(text, says):
    verdict = chance(F(1, 6)).mark(text)
    assert verdict.mark == "unclear" and says in verdict.feedback


@pytest.mark.parametrize(
    ("text", "kind", "value"),
    [
        ("3½", "number", F(7, 2)),
        ("3 1/2", "number", F(7, 2)),
        ("-3 1/2", "number", F(-7, 2)),
        ("three and a half", "number", F(7, 2)),
        ("3,5", "number", F(7, 2)),
        ("−2", "number", -2),
        ("twenty-one turns", "number", 21),
        ("1,234.5", "number", F(2469, 2)),
        ("1.234,5", "number", F(2469, 2)),
        ("23 475 688", "number", 23_475_688),
        ("23,475,688", "number", 23_475_688),
        ("5,478", "count", 5478),
        ("625/1,296", "chance", F(625, 1296)),
        ("1 in 37 million", "chance", F(1, 37_000_000)),
        ("1 in a million", "chance", F(1, 10**6)),
        ("impossible", "chance", 0),
        ("half", "chance", F(1, 2)),
    ],
)
def test_values(text, kind, value):
    assert read_number(text, kind).value == value


@pytest.mark.parametrize("text", ["5,478", "6²", "3 5", "1,2,3", "1.2.3", "12 34/"])
def test_numbers_that_could_be_misread_are_refused(text):
    with pytest.raises(ValueError, match=r"mean|cannot read"):
        read_number(text)


def test_a_near_misconception_never_passes():
    first = chance(0.5069818, mistakes={F(1, 2): "Not even."}, within=0.01)
    assert [first.mark(x).mistake for x in ("1/2", "0.5", "50%", "0.500")] == ["Not even."] * 4
    assert [first.mark(x).mark for x in ("0.51", "0.505", "0.502")] == ["right", "right", "wrong"]
    ludo = chance(0.2544, mistakes={F(1, 4): "Not equal."})
    assert ludo.mark("0.25").mark == "wrong" and "more digits" in ludo.mark("25%").feedback
    assert ludo.mark("0.254")
    close = chance(F(11, 36), mistakes={0.31 + 1e-4: "Near."})
    assert close.mark("0.31").mark == "unclear" and close.mark("0.306")


def test_only_certain_things_are_certain():
    assert not chance(0.9996).mark("100%") and not chance(1e-9).mark("0.00")
    assert chance(0.9996).mark("99.96%") and chance(1).mark("certain")
    assert not chance(1).mark("0.999")
    assert chance(2.697763915e-08).mark("1 in 37 million")
    assert not chance(2.697763915e-08).mark("1 in 36 million")


def test_a_chance_over_one_can_be_a_named_mistake():
    assert chance(0.72, mistakes={F(7, 6): "Added."}).mark("7/6").feedback == "Added."


def test_means_may_be_rounded_but_counts_may_not():
    mean = Number("q", "?", answer=43.3245974, unit="turns")
    assert all(map(mean.mark, ["43", "43.3 turns", "43,32", 43.3245974]))
    assert not any(map(mean.mark, ["44", "40", "43.0", "43.5"]))
    count = Number("q", "?", answer=5478, whole=True)
    assert all(map(count.mark, ["5478", "5,478", "5 478", 5478]))
    assert not any(map(count.mark, ["5477", "5480", "5.478"]))


@given(st.fractions(F(1, 500), F(499, 500), max_denominator=500))
def test_any_chance_is_accepted_in_each_form(p):
    forms = [p, f"{2 * p.numerator}/{2 * p.denominator}", f"{float(p):.3g}".replace(".", ",")]
    forms += [f"{float(p) * 100:.3g}%", f"{p.numerator} in {p.denominator}", float(p)]
    assert all(map(chance(p).mark, forms))
    assert not chance(p).mark(f"{float(p) * 0.9:.3g}")


PIECES = st.sampled_from(
    [*"0019.,/%- ex^½²:", " in ", "000", "half", "million", "e999", "out of", "10^", "six"]
)


@settings(max_examples=1500)
@given(st.one_of(st.lists(PIECES, max_size=8).map("".join), st.text(max_size=20)))
def test_any_text_gets_a_verdict(text):
    for question in (chance(F(1, 6), mistakes={0.5: "No."}), Number("q", "?", answer=3.5)):
        verdict = question.mark(text)
        assert verdict or verdict.feedback[-1] in ".?"
