"""A user's function from a state to a move, as a bot."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from nbgames._checks import shown
from nbgames._tracebacks import pointed
from nbgames.bots.bot import Bot
from nbgames.engine.streams import Stream
from nbgames.probability.die import Die
from nbgames.rules.luck import borrowed_luck
from nbgames.rules.state import IllegalMove, State


class FunctionBot(Bot):
    """Asks a function. If that has an attribute `chances(state)`, the solvers can use it too."""

    def __init__(self, function: Callable[[State], Any], name: str | None = None) -> None:
        self.function = function
        self.name = name or _name_of(function)
        self.is_built_in = name is not None

    def _choose_index(self, state: State, stream: Stream) -> int:
        with borrowed_luck(stream.word() >> 32):
            try:
                move = self.function(state)
            except Exception as error:
                error.add_note(f"The bot {self.name!r} was choosing at {shown(state, 300)}")
                raise
        return self._legal(state, move)

    def choose(self, state: State, stream: Stream) -> Any:
        return state.moves[self._choose_index(state, stream)]

    def chances(self, state: State) -> dict[Any, Fraction] | None:
        offer = getattr(self.function, "chances", None)
        if not callable(offer):
            return None
        weights = offer(state)
        try:
            offered = Die(dict(weights)).items()
        except (TypeError, ValueError) as error:
            said = f"The chances of {self.name!r} must be {{move: weight}}, not {shown(weights)}."
            raise pointed(type(error)(said), offer) from None
        return {state.moves[self._legal(state, move)]: Fraction(p) for move, p in offered if p}

    def _legal(self, state: State, move: object) -> int:
        try:
            return state._index(move)
        except IllegalMove as error:
            if move is None:
                why = "returned nothing. It must end with `return` and one of state.moves."
            else:
                why = f"chose {shown(move)}, but {error}"
            raise pointed(IllegalMove(f"The bot {self.name!r} {why}"), self.function) from None


def _name_of(function: object) -> str:
    function = getattr(function, "func", function)
    name = getattr(function, "__name__", None) or getattr(function, "name", None)
    name = name if isinstance(name, str) else type(function).__name__
    return "your bot" if name == "<lambda>" else name
