"""Waits, runs and game lengths, far out in their tails."""

import math
import pickle
import random
from collections import Counter
from fractions import Fraction as F
from itertools import count, product

import pytest
from scipy import stats

import nbgames as nb
from nbgames import Bag, Die
from nbgames.experiments.subjects import trials_of

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

die, coin = Die(6), Die.coin()
tosses = coin.until("heads")


def test_st_petersburg_with_a_cap_is_exact():
    assert tosses.map(lambda n: min(2**n, 1024)).mean == 11
    assert tosses.map(lambda n: 2**n).map(lambda prize: min(prize, 1024)).mean == 11
    assert tosses.map(lambda n: 2 ** (n - 1) if n <= 10 else 0).mean == 5
    assert tosses.map(lambda n: min(2.0**n, 1e6)).mean == 19 + F(10**6, 2**19)
    chance = tosses.chance(lambda n: 2**n > 100)
    assert isinstance(chance, nb.Chance) and chance == F(1, 64)
    assert Die(10_000).until(1).chance(lambda n: 2**n > 100) == F(9999, 10_000) ** 6
    assert tosses.chance(lambda n: 0.5**n > 0) == pytest.approx(1)


def test_the_clock_can_stop_a_function_but_never_changes_its_answer(monkeypatch):
    wait, tried = Die(10).until(1), []

    def even(n):
        tried.append(n)
        return n % 2 == 0

    quick, calls = wait.chance(even), len(tried)
    monkeypatch.setattr("time.process_time", count(step=0.005).__next__)
    assert wait.chance(even) == quick == pytest.approx(9 / 19) and len(tried) == 2 * calls
    monkeypatch.setattr("time.process_time", count().__next__)
    with pytest.raises(ValueError, match="too slow"):
        wait.chance(even)


def test_a_costly_function_of_a_wait_is_answered():
    assert tosses.chance(lambda n: math.factorial(n) > 100) == pytest.approx(1 / 16)
    assert Die(36).until(1).chance(lambda n: math.factorial(n) > 6) == pytest.approx((35 / 36) ** 3)
    assert tosses.map(lambda n: min(n**n, 100)).mean == F(1, 2) + 1 + F(27, 8) + F(100, 8)


def test_a_tower_of_powers_is_never_worked_out():
    assert tosses.chance(lambda n: 2**2**n > 1000) == F(1, 8)
    assert die.until(6).map(lambda n: min(10**10**n, 5)).mean == 5
    with pytest.raises(ValueError, match="grows too fast"):
        tosses.chance(lambda n: 2**2**n % 7 == 2)


@pytest.mark.parametrize("wait", [tosses, die.until(6), Die(1000).until(1)])
@pytest.mark.parametrize(
    "prize", [lambda n: 2**n, lambda n: 2.0**n, math.factorial, lambda n: n**n]
)
def test_a_prize_that_soars_has_no_mean(wait, prize):
    with pytest.raises(ValueError, match=r"endless,? or cannot be found"):
        _ = wait.map(prize).mean


def test_a_prize_that_soars_can_still_be_shown_and_asked_about():
    prize = tosses.map(lambda n: 2**n)
    assert "Mean endless or unknown" in str(prize) and "all others" in prize._repr_html_()
    assert (prize[8], prize.chance(lambda x: x > 100)) == (1 / 8, 1 / 64)
    assert prize.given(lambda x: x < 5).mean == F(8, 3)
    copy = pickle.loads(pickle.dumps(prize))
    assert copy == prize and copy.map(lambda x: min(x, 1024)).mean == pytest.approx(11)
    assert "Theory" in repr(nb.Experiment(prize, seed=1).run(100).reveal())
    slower = tosses.map(lambda n: 1.5**n)
    assert slower.mean == pytest.approx(3) and tosses.map(lambda n: n * n).mean == pytest.approx(6)
    for question in (
        lambda: slower.sd,
        lambda: copy.map(abs).mean,
        lambda: tosses.map(lambda n: 2**n if n > 2000 else 0).mean,
        lambda: prize.given(lambda x: x > 4).mean,
    ):
        with pytest.raises(ValueError, match="endless"):
            question()


