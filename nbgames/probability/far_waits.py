"""Whether an event stays the same for all long waits, which no trying of numbers can show."""

import math
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from nbgames._checks import as_whole
from nbgames.probability.events import on_outcomes

#: A range that runs this far is a way of writing "or more".
_ENDLESS = 10**18


def far_changes(event: Any, reach: int) -> list[int]:
    """Waits beyond `reach` at which an event may change. Empty only if it surely does not."""
    if isinstance(event, range):
        low, high = sorted((event[0], event[-1])) if event else (0, 0)
        endless = low <= reach and high >= _ENDLESS - 1 and abs(event.step) == 1
        return [] if endless or high < reach else [max(low, reach), high]
    if not callable(event):
        several = isinstance(event, list | tuple | set | frozenset | Mapping)
        waits = (as_whole(member) or 0 for member in (event if several else [event]))
        return [wait for wait in waits if wait >= reach]
    doubts: list[int] = []
    with suppress(Exception):
        on_outcomes(event)(_AtLeast(reach, doubts))
        return doubts
    return doubts or [reach]


class _AtLeast:
    """Stands for `scale * n + shift` for every n from `reach` on, and answers only if all agree."""

    def __init__(self, reach: int, doubts: list[int], scale: Any = 1, shift: Any = 0) -> None:
        self._reach, self._doubts, self._scale, self._shift = reach, doubts, scale, shift

    def _is_above(self, other: Any) -> bool:
        if other == math.inf:
            return False
        if self._scale * self._reach + self._shift > other:
            return True
        crossing = int((other - self._shift) // self._scale)
        self._doubts += [crossing, crossing + 1]
        raise TypeError

    __gt__ = __ge__ = _is_above

    def __lt__(self, other: Any) -> bool:
        return not self._is_above(other)

    __le__ = __lt__

    def __eq__(self, other: object) -> bool:
        self._is_above(other)
        return False

    def __bool__(self) -> bool:
        return self._is_above(0)

    def __add__(self, other: Any) -> "_AtLeast":
        return _AtLeast(self._reach, self._doubts, self._scale, self._shift + other)

    __radd__ = __add__

    def __sub__(self, other: Any) -> "_AtLeast":
        return self.__add__(-other)

    def __mul__(self, other: Any) -> "_AtLeast":
        if not other > 0:
            raise TypeError
        return _AtLeast(self._reach, self._doubts, self._scale * other, self._shift * other)

    __rmul__ = __mul__

    def __str__(self) -> str:
        raise TypeError
