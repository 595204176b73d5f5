"""Dice Nim, a seventh compiled game. Nothing in nbgames knows of it.

`nbgames/rules/kernel.py` says what a kernel may do, and `tests/rules/test_kernels.py` checks it.
"""

from functools import cached_property
from typing import NamedTuple

from nbgames.rules import events
from nbgames.rules.kernel import (
    CHOOSING,
    NOBODY,
    OWN,
    PHASE,
    PLAYER,
    ROLLING,
    WAITING,
    end_game,
    pass_turn,
)
from nbgames.rules.kernel_game import KernelGame
from nbgames.rules.state import State
from nbgames.rules.traits import Traits

PILE = OWN  # The game's one field in the record `s`.


class _DiceNim(NamedTuple):
    players: int

    def tickets(self, s):
        return 4  # The same throughout a phase. Another die takes another phase: ROLLING + 1.

    def outcome(self, s, ticket):
        return ticket  # It must never fall as the ticket rises.

    def fall(self, s, outcome, log):
        s[WAITING], s[PHASE] = outcome + 1, CHOOSING
        return False  # The same turn goes on. There must now be a move: if not, pass the turn.

    def list_moves(self, s, moves):
        count = min(s[WAITING], s[PILE])
        for at in range(count):
            moves[at] = at + 1
        return count

    def play(self, s, move, log):
        log.note(events.LANDED, s[PLAYER], events.NONE, s[PILE], s[PILE] - move)
        s[PILE] -= move
        if s[PILE] == 0:
            return end_game(s, s[PLAYER])
        return pass_turn(s, self.players, ROLLING)


class DiceNim(KernelGame):
    """Roll a four-sided die, and take up to so many matches. The last match wins."""

    title = "Dice Nim"
    _id = "dice-nim"
    _seats = range(2, 3)
    _traits = Traits(("Left", "Right"), unwon="")  # Somebody always wins.

    def __init__(self, players=2, *, matches=12):
        self._fix(players, matches=matches)

    def position(self, positions, player=0):
        s = [player, ROLLING, NOBODY, 0, *positions]
        if not s[PILE]:
            end_game(s, player)
        return State(self, tuple(s))

    @cached_property
    def _kernel(self):
        return _DiceNim(self.players)

    @property
    def _squares(self):
        return self.matches + 1  # Above every number in `log.note`.

    def _begin(self, first):
        return self.position([self.matches], first)._data

    def _positions(self, data):
        return data[PILE:]

    def _outcome_value(self, s, code):
        return code + 1

    def _move_name(self, move):
        return f"take {move}"
