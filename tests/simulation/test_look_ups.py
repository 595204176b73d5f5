"""Results read an event or a key as a die does, and nothing is silently 0."""

from fractions import Fraction

import numpy as np
import pytest

import nbgames as nb

SNAKES = nb.SnakesAndLadders(1)


@pytest.mark.parametrize(
    "event", [[2, 3], (2, 3), {2, 3}, range(2, 4), np.array([2, 3]), ["2", 3.0]]
)
def test_several_squares_are_any_one_of_them(event):
    assert nb.chance_of(SNAKES, event) == Fraction(1, 3)


def test_words_of_chance_of():
    assert nb.chance_of(SNAKES, ["Ladder", 2]) == Fraction(1, 2)
    assert nb.chance_of(SNAKES, "not ladder") == Fraction(2, 3)
    for event in ([], ["ladder", "lader"], "not lader"):
        with pytest.raises(ValueError):
            nb.chance_of(SNAKES, event)
    with pytest.warns(UserWarning, match="whole test"):
        nb.chance_of(SNAKES, lambda state: state.positions[0] == 5 or 6)


def test_counts():
    results = nb.simulate(SNAKES, 20, seed=1)
    assert results.count("Ladder") == results.count("climbed") and results.count("climbed").mean
    assert results[0].count("snakes") == results[0].snakes
    with pytest.warns(UserWarning, match="Nothing is ever 'captured' in Snakes"):
        assert results.count("captured")[0] == 1


def test_functions_that_never_say_anything():
    with pytest.warns(UserWarning, match="given was true of no game"):
        nb.simulate(SNAKES, 5, given=lambda game: game.winner == "Red")
    with pytest.warns(UserWarning, match="`return` missing"):
        nb.simulate(SNAKES, 5, measure=lambda game: None)


def test_squares():
    true, pegs = nb.exact(SNAKES), nb.simulate(nb.PegSolitaire(), 5, seed=1)
    assert true.visits["38"] == true.visits[38.0] == true.visits.get("38") == true.visits[38] > 0
    assert pegs.visits["D4"] == pegs.visits[16] > 0
    for key in (101, "ten", (2, 3), [2, 3], slice(2, 3)):
        with pytest.raises(KeyError, match="square"):
            true.visits[key]


def test_names_of_bots_and_states():
    def first(state):
        return state.moves[0]

    league = nb.tournament(nb.TicTacToe(), ["random", first], 4, seed=1)
    assert league["Random"] == league["random"]
    assert league[first] == league["first"] == league.between(first, "RANDOM")
    with pytest.raises(KeyError, match="Did you mean 'random'"):
        league["randm"]
    assert nb.Chain([[0.9, 0.1], [0.5, 0.5]], states=["sun", "rain"])["Sun", "Rain"] == 0.1