@pytest.mark.slow
@pytest.mark.parametrize("players", [1, 2])
def test_the_far_tail_of_a_game(players):
    turns = nb.exact(nb.SnakesAndLadders(players)).turns
    far = turns.chance(range(1201, 10**9))
    assert 0 < far < 1e-16
    assert turns.chance(lambda n: n > 1200) == pytest.approx(far, rel=1e-9, abs=0)
    assert turns.map(lambda n: n > 1200)[True] == pytest.approx(far, rel=1e-9, abs=0)
    assert turns.chance([1500, 1501]) == turns[1500] + turns[1501] > 0
    later = turns.chance(lambda n: n > 1300, given=lambda n: n > 1200)
    assert later == pytest.approx(turns.chance(range(1301, 10**9)) / far)
    assert turns.given(lambda n: n > 1200).mean > 1201 and turns["40"] == turns[40]
    assert turns.map(lambda n: 2 * n).mean == pytest.approx(2 * turns.mean)
    assert turns.chance(lambda n: n < 5) == 0 and turns[40].percent.endswith("%")


def test_famous_runs():
    three = coin.until(run=["heads"] * 3)
    assert (three.mean, three.sd, three.median) == (14, pytest.approx(142**0.5), 10)
    assert (die.until(run=[6, 6]).mean, die.until(run=(5, 6)).mean) == (42, 36)
    assert coin.until(run=["heads", "tails"]).median == 3.5
    assert Bag(["a", "b"]).until(run=["a", "b", "a"], replace=True).mean == 10
    assert die.until(run=[6]).chance(lambda n: n > 500) == F(5, 6) ** 500
    assert Die(1).until(run=[1, 1]).items() == [(2, 1)]
    assert three.map(lambda n: n).mean == pytest.approx(14) and three[10**9] > 0
    assert eval(repr(three)) == three == pickle.loads(pickle.dumps(three))
    assert "Mean 14, median 10" in str(three) and "<svg" in three._repr_html_()
    with pytest.raises(ValueError, match="55,986 rolls on average"):
        die.until(run=[6] * 6)


def test_runs_agree_with_listing_every_case():
    chooser, faces = random.Random(2), [1, 2, 2, 3]
    for _ in range(10):
        run = [
            chooser.sample([1, 2, 3], chooser.randint(1, 2)) for _ in range(chooser.randint(1, 3))
        ]
        wait, size = Die(faces).until(run=run), len(run)
        ends = Counter(
            next((n for n in range(size, 6) if all(map(list.count, run, rolls[n - size :]))), 0)
            for rolls in product(faces, repeat=5)
        )
        assert [wait[n] for n in range(1, 6)] == [F(ends[n], 4**5) for n in range(1, 6)]
        assert wait.chance(lambda n: n > 5) == F(ends[0], 4**5)
        floats = wait.map(lambda n: n)
        assert (floats.mean, floats.sd) == pytest.approx((wait.mean, wait.sd))


@pytest.mark.parametrize("run", [["heads"] * 3, ["heads", "tails"]])
def test_an_experiment_waits_for_a_run(run):
    wait = coin.until(run=run)
    counts = nb.Experiment(wait, seed=1).run(20_000).reveal().results.map(lambda n: min(n, 12))
    seen = [counts.counts[n] for n in range(len(run), 13)]
    chances = [*(wait[n] for n in range(len(run), 12)), wait.chance(lambda n: n >= 12)]
    assert stats.chisquare(seen, [20_000 * float(p) for p in chances]).pvalue > 0.001
    assert counts.trials == sum(seen)
    sampler = trials_of(wait).sampler(3)
    for expected in trials_of(wait).sampler(3).take(60):
        frames = list(sampler.act())
        shown = [frame.faces[0][1] for frame in frames]
        ends = [n for n in range(len(shown) + 1) if shown[:n][-len(run) :] == run]
        assert ends == [len(shown)] and frames[-1].position == expected


def test_large_whole_floats_are_not_tidied_away():
    assert die.map(lambda x: 1e15 + x - 1e15) == die


@pytest.mark.slow
def test_decimal_faces_pair_up_as_freely_as_whole_ones():
    assert (Die(510) / 10 + Die(510))[F(11, 10)] == F(1, 510**2)


def test_large_numbers_are_shown_or_refused():
    assert repr(coin.repeat(14)) == "<Die with 16,384 outcomes>"  # A notebook is sent this too.
    assert repr(Die(20_000)) == "Die(20000)"
    assert "4.024e+2567" in Die([1, 1000]).map(math.factorial).table()
    assert "all others" in Die(300).map(lambda n: n**n)._repr_html_()
    for large in (
        lambda: Die(1000) / Die(1000),
        lambda: Die(100_000).map(math.factorial),
        lambda: die.total(100).count(350, 2000),
    ):
        with pytest.raises(ValueError, match=r"too (many|large|big)"):
            large()
