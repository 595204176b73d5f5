"""Notices a game that never ends, before hours are spent on stopping it again and again.

A few stopped games prove nothing, since the game may only be long. So the rules are searched for
an end, and a run is refused only if none is found.
"""

from collections import Counter
from typing import Final

from nbgames._checks import counted, listed
from nbgames.bots.bot import Bot
from nbgames.bots.lookahead import LookaheadBot
from nbgames.bots.own import FunctionBot
from nbgames.engine.loop import LONGEST_TURN
from nbgames.engine.streams import Stream
from nbgames.probability.slips import warn
from nbgames.rules.frozen import bulk
from nbgames.rules.state import State
from nbgames.simulation.plan import Chunk, Plan

_SUSPICIOUS: Final = 3  # Games in a row, from the first.
#: A run of no more games than this is let finish, with a warning.
_SHORT_RUN: Final = 100
# In steps of the rules
_TRIALS: Final = (*[1_000] * 5, 40_000)
_SEARCH: Final = 15_000


class Watchdog:
    """Watches a run of so many `games`, by one line-up of bots or several."""

    def __init__(self, games: int) -> None:
        self._is_long = games > _SHORT_RUN
        self._stuck: Counter[tuple[Bot, ...]] = Counter()
        self._settled: set[tuple[Bot, ...]] = set()
        self._has_looked_ahead = False

    def before(self, plan: Plan) -> None:
        """A bot that looks ahead would take far too long over even one endless game."""
        if plan.max_turns or self._has_looked_ahead:
            return
        if any(isinstance(bot, LookaheadBot) for bot in plan.bots):
            self._has_looked_ahead = True
            found = _Search(plan.start, ()).finds_an_end()
            if found is None or (self._is_long and not found):
                raise ValueError(_never_ends(plan, turns_end=True))

    def after(self, plan: Plan, chunk: Chunk) -> None:
        """Call this with each chunk, in order."""
        if plan.bots in self._settled:
            return
        self._stuck[plan.bots] += chunk.stuck
        is_suspicious = self._stuck[plan.bots] >= _SUSPICIOUS
        if is_suspicious or chunk.stuck < chunk.tally.played:
            self._settled.add(plan.bots)
        if not is_suspicious:
            return
        search = _Search(plan.start, plan.bots)
        if plan.rollouts.is_compilable or search.finds_an_end():
            if self._is_long:
                warn(
                    f"The first games of {plan.start.game.title} were all stopped unfinished, so"
                    " this may take a long time. max_turns= says when to stop a game."
                )
        elif self._is_long:
            raise ValueError(_never_ends(plan, search.turns_end))
        else:
            warn(_never_ends(plan, search.turns_end))


class _Search:
    """Looks for an end. A seat with a user's own bot plays by it, and the rest try every move."""

    def __init__(self, start: State, bots: tuple[Bot, ...]) -> None:
        self._start, self._stream = start, Stream(0)
        self._own = {seat: bot for seat, bot in enumerate(bots) if isinstance(bot, FunctionBot)}
        self._usual = bulk(start._data)
        #: Whether the last trial was still passing from turn to turn.
        self.turns_end = False

    def finds_an_end(self) -> bool | None:
        """False if there is none to find, and None if the search gave up."""
        if any(self._trial(steps) for steps in _TRIALS):
            return True
        states, seen, work = [self._start], {self._start}, 0
        for state in states:  # The list grows as it is read.
            for index in self._options(state):
                after = state._next(index)[0]
                if after.is_over:
                    return True
                if (work := work + self._cost(after)) > _SEARCH:
                    return None
                if after not in seen:
                    seen.add(after)
                    states.append(after)
        return False

    def _trial(self, most: int) -> bool:
        state, steps, work, cost, in_turn = self._start, 0, 0, 1, 0
        while work < most and not state.is_over:
            options = self._options(state)
            index = self._stream.pick(state._menu.weights or [1] * len(options))
            state, new_turn = state._next(options[index])
            cost = cost if steps % 64 else self._cost(state)
            steps, work, in_turn = steps + 1, work + cost, 0 if new_turn else in_turn + 1
        self.turns_end = in_turn < min(LONGEST_TURN, steps // 2)
        return state.is_over

    def _options(self, state: State) -> range | list[int]:
        if state.moves and state.player in self._own:
            return [self._own[state.player]._choose_index(state, self._stream)]
        return range(len(state._menu.codes))

    def _cost(self, state: State) -> int:
        """A position that has swollen takes longer."""
        return 1 + max(bulk(state._data) - self._usual, 0) // 200


def _never_ends(plan: Plan, turns_end: bool) -> str:
    own = listed(
        dict.fromkeys(bot.name for bot in plan.bots if isinstance(bot, FunctionBot)), "and"
    )
    said = f"{plan.start.game.title} never seems to end{f' when played by {own}' * bool(own)}."
    said += " Can it reach now.win(), now.draw() or now.lose()?"
    if not turns_end:
        return f"{said} One turn goes on and on: pass play on with now.end_turn()."
    limit = counted(plan.rollouts.max_turns, "turn")
    return f"{said} If it needs over {limit}, or is to be cut short, say when with max_turns=."
