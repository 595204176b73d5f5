"""The expert: it tries each move against many throws of the dice, and sees who then stands best."""

from time import perf_counter
from typing import Any, Final, NamedTuple

import numpy as np

from nbgames.bots.bot import Bot
from nbgames.bots.judges import foresight_of
from nbgames.engine.compiler import zeros
from nbgames.engine.jobs import SLICE, Job, finish
from nbgames.engine.loop import play_games
from nbgames.engine.policies import Judge, Judged
from nbgames.engine.primitives import signed
from nbgames.engine.streams import Stream
from nbgames.rules.kernel import OVER, PHASE, WINNER, Record
from nbgames.rules.kernel_game import KernelGame
from nbgames.rules.state import Data, State

_MOST_CANDIDATES: Final = 8
_TURNS_A_SLICE: Final = 200  # In plain Python.


class _Appraiser(NamedTuple):
    """A watcher that adds up one seat's lead over the others, wherever each trial stops."""

    judge: Judge
    players: int
    seat: int
    prize: int
    total: Record

    def note(self, kind: int, seat: int, piece: int, start: int, end: int) -> None:
        pass

    def close(self, s: Record) -> None:
        for seat in range(self.players):
            won = s[PHASE] == OVER and s[WINNER] == seat
            worth = self.judge.standing(s, seat) + self.prize * won
            self.total[0] += worth * (max(self.players - 1, 1) if seat == self.seat else -1)


class _Option(NamedTuple):
    """Where a move leads, and for how many turns its trials go on from there."""

    record: Data
    turns: int


class Expert(Bot):
    """Plays every move on for some turns, sensibly, against the same dice; drops the worse half
    of the moves; and looks harder at the rest.

    Its work is counted in turns and never by the clock, so a seed repeats its choices on any
    machine, with or without Numba.
    """

    name = "expert"

    def __init__(self, game: KernelGame) -> None:
        self._game, self._foresight = game, foresight_of(game)
        self._judge = self._foresight.judge

    def choose(self, state: State, stream: Stream) -> Any:
        return finish(self._choose_job(state, stream, patient=True))

    def choose_job(self, state: State, stream: Stream) -> Job[Any]:
        return self._choose_job(state, stream, patient=False)

    def is_ready(self, state: State) -> bool:
        """Whether its trials would run compiled, at once."""
        return play_games.is_ready(*self._example(state))

    def _example(self, state: State) -> tuple[Any, ...]:
        return self._arguments(_Option(state._data, 1), 0, 0, 0, 0, native=True)

    def _choose_job(self, state: State, stream: Stream, *, patient: bool) -> Job[Any]:
        """If `patient` it waits for the compiler; otherwise it works in plain Python meanwhile."""
        options = self._candidates(state)
        if len(options) == 1:
            return state.moves[options.popitem()[0]]
        if not self.is_ready(state):
            (play_games.wait_until_ready if patient else play_games.warm_up)(*self._example(state))
        seed, scores = signed(stream.word()), dict.fromkeys(options, 0)
        halvings = (len(options) - 1).bit_length()
        turns, done, due = self._foresight.turns, 0, perf_counter() + SLICE
        while len(scores) > 1:
            until = done + max(1, self._foresight.budget // (halvings * len(scores) * turns))
            while done < until:
                native = self.is_ready(state)
                trials = min(until - done, until if native else max(1, _TURNS_A_SLICE // turns))
                for index in scores:
                    given = self._arguments(
                        options[index], state.player, seed, done, trials, native
                    )
                    (play_games if native else play_games.plain)(*given)
                    scores[index] += int(given[2].total[0])
                    if perf_counter() > due:
                        yield
                        due = perf_counter() + SLICE
                done += trials
            better = sorted(scores, key=lambda index: -scores[index])[: (len(scores) + 1) // 2]
            scores = {index: scores[index] for index in better}
        return state.moves[scores.popitem()[0]]

    def _candidates(self, state: State) -> dict[int, _Option]:
        """The moves that are worth a look, by their index, likeliest first."""
        record, codes = list(state._data), state._menu.codes
        distinct: dict[Data, tuple[int, _Option]] = {}
        for index in sorted(range(len(codes)), key=lambda i: -self._judge.merit(record, codes[i])):
            after, new_turn = state._next(index)
            option = _Option(after._data, self._foresight.turns - new_turn)
            if after.winner == state.player:
                return {index: option}
            distinct.setdefault(self._game._canonical(after._data), (index, option))
        return dict(list(distinct.values())[:_MOST_CANDIDATES])

    def _arguments(
        self, option: _Option, seat: int, seed: int, first: int, trials: int, native: bool
    ) -> tuple[Any, ...]:
        game, prize, (start, turns) = self._game, self._foresight.prize, option
        total, rows = zeros(1, native), zeros(3 * trials, native)
        record = np.array(start, dtype=np.int64) if native else start
        watcher = _Appraiser(self._judge, game.players, seat, prize, total)
        policy = Judged(self._judge)
        return game._kernel, policy, watcher, record, len(start), seed, first, trials, turns, rows
