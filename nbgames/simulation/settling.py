"""How an estimate settled as games were added."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from nbgames._upward import above
from nbgames.probability.estimate import Estimate
from nbgames.simulation.tally import Milestone

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes


class Settling(Mapping[int, Estimate]):
    """The estimate after 1, 2, 3 … games, about twenty times for each power of ten.

    It is a read-only dict by number of games, and shows as a chart.
    """

    def __init__(self, milestones: Sequence[Milestone], seat: int | None, label: str) -> None:
        #: What is estimated.
        self.label = label
        self._is_chance = seat is not None
        if seat is None:
            self._points = {m.games: _mean(m) for m in milestones if m.finished}
        else:
            self._points = {
                m.games: Estimate.of_chance(m.wins[seat], m.games) for m in milestones if m.games
            }

    def __getitem__(self, games: int) -> Estimate:
        return self._points[games]

    def __iter__(self) -> Iterator[int]:
        return iter(self._points)

    def __len__(self) -> int:
        return len(self._points)

    def plot(self, *, theory: Any = None, ax: "Axes | None" = None) -> "Axes":
        """The estimate in its interval, with the true value as a dashed line if it is given."""
        axes: Axes = above("drawing.results.simulation.plot_settling")(self, theory, ax)
        return axes

    def to_pandas(self) -> "pd.DataFrame":
        """`estimate`, `low` and `high`, by number of games."""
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


def _mean(milestone: Milestone) -> Estimate:
    return mean_of(milestone.finished, milestone.turns, milestone.turns_squared)
