"""The bounds for a run that is watched as it grows agree with the published ones."""

import numpy as np
import pytest
from scipy.stats import betabinom, binom

from gamesim_gui.analysis.watching import shares_differ, watched_z


def test_the_boundaries_are_those_of_the_published_mixtures():
    # Robbins (1970): S^2 >= (n + m)(log(1 + n/m) + 2 log(1/level)), here with m = 20.
    assert watched_z(1000) == pytest.approx(np.sqrt(1020 * (np.log(51) + 2 * np.log(100)) / 1000))
    assert watched_z(1000, 8) == pytest.approx(np.sqrt(1020 * (np.log(51) + 2 * np.log(800)) / 1000))
    # For two rivals the Bayes factor is a ratio of beta-binomial to binomial chances.
    factor = betabinom.pmf(range(501), 500, 25, 25) / binom.pmf(range(501), 500, 0.5)
    assert [shares_differ(np.array([won, 500 - won])) for won in range(501)] == (factor >= 100).tolist()
