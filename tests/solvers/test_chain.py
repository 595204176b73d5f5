import math
import pickle
from fractions import Fraction
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import nbgames as nb
from tests.pig import Pig
from tests.solvers.test_exact import Dawdle, close

HALF = Fraction(1, 2)
ROWS, NAMES = [[0.9, 0.1], [0.5, 0.5]], ["sun", "rain"]


def ruin(goal, up=HALF):
    middle = {n: {n + 1: up, n - 1: 1 - up} for n in range(1, goal)}
    return nb.Chain({0: {0: 1}, **middle, goal: {goal: 1}})


@pytest.mark.parametrize(
    "chain",
    [
        nb.Chain(ROWS, states=NAMES),
        nb.Chain(np.array(ROWS), states=np.array(NAMES)),
        nb.Chain(sparse.csr_matrix(ROWS), states=NAMES),
        nb.Chain(pd.DataFrame(ROWS, NAMES, NAMES)[["rain", "sun"]]),
        nb.Chain({"sun": nb.Die({"sun": 9, "rain": 1}), "rain": {"rain": 0.5, "sun": 0.5}}),
    ],
)
def test_every_form_of_a_matrix_reads_alike(chain):
    assert chain.states == tuple(NAMES) and chain.matrix.tolist() == ROWS
    assert float(chain.to_pandas().loc["sun", "rain"]) == float(chain["sun", "rain"]) == 0.1
    assert float(chain.stationary()["rain"]) == close(1 / 6)
    assert np.array_equal(eval(repr(chain), {"Chain": nb.Chain, "Fraction": Fraction}), chain)
    assert np.array_equal(pickle.loads(pickle.dumps(chain)), chain)


def test_powers():
    chain = nb.Chain(ROWS, states=NAMES, fractions=True)
    assert (chain**0).matrix.tolist() == [[1, 0], [0, 1]]
    assert (chain**5)["sun", "rain"] == (1 - Fraction(2, 5) ** 5) / 6 == chain.after(5)["rain"]
    assert chain.after(1, start={"sun": 1, "rain": 1})["sun"] == Fraction(7, 10)
    assert (nb.Chain(ROWS) ** 10**18)[1, 1] == close(1 / 6)
    assert nb.Chain([[0, 1], [1, 0]]).after(10**18 - 1)[1] == 1
    with pytest.raises(ValueError, match="fractions=False"):
        chain**10**9


def test_the_gamblers_ruin():
    chain = ruin(10)
    assert chain.absorbing == (0, 10)
    assert chain.absorption(start=3)[10] == Fraction(3, 10)
    assert chain.mean_steps == {n: n * (10 - n) for n in range(11)}
    assert (chain.steps(start=3).mean, chain.steps(start=3)[3]) == (21, Fraction(1, 8))
    assert chain.visits(start=3)[3] == Fraction(2 * 3 * 7, 10)
    assert chain.stationary(start=3) == chain.absorption(start=3)
    with pytest.raises(ValueError, match="depends on the start"):
        chain.stationary()
    assert ruin(200, 0.25).absorption(start=1)[200] == close(2 / (3**200 - 1))


def test_a_chain_that_may_circle_for_ever():
    chain = nb.Chain(
        {"a": {"end": 0.25, "b": 0.75}, "b": {"c": 1}, "c": {"b": 1}, "end": {"end": 1}}
    )
    assert dict(chain.absorption().items()) == {"end": 0.25, None: 0.75}
    assert chain.mean_steps == {"a": math.inf, "b": math.inf, "c": math.inf, "end": 0}
    assert dict(chain.stationary(start="a").items()) == {"b": 0.375, "c": 0.375, "end": 0.25}
    assert chain.steps()[1] == 1
    with pytest.raises(ValueError, match="no absorbing state"):
        nb.Chain(ROWS).absorption()


