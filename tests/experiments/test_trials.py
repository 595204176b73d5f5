import tracemalloc
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import accumulate

import numpy as np
import pytest
from scipy import stats

import nbgames as nb
from nbgames.experiments import funnel
from nbgames.experiments.counts import Counts
from nbgames.experiments.horse_race import winners
from nbgames.experiments.runner import Runner
from nbgames.experiments.subjects import trials_of
from tests.pig import Pig

D6 = nb.Die(6)
WITH_THEORY = {
    "die": (D6, {}),
    "bag": (nb.Bag({"red": 3, "blue": 2}).draw(2), {}),
    "computed": (nb.Distribution({1: 0.25, 2: 0.7, 3: 0.05}), {}),
    "wait": (D6.until(6), {}),
    "race": ("horse race", {}),
    "winner": (nb.TicTacToe(), {}),
    "turns": (nb.TicTacToe(), {"measure": "turns"}),
    "rounds": (nb.SnakesAndLadders(squares=12, jumps={9: 2}), {"measure": "rounds"}),
    "pegs": (nb.PegSolitaire(board="triangle"), {}),
    "own game": (Pig(goal=6), {}),
}
SUBJECTS = WITH_THEORY | {
    "ludo": (nb.Ludo(tokens=1), {"measure": "turns", "bots": ["sensible", "random"]}),
    "shrek": (nb.Shrek(characters=1), {"measure": "rounds"}),
    "spider": (nb.SpiderAndFly().start(first=1), {"measure": "rounds"}),
    "own bot": (nb.TicTacToe(), {"bots": [lambda state: state.moves[0], "random"]}),
}


@pytest.mark.parametrize("name", SUBJECTS)
def test_a_seed_gives_the_same_trials_slowly_or_at_once(name):
    subject, options = SUBJECTS[name]
    trials = trials_of(subject, **options)
    mixed, got = trials.sampler(7), []
    while len(got) < 24:
        got += [list(mixed.act())[-1].position, *mixed.take(2), *mixed.take_some(3)]
    assert (
        got
        == trials.sampler(7).take(len(got)).tolist()
        != trials.sampler(8).take(len(got)).tolist()
    )


@pytest.mark.parametrize("name", WITH_THEORY)
def test_trials_agree_with_the_theory(name):
    subject, options = WITH_THEORY[name]
    trials = trials_of(subject, **options)
    times = 1_500 if trials.start else 100_000
    data, theory = trials.observed(np.bincount(trials.sampler(1).take(times))), trials.theory()
    assert all(theory[x] > 0 for x, count in data.counts.items() if count)
    for outcome in list(theory)[:30]:
        count = data.counts.get(outcome, 0)
        assert stats.binomtest(count, times, float(theory[outcome])).pvalue > 1e-4, outcome


def test_games_are_those_that_simulate_plays():
    counts = Counter(trials_of(nb.TicTacToe()).sampler(5).take(200).tolist())
    assert (counts[0], counts[1]) == tuple(nb.simulate(nb.TicTacToe(), games=200, seed=5).wins)


def test_the_dice_on_show_make_the_result():
    for die, combine in [
        (D6 + D6 + 1, lambda a, b: a + b + 1),
        (abs(D6 - D6), lambda a, b: abs(a - b)),
        (D6.repeat(3).map(max).given(lambda x: x < 5), max),
        (D6.count(6, 3), lambda *faces: faces.count(6)),
        (nb.Bag(["a", "a", "b"]).count("a", 2), lambda *things: things.count("a")),
    ]:
        trials = trials_of(die)
        sampler = trials.sampler(1)
        for _ in range(40):
            (moment,) = sampler.act()
            assert combine(*(face for _, face in moment.faces)) == trials.outcome(moment.position)


def test_a_wait_shows_misses_and_then_the_six():
    sampler = trials_of("waiting for a six").sampler(2)
    for _ in range(20):
        moments = list(sampler.act())
        assert [m.faces[0][1] == 6 for m in moments] == [False] * (moments[-1].position - 1) + [
            True
        ]


def test_the_race_agrees_with_following_every_roll():
    two = D6 + D6

    @cache
    def seven_wins(moved):
        return sum(
            p * (horse == 7 if horse in moved else seven_wins(moved | {horse}))
            for horse, p in two.items()
        )

    assert winners(2)[7] == seven_wins(frozenset())
    assert winners(1) == two and winners()[1] == 0 and winners()[6] == winners()[8]


def test_identities_tell_experiments_apart_and_stay_fixed():
    assert trials_of("die").identity == trials_of(nb.Die([6, 5, 4, 3, 2, 1])).identity
    assert trials_of(nb.Die.coin()).identity == "die 'heads' 1; 'tails' 1"
    identities = {trials_of(subject, **options).identity for subject, options in SUBJECTS.values()}
    assert len(identities) == len(SUBJECTS)


@pytest.mark.parametrize("subject", ["cup", "two dice", "waiting for a six"])
def test_counts_survive_their_trip_as_positions(subject):
    trials = trials_of(subject)
    counts = {trials.outcome(1): 4, trials.outcome(2): 9}
    assert +Counter(trials.observed(trials.by_position(counts)).counts) == counts


def test_a_game_that_never_ends_is_reported():
    class Endless(nb.Game):
        def setup(self, now):
            now.score = 0

        def chances(self, now):
            return D6

        def after_roll(self, now, roll):
            now.end_turn()

    runner = Runner(trials_of(Endless()), 1)
    runner.ask(5, slowly=False)
    with pytest.raises(ValueError, match="still going"):
        while True:
            runner.tick()
    assert (runner.wanted, runner.record.total) == (0, 0)


def test_the_running_figure_is_right_at_every_point_kept():
    rolls = np.random.default_rng(1).integers(0, 6, 5_000)
    truth, record = list(accumulate(rolls == 5, initial=0)), Counts()

    def is_six(position):
        return position == 5

    for batch in np.split(rolls, [1, 2, 50, 137, 138, 4_000]):
        record.add(batch)
        points = record.running(is_six)
        assert points[-1][0] == record.total and all(y == truth[n] / n for n, y in points)


def test_memory_hardly_grows_with_the_trials():
    record, batch = Counts(), np.arange(200_000) % 6
    tracemalloc.start()
    for _ in range(10):
        record.add(batch)
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert record.total == 2_000_000 and held < 400_000


@pytest.mark.parametrize("p", [1 / 6, 0.5, 0.999, 6e-6])
def test_the_funnel_is_the_narrowest_that_holds_95_percent(p):
    n = np.array([*range(1, 200), 10**4, 10**6, 10**8])
    low, high = funnel.usual_counts(p, n)
    assert (stats.binom.cdf(low - 1, n, p) <= 0.025).all() and (
        stats.binom.sf(high, n, p) <= 0.025
    ).all()
    assert (stats.binom.cdf(low, n, p) > 0.025).all() and (
        stats.binom.sf(high - 1, n, p) > 0.025
    ).all()


def test_how_many_fair_runs_leave_the_funnel():
    hits = (np.random.default_rng(2).random((4_000, 1_000)) < 1 / 6).cumsum(axis=1)
    low, high = funnel.usual_counts(1 / 6, range(1, 1_001))
    left = int(((hits < low) | (hits > high)).any(axis=1).sum())
    assert stats.binomtest(left, 4_000, funnel.chance_of_leaving(1 / 6, 1_000)).pvalue > 0.001
    assert funnel.chance_of_leaving(0.5, 6) == Fraction(2, 64)
