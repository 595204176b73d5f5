"""Where the coming roll may let a piece land, read from the events that the rules report."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import Any, Final

from nbgames.gameplay.odds.types import Landing, Landings
from nbgames.probability.chance import Chance
from nbgames.rules.kernel_game import KernelGame
from nbgames.rules.state import State, Step

_MOST_OUTCOMES: Final = 200
_MOST_STEPS: Final = 600


def landings(state: State) -> Landings | None:
    """None if nothing is to be rolled, if the game has no squares, or if there are too many."""
    outcomes, _, weights = state._menu
    if not 0 < len(weights) <= _MOST_OUTCOMES:
        return None
    if not isinstance(state.game, KernelGame) and not _pieces(state, state.player):
        return None
    ways: dict[int, dict[Any, int]] = defaultdict(dict)
    pieces: dict[int, set[int]] = defaultdict(set)
    stuck, choice, room = 0, False, _MOST_STEPS
    for outcome, weight in zip(outcomes, weights, strict=True):
        steps = list(islice(_steps(state, outcome), room + 1))
        if (room := room - len(steps)) < 0:
            return None
        rests = {rest for step in steps for rest in _rests(step, state.player)}
        for square, piece in rests:
            ways[square][outcome] = weight
            pieces[square] |= set() if piece is None else {piece}
        stuck += weight * (not rests)
        choice |= len({square for square, _ in rests}) > 1
    if not ways and state.game._is_mechanical(state._data):
        return None
    squares = (
        Landing(at, Chance(sum(by.values()), sum(weights)), tuple(by), tuple(sorted(pieces[at])))
        for at, by in sorted(ways.items())
    )
    return Landings(state.player, tuple(squares), Chance(stuck, sum(weights)), choice)


def _steps(state: State, outcome: Any) -> Iterator[Step]:
    """The roll, and each move that it offers."""
    yield (rolled := state._step(outcome))
    if not rolled.new_turn:
        yield from map(rolled.after._step, rolled.after.moves)


def _rests(step: Step, seat: int) -> list[tuple[int, int | None]]:
    """Each square on which something came to rest, with the piece; the spider is None."""
    if isinstance(step.before.game, KernelGame):
        resting = (event for event in step.events if event.kind in ("landed", "returned", "spun"))
        return [(event.end, event.piece) for event in resting]
    moved = zip(_pieces(step.before, seat), _pieces(step.after, seat), strict=False)
    return [(end, piece) for piece, (start, end) in enumerate(moved) if start != end]


def _pieces(state: State, seat: int) -> tuple[int, ...]:
    """A seat's squares in a user's own game, if its `positions` are whole numbers."""
    positions = state.positions
    if not isinstance(positions, tuple) or len(positions) != state.game.players:
        return ()
    own = positions[seat] if isinstance(positions[seat], tuple) else (positions[seat],)
    return own if all(type(square) is int for square in own) else ()
