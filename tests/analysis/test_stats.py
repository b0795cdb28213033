"""Intervals and tests agree with SciPy's."""

import numpy as np
import pytest
from scipy import stats

from gamesim_gui.analysis.stats import binomial_band, binomial_surprise, chi_square, wilson


@pytest.mark.parametrize(
    ("hits", "of"), [(0, 1), (0, 1000), (3, 1000), (667, 1000), (12, 12), (10**11, 10**12)]
)
def test_intervals_are_wilsons(hits, of):
    expected = stats.binomtest(hits, of, hits / of).proportion_ci(method="wilson")
    assert wilson(hits, of) == pytest.approx(tuple(expected), abs=1e-12)


@pytest.mark.parametrize("chance", [0, 1e-30, 1e-17, 1e-6, 0.003, 0.3, 2 / 3, 0.999, 1])
def test_the_convergence_band_is_binomial_even_at_small_counts(chance):
    trials = np.array([1, 2, 3, 10, 31, 1000, 10**6, 10**9])
    for ours, level in zip(binomial_band(chance, trials), (0.025, 0.975), strict=True):
        assert np.rint(ours * trials).tolist() == stats.binom.ppf(level, trials, chance).tolist()


def test_surprise_is_twice_the_smaller_tail():
    assert binomial_surprise(0, 5, 2 / 3) == pytest.approx(2 / 3**5)
    assert binomial_surprise(5, 10, 0.5) == 1


def test_thin_cells_are_pooled():
    test = chi_square(np.array([1, 7, 42, 50]), np.array([2.0, 3.0, 45.0, 50.0]))
    assert (test.statistic, test.p_value) == pytest.approx(tuple(stats.chisquare([8, 42, 50], [5, 45, 50])))
