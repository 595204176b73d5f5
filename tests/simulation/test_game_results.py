"""Simulated, exact and solved results read alike."""

import pickle
from fractions import Fraction

import pytest

import nbgames as nb


def test_seats_are_named_as_on_the_board_and_numbered_in_data():
    seen, true = nb.simulate(nb.TicTacToe(), 200, seed=1), nb.exact(nb.TicTacToe())
    assert list(seen.results) == list(true.results) == ["X wins", "O wins", "draw"]
    assert seen.results.counts["O wins"] == seen.wins[1]
    assert true.results["X wins"] == Fraction(737, 1260)
    assert list(true.to_pandas().index) == ["seat 0 wins", "seat 1 wins", "draw"]
    visits = seen.visits_by(1)
    assert visits.to_pandas().name.startswith("Seat 1’s") and "O’s visits" in visits._repr_html_()
    for result in (seen, true, seen.longest, seen.settling(), nb.solve(nb.TicTacToe()).tree):
        assert "seat" not in str(result).lower()


def test_every_computed_chance_reads_as_a_percentage():
    game = nb.SnakesAndLadders()
    true, solved = nb.exact(game), nb.solve(game)
    assert true.win_chances[0].percent == solved.win_chances[0].percent == "50.7%"
    assert solved.value.percent == "50.7%" and solved.loss_chance.percent == "0%"
    assert true.jump_chances[1].percent and nb.Chain([[0.5, 0.5], [0, 1]])[0, 1].percent == "50%"
    assert (type(true).__mro__[1], type(solved)) == (nb.Exact, nb.Solution)


def test_a_solution_has_the_names_of_the_other_results():
    game = nb.PegSolitaire(board="triangle")
    solved, lost = nb.solve(game), nb.solve(game.position(["a1", "a5"]))
    assert (solved.game, solved.start, solved.mean_turns) == (game, game.start(), 13)
    assert (solved.loss_chance, lost.loss_chance) == (0, 1)
    assert pickle.loads(pickle.dumps(nb.simulate(game, 5, seed=1))).games == 5
    with pytest.raises(AttributeError, match="Did you mean 'best'"):
        _ = solved.bests
    with pytest.raises(nb.TooBig):
        nb.solve(nb.Ludo())


def test_an_exact_plot_takes_a_theory():
    true = nb.exact(nb.TicTacToe())
    assert true.plot(theory=nb.exact(nb.TicTacToe(), bots="sensible")).get_legend()
