"""What the engine takes on trust from every compiled game. Compiled code checks no index, and a
kernel that breaks these terms is played, simulated and solved as three different games.
"""

import random
from collections import Counter
from functools import cached_property

import pytest

from nbgames.drawing.boards import BOARDS
from nbgames.engine.loop import _RECORD_ROOM
from nbgames.rules.kernel import DRAWN, PLAYER, end_game
from nbgames.rules.kernel_game import KernelGame
from tests.games import GAMES
from tests.seventh.rules import DiceNim, _DiceNim

EXTREMES = [kind(kind._seats[end]) for kind in BOARDS for end in (0, -1)]
COMPILED = [game for game in GAMES if isinstance(game, KernelGame)]


def check(game):
    traits, chooser, steps = game._traits, random.Random(1), 0
    assert len(traits.seat_names) >= game._seats[-1], "Traits needs a name for every seat."
    while steps < 400:
        state = game.start()
        while not state.is_over:
            s, menu = list(state._data), state._menu
            assert len(s) <= _RECORD_ROOM, f"A record holds {_RECORD_ROOM} numbers."
            assert menu.actions, f"With no move, the turn must pass: {state!r}"
            if menu.weights and (tickets := game._kernel.tickets(s)) <= 1000:
                counts = Counter(game._kernel.outcome(s, ticket) for ticket in range(tickets))
                weights = dict(zip(menu.codes, menu.weights, strict=True))
                assert counts == weights, "Another die needs another phase, such as ROLLING + 1."
            step = state._step(chooser.choice(menu.actions))
            squares = [square for event in step.events for square in (event.start, event.end)]
            assert all(0 <= n < game._squares for n in squares), "An event is beyond _squares."
            has_passed = step.after.player != state.player and not step.after.is_over
            assert step.new_turn or not has_passed, "When play passes, return pass_turn(...)."
            state, steps = step.after, steps + 1
        assert traits.unwon or state.winner is not None, "Traits.unwon promises a winner."


@pytest.mark.parametrize(
    "game", dict.fromkeys([*EXTREMES, *COMPILED, DiceNim(matches=30)]), ids=repr
)
def test_a_kernel_keeps_its_terms(game):
    check(game)


def slipped(**methods):
    """Dice Nim with these methods in its kernel."""
    kernel = type("Kernel", (_DiceNim,), methods)
    made = cached_property(lambda game: kernel(game.players))
    return type("Slipped", (DiceNim,), {"_kernel": made, "_traits": DiceNim._traits})()


def draws(self, s, move, log):
    return end_game(s, DRAWN)


def forgets_to_return(self, s, move, log):
    _DiceNim.play(self, s, move, log)


@pytest.mark.parametrize(
    ("game", "message"),
    [
        (slipped(tickets=lambda self, s: 4 + s[PLAYER]), "another phase"),
        (slipped(list_moves=lambda self, s, moves: 0), "must pass"),
        (slipped(play=forgets_to_return), "return pass_turn"),
        (slipped(play=draws), "promises a winner"),
        (type("Small", (DiceNim,), {"_squares": 12})(), "beyond _squares"),
        (type("Three", (DiceNim,), {"_seats": range(2, 4)})(), "every seat"),
        (type("Long", (DiceNim,), {"_begin": lambda *_: (0, 2, -1, 0, *[9] * 61)})(), "holds 64"),
    ],
)
def test_a_beginners_slip_is_named(game, message):
    with pytest.raises(AssertionError, match=message):
        check(game)


def test_two_dice_whose_total_falls_as_the_ticket_rises_are_refused():
    game = slipped(tickets=lambda *_: 9, outcome=lambda self, s, ticket: ticket % 3 + ticket // 3)
    with pytest.raises(ValueError, match="must never fall"):
        _ = game.start().chances


@pytest.mark.parametrize(
    "name", ["__init__", "position", "_begin", "_positions", "_kernel", "_squares"]
)
def test_a_missing_part_is_named(name):
    parts = {key: value for key, value in vars(DiceNim).items() if key != name}
    with pytest.raises(TypeError, match=f"Unfinished must define {name}\\."):
        type("Unfinished", (KernelGame,), parts)()
