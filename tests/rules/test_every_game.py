"""What is true of every game, a user's own included."""

import copy
import json
import pickle
import random
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import nbgames as nb
from nbgames.rules.race import Race
from tests import games
from tests.pig import Pig
from tests.seventh.rules import DiceNim

GAMES = [*games.GAMES, DiceNim()]
every_game = pytest.mark.parametrize("game", GAMES, ids=repr)
NAMES = {type(game).__name__: type(game) for game in GAMES} | {"Die": nb.Die}
WITH_PIECES = (Race, nb.SnakesAndLadders, nb.PegSolitaire, nb.TicTacToe, Pig)


def some_games(test):
    return every_game(settings(max_examples=6)(given(seed=st.integers(0, 2**32))(test)))


def play_out(game, seed):
    chooser = random.Random(seed)
    state, steps = game.start(first=seed % game.players), []
    while not state.is_over:
        (action,) = chooser.choices(state.moves or list(state.chances), None)
        steps.append(state._step(action))
        state = steps[-1].after
    return steps


def states_of(steps):
    return [steps[0].before, *(step.after for step in steps)]


@some_games
def test_a_state_has_chances_or_moves_or_is_over(game, seed):
    for state in states_of(play_out(game, seed)):
        assert bool(state.chances) + bool(state.moves) + state.is_over == 1
        assert state.is_over or state.winner is None
        if state.chances:
            assert sum(state.chances.values()) == 1
            assert all(type(p) is Fraction and p > 0 for p in state.chances.values())


@some_games
def test_everything_offered_is_distinct_and_accepted_even_after_json(game, seed):
    for state in states_of(play_out(game, seed))[::3]:
        offered = [*state.moves, *state.chances]
        assert len(set(offered)) == len(offered)
        for action in offered:
            assert state.after(json.loads(json.dumps(action))) == state.after(action)


@some_games
def test_a_history_replays_to_the_same_state(game, seed):
    steps = play_out(game, seed)
    state = copy.deepcopy(game).start(steps[0].before.player)
    for step in steps:
        state = state.after(step.action)
    assert (state, hash(state)) == (steps[-1].after, hash(steps[-1].after))


@pytest.mark.parametrize("game", [g for g in GAMES if isinstance(g, WITH_PIECES)], ids=repr)
@settings(max_examples=6)
@given(seed=st.integers(0, 2**32))
def test_pieces_are_conserved_and_move_only_as_the_events_say(game, seed):
    for before, _, after, events, _ in play_out(game, seed):
        if isinstance(game, Pig):
            assert len(after.scores) == game.players
            assert 0 <= sum(after.scores) - sum(before.scores) <= before.pot
        elif isinstance(game, nb.PegSolitaire):
            assert after.pegs == before.pegs - 1
        elif isinstance(game, nb.TicTacToe):
            assert after.cells.count("") == before.cells.count("") - 1
        else:
            pieces = np.array(before.positions).reshape(game.players, -1)
            for kind, seat, piece, start, end, _ in events:
                if kind in (
                    "walked",
                    "bounced",
                    "leapt",
                    "climbed",
                    "slid",
                    "captured",
                    "returned",
                ):
                    assert pieces[seat, piece] == start
                    pieces[seat, piece] = end
            assert pieces.ravel().tolist() == np.ravel(after.positions).tolist()


@some_games
def test_a_new_turn_is_play_passing_to_the_next_seat(game, seed):
    for step in play_out(game, seed):
        assert step.after.player == (step.before.player + step.new_turn) % game.players
    assert not step.new_turn


@some_games
def test_a_repr_builds_the_state_again(game, seed):
    states = states_of(play_out(game, seed))
    for state in states[:-1] if isinstance(game, Pig) else states[:: 1 + len(states) // 200]:
        assert eval(repr(state), NAMES) == state


@some_games
def test_sorting_a_seats_pieces_changes_nothing_that_matters(game, seed):
    for state in states_of(play_out(game, seed))[::5]:
        twin = nb.State(game, game._canonical(state._data))
        assert (twin.player, twin.winner, twin.chances) == (
            state.player,
            state.winner,
            state.chances,
        )
        for outcome in state.chances:
            assert len(twin.after(outcome).moves) == len(state.after(outcome).moves)


@every_game
@pytest.mark.parametrize(
    "action", [None, "north", 99, -1, True, 1.5, {}, [[]], np.arange(3)], ids=repr
)
def test_anything_else_is_an_illegal_move(game, action):
    with pytest.raises(nb.IllegalMove):
        game.start().after(action)
    assert issubclass(nb.IllegalMove, ValueError)


@every_game
def test_games_and_states_are_immutable_comparable_and_picklable(game):
    state = play_out(game, 1)[2].after
    for thing in (game, state):
        twin = pickle.loads(pickle.dumps(thing))
        assert (twin, hash(twin)) == (thing, hash(thing))
        with pytest.raises(AttributeError, match="never change"):
            thing.players = 3
    assert [other == game for other in GAMES].count(True) == 1
    assert [other.start() == game.start() for other in GAMES].count(True) == 1


@pytest.mark.parametrize(
    ("kind", "players", "message"),
    [
        (nb.Ludo, 5, "Ludo is for 2 to 4 players, not 5."),
        (nb.Ludo, 1, "Ludo is for 2 to 4 players, not 1."),
        (nb.Shrek, "two", "Shrek Forever After is for 2 to 4 players, not 'two'."),
        (nb.SnakesAndLadders, 0, "Snakes & Ladders is for 1 to 4 players, not 0."),
        (nb.SpiderAndFly, 2.5, "Spider & Fly is for 1 to 4 players, not 2.5."),
        (nb.TicTacToe, 3, "Tic-tac-toe is for 2 players, not 3."),
        (nb.PegSolitaire, 2, "Peg solitaire is for 1 player, not 2."),
    ],
)
def test_a_wrong_number_of_players_says_what_is_allowed(kind, players, message):
    with pytest.raises(ValueError, match=message):
        kind(players=players)


def test_a_misspelt_option_or_attribute_gets_a_suggestion():
    with pytest.raises(TypeError, match="Did you mean 'tokens'"):
        nb.Ludo(token=2)
    with pytest.raises(AttributeError, match="Did you mean 'positions'"):
        _ = nb.Ludo().start().position
