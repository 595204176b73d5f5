"""Many samples of one size from known chances, and the interval that each gives."""

import hashlib
from statistics import NormalDist
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nbgames.experiments.trials import Trials
from nbgames.probability import estimate
from nbgames.probability.rolling import Roller

Floats = NDArray[np.float64]


def seed_for(seed: int, *purpose: object) -> int:
    """A seed of its own for one part of a seeded whole."""
    return int.from_bytes(hashlib.sha256(repr((seed, *purpose)).encode()).digest()[:8])


def wilson(shares: Floats, size: int, level: int) -> tuple[Floats, Floats]:
    """Wilson's intervals at any level in percent. At 95 they are those of `Estimate`."""
    return estimate.wilson(shares * size, size, NormalDist().inv_cdf(0.5 + level / 200))


def coverage(chance: float, size: int, level: int) -> float:
    """The exact chance that a sample's interval holds the truth. It is only near the level."""
    from scipy.special import bdtr

    low, high = wilson(np.arange(size + 1) / size, size, level)
    good = np.flatnonzero((low <= chance) & (chance <= high))
    if not len(good):
        return 0.0
    below = bdtr(good[0] - 1, size, chance) if good[0] else 0.0
    return float(bdtr(good[-1], size, chance) - below)


class Samples:
    """The samples taken so far: of an event with this chance or, given `trials`, of their mean."""

    def __init__(self, truth: Any, size: int, seed: int, trials: Trials | None = None) -> None:
        self.truth, self.size, self._trials = truth, size, trials
        #: Each sample's share of hits, or its mean.
        self.estimates: list[float] = []
        self._sds: list[float] = []
        seed = seed_for(seed, size)
        if trials is None:
            hits = round(truth * 2**60)
            self._take = Roller((2**60 - hits, hits), seed).take
        else:
            self._take = trials.sampler(seed).take
            self._values = np.array(trials.outcomes, dtype=float)

    def __len__(self) -> int:
        return len(self.estimates)

    def take(self) -> None:
        """One more sample, independent of the others."""
        results: NDArray[Any] = self._take(self.size)
        if self._trials and self._trials.outcomes:
            results = self._values[results]
        self.estimates.append(float(results.mean()))
        self._sds.append(float(results.std(ddof=1)))

    def intervals(self, level: int) -> tuple[Floats, Floats]:
        """The lower and the upper ends: Wilson's for a chance, Student's for a mean."""
        estimates = np.array(self.estimates, dtype=float)
        if self._trials is None:
            return wilson(estimates, self.size, level)
        from scipy.special import stdtrit

        half = stdtrit(self.size - 1, 0.5 + level / 200) * np.array(self._sds) / self.size**0.5
        return estimates - half, estimates + half

    def misses(self, level: int) -> NDArray[np.bool_]:
        low, high = self.intervals(level)
        return (float(self.truth) < low) | (high < float(self.truth))
