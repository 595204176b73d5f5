"""Slow, plain ways to get the solvers' answers from the public rules."""

from functools import cache
from random import Random

import pytest

import nbgames as nb


def wander(state, seed, limit=10_000):
    """The states of one random game."""
    luck, states = Random(seed), [state]
    while not state.is_over and len(states) < limit:
        state = state.after(luck.choice(state.moves or list(state.chances)))
        states.append(state)
    return states


def assert_consistent(state):
    """A roll is worth the mean of its outcomes, and a choice its best move."""
    seat, here = state.player, nb.solve(state)
    after = {a: nb.solve(state.after(a)).win_chances[seat] for a in state.moves or state.chances}
    if state.moves:
        assert here.win_chances[seat] == pytest.approx(max(after.values()), abs=1e-10)
        assert dict(here.moves) == pytest.approx(after, abs=1e-10)
    elif state.chances:
        mean = sum(chance * after[outcome] for outcome, chance in state.chances.items())
        assert here.win_chances[seat] == pytest.approx(mean, abs=1e-10)


@cache
def peg_endings(state):
    """Every way in which a peg position can end with one peg."""
    if state.is_over:
        return frozenset(state.positions[0] if state.winner == 0 else ())
    return frozenset().union(*(peg_endings(state.after(move)) for move in state.moves))


def played(state, moves):
    for move in moves:
        state = state.after(move)
    return state
