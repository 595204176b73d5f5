"""The number of hits in very many trials, in floats."""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray


def likely_hits(chance: float, trials: int) -> tuple[int, NDArray[np.float64]]:
    """The fewest hits that matter, and the chances from there up. Under 1e-17 is left out."""
    if chance in (0, 1):
        return round(chance * trials), np.ones(1)
    mode = min(int(chance * (trials + 1)), trials)
    reach = int(9 * math.sqrt(trials * chance * (1 - chance))) + 30
    fewest, most = max(mode - reach, 0), min(mode + reach, trials)
    up, down = np.arange(mode, most, dtype=float), np.arange(mode, fewest, -1, dtype=float)
    above = np.cumprod((trials - up) * chance / ((up + 1) * (1 - chance)))
    below = np.cumprod(down * (1 - chance) / ((trials - down + 1) * chance))
    weights = np.concatenate([below[::-1], [1.0], above])
    return fewest, weights / weights.sum()


def quantiles(share: float, hit: float, miss: float) -> Iterator[int]:
    """For 1, 2, 3 … trials, the least count for which so few hits have a chance above `share`."""
    miss = max(miss, 1e-100)
    trials, hits, exactly, at_most = 0, 0, 1.0, 1.0
    while True:
        trials += 1
        at_most -= exactly * hit
        exactly *= miss * trials / (trials - hits)
        if at_most <= share:
            exactly *= hit * (trials - hits) / (miss * (hits + 1))
            hits, at_most = hits + 1, at_most + exactly
        yield hits
