"""What every bot can do, and the two that need only a glance at the moves."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from nbgames.engine.jobs import Job, finish
from nbgames.engine.policies import Judge, Judged
from nbgames.engine.streams import Stream
from nbgames.rules.state import State


class Bot:
    """A way to choose moves. A subclass overrides `choose` or `choose_job`, or both.

    All its luck comes from the stream that it is given, so a seed repeats its choices.
    """

    name: str
    #: Whether its name is enough to make it again.
    is_built_in = True

    def choose(self, state: State, stream: Stream) -> Any:
        """One of `state.moves`."""
        return finish(self.choose_job(state, stream))

    def choose_job(self, state: State, stream: Stream) -> Job[Any]:
        """The same as `choose`, as a job."""
        yield from ()
        return self.choose(state, stream)

    def chances(self, state: State) -> dict[Any, Fraction] | None:
        """The chance of each move that it might play, or None if they are not known."""
        return None

    def _choose_index(self, state: State, stream: Stream) -> int:
        return state._index(self.choose(state, stream))

    def __repr__(self) -> str:
        return f"<bot {self.name!r}>"


class RandomBot(Bot):
    """Every move is as likely. A forced move draws nothing from the stream."""

    name = "random"

    def _shortlist(self, state: State) -> Sequence[int]:
        return range(len(state.moves))

    def _choose_index(self, state: State, stream: Stream) -> int:
        indexes = self._shortlist(state)
        return indexes[stream.below(len(indexes)) if len(indexes) > 1 else 0]

    def choose(self, state: State, stream: Stream) -> Any:
        return state.moves[self._choose_index(state, stream)]

    def chances(self, state: State) -> dict[Any, Fraction]:
        indexes = self._shortlist(state)
        return {state.moves[index]: Fraction(1, len(indexes)) for index in indexes}


class SensibleBot(RandomBot):
    """Plays at random among the moves that a built-in game's judge likes best."""

    def __init__(self, judge: Judge | None, name: str = "sensible") -> None:
        self.judge, self.name = judge, name

    def _shortlist(self, state: State) -> Sequence[int]:
        if self.judge is None or len(state.moves) < 2:
            return super()._shortlist(state)
        codes = state._menu.codes
        best = list(codes)
        count = Judged(self.judge).shortlist(list(state._data), best, len(codes))
        return [codes.index(code) for code in best[:count]]
