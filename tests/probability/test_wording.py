import copy
import pickle
import random
import re
from fractions import Fraction
from pathlib import Path

import pytest
from scipy import stats

import nbgames as nb
from nbgames import Chance, Estimate
from nbgames.probability.wording import STYLES, chance_text, number_text, outcome_text


@pytest.mark.parametrize(
    ("p", "texts"),
    [
        (Fraction(1, 6), ["1/6", "0.167", "16.7%", "1 in 6"]),
        (Fraction(1, 2), ["1/2", "0.5", "50%", "1 in 2"]),
        (Fraction(1, 36), ["1/36", "0.0278", "2.8%", "1 in 36"]),
        (Fraction(7, 36), ["7/36", "0.194", "19.4%", "about 1 in 5.14"]),
        (Fraction(999, 1000), ["999/1000", "0.999", "99.9%", "all but 1 in 1,000"]),
        (Fraction(0), ["0", "0", "0%", "never"]),
        (Fraction(1), ["1", "1", "100%", "always"]),
        (0.075, ["0.075", "0.075", "7.5%", "about 1 in 13.3"]),
        (2.697763915e-08, [*["0.0000000270"] * 2, "0.00000270%", "about 1 in 37.1 million"]),
    ],
)
def test_a_chance_in_four_ways(p, texts):
    assert [chance_text(p, style) for style in STYLES] == texts


def test_rounding_never_makes_anything_certain_or_impossible():
    chooser = random.Random(1)
    tiny = [
        Fraction(chooser.randint(1, 999), 10**k)
        for k in (*range(3, 30), 400, 9000)
        for _ in range(8)
    ]
    near = [*tiny, *(1 - p for p in tiny), 5e-324, 1 - 2**-53, 0.9995, 0.99949, 0.0005]
    near += [Estimate.of_chance(h, 10**k) for k in range(1, 12) for h in (1, 10**k - 1)]
    for p in near:
        for style in STYLES:
            text = chance_text(p, style, interval=False)
            assert not re.fullmatch(r"[0.]+%?|1(\.0*)?|100(\.0*)?%|never|always|.*1 in 1", text), p


def test_a_rounded_decimal_is_within_half_its_last_digit():
    chooser = random.Random(2)
    for _ in range(2000):
        p = Fraction(chooser.randint(1, 10**6 - 1), 10**6) ** chooser.choice([1, 2])
        text = chance_text(p, "decimal")
        if "e" not in text:
            assert abs(Fraction(text) - p) <= Fraction(1, 2 * 10 ** (len(text) - 2))


def test_a_chance_is_a_fraction():
    p = Chance(1, 6)
    assert p == Fraction(1, 6) and hash(p) == hash(Fraction(1, 6)) and p < 2.0
    assert (repr(p), str(p), f"{p:.2f}", f"{p:>5}") == ("Chance(1, 6)", "1/6", "0.17", "  1/6")
    assert Chance(0.1) == Fraction(1, 10) and Chance(1 / 3) == Fraction(1, 3)
    assert type(pickle.loads(pickle.dumps(p))) is type(copy.deepcopy(p)) is Chance


def test_chances_combine_into_chances_but_counts_do_not():
    p = Chance(1, 6)
    assert [(1 - p).percent, (p * p).one_in, (p**3).fraction, sum([p, p]).fraction] == [
        *("83.3%", "1 in 36", "1/216", "1/3")
    ]
    assert type(p * 3) is Fraction and p * 60 == 10 and p - 1 == Fraction(-5, 6)


@pytest.mark.parametrize("bad", [(7, 6), (-1, 6), (1, 0), ("half",), (float("nan"),), (None,)])
def test_what_is_no_chance_is_refused(bad):
    with pytest.raises(ValueError, match="from 0 to 1"):
        Chance(*bad)


def test_a_huge_fraction_can_still_be_shown():
    p = Chance(1, 6**9000)
    assert str(p) == "about 4.35e-7004" and repr(p).startswith("Chance(0x1, 0x")


@pytest.mark.parametrize(("hits", "trials"), [(0, 10), (3, 10), (10, 10), (507, 1000), (1, 10**6)])
def test_wilson_agrees_with_scipy(hits, trials):
    ours, theirs = Estimate.of_chance(hits, trials), stats.binomtest(hits, trials)
    assert (ours.low, ours.high) == pytest.approx(theirs.proportion_ci(method="wilson"), abs=1e-12)


@pytest.mark.parametrize("trials", [2, 3, 9, 10, 11, 30, 10**6])
def test_a_mean_uses_students_t(trials):
    half = stats.t.ppf(0.975, trials - 1) * 2 / trials**0.5
    assert Estimate.of_mean(5, 2, trials).high - 5 == pytest.approx(half, rel=2e-5)


def test_an_estimate_shows_the_digits_it_deserves():
    assert str(Estimate.of_chance(507_123, 10**6)) == "0.5071 (95% interval 0.5061 to 0.5081)"
    assert repr(Estimate.of_mean(356.0219, 64, 100)) == "Estimate(356, low=343, high=369)"
    assert f"{Estimate.of_chance(3, 10):percent}" == "30% (11% to 60%)"
    assert chance_text(Estimate.of_chance(0, 100), "one_in") == "0% (0% to 3.7%)"
    assert str(Estimate.of_mean(4, 0, 1)) == "4 (too few trials for an interval)"
    assert str(Estimate.of_mean(4, 0, 2)) == "4 (every result was the same)"
    assert str(Estimate.of_chance(0, 0)) == "unknown (no trials)"


def test_an_estimate_survives_pickling():
    before = Estimate.of_chance(1, 3)
    after = pickle.loads(pickle.dumps(before))
    assert (after, after.low, after.high, str(after)) == (
        before,
        before.low,
        before.high,
        str(before),
    )


def test_numbers_and_outcomes_in_words():
    assert [number_text(x) for x in (Fraction(7, 2), 43.32459, 12345.6)] == [
        "3.5",
        "43.32",
        "12,346",
    ]
    assert outcome_text(((1, 2), "red")) == "(1, 2), red"


def test_halves_round_up_however_an_estimate_is_shown():
    estimate = Estimate.of_chance(85, 200)
    assert (str(estimate)[:4], f"{estimate:percent}"[:3]) == ("0.43", "43%")


@pytest.mark.parametrize(
    ("p", "places", "text"),
    [(1 / 16, 1, "6.3%"), (1 / 8, 0, "13%"), (0.5, 2, "50.00%"), (0.00014, 0, "0.014%")],
)
def test_halves_round_up_however_many_places_are_asked_for(p, places, text):
    assert chance_text(p, places=places) == text


def test_no_percentage_is_written_with_pythons_own_rounding():
    lines = (
        f"{path.name}: {line.strip()}"
        for path in Path(nb.__file__).parent.rglob("*.py")
        for line in path.read_text("utf-8").splitlines()
    )
    assert [line for line in lines if re.search(r"(\.\d|})%}", line) and "style=" not in line] == []
