"""`nb.exact`: the true chances of a game."""

from collections.abc import Sequence
from typing import overload

from nbgames._checks import switch
from nbgames.engine.background import import_job
from nbgames.rules.game import Game, start_of
from nbgames.rules.kernel_game import KernelGame
from nbgames.rules.pegs import PegSolitaire
from nbgames.rules.snakes import SnakesAndLadders
from nbgames.rules.spider import SpiderAndFly
from nbgames.rules.state import State
from nbgames.solvers.base.explore import MoveChances, at_random
from nbgames.solvers.base.limits import Job, TooBig, finish, too_long_for_fractions
from nbgames.solvers.base.policies import policies_of
from nbgames.solvers.games.pegs.exact import PegsExact, PegTally
from nbgames.solvers.games.snakes.exact import SnakesExact, study_of
from nbgames.solvers.games.snakes.one_piece import one_piece_of
from nbgames.solvers.general.exact_result import Exact, Study
from nbgames.solvers.general.fixed_bots import list_job, race_job

#: With no more pegs than this, a solitaire is listed like any other game.
_FEW_PEGS = 10
#: Fractions for several players of Snakes & Ladders need every way in which they can stand.
_MOST_PLACINGS = 3_000


@overload
def exact(
    game: SnakesAndLadders, *, bots: object = None, fractions: bool | None = None
) -> SnakesExact: ...
@overload
def exact(
    game: PegSolitaire, *, bots: object = None, fractions: bool | None = None
) -> PegsExact: ...
@overload
def exact(game: Game | State, *, bots: object = None, fractions: bool | None = None) -> Exact: ...
def exact(game: Game | State, *, bots: object = None, fractions: bool | None = None) -> Exact:
    """Work out a game's true chances, from its start or from any state.

    The result has `win_chances`, `draw_chance`, `turns` and `rounds`, like that of `nb.simulate`;
    peg solitaire adds `pegs_left`; Snakes & Ladders adds `turns_left`, `visits`, `jumps_taken`,
    `jump_chances`, `piece_after(n)` and `shortest`.

    `bots` is one bot for all, or one for each seat: "random" unless you say. Each must know its
    chance of every move, so a function of your own needs an attribute `chances(state)` that
    returns `{move: chance}`.

    Small games in which no position comes twice give true fractions, and others give floats that
    are right to nine digits. `fractions=True` asks for fractions anyway, and False for floats. A
    game that is too big is refused with a `ValueError`.

    >>> import nbgames as nb
    >>> nb.exact(nb.TicTacToe()).win_chances
    (Chance(737, 1260), Chance(121, 420))
    """
    return finish(exact_job(game, bots=bots, fractions=fractions))


def exact_job(
    subject: Game | State, *, bots: object = None, fractions: bool | None = None
) -> Job[Exact]:
    """`exact`, as a job. `turns` and the rest are worked out when first read, in one go."""
    start = start_of(subject, "exact")
    game = start.game
    fractions = None if fractions is None else switch("fractions", fractions)
    names, policies = policies_of(bots, game)
    study: Study | None = None
    if isinstance(game, SnakesAndLadders):
        if not (fractions or start.is_over):
            return SnakesExact(start, names, study_of(start, one_piece_of(game)), fractions=False)
        placings = game.players * len(game._reachable) ** game.players
        if game.players > 1 and placings > _MOST_PLACINGS and not start.is_over:
            raise too_long_for_fractions()
        study = yield from list_job(start, policies, bool(fractions))
        return SnakesExact(start, names, study, bool(fractions))
    if isinstance(game, PegSolitaire):
        return PegsExact(start, names, (yield from _tally_job(start, policies, fractions)))
    if game.independent and game.players > 1 and not (fractions or isinstance(game, KernelGame)):
        study = yield from race_job(start, policies)
    return Exact(start, names, study or (yield from _list_job(start, policies, fractions)))


def _list_job(start: State, policies: Sequence[MoveChances], fractions: bool | None) -> Job[Study]:
    game = start.game
    try:
        return (yield from list_job(start, policies, fractions))
    except TooBig:
        if not isinstance(game, SpiderAndFly) or fractions or list(policies) != [at_random] * 2:
            raise
    yield from import_job("nbgames.solvers.games.spider.random_play")
    from nbgames.solvers.games.spider.random_play import follow_job

    return (yield from follow_job(start, game))


def _tally_job(
    start: State, policies: Sequence[MoveChances], fractions: bool | None
) -> Job[PegTally]:
    game = start.game
    small = start.pegs <= _FEW_PEGS or (isinstance(game, PegSolitaire) and game.board == "triangle")
    if small or policies[0] is not at_random:
        return PegTally.of((yield from list_job(start, policies, fractions)))
    from nbgames.solvers.games.pegs.counts import count_job

    counts = yield from count_job(start, fractions=bool(fractions))
    return PegTally(start.pegs, dict(counts.left))
