"""Spares `nb.chance_of` from following the other players, where they cannot block a yard."""

from collections.abc import Iterator
from itertools import product

from nbgames.rules.kernel import PHASE, ROLLING
from nbgames.rules.ludo import HOME, YARD, Ludo
from nbgames.rules.state import Data, State
from nbgames.solvers.base.explore import branches
from nbgames.solvers.base.limits import STEPS_A_SLICE, Job

_MOST_STEPS = 40_000


def check_yard_job(start: State, turns: int) -> Job[bool]:
    """Whether, before the player's turn of this number, no opponent can block them or win.

    Three opponents can stand in millions of ways after two turns each. But a Ludo token in the
    yard is held up only by a blockade on its start square, and one opponent makes that alone.
    """
    game, seat = start.game, start.player
    if not isinstance(game, Ludo) or start._data[PHASE] != ROLLING:
        return False
    if not set(start.positions[seat]) <= {YARD, HOME}:
        return False
    for other in range(game.players):
        if other != seat and not (yield from _check_harmless_job(game, start, other, turns - 1)):
            return False
    return True


def _check_harmless_job(game: Ludo, start: State, other: int, turns: int) -> Job[bool]:
    """Play an opponent on an empty board, allowing for all that the rest might do to it.

    They can hold it up, which leaves it somewhere that it passes anyway, or send tokens back.
    """

    def alone(tokens: tuple[int, ...], player: int) -> State:
        yard = (YARD,) * game.tokens
        return game.position([tokens if n == other else yard for n in range(game.players)], player)

    rows, seen, work = {start.positions[other]}, set[Data](), 0
    for _ in range(turns):
        waiting = [alone(row, other)._data for row in {r for row in rows for r in _sent_back(row)}]
        while waiting:
            if (record := waiting.pop()) in seen:
                continue
            seen.add(record)
            for code in branches(game, record, None)[0]:
                after, new_turn = game._apply(record, code, None)
                if State(game, after).is_over or (work := work + 1) > _MOST_STEPS:
                    return False
                rows.add(tuple(sorted(game._positions(after)[other])))
                waiting += [] if new_turn else [game._canonical(after)]
                if work % STEPS_A_SLICE == 0:
                    yield
    six = max(start.chances)
    return all(alone(row, start.player).after(six).moves for row in rows)


def _sent_back(tokens: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    return (tuple(sorted(row)) for row in product(*({YARD, at} for at in tokens)))