def test_stationary_distributions_are_left_unchanged():
    rows = np.random.default_rng(1).dirichlet(np.full(30, 0.3), 30)
    shares = np.array(nb.Chain(rows).stationary().values())
    assert shares @ rows == close(shares)
    queue = nb.Chain({n: {min(n + 1, 499): 0.9, max(n - 1, 0): 0.1} for n in range(500)})
    assert queue.stationary()[399] == close(8 / 9**101)


@pytest.mark.parametrize("extra_roll", [False, True])
def test_a_step_of_snakes_and_ladders_is_a_turn(extra_roll):
    game = nb.SnakesAndLadders(3, extra_roll=extra_roll)
    chain, true = nb.Chain(game), nb.exact(game)
    assert len(chain) == 82 and chain.absorbing == (100,)
    assert chain.mean_steps == close(dict(true.turns_left))
    assert dict(chain.after(9).items()) == close(dict(true.piece_after(9).items()))
    assert nb.Chain(game, fractions=True)[0, 7] == (Fraction(1, 36) if extra_roll else 0)


@pytest.mark.parametrize("game", [Pig(goal=6), nb.SpiderAndFly(1), Dawdle()])
def test_the_chain_of_any_game(game):
    chain, true = nb.Chain(game), nb.exact(game)
    assert chain.states[0] == game.start()
    assert chain.steps().mean == close(true.turns.mean)
    assert chain.absorption().chance(lambda end: end.winner == 0) == close(true.win_chances[0])
    assert "<svg" in chain._repr_html_()


def test_pictures_say_what_they_show_and_keep_text_as_text():
    chain = nb.Chain([[5 / 6, 1 / 6], [0, 1]], states=["<b>&", "out"])
    diagram = ElementTree.fromstring(chain.diagram()._repr_svg_())
    assert "<b>& to out, 1/6" in diagram.get("aria-label")
    assert "5/6" in "".join(ElementTree.fromstring(chain.picture().svg).itertext())
    assert "<b>&" not in chain._repr_html_() and "Absorbing: out" in str(chain)
    assert chain.plot().images[0].get_array()[0, 1] == close(1 / 6)
    assert "<svg" in nb.Chain([[1]])._repr_html_() + nb.Chain([[1]]).picture().svg
    with pytest.raises(ValueError, match="picture"):
        nb.Chain(nb.SnakesAndLadders()).diagram()


@pytest.mark.parametrize(
    ("rows", "options", "words"),
    [
        ([[0.333, 0.333, 0.323]] * 3, {}, "add up to 0.989, not 1. That is more than rounding"),
        ([[0.9, 0.5], [0.1, 0.5]], {}, "swap rows and columns"),
        ([[1, 0], [1]], {}, "row 1 is"),
        ([0.5, 0.5], {}, "each must be a list"),
        ([["1/2", "1/2"], [0, 1]], {}, "quotes"),
        ([[1.5, -0.5], [0, 1]], {}, "from 0 to 1"),
        (np.array([[np.nan, 1], [0, 1]]), {}, "not nan"),
        (np.ones((2, 3)) / 3, {}, "list of 2 chances"),
        ({"sun": {"son": 1}}, {}, "no row of its own"),
        ({"sun": 1}, {}, "dict or a Die"),
        (pd.DataFrame(ROWS, columns=NAMES), {}, "same names"),
        (ROWS, {"states": ["a", "a"]}, "both called 'a'"),
        (ROWS, {"states": "ab"}, "list of 2 names"),
        (ROWS, {"bots": "random"}, "no choices"),
        (range(10**12), {}, "up to 3,000 states"),
        ([], {}, "needs a game"),
        (None, {}, "needs a game"),
        (nb.Ludo, {}, "brackets"),
        (nb.Ludo(), {}, "nb.simulate"),
    ],
)
def test_mistakes_are_explained(rows, options, words):
    with pytest.raises((TypeError, ValueError)) as refusal:
        nb.Chain(rows, **options)
    assert words in str(refusal.value)


def test_an_unknown_state_gets_a_hint():
    with pytest.raises(ValueError, match="Did you mean 'rain'"):
        nb.Chain(ROWS, states=NAMES).after(1, start="rainy")
