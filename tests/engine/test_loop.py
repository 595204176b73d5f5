"""The loop plays the very games that a table does, compiled or not."""

import numpy as np
import pytest

import nbgames as nb
from nbgames.bots.judges import judge_for
from nbgames.bots.rollouts import Rollouts
from nbgames.engine.compiler import can_compile
from nbgames.engine.loop import UNFINISHED
from nbgames.gameplay.match import Match
from nbgames.rules.kernel import WINNER
from nbgames.rules.kernel_game import KernelGame
from tests.games import GAMES

SEED = 2**64 - 3


def mixed(game):
    return (["sensible", "random"] * 2)[: game.players]


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_a_table_plays_the_same_game(game):
    start = game.start(game.players - 1)
    rows = Rollouts(start, mixed(game)).rows(SEED, 4, 2, native=False)
    for number, row in enumerate(zip(*rows, strict=True), start=4):
        match = Match(start, mixed(game), SEED, number)
        while not match.state.is_over:
            match.advance()
        openers = [start.player, *(step.after.player for step in match.steps if step.new_turn)]
        assert row == (match.state._data[WINNER], len(openers), openers.count(start.player))


@pytest.mark.skipif(not can_compile(), reason="Numba is not installed")
@pytest.mark.parametrize("game", [g for g in GAMES if isinstance(g, KernelGame)], ids=repr)
def test_compiled_games_are_the_same_in_every_event(game):
    rollouts = Rollouts(game.start(), mixed(game) if judge_for(game) else "random")
    assert rollouts.ready(notes=True, wait=True)
    plain, fast = (rollouts.batch(SEED, 9, 25, notes=True, native=n) for n in (False, True))
    assert np.array_equal(plain.results, fast.results)
    assert np.array_equal(plain.notes, fast.notes)
    assert plain.notes.any(axis=1).all()


@pytest.mark.parametrize("native", [False, True])
def test_a_game_may_end_on_its_last_allowed_turn(native):
    start = nb.SnakesAndLadders(1, squares=5, die=nb.Die([1])).start()
    assert Rollouts(start, None, 5).rows(1, 0, 1, native=native) == ([0], [5], [5])
    assert Rollouts(start, None, 4).rows(1, 0, 1, native=native) == ([UNFINISHED], [4], [4])


@pytest.mark.parametrize("native", [False, True])
def test_a_turn_that_goes_on_and_on_is_stopped(native):
    die = nb.Die({1: 1, 6: 10**9})
    game = nb.SnakesAndLadders(1, squares=20, jumps={12: 6}, die=die, extra_roll=True)
    assert Rollouts(game.start()).rows(1, 0, 1, native=native) == ([UNFINISHED], [1], [1])
