"""Whether a row or a column of numbers was worked out from others, and how."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, pairwise
from math import prod
from statistics import median

from nbgames.files.grids import whole
from nbgames.files.rolls.cells import tally

Texts = Sequence[str]

_ACROSS: dict[str, Callable[[Sequence[int]], float]] = {
    "sum": sum,
    "mean": lambda parts: sum(parts) / len(parts),
    "product": lambda parts: prod(parts[:20]),
    "difference": lambda parts: max(parts) - min(parts),
    "highest": max,
    "lowest": min,
    "median": median,
}


def numbers(cells: Texts) -> list[int]:
    """The count in each cell, with 0 for any that has none."""
    return [tally(text) or 0 for text in cells]


def counts_up(cells: Texts) -> bool:
    """Whether the cells are 1, 2, 3 … (or, as pandas numbers rows, 0, 1, 2 …)."""
    first = whole(cells[0]) if len(cells) > 1 else None
    return first in (0, 1) and all(whole(c) == at for at, c in enumerate(cells, first or 0))


def is_orderly(cells: Texts) -> bool:
    """Whether numbers never fall, or count up and start again, as labels do and rolls do not."""
    steps = list(pairwise(n for n in map(whole, cells) if n is not None))
    return bool(steps) and (all(a <= b for a, b in steps) or all(b in (1, a + 1) for a, b in steps))


def made_of(cells: Texts, parts: Sequence[Texts], ways: Sequence[str] = tuple(_ACROSS)) -> str:
    """How each cell comes from the same cell of all the parts, such as "sum"; or nothing."""
    for way in ways if len(parts) > 1 else ():
        across = map(numbers, zip(*parts, strict=True))
        if _agree(cells, map(_ACROSS[way], across)) and list(cells) not in map(list, parts):
            return way
    return ""


def follows(cells: Texts, counts: Texts, outcomes: Texts) -> str:
    """How the cells come from one tally of these outcomes, in words; or nothing."""
    f, x = numbers(counts), numbers(outcomes)
    total = sum(f) or 1
    ways: dict[str, Iterator[float]] = {
        "running total": accumulate(f),
        "outcome × count": (a * b for a, b in zip(x, f, strict=True)),
        "outcome² × count": (a * a * b for a, b in zip(x, f, strict=True)),
        "outcome²": (a * a for a in x),
        "percentage": (100 * n / total for n in f),
        "angle": (360 * n / total for n in f),
    }
    different = len(f) > 2 and f != list(map(tally, cells))
    return next((way for way, values in ways.items() if different and _agree(cells, values)), "")


def _agree(cells: Texts, values: Iterator[float]) -> bool:
    """Whether the cells show these values, to as many decimal places as they have."""
    for text, value in zip(cells, values, strict=True):
        number = re.fullmatch(r"(\d{1,12})(?:[.,](\d{1,20}))?", text)
        written = float(text.replace(",", ".")) if number else tally(text)
        slack = 0.5001 * 10.0 ** -min(9, len(number[2] or "")) if number else 0
        if written is None or abs(written - value) > slack:
            return False
    return any(map(tally, cells)) or any("." in text or "," in text for text in cells)
