"""The eight ways to turn and flip a tic-tac-toe board."""

from functools import cache
from typing import Final

#: For each way: the cell that comes to lie on each cell.
TURNINGS: Final = tuple(
    tuple(
        3 * abs(down - divmod(cell, 3)[swap]) + abs(across - divmod(cell, 3)[1 - swap])
        for cell in range(9)
    )
    for swap in (0, 1)
    for down in (0, 2)
    for across in (0, 2)
)


@cache
def usual_turning(cells: tuple[str, ...]) -> tuple[tuple[str, ...], tuple[int, ...]]:
    """The one picture that stands for all of a board's turnings, and the way that gives it."""
    turned = ((tuple(cells[cell] for cell in way), way) for way in TURNINGS)
    return max(turned, key=lambda pair: pair[0])
