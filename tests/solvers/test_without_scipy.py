"""NumPy alone gives SciPy's answers."""

import numpy as np
import pytest

import nbgames as nb
from nbgames.engine.compiler import SWITCH
from nbgames.solvers.base.limits import TooBig, finish
from nbgames.solvers.games.spider.random_play import follow_job
from nbgames.solvers.markov import batches, sparse
from nbgames.solvers.markov.steps import Steps, Walk


@pytest.fixture
def both_ways(monkeypatch):
    def both(ask):
        assert sparse.has_scipy()
        theirs = ask()
        with monkeypatch.context() as patch:
            patch.setattr(sparse, "_found", False)
            for name in ("sparse", "csgraph", "splu"):
                patch.delattr(sparse, name)
            return ask(), theirs

    return both


@pytest.fixture
def no_scipy(monkeypatch):
    monkeypatch.setattr(sparse, "_found", False)


def close(expected):
    return pytest.approx(expected, rel=1e-10, abs=0)


def random_steps(seed, size, each, reach):
    luck = np.random.default_rng(seed)
    source = luck.integers(size, size=int(size * each))
    target = (source + luck.integers(-reach, reach + 1, len(source))) % size
    weights = luck.random(len(source)) ** 4
    return Steps(size, source, target, weights / np.bincount(source, weights)[source])


@pytest.mark.parametrize("seed", range(40))
def test_the_same_states_are_reached_and_grouped(seed, both_ways):
    steps = random_steps(seed, 1 + seed**2, seed % 5 * 0.7, 1 + seed)
    ours, theirs = both_ways(lambda: steps.can_reach(np.arange(steps.size) % 17 == 3))
    assert (ours == theirs).all()
    ours, theirs = both_ways(steps.classes)
    assert set(ours) == set(theirs) and len(set(zip(ours, theirs, strict=True))) == len(set(ours))


@pytest.mark.parametrize("size", [1, 2, 7, 121, 500, 3_000])
@pytest.mark.parametrize(("each", "reach"), [(1, 3), (4, 5), (3, 1_000)])
def test_walks_agree_in_every_state(size, each, reach, both_ways):
    steps = random_steps(size, size, each, reach)
    on = np.arange(len(steps.source)) % 9 > 0
    stops = steps.leaving(~on).astype(bool) | ~steps.leaving(on).astype(bool)
    on &= steps.can_reach(stops)[steps.source]

    def ask():
        walk = Walk(steps, on)
        return np.r_[walk.gains(np.ones(size)), walk.visits(steps.numbers(steps.source[0]))]

    ours, theirs = both_ways(ask)
    assert ours == close(theirs)


def test_a_nearly_trapped_chain_keeps_its_digits(no_scipy):
    size = 400  # Up one time in four, and else down: the top takes about 3 ** 400 steps.
    rows = {n: {n + 1: 0.25, max(n - 1, 0): 0.75} for n in range(size)} | {size: {size: 1}}
    means = nb.Chain(rows).mean_steps
    rungs = [2 * (3 ** (n + 1) - 1) for n in range(size)]
    assert [means[n] for n in range(size)] == close([float(sum(rungs[n:])) for n in range(size)])
    shares = nb.Chain(rows | {size: {size: 0.25, size - 1: 0.75}}).stationary()
    assert [shares[n] for n in range(size)] == close([2 / 3 ** (n + 1) for n in range(size)])


def test_a_chain_too_slow_for_floats_is_refused(no_scipy):
    rows = {n: {n + 1: 0.001, max(n - 1, 0): 0.999} for n in range(300)} | {300: {300: 1}}
    with pytest.raises(TooBig, match="too long"):
        _ = nb.Chain(rows).mean_steps


def test_a_game_agrees_far_into_its_tail(both_ways):
    def ask():
        true = nb.exact(nb.SnakesAndLadders(squares=300, extra_roll=True))
        return (*true.win_chances, true.turns.mean, true.turns.sd, true.turns[3_000])

    ours, theirs = both_ways(ask)
    assert ours == close(theirs) and 0 < ours[-1] < 1e-40


def test_what_is_too_tangled_is_refused_before_any_whole_matrix(no_scipy, monkeypatch):
    monkeypatch.delattr(batches, "_inverse")
    steps = random_steps(1, 8_000, 8, 4_000)
    with pytest.raises(TooBig, match="needs SciPy"):
        Walk(steps, np.arange(len(steps.source)) > 10).gains(np.ones(steps.size))


def test_the_spiders_tables_are_followed_by_a_compiled_loop_or_refused(no_scipy, monkeypatch):
    game = nb.SpiderAndFly(catch=0)
    start = game.position([[24, 28], [25, 30]], player=1).after((2, True))
    wins = finish(follow_job(start, game)).endings.wins
    assert list(wins) == close(list(nb.exact(start).win_chances))
    monkeypatch.setenv(SWITCH, "1")
    with pytest.raises(TooBig, match="needs SciPy"):
        finish(follow_job(start, game))


@pytest.mark.parametrize("size", [3, 500, 6_000])
@pytest.mark.parametrize("forwards", [True, False])
def test_products_agree_whether_or_not_they_are_worth_compiling(size, forwards, both_ways):
    steps, vector = random_steps(size, size, 2, 50), 0.9 ** np.arange(size)
    ours, theirs = both_ways(lambda: steps.matrix(forwards=forwards) @ vector)
    assert ours == close(theirs)


def test_a_chain_with_too_many_steps_is_refused_before_it_is_searched(no_scipy):
    with pytest.raises(TooBig, match="needs SciPy"):
        nb.Chain(np.full((1_250, 1_250), 1 / 1_250)).stationary()
