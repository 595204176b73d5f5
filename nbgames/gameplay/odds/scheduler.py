"""The order in which the odds are worked out: what is on the board first, then the past."""

from contextlib import suppress
from functools import partial
from typing import Final

from nbgames.engine.background import background_job, import_job
from nbgames.engine.jobs import Task
from nbgames.gameplay.odds import estimated
from nbgames.gameplay.odds import pegs as peg_odds
from nbgames.gameplay.odds.exact import Solved, Unchosen
from nbgames.gameplay.odds.memo import Notes, View
from nbgames.gameplay.odds.playouts import Playouts, alike
from nbgames.gameplay.odds.types import MoveOdds, Review
from nbgames.probability.estimate import Estimate
from nbgames.rules.game import Game
from nbgames.rules.race import Race
from nbgames.rules.state import State
from nbgames.solvers.base.limits import MOST_STEPS, Job, TooBig
from nbgames.solvers.dispatch import known, solve_job
from nbgames.solvers.games import homes
from nbgames.solvers.solved import is_solved, prepare_job

#: Estimates sharpen through these numbers of games: for the present state, and for the chart.
_GAMES: Final = (500, 2_000, 6_000, 20_000)
_GAMES_FOR_THE_CHART: Final = (400, 2_000)
_GAMES_FOR_A_HINT: Final = 4_000
_MOST_GAMES_FOR_MOVES: Final = 80_000
_RISK: Final = "nbgames.gameplay.odds.capture_risk"
_ENDGAME_STEPS: Final = 100_000
_HEAD_START: Final = 40  # The slices that a solver has to itself, before estimates begin.


