"""The friendly face over a kernel: codes become readable values, and records become states."""

import warnings
from bisect import bisect_right
from collections.abc import Mapping
from functools import cached_property, partial
from typing import Any

from nbgames.rules.events import SILENCE, Diary, Event
from nbgames.rules.game import Game
from nbgames.rules.kernel import (
    CHOOSING,
    MOST_MOVES,
    PHASE,
    PLAYER,
    ROLLING,
    WAITING,
    Kernel,
    Record,
)
from nbgames.rules.state import Data, Menu


class KernelGame(Game):
    """A game whose rules can be compiled."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        for name in sorted(
            vars(cls).keys() & {"setup", "chances", "moves", "after_roll", "after_move"}
        ):
            text = f"A built-in game never calls {name}(): for rules of your own, subclass nb.Game."
            warnings.warn(text, stacklevel=2)

    @property
    def _kernel(self) -> Kernel:
        raise NotImplementedError

    @property
    def _squares(self) -> int:
        """Every `start` and `end` in this game's events is below this."""
        raise NotImplementedError

    def _square_name(self, square: int) -> str:
        return f"{square:,}"

    def _outcome_value(self, s: Record, code: int) -> Any:
        """The readable form of an outcome. It depends only on the code and the phase."""
        return code

    def _move_value(self, s: Record, code: int) -> Any:
        """The readable form of a legal move."""
        return code

    def _menu(self, data: Data) -> Menu:
        phase = data[PHASE]
        if phase == CHOOSING:
            s, room = list(data), [0] * (MOST_MOVES + 1)
            codes = tuple(room[: self._kernel.list_moves(s, room)])
            return Menu(tuple([self._move_value(s, code) for code in codes]), codes)
        if phase not in self._chance_menus:
            self._chance_menus[phase] = self._count_tickets(list(data))
        return self._chance_menus[phase]

    @cached_property
    def _chance_menus(self) -> dict[int, Menu]:
        return {}

    def _count_tickets(self, s: Record) -> Menu:
        """Each outcome's weight is the number of tickets that the kernel gives it."""
        tickets, outcome = range(self._kernel.tickets(s)), partial(self._kernel.outcome, s)
        weights: dict[int, int] = {}
        first = 0
        while first < len(tickets):
            following = bisect_right(tickets, outcome(first), key=outcome)
            weights[outcome(first)] = following - first
            first = following
        values = tuple(self._outcome_value(s, code) for code in weights)
        return Menu(values, tuple(weights), tuple(weights.values()))

    def _apply(self, data: Data, code: Any, events: list[Event] | None) -> tuple[Data, bool]:
        s = list(data)
        act = self._kernel.play if s[PHASE] == CHOOSING else self._kernel.fall
        new_turn = act(s, code, SILENCE if events is None else Diary(events))
        return tuple(s), new_turn

    def _details(self, data: Data) -> Mapping[str, Any]:
        return {}

    def _waiting(self, data: Data) -> Any:
        return self._outcome_value(list(data), data[WAITING] - 1) if data[WAITING] else None

    def _position_options(self, data: Data) -> Mapping[str, object]:
        """The further arguments of `position` that lead to a state; false ones are left out."""
        return {}

    def _recipe(self, data: Data) -> tuple[dict[str, Any], tuple[Any, ...]]:
        rows = [list(row) if isinstance(row, tuple) else row for row in self._positions(data)]
        more = {name: value for name, value in self._position_options(data).items() if value}
        return {"positions": rows, "player": data[PLAYER], **more}, self._since_position(data)

    def _since_position(self, data: Data) -> tuple[Any, ...]:
        """The outcomes that a state is waiting to act on."""
        roll = self._waiting(data)
        return () if roll is None else (roll,)

    def _is_mechanical(self, data: Data) -> bool:
        return bool(data[PHASE] > ROLLING)

    def _code(self, data: Data) -> str:
        arguments, outcomes = self._recipe(data)
        words = [repr(arguments.pop("positions")), *(f"{k}={v!r}" for k, v in arguments.items())]
        return f"position({', '.join(words)})" + "".join(f".after({o!r})" for o in outcomes)
