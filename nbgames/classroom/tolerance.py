"""How near a typed number must be to count as the answer."""

import re
from enum import IntEnum
from fractions import Fraction
from math import floor, isfinite
from numbers import Rational, Real
from typing import Any, NamedTuple

from nbgames._checks import counted, shown
from nbgames.classroom.typed import Typed

#: A fraction with a denominator up to this can be worked out exactly, so it must be.
_SIMPLE = 10_000
#: Room for rounding along the way, as a share of the answer.
_SLACK = Fraction(2, 1000)


class Fit(IntEnum):
    NONE = 0
    #: Too few digits to tell: 0.2 or 0.16 for 1/6.
    ROUGH = 1
    GOOD = 2
    EXACT = 3


def exactly(value: Any) -> Fraction:
    """A number as a fraction. A float that is a simple fraction, but for rounding, becomes it."""
    if isinstance(value, Rational) and not isinstance(value, bool):
        return Fraction(int(value.numerator), int(value.denominator))
    if isinstance(value, bool) or not isinstance(value, Real) or not isfinite(value):
        raise ValueError(f"An answer must be a number, not {shown(value)}.")
    number = Fraction(float(value))
    simple = number.limit_denominator(_SIMPLE)
    return simple if abs(simple - number) <= abs(number) / 10**12 else number


def fit(typed: Typed, target: Fraction, *, chance: bool) -> Fit:
    """How well a typed number stands for a target.

    A decimal must be the target rounded to two figures or more, or cut off after three or more,
    or within 0.2% of it. A simple fraction must be met exactly by a fraction. Only 0 stands for
    impossible, and only 1 for certain.
    """
    gap = abs(typed.value - target)
    if not gap:
        return Fit.EXACT
    if chance and (typed.value in (0, 1) or target in (0, 1)):
        return Fit.NONE
    figures = typed.figures or 0
    rounded = typed.rounded is not None and typed.rounded[0] <= target <= typed.rounded[1]
    cut = typed.cut is not None and typed.cut[0] < target < typed.cut[1]
    if (rounded and figures >= 2) or (cut and figures >= 3):
        return Fit.GOOD
    must_be_exact = target.denominator <= (1 if figures else _SIMPLE)
    if not must_be_exact and gap <= _SLACK * (min(target, 1 - target) if chance else abs(target)):
        return Fit.GOOD
    return Fit.ROUGH if (rounded or cut) and figures else Fit.NONE


class Precision(NamedTuple):
    """How precisely an author wants an answer: so many places or figures, or else exactly."""

    digits: int = 0
    noun: str = ""

    @classmethod
    def of(cls, text: object) -> "Precision":
        plain = re.sub("[ .]", "", text.lower()) if isinstance(text, str) else ""
        if plain == "exact":
            return cls()
        if places := re.fullmatch("([0-9])(?:dp|decimalplaces?)", plain):
            return cls(int(places[1]), "decimal place")
        if figures := re.fullmatch("([1-9])(?:sf|significantfigures?)", plain):
            return cls(int(figures[1]), "significant figure")
        raise ValueError(
            f'precision is written like "2 d.p.", "3 s.f." or "exact", with up to 9 digits, '
            f"not {shown(text)}."
        )

    def __str__(self) -> str:
        return f"to {counted(self.digits, self.noun)}" if self.noun else "exactly"

    def rounded(self, value: Fraction) -> Fraction:
        """As it is taught: a half goes away from zero."""
        if not (self.noun and value):
            return value
        step = Fraction(1, 10**self.digits)
        if self.noun == "significant figure":
            power = Fraction(10) ** (len(str(abs(value.numerator))) - len(str(value.denominator)))
            step *= power * 10 if power <= abs(value) else power
        return floor(abs(value) / step + Fraction(1, 2)) * step * (1 if value > 0 else -1)
