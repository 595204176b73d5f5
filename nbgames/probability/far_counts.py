"""What a function gives for all large counts, which no trying of numbers can show."""

import math
import operator
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import repeat
from typing import Any

_MOST_COMPARISONS = 20_000
_MOST_SPANS = 1_500
_MOST_BITS = 20_000
_HUGE_EXPONENT = 10**6
#: The budget of a span that stands for one count, and only looks for a huge power.
_PROBING = repeat(0)


class _Unsure(BaseException):
    """The counts of a span do not all agree. A user's `except Exception` must not catch this."""


def far_runs(function: Callable[[Any], Any], first: int) -> list[tuple[Any, int]] | None:
    """Each value from `first` on, with the count at which it starts; None if they may never end."""
    spans: list[tuple[int, Any]] = [(first, math.inf)]
    runs: list[tuple[Any, int]] = []
    budget = iter(range(_MOST_COMPARISONS))
    for _ in range(_MOST_SPANS):
        low, high = spans.pop()
        try:
            value = function(_Span(low, high, budget))
            hash(value)  # A span has none, so a value that is still changing fails here.
        except _Unsure:
            if low == high or low.bit_length() > 1_000:
                return None
            middle = low * low if high == math.inf else (low + high) // 2
            spans += [(middle + 1, high), (low, middle)]
            continue
        except Exception:
            return None
        if not runs or runs[-1][0] != value:
            runs.append((value, low))
        if not spans:
            return runs
    return None


class _Huge(BaseException):
    """A power of one single count has too many digits to work out."""


def is_huge_at(function: Callable[[Any], Any], count: int) -> bool:
    """Whether the function would take a power that fills the memory, as `2**2**n` soon does."""
    try:
        function(_Span(count, count, _PROBING))
    except _Huge:
        return True
    except (_Unsure, Exception):
        pass
    return False


def _ends(value: Any) -> tuple[Any, Any]:
    if type(value) is _Span:
        return value.low, value.high
    if not isinstance(value, int | float | Fraction):
        raise TypeError
    return (float(value),) * 2 if isinstance(value, float) else (value, value)


def _power(base: Any, exponent: Any) -> Any:
    """A power, or infinity in place of one that is too large to write down."""
    if base < 1 or exponent < 0:  # A float would shrink to 0, which no power is.
        raise TypeError
    most = _MOST_BITS if type(base) is int else 1_000
    return base**exponent if base == 1 or exponent * math.log2(base) < most else math.inf


def _arithmetic(operation: Callable[[Any, Any], Any], flipped: bool = False) -> Any:
    def operate(self: "_Span", other: Any) -> "_Span":
        left, right = (_ends(other), _ends(self)) if flipped else (_ends(self), _ends(other))
        divides = operation in (operator.truediv, operator.floordiv)
        if divides and right[0] <= 0 <= right[1]:
            raise TypeError
        if operation is _power and self.budget is _PROBING and right[0] > _HUGE_EXPONENT:
            raise _Huge if left[0] > 1 else TypeError
        ends = [_at_ends(operation, x, y) for x in left for y in right]
        if any(end != end for end in ends):
            raise TypeError
        low = min(ends) if min(ends) < math.inf else 2**1_000
        return _Span(low, max(ends), self.budget)

    return operate


def _at_ends(operation: Callable[[Any, Any], Any], x: Any, y: Any) -> Any:
    if math.inf in (abs(x), abs(y)) and operation is not _power:
        x, y = (max(-1e300, min(end, 1e300)) if abs(end) != math.inf else end for end in (x, y))
        return x / y if operation is operator.floordiv else operation(x, y)
    return operation(x, y)


def _comparison(operation: Callable[[Any, Any], Any]) -> Any:
    def compare(self: "_Span", other: Any) -> bool:
        if next(self.budget, None) is None:
            raise TypeError
        if isinstance(other, float) and other == math.inf:
            return bool(operation(0, 1))
        answers = {bool(operation(x, y)) for x in _ends(self) for y in _ends(other)}
        if len(answers) > 1:
            raise _Unsure
        return answers.pop()

    return compare


class _Span:
    """Stands for every number from `low` to `high`, and answers only where they all agree."""

    def __init__(self, low: Any, high: Any, budget: Iterator[int]) -> None:
        self.low, self.high, self.budget = low, high, budget

    #: So that a function which asks `isinstance(n, int)` treats it as it does a real count.
    __class__ = property(lambda _: int)
    __add__, __radd__ = _arithmetic(operator.add), _arithmetic(operator.add, True)
    __sub__, __rsub__ = _arithmetic(operator.sub), _arithmetic(operator.sub, True)
    __mul__, __rmul__ = _arithmetic(operator.mul), _arithmetic(operator.mul, True)
    __truediv__, __rtruediv__ = _arithmetic(operator.truediv), _arithmetic(operator.truediv, True)
    __pow__, __rpow__ = _arithmetic(_power), _arithmetic(_power, True)
    __floordiv__ = _arithmetic(operator.floordiv)
    __lt__, __le__ = _comparison(operator.lt), _comparison(operator.le)
    __gt__, __ge__ = _comparison(operator.gt), _comparison(operator.ge)

    def __eq__(self, other: object) -> bool:
        return not isinstance(other, str) and bool(self >= other and self <= other)

    def __bool__(self) -> bool:
        return self != 0

    def __neg__(self) -> Any:
        return 0 - self

    def __abs__(self) -> Any:
        return self if self >= 0 else -self

    def __repr__(self) -> str:
        raise ValueError("A span has no digits.")
