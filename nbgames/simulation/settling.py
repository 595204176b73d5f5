"""How an estimate settled as games were added."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from nbgames._checks import need
from nbgames._upward import above
from nbgames.probability.estimate import Estimate
from nbgames.rules.results import Lookup
from nbgames.simulation.tally import Milestone

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes


class Settling(Lookup[int, Estimate]):
    """The estimate after 1, 2, 3 … games, about twenty times for each power of ten.

    It is a read-only dict by number of games, and shows as a chart.
    """

    def __init__(self, milestones: Sequence[Milestone], seat: int | None, label: str) -> None:
        #: What is estimated.
        self.label = label
        self._is_chance = seat is not None
        super().__init__({})
        for games, finished, turns, squared, wins in milestones:
            if seat is not None and games:
                self._items[games] = Estimate.of_chance(wins[seat], games)
            elif finished:
                self._items[games] = mean_of(finished, turns, squared)

    def _missing(self, games: object) -> str:
        return f"No estimate was kept after {games!r} games. list(...) of this says when they were."

    def plot(self, *, theory: Any = None, ax: "Axes | None" = None) -> "Axes":
        """The estimate in its interval, with the true value as a dashed line if it is given."""
        axes: Axes = above("drawing.results.simulation.plot_settling")(self, theory, ax)
        return axes

    def to_pandas(self) -> "pd.DataFrame":
        """`estimate`, `low` and `high`, by number of games."""
        need("pandas", ".to_pandas()")
        import pandas as pd

        rows = [(float(value), value.low, value.high) for value in self.values()]
        return pd.DataFrame(rows, pd.Index(list(self), name="games"), ["estimate", "low", "high"])

    def __repr__(self) -> str:
        return str(above("drawing.results.simulation.settling_text")(self))

    def _repr_html_(self) -> str:
        return str(above("drawing.results.simulation.settling_html")(self))


def mean_of(count: int, total: int, squares: int) -> Estimate:
    """The mean of so many whole numbers, from their total and their total of squares."""
    if not count:
        return Estimate.of_mean(math.nan, math.nan, 0)
    variance = (count * squares - total**2) / (count * max(count - 1, 1))
    return Estimate.of_mean(total / count, math.sqrt(variance), count)
