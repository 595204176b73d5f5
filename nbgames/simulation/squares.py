"""An estimate for each square of a board."""

from collections.abc import Iterable

from nbgames._upward import above
from nbgames.bots.rollouts import Table
from nbgames.probability.estimate import Estimate
from nbgames.rules.game import Game
from nbgames.simulation.settling import mean_of
from nbgames.solvers.general.exact_result import BySquare, not_a_square


class SeenBySquare(BySquare):
    """An `Estimate` for each of some squares: a read-only dict that shows as a heat map."""

    def __init__(
        self,
        game: Game,
        label: str,
        squares: Iterable[int],
        sums: Table,
        games: int,
        *,
        seat: int = 0,
        percent: bool = False,
    ) -> None:
        """`sums` is as in `Details`. With `percent` it gives the chance of any, not the mean."""
        self._sums, self._games, self._seat = sums, games, seat
        super().__init__(game, label, squares, self._seen, missing=not_a_square, percent=percent)

    def _seen(self, square: int) -> Estimate:
        total, squares, hits = self._sums[:, square].tolist()
        chance = Estimate.of_chance(hits, self._games)
        if self._percent or not total:  # What was never seen may still be possible.
            return chance
        mean = mean_of(self._games, total, squares)
        return Estimate(mean, max(mean.low, 0), mean.high)

    def _repr_html_(self) -> str:
        return str(above("drawing.results.simulation.squares_html")(self))
