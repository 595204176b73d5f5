"""One simulated game, as `measure` and `given` see it."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Any

from nbgames._checks import counted, listed, one_of
from nbgames.bots.rollouts import Batch, Rollouts
from nbgames.engine.loop import LONGEST_TURN, UNFINISHED
from nbgames.probability.outcomes import loosely
from nbgames.probability.slips import warn
from nbgames.rules.events import KINDS, Event
from nbgames.rules.game import Game
from nbgames.rules.kernel import DRAWN
from nbgames.rules.kernel_game import KernelGame
from nbgames.rules.state import State, Step

#: The words of `nb.chance_of`, and of a result's attributes, for the kinds of event.
_ALSO = {"captures": "captured", "caught": "captured", "home": "finished", "free": "finished"}
_ALSO |= {"ladder": "climbed", "ladders": "climbed", "snake": "slid", "snakes": "slid"}


class PlayedGame:
    """A game that has been played: its result, its last state, and all that happened in it.

    `history`, `states` and `events` are worked out when asked for, and are much slower to get
    than the rest.
    """

    def __init__(
        self, rollouts: Rollouts, seed: int, number: int, batch: Batch, row: int = 0
    ) -> None:
        self._rollouts, self._batch, self._row = rollouts, batch, row
        #: The seed of its simulation.
        self.seed = seed
        #: Which of that seed's games it is, from 0.
        self.number = number
        #: How many turns it took, counting every player's.
        self.turns: int
        #: How many of them the first player took.
        self.rounds: int
        self._ending, self.turns, self.rounds = batch.results[row].tolist()

    @property
    def winner(self) -> int | None:
        """The seat that won, or None."""
        return self._ending if self._ending >= 0 else None

    @property
    def is_draw(self) -> bool:
        """Whether it ended level."""
        return bool(self._ending == DRAWN)

    @property
    def is_over(self) -> bool:
        """Whether it came to an end, and was not stopped."""
        return bool(self._ending != UNFINISHED)

    @cached_property
    def state(self) -> State:
        """The last state."""
        notes, clerk = self._batch.notes, self._rollouts.clerk
        if notes is None or clerk is None:
            return self._batch.ends[self._row]
        record = notes[self._row, clerk.record_at() :].tolist()
        return State(self._rollouts.start.game, tuple(record))

    def count(self, event: str, *, seat: int | None = None) -> int:
        """How often something happened to one seat's pieces, or to anyone's.

        `game.count("captured", seat=0)` is how often seat 0 had a piece sent back.
        """
        game, notes = self._rollouts.start.game, self._batch.notes
        kind = event_kind(game, event)
        assert notes is not None
        seats = range(game.players) if seat is None else [game._seat("seat", seat)]
        return sum([notes.item(self._row, one * len(KINDS) + kind) for one in seats])

    @property
    def captures(self) -> int:
        """How many pieces were sent back, by an opponent or by the spider."""
        return self.count("captured")

    @property
    def ladders(self) -> int:
        """How many ladders were climbed."""
        return self.count("climbed")

    @property
    def snakes(self) -> int:
        """How many snakes were slid down."""
        return self.count("slid")

    @property
    def history(self) -> tuple[Any, ...]:
        """Every outcome and move, in order."""
        return tuple(step.action for step in self._steps)

    @property
    def states(self) -> tuple[State, ...]:
        """The starting state, and the one after each outcome and move."""
        return (self._rollouts.start, *(step.after for step in self._steps))

    @property
    def events(self) -> tuple[Event, ...]:
        """All that happened. Each event has a `kind`, `seat`, `piece`, `start` and `end`."""
        return tuple(event for step in self._steps for event in step.events)

    def replay(self) -> Any:
        """This game on a table, to watch or to step through."""
        from nbgames.widgets.table.play import replay

        return replay(self)

    @cached_property
    def _steps(self) -> Sequence[Step]:
        tapes, row = self._batch.tapes, self._row
        if not tapes:
            tapes, row = self._rollouts.batch(self.seed, self.number, 1, tapes=True).tapes, 0
        state, steps = self._rollouts.start, []
        for code in tapes[row]:
            actions, codes, _ = state._menu
            steps.append(state._step(actions[codes.index(code) if self._rollouts.clerk else code]))
            state = steps[-1].after
        return steps

    def __repr__(self) -> str:
        turns = counted(self.turns, "turn")
        if not self.is_over:
            endless = self.turns < self._rollouts.max_turns
            why = f", the last with {LONGEST_TURN:,} rolls and moves" if endless else ""
            return f"<Game {self.number:,}: stopped after {turns}{why}>"
        result = "drawn" if self.is_draw else "lost"
        if self.winner is not None:
            result = f"won by {self._rollouts.start.game._traits.seat_names[self.winner]}"
        return f"<Game {self.number:,}: {result} in {turns}>"

    def _repr_svg_(self) -> str:
        return self.state._repr_svg_()


def event_kind(game: Game, event: object) -> int:
    """The number of the kind of event with this name."""
    if not isinstance(game, KernelGame):
        raise ValueError(
            f"{game.title} reports no events to count. Keep a count in `now`, and read it with"
            " nb.simulate(..., measure=lambda game: game.state.my_count)."
        )
    word = event if event in KINDS or not isinstance(event, str) else loosely(event)
    word = one_of("The event", _ALSO.get(word, word) if isinstance(word, str) else word, KINDS)
    if word not in (possible := _reported_by(type(game._kernel))):
        some = listed(map(repr, possible), "and") or "no events"
        warn(f"Nothing is ever {word!r} in {game.title}, so the count is 0. It has {some}.")
    return KINDS.index(word)


@lru_cache(maxsize=32)
def _reported_by(kernel: Any) -> tuple[str, ...]:
    """The kinds of event whose constants a kernel's methods name."""
    codes = (getattr(getattr(kernel, name, None), "__code__", None) for name in dir(kernel))
    names = {
        name.lower().replace("_", " ")
        for code in codes
        if code
        for name in code.co_names
        if name.isupper()
    }
    return tuple(kind for kind in KINDS if kind in names)
