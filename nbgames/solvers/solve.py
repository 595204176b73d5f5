"""`nb.solve`: best play, and what every move is worth."""

from contextlib import closing
from numbers import Real

from nbgames._checks import shown, switch
from nbgames._progress import Progress
from nbgames._tracebacks import brief
from nbgames.bots.perfect import Perfect
from nbgames.rules.game import Game, start_of
from nbgames.rules.state import State
from nbgames.solvers.base.limits import finish
from nbgames.solvers.dispatch import solve_job
from nbgames.solvers.games import special
from nbgames.solvers.general.solution import Solution

_LONGEST_SEARCH = 3_600


@brief
def solve(game: Game | State, *, seconds: float = 10, progress: bool = True) -> Solution:
    """Find best play from the start of a game, or from any state.

    The result has the `value` of the position, the value of each of its `moves`, and the `best`
    of them. It solves tic-tac-toe, peg solitaire, Spider & Fly for one or two, and any other game
    or endgame that is small enough. One that is too big is refused with `nb.TooBig`.

    A search of a peg board stops after `seconds`, and then says "not known"; only the French
    board takes that long. Spider & Fly for two takes some seconds the first time, and shows its
    `progress` meanwhile.

    >>> import nbgames as nb
    >>> nb.solve(nb.TicTacToe().start().after(0)).best
    (4,)
    """
    state, given = start_of(game, "solve"), object() if isinstance(seconds, bool) else seconds
    if not isinstance(given, Real) or not 0 < seconds <= _LONGEST_SEARCH:
        raise ValueError(
            f"seconds must be a number above 0, up to {_LONGEST_SEARCH:,}, not {shown(seconds)}."
        )
    bar = Progress(100, wanted=switch("progress", progress))
    solution: Solution
    if search := special(state.game, "search"):
        solution = search(state, float(seconds))
    elif values := special(state.game, "Values"):
        solution = Solution(state, values(state.game))
    else:
        with closing(bar):
            solution = Solution(state, finish(solve_job(state, report=bar.solving)))
    solution.bot, solution._count_distinct = Perfect(), special(state.game, "count_distinct") or len
    return solution
