"""Every game, with its options varied, for the tests that all games must pass."""

import nbgames as nb
from nbgames.drawing.boards import BOARDS
from tests.pig import Pig

DEFAULTS = [*(kind() for kind in BOARDS), Pig()]
VARIANTS = [
    nb.SnakesAndLadders(1, finish="stay", extra_roll=True),
    nb.SnakesAndLadders(
        4, squares=12, jumps={2: 7, 7: 9, 11: 3}, die=nb.Die({1: 3, 2: 1}), chain_jumps=True
    ),
    nb.Ludo(4, tokens=2, safe_squares=True),
    nb.Ludo(3, tokens=2, blockades=False, third_six=False),
    nb.Ludo(tokens=2, bonus=False, extra_roll=False),
    nb.Shrek(3, characters=2),
    nb.SpiderAndFly(4, catch=2 / 3),
    nb.SpiderAndFly(1),
    nb.PegSolitaire(board="triangle", empty="b3"),
    nb.PegSolitaire(board="french"),
    Pig(1, goal=12),
]
GAMES = DEFAULTS + VARIANTS
