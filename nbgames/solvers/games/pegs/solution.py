"""What `nb.solve` returns for peg solitaire."""

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from time import perf_counter
from typing import Any, TypeVar

from nbgames.engine.jobs import Task
from nbgames.probability.chance import Chance
from nbgames.rules.frozen import FrozenMap
from nbgames.rules.moves import Jump
from nbgames.rules.pegs import PEGS
from nbgames.rules.state import State
from nbgames.solvers.base.explore import Graph
from nbgames.solvers.base.limits import Job, TooBig
from nbgames.solvers.base.values import Number
from nbgames.solvers.games.pegs.bitboard import packed, peg_board
from nbgames.solvers.games.pegs.solver import PegSolver, Prospect
from nbgames.solvers.general.solution import Mistake, Solution

_Result = TypeVar("_Result")
_QUICK_LOOK = 4_000


class PegSolution(Solution):
    """Whether a peg position can be won, and how. A value is 1, 0, or None for "not known".

    `line` is a whole solution, which ends in the centre if any can.
    """

    def __init__(self, state: State, seconds: float) -> None:
        game: Any = state.game
        self.state, self._solver, self._seconds = state, PegSolver(game), seconds
        (self._prospect,) = self._prospects([state])

    @property
    def measure(self) -> str:
        return "score"

    @property
    def _verdict(self) -> str:
        return self._prospect.verdict

    @property
    def can_win(self) -> bool | None:
        return self._prospect.can_win

    @property
    def perfect(self) -> bool | None:
        """Whether the last peg can be left in the centre. None if not known."""
        return self._prospect.perfect

    @property
    def value(self) -> Number | None:
        return _worth(self._prospect)

    @property
    def moves(self) -> Mapping[Any, Number | None]:
        return FrozenMap({move: _worth(after) for move, after in self._after_each.items()})

    @property
    def best(self) -> tuple[Any, ...]:
        """The jumps known to keep a perfect game possible, or else a win. Empty if none does."""
        return tuple(
            move
            for move, after in self._after_each.items()
            if (after.perfect if self.perfect else after.can_win)
        )

    @property
    def hint(self) -> Jump | None:
        return self.line[0] if self.line else None

    @property
    def line(self) -> tuple[Jump, ...]:
        return self._prospect.line

    @property
    def win_chances(self) -> tuple[Number, ...]:
        return (math.nan if self.value is None else self.value,)

    @property
    def draw_chance(self) -> Number:
        return Chance(0)

    @property
    def turns(self) -> int | None:
        return len(self.line) if self.can_win else None

    def first_mistake(self, history: Iterable[Any]) -> Mistake | None:
        """Where did I go wrong? The jump after which it could no longer be won, or None."""
        steps = self._replay(history)
        states = [self.state, *(step.after for step in steps)]
        (last,) = self._prospects(states[-1:])
        if last.can_win or self.can_win is False:
            return None
        until = perf_counter() + self._seconds
        good = None if last.can_win is None else _within(self._solver.bisect_job(states), until)
        if good is None:
            raise TooBig(
                "Where it went wrong is not known: the search ran out of time. Give it longer,"
                " as in nb.solve(game, seconds=60)."
            )
        if not good:
            return None
        step = steps[good - 1]
        return Mistake(good, step.before, step.action, self._solver.known(step.before).line[0])

    @cached_property
    def _after_each(self) -> dict[Jump, Prospect]:
        moves = self.state.moves
        if self.can_win is False:
            return dict.fromkeys(moves, Prospect(False, False))
        return dict(zip(moves, self._prospects([*map(self.state.after, moves)]), strict=True))

    def _prospects(self, states: Sequence[State]) -> list[Prospect]:
        """A quick look at each state, and then longer ones while the time lasts."""
        until = perf_counter() + self._seconds
        for state in states if len(states) > 1 else ():
            _within(self._solver.prospect_job(state, _QUICK_LOOK), until)
        for state in states:
            _within(self._solver.prospect_job(state), until)
        return [self._solver.known(state) for state in states]


#: The hook by which `nb.solve` knows it.
search = PegSolution


def count_distinct(graph: Graph) -> int:
    """The positions, if those that are turns or flips of each other count as one."""
    pegs = packed([record[PEGS] for record in graph.records])
    return len(set(peg_board(graph.game._options["board"]).canonical(pegs).tolist()))


def _worth(prospect: Prospect) -> Chance | None:
    return None if prospect.can_win is None else Chance(int(prospect.can_win))


def _within(job: Job[_Result], until: float) -> _Result | None:
    """A job's result, or None if time runs out first."""
    task = Task(job)
    return task.result if task.run(until - perf_counter()) else None
