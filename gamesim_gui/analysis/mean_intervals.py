"""Two confidence intervals for a mean. Each takes rows of counts of the same `values`."""

from functools import lru_cache

import numpy as np

from gamesim_gui.analysis.stats import Z95, ratio
from gamesim_gui.engine.arrays import Counts, Floats

_TILTS = np.geomspace(1e-9, 1e9, 256)
"""Where the likelihood's bound is tried, as multiples of the values' range."""


def t_interval(values: Floats, counts: Counts, level: float) -> tuple[Floats, Floats]:
    """Return the textbook's x̄ ± t·s/√n. On skewed values it holds the truth less often than its level."""
    from scipy.special import stdtrit

    trials = counts.sum(axis=1)
    mean = ratio(counts @ values, trials)
    variance = ratio((counts * (values - mean[:, None]) ** 2).sum(axis=1), trials - 1)
    sizes, size_of_row = np.unique(trials, return_inverse=True)
    reach = stdtrit(sizes - 1, (1 + level) / 2)[size_of_row] * np.sqrt(ratio(variance, trials))
    return mean - reach, mean + reach


def likelihood_interval(values: Floats, counts: Counts) -> tuple[Floats, Floats]:
    """Return the ends of the means that a likelihood-ratio test at 5% would not reject.

    Unlike the t interval, it leans toward a rare jackpot, even one that has yet to come up.
    """
    return -_highest_likely_mean(-values, counts), _highest_likely_mean(values, counts)


def _highest_likely_mean(values: Floats, counts: Counts) -> Floats:
    """Return the greatest mean of any chances on the `values` that are likely enough, given the counts.

    This is the dual of that problem (Honda and Takemura, 2010), in which every tilt gives an upper bound.
    """
    trials = counts.sum(axis=1, keepdims=True)
    tilts, shortfalls = _tilted_shortfalls(tuple(values.tolist()))
    bounds = tilts * np.expm1(ratio(counts @ shortfalls - Z95**2 / 2, trials))
    return np.asarray(values.max() - np.maximum(bounds.max(axis=1), 0))


@lru_cache(maxsize=128)  # a chart asks for every slot's interval at each frame of a run
def _tilted_shortfalls(values: tuple[float, ...]) -> tuple[Floats, Floats]:
    """Return the tilts, and under each a logarithm of how far each value falls short of the greatest."""
    shortfalls = max(values) - np.array(values)
    tilts = _TILTS * shortfalls.max()
    return tilts, np.nan_to_num(np.log1p(ratio(shortfalls[:, None], tilts)))
