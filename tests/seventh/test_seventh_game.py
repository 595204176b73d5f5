"""One rules file, one drawing file and one line of registration make a whole game."""

from fractions import Fraction
from functools import cache

import pytest
from markupsafe import Markup

import nbgames as nb
from nbgames.bots.rollouts import Rollouts
from nbgames.drawing.boards import BOARDS
from nbgames.engine.compiler import can_compile
from nbgames.gameplay.odds.tracker import Odds
from nbgames.widgets.table.chooser import Chooser
from tests.seventh.board import DiceNimBoard
from tests.seventh.rules import DiceNim

GAME = DiceNim()


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setitem(BOARDS, DiceNim, DiceNimBoard)


@cache
def mover_wins(pile, best):
    """Worked out with nothing from nbgames."""
    if not pile:
        return Fraction(0)
    after = [
        [1 - mover_wins(pile - n, best) for n in range(1, min(roll, pile) + 1)]
        for roll in range(1, 5)
    ]
    return sum(max(some) if best else sum(some) / len(some) for some in after) / 4


def test_it_is_played_at_a_table_and_loaded_again(tmp_path):
    table = nb.play(GAME, ["Ada", "Bo"], seed=1)
    while not table.state.is_over:
        table.move(table.state.moves[-1]) if table.state.moves else table.roll()
        assert "Matches left" in table._summary()
    table.save(tmp_path / "nim.json")
    assert nb.load(tmp_path / "nim.json").state == table.state


def test_it_has_a_card_in_the_chooser():
    chooser = Chooser(players=4)
    assert "Take the last match." in chooser.draw("", Markup())
    assert chooser.match("dice-nim short").game == DiceNim(matches=6)


def test_it_has_exact_answers_and_odds():
    assert nb.exact(GAME).results["Left wins"] == mover_wins(12, False)
    assert nb.solve(GAME).value == mover_wins(12, True)
    assert nb.chance_of(DiceNim(matches=2), "wins", turns=1) == Fraction(3, 8)
    odds = Odds(GAME)
    odds.follow(GAME.start(), [])
    while odds.busy:
        odds.work()
    assert odds.now().exact and odds.now().wins[0] == mover_wins(12, True)


def test_it_has_an_experiment():
    experiment = nb.Experiment(GAME, seed=1).run(300)
    assert experiment.theory["Left"] == mover_wins(12, False)
    assert experiment.results.counts["Left"] == nb.simulate(GAME, 300, seed=1).wins[0]


def test_its_sensible_beats_random():
    league = nb.tournament(GAME, ["random", "sensible"], games=200, seed=1)
    assert league["sensible"].win_chance.low > 0.6


@pytest.mark.slow
def test_it_is_compiled():
    rollouts = Rollouts(GAME.start(), "random")
    assert rollouts.ready(notes=False, wait=True) == can_compile()
    assert rollouts.rows(1, 0, 50) == rollouts.rows(1, 0, 50, native=False)