class Scheduler:
    """Fills in the `Notes` of one game. A plan can be dropped at any time, and loses little."""

    def __init__(self, game: Game, notes: Notes) -> None:
        self._game, self._notes = game, notes
        self._playouts = Playouts(game)
        self._pegs = peg_odds.PegOdds.of(game)
        self._solved: Solved | None = None
        self._solving: Task[None] | None = None
        self._refused: dict[State, int] = {}  # With the moment at which each was tried.
        self._reviewing: tuple[View, Task[Review]] | None = None

    @property
    def is_quick(self) -> bool:
        """Whether simulated games run compiled."""
        return self._pegs is None and self._playouts.are_quick

    def plan_job(self, view: View) -> Job[None]:
        """All that there is to work out about one moment of a game."""
        if self._pegs:
            yield from self._search_job(self._pegs, view)
            return
        self._begin_solving(view)
        for _ in range(_HEAD_START if is_solved(self._game) else 0):
            if not self._solve_a_little():
                break
            yield
        estimating = Task(self._estimate_job(view))
        while not self._is_solved(view.state):
            still_solving = self._solve_a_little()
            if estimating.run() and not (still_solving or self._is_solved(view.state)):
                return
            yield
        assert self._solved
        yield from self._read_off_job(self._solved, view)

    # Exact

    def _is_solved(self, state: State) -> bool:
        return self._solved is not None and self._solved.covers(state)

    def _begin_solving(self, view: View) -> None:
        if self._solving or self._is_solved(view.state):
            return
        if homes(self._game, "Values"):
            self._solving = None if self._refused else Task(self._survey_job(self._game))
        elif (answers := known(view.start) or known(view.state)) is not None:
            self._solved = Solved(answers)
        else:
            self._solving = Task(self._list_job(view))

    def _solve_a_little(self) -> bool:
        """One slice of the solving, which outlives any one plan. False if there is none."""
        if self._solving and self._solving.run():
            self._solving = None
        return self._solving is not None

    def _survey_job(self, game: Game) -> Job[None]:
        yield from import_job(*homes(game, "Values"))
        try:
            self._solved = yield from background_job(partial(Unchosen, game))
        except TooBig:
            self._refused[game.start()] = 0

    def _list_job(self, view: View) -> Job[None]:
        """Solve from the start if that can be done, and else from here, now and then."""
        moment, pause = len(view.steps), 3 if isinstance(self._game, Race) else 12
        yield from prepare_job(view.state)
        for state in (view.start, view.state):
            lately = any(0 <= moment - tried < pause for tried in self._refused.values())
            if state in self._refused or state.is_over or (lately and state != view.start):
                continue
            whole = state == view.start and is_solved(self._game)
            with suppress(TooBig):
                limit = MOST_STEPS if whole else _ENDGAME_STEPS
                self._solved = Solved((yield from solve_job(state, limit=limit)))
                return
            self._refused[state] = moment if state == view.state else -pause

    def _read_off_job(self, solved: Solved, view: View) -> Job[None]:
        notes, state = self._notes, view.state
        if state.moves:
            notes.weigh(state, *solved.moves(state))
        if view.hint_only:
            return
        if not state.is_over:
            notes.learn(state, solved.outlook(state, (yield from solved.value_job(state))))
        yield from self._risk_job(state)
        yield from self._risk_job(state, thorough=True)
        for past in reversed(view.charted.values()):
            if not notes.is_exact(past) and solved.covers(past):
                notes.learn(past, solved.outlook(past, (yield from solved.value_job(past))))
        if not solved.covers(view.start):
            yield from self._playouts.warm_up_job()
            yield from self._look_back_job(view)
        elif state.is_over:
            yield from self._review_job(view, solved.review_job(view.steps))

    def _risk_job(self, state: State, *, thorough: bool = False) -> Job[None]:
        """Each move's risk, quickly. A `thorough` pass tries to make the estimates exact."""
        if isinstance(self._game, Race) and state.moves:
            yield from import_job(_RISK)
            from nbgames.gameplay.odds.capture_risk import THOROUGH, risk_job

            page = self._notes[state]
            for index, move in enumerate(state.moves):
                if move not in page.risks:
                    self._notes.note_risk(state, move, (yield from risk_job(state, index)))
                elif thorough and not page.is_thorough and isinstance(page.risks[move], Estimate):
                    self._notes.note_risk(
                        state, move, (yield from risk_job(state, index, THOROUGH))
                    )
            page.is_thorough |= thorough

    def _search_job(self, pegs: peg_odds.PegOdds, view: View) -> Job[None]:
        notes, state = self._notes, view.state
        now = yield from pegs.prospect_job(state)
        hint, rows = peg_odds.hint(now), [MoveOdds(move) for move in state.moves]
        if not state.is_over:
            notes.learn(state, peg_odds.outlook(now))
        if notes[state].hint is None:
            notes.weigh(state, rows, hint)
        if view.hint_only:
            return
        yield from self._review_job(view, pegs.review_job(view.start, view.steps, now))
        slip = notes.review(view).slip
        for moment, past in view.charted.items() if now.can_win or slip else ():
            if not notes.is_exact(past):
                can_win = slip is None or moment <= slip.moment
                notes.learn(past, peg_odds.outlook(peg_odds.Prospect(can_win)))
        for index in range(len(rows)):
            rows[index] = yield from pegs.judge_job(state, index, now)
            notes.weigh(state, rows, hint)

    # Estimated

    def _estimate_job(self, view: View) -> Job[None]:
        playouts = self._playouts
        if self._solving and is_solved(self._game):  # It will not be long.
            yield from self._sharpen_job(view, _GAMES[0], estimated.SLOWER)
            while self._solving:
                yield
        if not (playouts.are_quick or view.hint_only):
            yield from self._play_job(view.state, _GAMES[0] // estimated.SLOWER)
            if isinstance(self._game, Race):  # Once compiling has begun, an import must wait.
                yield from import_job(_RISK)
        warming = playouts.warm_up_job()
        next(warming, None)
        for games in _GAMES[:2]:  # Rough answers, while the rules are compiled.
            if not playouts.are_quick:
                yield from self._sharpen_job(view, games, estimated.SLOWER)
        yield from warming
        fewer = 1 if playouts.are_quick else estimated.SLOWER
        for games in (_GAMES_FOR_A_HINT,) if view.hint_only else _GAMES:
            yield from self._sharpen_job(view, games, fewer)
            if games == _GAMES[1]:
                yield from self._chart_job(view, _GAMES_FOR_THE_CHART[0] // fewer)
        if not view.hint_only:
            yield from self._risk_job(view.state, thorough=True)
            yield from self._look_back_job(view)

    def _sharpen_job(self, view: View, games: int, fewer: int) -> Job[None]:
        if not view.hint_only:
            yield from self._play_job(view.state, games // fewer)
        if view.state.moves:
            yield from self._weigh_job(view.state, games, fewer)
        if not view.hint_only:
            yield from self._risk_job(view.state)

    def _look_back_job(self, view: View) -> Job[None]:
        fewer = 1 if self._playouts.are_quick else estimated.SLOWER
        yield from self._chart_job(view, _GAMES_FOR_THE_CHART[0] // fewer)
        if view.state.is_over:
            yield from self._review_job(view, estimated.review_job(self._playouts, view.steps))
        yield from self._chart_job(view, _GAMES_FOR_THE_CHART[1] // fewer)

    def _chart_job(self, view: View, games: int) -> Job[None]:
        for past in reversed(view.charted.values()):
            yield from self._play_job(past, games)

    def _play_job(self, state: State, games: int) -> Job[None]:
        if not self._notes.is_exact(state) and self._notes[state].games < games:
            yield from self._playouts.play_job(alike(state), games)
            outlook = self._playouts.outlook(alike(state))
            self._notes.learn(state, outlook, self._playouts.games(alike(state)))

    def _weigh_job(self, state: State, games: int, fewer: int) -> Job[None]:
        afters = dict.fromkeys(estimated.options(state))
        games = max(min(games, _MOST_GAMES_FOR_MOVES // len(afters)) // fewer, 20)
        if self._notes[state].move_games < games:
            for after in afters:
                yield from self._playouts.play_job(after, games)
            self._notes.weigh(state, *estimated.compared(self._playouts, state), games)

    def _review_job(self, view: View, job: Job[Review]) -> Job[None]:
        """Go on with the review of this game, if one was begun before a look at another moment."""
        if self._notes.review(view).done:
            return
        begun = self._reviewing
        if begun is None or begun[1].done or not begun[0].is_same_game(view):
            begun = self._reviewing = view, Task(job)
        while not begun[1].run():
            yield
        self._notes.note_review(view, begun[1].result)
