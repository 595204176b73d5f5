"""A move has one name, which the rules give it."""

from fractions import Fraction

import pytest

import nbgames as nb
from nbgames.drawing.boards import board_for
from nbgames.gameplay.odds.words import action_text

LUDO = nb.Ludo(tokens=1).position([[54], [56]]).after(3)
CHOICES = {
    "token on 54: move home": LUDO,
    "Shrek on 43: move to the swamp": nb.Shrek(characters=1).position([[43], [44]]).after(2),
    "fly on 31: fly free": nb.SpiderAndFly(1).position([[31, 33]]).after((2, False)),
    "peg on d2: jump to d4": nb.PegSolitaire().position(["d2", "d3"]),
    "cell 2, top right": nb.TicTacToe().position([[0, 1], [3, 4]]),
}


@pytest.mark.parametrize(("name", "state"), CHOICES.items())
def test_boards_odds_solutions_and_trees_agree(name, state):
    assert name.lower() in board_for(state.game).scene(state).choices[0].label.lower()
    assert name in action_text(state, state.moves[0])
    assert name in str(nb.solve(state))
    if isinstance(state.moves[0], tuple):  # A cell is a plain number, as a group's label may be.
        assert (
            name in repr(nb.Tree(state, 1))
            and nb.Tree(state, 1).chance(name) * len(state.moves) == 1
        )


def test_a_name_stands_for_every_piece_on_its_square_and_a_piece_can_still_be_named():
    tree = nb.Tree(nb.Ludo().position([[12, 12, 20, 0], [0] * 4]).after(3), 1)
    assert tree.chance("token on 12: move to 15") == Fraction(2, 3)
    assert tree.chance("step 1 is token on 12: move to 15") == Fraction(2, 3)
    assert tree.chance("piece 1 to 15") == tree.chance("step 1 is piece 2 to 15") == Fraction(1, 3)
    assert nb.Tree(nb.PegSolitaire(), 1).chance("d2 to d4") == Fraction(1, 4)
