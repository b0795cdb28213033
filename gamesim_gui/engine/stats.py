"""Intervals and tests. SciPy is slow to import, so it loads when a test first needs it."""

from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from gamesim_gui.engine.arrays import Array, Floats

Z95 = NormalDist().inv_cdf(0.975)
_THINNEST_CELL = 5


def load_scipy() -> None:
    """Ahead of need, for a caller that must not wait then."""
    import scipy.special  # noqa: F401


def critical_z(comparisons: int) -> float:
    """The z that luck alone passes, in any of so many comparisons, at most one time in a hundred."""
    return NormalDist().inv_cdf(1 - 0.005 / max(1, comparisons))


def ratio(top: ArrayLike, bottom: ArrayLike) -> Floats:
    """NaN where the bottom is 0."""
    return np.asarray(np.divide(top, np.where(np.asarray(bottom) == 0, np.nan, bottom)), np.float64)


def mean_and_spread(values: Floats, shares: Floats) -> tuple[float, float]:
    """The mean and the standard deviation of a distribution."""
    mean = float(values @ shares)
    return mean, float(np.sqrt((values - mean) ** 2 @ shares))


def wilson(hits: ArrayLike, of: ArrayLike) -> tuple[Floats, Floats]:
    """Wilson's 95% intervals, which stay honest near 0 and 1. SciPy's takes one rate at a time."""
    share, pull = ratio(hits, of), ratio(Z95**2, of)
    centre = (share + pull / 2) / (1 + pull)
    reach = np.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return np.where(share == 0, 0, centre - reach), np.where(share == 1, 1, centre + reach)


def binomial_band(chance: float, trials: Array) -> tuple[Floats, Floats]:
    """The shares between which at least 95% of right runs lie, at each number of trials."""
    from scipy.special import betainc

    def quantile(level: float) -> Floats:
        # The normal approximation is never more than a few counts out, which leaves little to search.
        near = np.rint(
            trials * chance + NormalDist().inv_cdf(level) * np.sqrt(trials * chance * (1 - chance))
        )
        low, high = np.clip(near - 3, 0, trials), np.clip(near + 4, 0, trials)
        while (low < high).any():
            middle = np.floor((low + high) / 2)
            enough = (middle >= trials) | (1 - betainc(middle + 1, trials - middle, chance) >= level)
            low, high = np.where(enough, low, middle + 1), np.where(enough, middle, high)
        return ratio(low, trials)

    return quantile(0.025), quantile(0.975)


def binomial_surprise(hits: int, of: int, chance: float) -> float:
    """How often luck alone gives a count at least this far out: twice the smaller tail."""
    from scipy.special import betainc

    at_least = betainc(hits, of - hits + 1, chance) if hits else 1
    at_most = betainc(of - hits, hits + 1, 1 - chance) if hits < of else 1
    return float(min(1, 2 * min(at_least, at_most)))


class ChiSquare(NamedTuple):
    statistic: float = 0
    freedom: int = 0

    def plus(self, other: "ChiSquare") -> "ChiSquare":
        """The test of two independent tables together."""
        return ChiSquare(self.statistic + other.statistic, self.freedom + other.freedom)

    @property
    def p_value(self) -> float:
        from scipy.special import chdtrc

        return float(chdtrc(self.freedom, self.statistic))


def chi_square(observed: Array, expected: Floats) -> ChiSquare:
    """Pearson's test. The thinnest cells are pooled until every pool expects at least five."""
    pools: list[list[float]] = [[0, 0]]
    order = np.argsort(expected, kind="stable")
    for seen, due in zip(observed[order].tolist(), expected[order].tolist(), strict=True):
        if pools[-1][1] >= _THINNEST_CELL:
            pools.append([0, 0])
        pools[-1][0] += seen
        pools[-1][1] += due
    if len(pools) > 1 and pools[-1][1] < _THINNEST_CELL:
        pools[-2:] = [[pools[-2][0] + pools[-1][0], pools[-2][1] + pools[-1][1]]]
    if len(pools) < 2:
        return ChiSquare()
    return ChiSquare(sum((seen - due) ** 2 / due for seen, due in pools), len(pools) - 1)
