"""A check of how often each option comes up, shared by the tests of chances and of draws."""

import numpy as np
from scipy.stats import chisquare

DRAWS = 2_000_000


def assert_follows(drawn, chances):
    chances = np.array(chances)
    counts = np.bincount(drawn, minlength=len(chances))
    assert not counts[chances == 0].any()
    assert chisquare(counts[chances > 0], chances[chances > 0] * len(drawn)).pvalue > 0.001
