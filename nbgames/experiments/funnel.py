"""Where a running figure should be after so many fair trials, 19 times in 20."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nbgames.probability.estimate import Z95

_EACH_SIDE = 0.025


def usual_counts(p: float, trials: Sequence[int]) -> tuple[NDArray[Any], NDArray[Any]]:
    """The fewest and most hits, such that at most 2.5% of runs fall beyond each."""
    n = np.array(trials, dtype=float)
    if p in (0, 1):
        return n * p, n * p
    return _lowest(p, n), n - _lowest(1 - p, n)


def _lowest(p: float, n: NDArray[Any]) -> NDArray[Any]:
    """The binomial's lower quantile, by halving."""
    from scipy.special import betainc

    reach = 4 * np.sqrt(n * p * (1 - p)) + 2
    low, high = np.maximum(np.floor(n * p - reach), 0), np.minimum(np.ceil(n * p), n)
    while (low < high).any():
        middle = (low + high) // 2
        enough = (middle >= n) | (
            betainc(np.maximum(n - middle, 1), middle + 1, 1 - p) > _EACH_SIDE
        )
        low, high = np.where(enough, low, middle + 1), np.where(enough, middle, high)
    return low  # type: ignore[no-any-return]


@lru_cache(maxsize=16)
def share_funnel(p: float, trials: tuple[int, ...]) -> list[tuple[float, float, float]]:
    """(trials, low, high) for a share. Exact: at each point at least 95% of runs are inside."""
    lows, highs = usual_counts(p, trials)
    return [(n, low / n, high / n) for n, low, high in zip(trials, lows, highs, strict=True)]


def mean_funnel(mean: float, sd: float, trials: Sequence[int]) -> list[tuple[float, float, float]]:
    """(trials, low, high) for a mean, by the normal approximation."""
    return [(n, mean - Z95 * sd / math.sqrt(n), mean + Z95 * sd / math.sqrt(n)) for n in trials]


@lru_cache(maxsize=64)
def chance_of_leaving(p: float, trials: int) -> float:
    """The chance that a fair run is outside the share's funnel at some point in so many trials."""
    lows, highs = usual_counts(p, range(1, trials + 1))
    inside, first, left = np.ones(1), 0, 0.0
    for low, high in zip(lows.astype(int).tolist(), highs.astype(int).tolist(), strict=True):
        spread = np.convolve(inside, (1 - p, p))
        start, end = max(low - first, 0), high - first + 1
        left += spread[:start].sum() + spread[end:].sum()
        inside, first = spread[start:end], first + start
    return float(left)
