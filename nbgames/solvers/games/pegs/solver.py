"""Peg solitaire: can this position still be won, and how?"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from nbgames.rules.moves import Jump
from nbgames.rules.pegs import PEGS, PegSolitaire
from nbgames.rules.state import State
from nbgames.solvers.base.limits import Job
from nbgames.solvers.games.pegs.bitboard import peg_board
from nbgames.solvers.games.pegs.search import Finish, longest_start

_WIDTHS = (40, 400, 4_000, 40_000, 400_000, 1_000_000)
#: How wide a search is made for a perfect game, once another way to win is in hand.
_WIDEST_FOR_PERFECT = {"french": 4_000}


class Prospect(NamedTuple):
    """What is known of a position. None means "not known"."""

    can_win: bool | None = None
    perfect: bool | None = None  # Whether the last peg can be left in the centre.
    line: tuple[Jump, ...] = ()

    @property
    def verdict(self) -> str:
        """The same in a sentence."""
        if self.can_win is None:
            return "Not known: the search ran out of time before it could tell."
        if not self.can_win:
            return "This can no longer be won."
        if self.perfect:
            return "This can still be won, with the last peg in the centre."
        return "This can still be won."


class PegSolver:
    """Answers for one board. Each helps with the next, so which win is found depends on order."""

    def __init__(self, game: PegSolitaire) -> None:
        self._game, self._board = game, peg_board(game.board)
        #: How widely to search while somebody waits. On the French board it may not find out.
        self.widest_in_play = 40_000 if game.board == "french" else _WIDTHS[-1]
        self._hopes: dict[int, list[Finish]] = {}
        self._known: dict[int, Prospect] = {}

    def known(self, state: State) -> Prospect:
        """What has been found so far, even by a search that was dropped."""
        if state.is_over:
            return Prospect(state.winner == 0, state.perfect)
        return self._known.get(state._data[PEGS], Prospect())

    def prospect_job(self, state: State, widest: int = _WIDTHS[-1]) -> Job[Prospect]:
        """Search for a win, and for a perfect game first of all."""
        board, pegs, known = self._board, state._data[PEGS], self.known(state)
        if None not in known:
            return known
        kind = board.position_class(pegs)
        if kind not in self._hopes:
            self._hopes[kind] = [finish.afresh() for finish in _finishes(board.name, kind)]
            yield
        hopes, found = list(self._hopes[kind]), None
        known = self._note(pegs, hopes, found)
        for width in (width for width in _WIDTHS if width <= widest):
            for finish in list(hopes):
                fussy = finish.last == board.centre
                if found and not (fussy and width <= _WIDEST_FOR_PERFECT.get(board.name, width)):
                    continue
                if (reachable := (yield from finish.reach_job(pegs, width))) is not None:
                    hopes.remove(finish)
                    found = finish if reachable else found
                    known = self._note(pegs, hopes, found)
        return known

    def bisect_job(self, states: Sequence[State], widest: int = _WIDTHS[-1]) -> Job[int | None]:
        """In a game that is lost by its last state: how many of its states could be won.

        None if that is not known. A loss is for good, so the states are searched by halves.
        """
        low, high = 0, len(states) - 1
        while low < high:
            middle = (low + high) // 2
            can_win = (yield from self.prospect_job(states[middle], widest)).can_win
            if can_win is None:
                return None
            low, high = (middle + 1, high) if can_win else (low, middle)
        return low

    def _note(self, pegs: int, hopes: list[Finish], found: Finish | None) -> Prospect:
        centre = self._board.centre
        still_open = any(finish.last == centre for finish in hopes)
        perfect = None if still_open else found is not None and found.last == centre
        if found is None:
            self._known[pegs] = Prospect(None if hopes else False, perfect)
        else:
            self._known[pegs] = Prospect(True, perfect, tuple(map(self._jump, found.line(pegs))))
        return self._known[pegs]

    def _jump(self, code: int) -> Jump:
        return self._game._move_value([], code)


def choose_job(state: State) -> Job[Jump]:
    """The next jump of a win, or else one that leaves few pegs."""
    assert isinstance(state.game, PegSolitaire)
    solver = PegSolver(state.game)  # A new one, so that the choice depends on the position alone.
    line = (yield from solver.prospect_job(state, solver.widest_in_play)).line
    return line[0] if line else solver._jump(longest_start(solver._board, state._data[PEGS]))


@cache
def _finishes(name: str, position_class: int) -> tuple[Finish, ...]:
    """The holes in which a class of positions could end, the centre first.

    A hole is left out if whatever ends there could end in the centre instead.
    """
    board = peg_board(name)
    holes = [h for h in range(board.size) if board.position_class(1 << h) == position_class]
    finishes = [Finish(board, hole) for hole in sorted(holes, key=lambda h: h != board.centre)]
    if board.centre not in holes:
        return tuple(finishes)
    return (finishes[0], *(finish for finish in finishes if finish.adds_to(finishes[0])))
