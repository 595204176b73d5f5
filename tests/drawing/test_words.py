"""What the boards say."""

from xml.etree import ElementTree

import pytest

import nbgames as nb
from nbgames.drawing.boards import board_for
from tests.pig import Pig

NAMES = ["Ada", "Bo"]
LUDO, SNAKES, SHREK, SPIDER = nb.Ludo(), nb.SnakesAndLadders(), nb.Shrek(), nb.SpiderAndFly()


def told(state, *actions, names=NAMES):
    for action in actions:
        step = state._step(state.moves[action] if state.moves else action)
        state = step.after
    return board_for(state.game).tell(step, names)


def labels(state):
    return [choice.label for choice in board_for(state.game).scene(state).choices]


def rules(game):
    return " ".join(board_for(game).rules())


@pytest.mark.parametrize(
    ("state", "actions", "words"),
    [
        (LUDO.start(), [3], "Ada rolled 3. No move: it takes a 6 to start."),
        (LUDO.start(), [6, 0], "Ada brought a token out of the yard. The six earns another roll."),
        (
            LUDO.position([[55, 26, 57, 57], [2, 2, 0, 0]]),
            [4],
            "Ada rolled 4. No move: the token on 55 needs exactly 2 to get home and a blockade"
            " stops the token on 26.",
        ),
        (
            LUDO.position([[26, 0, 0, 0], [2, 0, 0, 0]]),
            [2, 0],
            "Ada moved a token from 26 to 28. Bo’s token was captured, and went back to the yard.",
        ),
        (SNAKES.start(), [4], "Ada rolled 4 and moved to 4. Up the ladder to 14!"),
        (
            SNAKES.position([97, 0]),
            [5],
            "Ada rolled 5. Too many: Ada went on to 100 and back to 98. Down the snake to 78!",
        ),
        (
            nb.SnakesAndLadders(finish="stay").position([97, 0]),
            [5],
            "Ada rolled 5. No move: it takes exactly 3 to finish.",
        ),
        (
            SHREK.start(),
            ["rumpel"],
            "Ada rolled Rumpelstiltskin. No move: the team has nobody on the track to send back.",
        ),
        (SHREK.start(), [3, 1], "Ada’s Fiona moved from base to 3."),
        (
            SPIDER.position([[31, 5], [8, 0]]),
            [(3, True)],
            "Ada rolled 3 and the spider. No move: the fly on 31 needs exactly 2 and place 8 is"
            " taken.",
        ),
        (
            SPIDER.position([[0, 0], [8, 0]], spinning=True),
            [8],
            "The spider dropped into slot 8 and hit a fly! Bo’s fly fell back into the dish.",
        ),
        (nb.PegSolitaire().start(), [0], "Ada jumped from d2 over d3 to d4: 31 pegs left."),
        (nb.TicTacToe().start(), [4], "Ada put X in the centre."),
        (Pig().start(), [5, 0, 1], "Ada rolled 1. The pot of 5 is lost."),
    ],
)
def test_the_log_says_what_happened(state, actions, words):
    assert told(state, *actions) == words


def test_you_is_not_treated_as_a_name():
    board, names = board_for(SHREK), ["You", "Bo"]
    assert told(SHREK.start(), 3, 0, names=names) == "Your Shrek moved from base to 3."
    assert board.prompt(SHREK.start(), names) == "Your turn to roll."
    assert board.result(SHREK.position([[45] * 4, [0] * 4]), names) == "You win!"


def test_moves_are_named():
    assert labels(LUDO.position([[12, 54, 0, 0], [0] * 4]).after(3)) == [
        "Red token on 12: move to 15",
        "Red token on 54: move home",
    ]
    assert labels(nb.Shrek(characters=1).position([[20], [3]]).after(3)) == [
        "Red Shrek on 20: move to 23 and send an opponent home (Blue Shrek)",
        "Red Shrek on 20: move to 23 and share the space",
    ]
    assert labels(Pig().start().after(4)) == ["roll", "hold"]


def test_a_blockade_is_drawn_and_described_only_where_it_is_one():
    for game, row, blocks in [
        (LUDO, [9, 9, 0, 0], True),
        (LUDO, [53, 53, 0, 0], False),
        (nb.Ludo(blockades=False), [9, 9, 0, 0], False),
    ]:
        state, board = game.position([row, [0] * 4]), board_for(game)
        assert ("<rect" in board.scene(state).under) == blocks
        assert ("blockade on 9" in board.describe(state, NAMES)) == blocks


@pytest.mark.parametrize(
    ("word", "has", "lacks"),
    [
        ("blockade", LUDO, nb.Ludo(blockades=False)),
        ("bonus", LUDO, nb.Ludo(tokens=1)),
        ("third six", LUDO, nb.Ludo(third_six=False)),
        ("another roll", LUDO, nb.Ludo(extra_roll=False)),
        ("8 squares with a shield", nb.Ludo(safe_squares=True), LUDO),
        ("back by the rest", SNAKES, nb.SnakesAndLadders(finish="stay")),
        ("need not be exact", nb.SnakesAndLadders(finish="overshoot"), SNAKES),
        ("two dice", nb.SnakesAndLadders(die=nb.Die(6) + nb.Die(6)), SNAKES),
        ("chance of 3/4", nb.SpiderAndFly(catch=0.75), SPIDER),
        ("perfect", nb.PegSolitaire(), nb.PegSolitaire(board="triangle")),
        ("goal is 12", Pig(goal=12), Pig()),
    ],
)
def test_the_rules_follow_the_options(word, has, lacks):
    assert word in rules(has) and word not in rules(lacks)


class Odd(nb.Game):
    title = "<script>"

    def setup(self, now):
        now.scores = [7] * self.players
        now.dice = [3, 4]
        now.grid = [["<", "&"]] * 20
        now.seen = {10, 2}

    def moves(self, now):
        return [1, "1", ""]

    def after_move(self, now, move):
        now.scores = None
        vars(now).update({f"field_{n}": "x" * 999 for n in range(30)})


def test_a_plain_board_shows_any_fields_as_text():
    state, board = Odd().start(), board_for(Odd())
    assert board.standing(state, 1) == "scores 7"
    assert "Dice: 3, 4." in board.describe(state, NAMES)
    assert labels(state) == ["1", "'1'", "''"]
    for shown, word in ((state, "2, 10"), (state.after(1), "23 more")):
        words = {node.text for node in ElementTree.fromstring(shown._repr_svg_()).iter()}
        assert {"<script>", word} <= words
