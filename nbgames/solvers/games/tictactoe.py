"""The eight ways to turn and flip a tic-tac-toe board."""

from functools import cache
from typing import TYPE_CHECKING, Final

if TYPE_CHECKING:
    from nbgames.solvers.base.explore import Graph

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


def count_distinct(graph: "Graph") -> int:
    """The positions, if those that are turns or flips of each other count as one."""
    return len({usual_turning(graph.state(n).cells)[0] for n in range(len(graph))})
