"""Where a running figure should be after so many fair trials, 19 times in 20."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nbgames.probability.binomial import likely_hits, quantiles
from nbgames.probability.estimate import Z95

_EACH_SIDE = 0.025


def usual_counts(p: float, trials: Sequence[int]) -> tuple[NDArray[Any], NDArray[Any]]:
    """The fewest and most hits, such that at most 2.5% of runs fall beyond each."""
    lows, highs = np.zeros((2, len(trials)))
    for at, n in enumerate(trials):
        fewest, chances = likely_hits(p, n)
        lows[at] = fewest + (chances.cumsum() <= _EACH_SIDE).sum()
        highs[at] = fewest + (chances[::-1].cumsum() > _EACH_SIDE).sum() - 1
    return lows, highs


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
    fewest = zip(quantiles(_EACH_SIDE, p, 1 - p), quantiles(_EACH_SIDE, 1 - p, p), strict=True)
    inside, first, left = np.ones(1), 0, 0.0
    for n, (low, misses) in enumerate(islice(fewest, trials), 1):
        spread = np.convolve(inside, (1 - p, p))
        start, end = max(low - first, 0), n - misses - first + 1
        left += spread[:start].sum() + spread[end:].sum()
        inside, first = spread[start:end], first + start
    return float(left)
