"""Many samples of one size from known chances, and the interval that each gives."""

import hashlib
from functools import lru_cache
from statistics import NormalDist
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nbgames.experiments.trials import Sampler, Trials
from nbgames.probability import estimate
from nbgames.probability.binomial import likely_hits
from nbgames.probability.rolling import Roller

Floats = NDArray[np.float64]


def seed_for(seed: int, *purpose: object) -> int:
    """A seed of its own for one part of a seeded whole."""
    return int.from_bytes(hashlib.sha256(repr((seed, *purpose)).encode()).digest()[:8])


def wilson(shares: Floats, size: int, level: int) -> tuple[Floats, Floats]:
    """Wilson's intervals at any level in percent. At 95 they are those of `Estimate`."""
    return estimate.wilson(shares * size, size, NormalDist().inv_cdf(0.5 + level / 200))


@lru_cache(maxsize=32)
def coverage(chance: float, size: int, level: int) -> float:
    """The exact chance that a sample's interval holds the truth. It is only near the level."""
    fewest, chances = likely_hits(chance, size)
    low, high = wilson((fewest + np.arange(len(chances))) / size, size, level)
    return min(float(chances[(low <= chance) & (chance <= high)].sum()), 1.0)


class _Hits(Sampler):
    def __init__(self, chance: Any, seed: int) -> None:
        hits = round(chance * 2**60)
        self._roller = Roller((2**60 - hits, hits), seed)
        self._bits = self._roller._bits

    def take(self, times: int) -> NDArray[np.intp]:
        return self._roller.take(times)


class Samples:
    """The samples taken so far: of an event with this chance or, given `trials`, of their mean."""

    def __init__(self, truth: Any, size: int, seed: int, trials: Trials | None = None) -> None:
        self.truth, self.size, self._trials = truth, size, trials
        seed = seed_for(seed, size)
        self._sampler = _Hits(truth, seed) if trials is None else trials.sampler(seed)
        self._values = np.array(trials.outcomes if trials else (), dtype=float)
        self._start = self._sampler.place
        #: Each sample's mean and sd, and the sampler's place after it. One `append` adds all
        #: three, so an interrupt cannot take the samples off their seed.
        self._taken: list[tuple[float, float, str]] = []

    def __len__(self) -> int:
        return len(self._taken)

    @property
    def estimates(self) -> list[float]:
        """Each sample's share of hits, or its mean."""
        return [mean for mean, _, _ in self._taken]

    def take(self, samples: int = 1) -> None:
        """So many more samples, each independent of the others."""
        self._sampler.go_to(self._taken[-1][2] if self._taken else self._start)
        for _ in range(samples):
            results: NDArray[Any] = self._sampler.take(self.size)
            results = self._values[results] if len(self._values) else results
            sd = float(results.std(ddof=1)) if self._trials else 0.0
            self._taken.append((float(results.mean()), sd, self._sampler.place))

    def intervals(self, level: int) -> tuple[Floats, Floats]:
        """The lower and the upper ends: Wilson's for a chance, Student's for a mean."""
        estimates = np.array(self.estimates, dtype=float)
        if self._trials is None:
            return wilson(estimates, self.size, level)
        sds = np.array([sd for _, sd, _ in self._taken])
        half = estimate.student_t(self.size - 1, level / 100) * sds / self.size**0.5
        return estimates - half, estimates + half

    def misses(self, level: int) -> NDArray[np.bool_]:
        low, high = self.intervals(level)
        return (float(self.truth) < low) | (high < float(self.truth))
