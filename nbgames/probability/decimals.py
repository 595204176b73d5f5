"""Decimals as they are on paper, where 3 × 0.1 is 0.3 and so is 3/10.

A user's function is given numbers, and has its own decimals swapped for numbers, that behave so.
"""

import math
import operator
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from typing import Any

from nbgames.probability.chance import as_meant

#: Floats that differ by less than this share differ only by rounding.
_ROUNDING = 1e-13


def tidy(number: float) -> float:
    """The short decimal that a float was meant to be, if there is one; or else the float."""
    short = float(f"{number:.9g}") if number % 1 else float(number)
    return short if math.isclose(short, number, rel_tol=_ROUNDING) else float(number)


def bare(value: Any) -> Any:
    """An ordinary number for one that is `OnPaper`. Anything else as it is."""
    if not isinstance(value, OnPaper):
        return value
    paper: Any = value
    return float(paper) if isinstance(paper, float) else Fraction(*paper.as_integer_ratio())


def _arithmetic(operation: Callable[[Any, Any], Any], flipped: bool = False) -> Any:
    def operate(self: Any, other: Any) -> Any:
        if not issubclass(type(other), int | float | Fraction):
            return operation(other, bare(self)) if flipped else operation(bare(self), other)
        x, y = (bare(other), bare(self)) if flipped else (bare(self), bare(other))
        answer = operation(x, y)
        if isinstance(answer, Fraction):
            return type(self)(answer)
        if not isinstance(answer, float):
            return answer
        if operation in (operator.floordiv, operator.mod) and math.isfinite(x + y):
            answer = float(operation(as_meant(x), as_meant(y)))
        elif operation in (operator.add, operator.sub) and (x % 1 or y % 1):
            answer = 0.0 if abs(answer) < _ROUNDING * abs(x) else answer
        return PaperFloat(tidy(answer))

    return operate


def _comparison(operation: Callable[[Any, Any], Any]) -> Any:
    def compare(self: Any, other: Any) -> Any:
        x, y = bare(self), bare(other)
        if issubclass(type(y), int | float | Fraction) and float in (type(x), type(y)):
            with suppress(OverflowError):
                if (x % 1 or y % 1) and math.isclose(x, y, rel_tol=_ROUNDING):
                    return operation(0, 0)
        return operation(x, y)

    return compare


class OnPaper:
    """A number whose sums and comparisons are not upset by a float's rounding."""

    __slots__ = ()
    __add__, __radd__ = _arithmetic(operator.add), _arithmetic(operator.add, True)
    __sub__, __rsub__ = _arithmetic(operator.sub), _arithmetic(operator.sub, True)
    __mul__, __rmul__ = _arithmetic(operator.mul), _arithmetic(operator.mul, True)
    __mod__, __rmod__ = _arithmetic(operator.mod), _arithmetic(operator.mod, True)
    __pow__, __rpow__ = _arithmetic(operator.pow), _arithmetic(operator.pow, True)
    __truediv__, __rtruediv__ = _arithmetic(operator.truediv), _arithmetic(operator.truediv, True)
    __floordiv__ = _arithmetic(operator.floordiv)
    __rfloordiv__ = _arithmetic(operator.floordiv, True)
    __eq__, __ne__ = _comparison(operator.eq), _comparison(operator.ne)
    __lt__, __le__ = _comparison(operator.lt), _comparison(operator.le)
    __gt__, __ge__ = _comparison(operator.gt), _comparison(operator.ge)

    def __neg__(self) -> Any:
        return self * -1

    def __abs__(self) -> Any:
        return -self if self < 0 else self

    def __hash__(self) -> int:
        return hash(bare(self))

    def __repr__(self) -> str:
        return repr(bare(self))


class PaperFloat(OnPaper, float):
    """A decimal."""


class PaperFraction(OnPaper, Fraction):  # type: ignore[misc]
    """A fraction."""


class FractionAmongFloats(PaperFraction):
    """A fraction that can be found in a set of decimals, or among a dict's decimal keys."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(float(self))
