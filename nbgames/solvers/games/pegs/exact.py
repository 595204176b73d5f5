"""The true chances of a peg solitaire."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

from nbgames.probability.distribution import Distribution
from nbgames.rules.state import State
from nbgames.solvers.base.explore import MoveChances, at_random
from nbgames.solvers.base.limits import Job
from nbgames.solvers.general.exact_result import Endings, Exact
from nbgames.solvers.general.fixed_bots import Listing, list_job
from nbgames.solvers.markov.length import spread_over

#: With no more pegs than this, a solitaire is listed like any other game.
_FEW_PEGS = 10


def exact_job(
    start: State, bots: Sequence[str], policies: Sequence[MoveChances], fractions: bool | None
) -> Job[Exact]:
    """`nb.exact` for a solitaire."""
    small = start.pegs <= _FEW_PEGS or start.game._options["board"] == "triangle"
    if small or policies[0] is not at_random:
        return PegsExact(
            start, bots, PegTally.of((yield from list_job(start, policies, fractions)))
        )
    from nbgames.solvers.games.pegs.counts import count_job

    counts = yield from count_job(start, fractions=bool(fractions))
    return PegsExact(start, bots, PegTally(start.pegs, dict(counts.left)))


class PegsExact(Exact):
    """The true chances of a peg solitaire."""

    _study: "PegTally"

    @property
    def pegs_left(self) -> Distribution:
        """How many pegs are left at the end."""
        return spread_over(self._study.left, "pegs left")


class PegTally:
    """The `Study` of a peg solitaire, from the chance that each number of pegs is left."""

    def __init__(self, pegs: int, left: dict[int, Any]) -> None:
        self._pegs, self.left = pegs, left

    @classmethod
    def of(cls, listed: Listing) -> "PegTally":
        """The tally of a solitaire that has been listed."""
        left: dict[int, Any] = defaultdict(int)
        for number in np.flatnonzero(listed.graph.is_over).tolist():
            left[listed.graph.state(number).pegs] += listed.arrivals[number]
        return cls(listed.graph.state(0).pegs, dict(left))

    @property
    def endings(self) -> Endings:
        zero = 0 * sum(self.left.values())
        lost = sum((p for pegs, p in self.left.items() if pegs > 1), zero)
        return Endings([self.left.get(1, zero)], zero, lost, zero)

    def length(self, *, by_round: bool) -> Distribution:
        jumps = {self._pegs - left: p for left, p in self.left.items()}
        return spread_over(jumps, "rounds" if by_round else "turns")
