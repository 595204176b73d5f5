from itertools import islice

import numpy as np
import pytest
import scipy
from scipy import stats

from nbgames.probability.binomial import likely_hits, quantiles
from nbgames.probability.estimate import student_t

CHANCES = [0, 1e-20, 6e-6, 0.03, 1 / 6, 0.5, 0.999, 1]


@pytest.mark.parametrize("chance", CHANCES)
@pytest.mark.parametrize("trials", [1, 2, 60, 10**4, 10**8])
def test_binomial_chances_agree_with_scipy_into_the_tails(chance, trials):
    if trials == 10**8 and scipy.__version__.startswith("1.12."):
        pytest.skip("This SciPy's own binomial has only eight good digits at this size.")
    fewest, chances = likely_hits(chance, trials)
    hits, true = fewest + np.arange(len(chances)), stats.binom(trials, chance)
    assert np.allclose(chances, true.pmf(hits), rtol=1e-9, atol=1e-300)
    assert true.cdf(fewest - 1) + true.sf(hits[-1]) < 1e-17


@pytest.mark.parametrize("chance", CHANCES)
def test_binomial_quantiles_do_not_drift(chance):
    lows = np.array(list(islice(quantiles(0.025, chance, 1 - chance), 10_000)))
    true = stats.binom(np.arange(1, 10_001), chance)
    assert (true.cdf(lows - 1) <= 0.025).all() and (true.cdf(lows) > 0.025).all()


@pytest.mark.parametrize("level", [0.5, 0.8, 0.9, 0.95, 0.99])
def test_students_t_agrees_with_scipy(level):
    freedoms = [*range(1, 40), 99, 100, 999, 1_000, 1_001, 10**6]
    ours = [student_t(freedom, level) for freedom in freedoms]
    true = stats.t(np.array(freedoms))
    rough = true.ppf(0.5 + level / 2)  # An old SciPy stops early, so take one more Newton step.
    polished = rough + (true.sf(rough) - (1 - level) / 2) / true.pdf(rough)
    assert ours == pytest.approx(polished, rel=1e-10)
