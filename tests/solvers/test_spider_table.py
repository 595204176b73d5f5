import numpy as np
import pytest

import nbgames as nb
from nbgames.bots.rollouts import Rollouts, _Asking
from nbgames.bots.roster import resolve
from nbgames.engine.compiler import SWITCH
from nbgames.engine.jobs import finish
from nbgames.solvers import dispatch
from nbgames.solvers.games.spider import best_play
from nbgames.solvers.games.spider import steps as spider_steps
from tests.solvers.checks import assert_consistent, wander

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("catch", [1, 0.75])
def test_the_table_for_two_agrees_with_the_rules_and_is_kept(catch, tables, capsys):
    game = nb.SpiderAndFly(catch=catch)
    dispatch._latest.clear()
    value = nb.solve(game).value
    assert "%" in capsys.readouterr().err
    for seed in range(6):
        for state in wander(game.start(seed % 2), seed):
            assert_consistent(state)
    assert nb.solve(game.start(1)).value == pytest.approx(value, abs=1e-12)
    dispatch._latest.clear()
    assert nb.solve(game).value == value
    assert capsys.readouterr().err == ""
    assert len(list(tables.iterdir())) == 1
    assert best_play.kept_table(nb.SpiderAndFly(catch=0.5)) is None


def test_perfect_plays_best_moves_and_wins_as_often_as_the_table_says():
    game = nb.SpiderAndFly()
    value, bot = nb.solve(game, progress=False).value, resolve("perfect", game)
    choices = [state for state in wander(game.start(), 1) if state.moves]
    assert all(tuple(bot.chances(state)) == nb.solve(state).best for state in choices)
    plain, quick = (Rollouts(game.start(), "perfect") for _ in range(2))
    plain._policy = _Asking(game.start(), plain.bots)
    assert quick.is_compilable
    assert quick.rows(1, 0, 50, native=True) == plain.rows(1, 0, 50, native=False)
    games = 200_000 if quick.is_ready else 2_000
    wins = quick.rows(1, 0, games).winners.count(0)
    assert abs(wins / games - value) < 3 * 0.5 / games**0.5


def test_without_numba_the_steps_and_the_sweeps_are_the_same(monkeypatch, tables):
    game = nb.SpiderAndFly()
    steps = finish(spider_steps.step_job(game))
    expected = finish(best_play.tabulate_job(game, lambda done: None)).chances
    monkeypatch.setenv(SWITCH, "1")
    state = game.position([[3, 7], [4, 30]])
    nodes, outcomes = np.zeros(24, np.int32), state._menu.codes
    spider_steps.fill(game, np.array([state._data]), outcomes, nodes)
    (row,) = np.flatnonzero(steps.layout == spider_steps.node(list(state._data)))
    assert (nodes == steps.throws[row].ravel()).all()

    def step_job(game):
        yield
        return steps

    monkeypatch.setattr(best_play, "step_job", step_job)
    found = finish(best_play.tabulate_job(game, lambda done: None)).chances
    assert abs(found - expected).max() < 1e-12
