"""Intervals and tests. SciPy is slow to import, so it loads when a test first needs it."""

from collections.abc import Callable
from functools import lru_cache
from statistics import NormalDist
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from gamesim_gui.engine.arrays import Array, Counts, Floats

LEVEL = 0.01
"""The significance level of every test: luck alone gives a false alarm at most this often."""
SOME_EVIDENCE = 0.05
"""The p-value below which a result is called unusual, though no claim is made."""
USUAL_LEVEL = 0.95
"""The intervals' level of confidence, unless the reader picks another."""
FEWEST_EXPECTED = 5
"""The expected count from which a count is close to normal, by the textbook's rule."""
_TILTS = np.geomspace(1e-9, 1e9, 256)
"""Where the likelihood's bound is tried, as multiples of the values' range."""


def z_for(level: float) -> float:
    """Return the z-score that a share `level` of a normal curve lies within: 1.96 for 0.95."""
    return NormalDist().inv_cdf((1 + level) / 2)


Z95 = z_for(USUAL_LEVEL)


def load_scipy() -> None:
    """Import SciPy ahead of need, for a caller that must not wait for it later."""
    import scipy.special  # noqa: F401


def ratio(top: ArrayLike, bottom: ArrayLike) -> Floats:
    """Divide the top by the bottom, with NaN where the bottom is 0."""
    return np.asarray(np.divide(top, np.where(np.asarray(bottom) == 0, np.nan, bottom)), np.float64)


def mean_and_spread(values: Floats, shares: Floats) -> tuple[float, float]:
    mean = float(values @ shares)
    return mean, float(np.sqrt((values - mean) ** 2 @ shares))


def skewness(values: Floats, shares: Floats) -> float:
    mean, spread = mean_and_spread(values, shares)
    return float((values - mean) ** 3 @ shares) / spread**3 if np.ptp(values[shares > 0]) else 0


def sample_spread(values: Floats) -> float:
    """Return the SD of two or more values, dividing by n − 1. Values that differ only by rounding give 0."""
    return 0 if np.allclose(values, values[0], rtol=1e-12, atol=0) else float(values.std(ddof=1))


def wilson(hits: ArrayLike, of: ArrayLike, z: Floats | float = Z95) -> tuple[Floats, Floats]:
    """Return the low and high ends of Wilson's confidence intervals for `hits` out of `of`.

    They stay accurate near 0 and 1. SciPy's version takes only one rate at a time.
    """
    share = ratio(hits, of)
    pull = ratio(z**2, of)
    centre = (share + pull / 2) / (1 + pull)
    reach = np.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return np.where(share == 0, 0, centre - reach), np.where(share == 1, 1, centre + reach)


def wald(hits: ArrayLike, of: ArrayLike, z: Floats | float = Z95) -> tuple[Floats, Floats]:
    """Return the ends of the textbook's z intervals, p̂ ± z√(p̂(1 − p̂)/n), which may pass 0 or 1."""
    share = ratio(hits, of)
    reach = z * np.sqrt(ratio(share * (1 - share), of))
    return share - reach, share + reach


ShareInterval: TypeAlias = Callable[[ArrayLike, ArrayLike, float], tuple[Floats, Floats]]


def coverage(interval: ShareInterval, of: Array, chance: Floats, level: float = USUAL_LEVEL) -> Floats:
    """Return the exact chance that an interval holds the truth. For small counts it is far off `level`."""
    # Either kind of interval holds the truth just when the other kind, round the truth, holds the sample.
    other = wald if interval is wilson else wilson
    low, high = other(of * chance, of, z_for(level))
    below, above = np.ceil(low * of - 1e-9) - 1, np.floor(high * of + 1e-9) + 1
    return np.maximum(0, 1 - chance_of_at_most(below, of, chance) - chance_of_at_least(above, of, chance))


def chance_of_at_least(hits: Array, of: Array, chance: Floats | float) -> Floats:
    """Return the binomial's upper tail.

    SciPy's `bdtrc` stops at 2^31 trials, and `betainc` is the same function.
    """
    from scipy.special import betainc

    tail = betainc(np.maximum(hits, 1), np.maximum(of - hits + 1, 1), chance)
    return np.where(hits <= 0, 1, np.where(hits > of, 0, tail))


def chance_of_at_most(hits: Array, of: Array, chance: Floats) -> Floats:
    return chance_of_at_least(of - hits, of, 1 - chance)


def binomial_band(chance: float, trials: Array) -> tuple[Floats, Floats]:
    """Return the lowest and highest share that the middle 95% of runs find, at each number of trials."""
    from scipy.special import bdtrik

    levels = np.array([[0.025], [0.975]])
    counts = np.ceil(bdtrik(levels, trials, chance)) if 0 < chance < 1 else [trials * chance] * 2
    # Where no hit at all is likely enough, the count is 0. Older SciPy may answer with the number of trials.
    counts = np.where((1 - chance) ** trials >= levels, 0, counts)
    low, high = ratio(np.clip(np.nan_to_num(counts), 0, trials), trials)
    return low, high


def binomial_surprise(hits: ArrayLike, of: ArrayLike, chance: ArrayLike) -> Floats:
    """Return how often luck alone gives a count at least this far out, as twice the smaller tail."""
    binomial = np.broadcast_arrays(hits, of, chance)
    smaller = np.minimum(chance_of_at_least(*binomial), chance_of_at_most(*binomial))
    return np.asarray(np.minimum(1, 2 * smaller))


def normal_score(surprise: Floats) -> Floats:
    """Return the z-score that has each two-sided p-value: 1.96 for 0.05."""
    from scipy.special import ndtri

    return np.asarray(-ndtri(surprise / 2))


def standardised_residual(observed: Array, expected: Floats, trials: Array | float) -> Floats:
    """Return (observed − expected) / SD for some counts, or NaN for one that cannot vary."""
    return ratio(observed - expected, np.sqrt(np.maximum(expected * (1 - ratio(expected, trials)), 0)))


class ChiSquare(NamedTuple):
    statistic: float = 0
    freedom: int = 0
    has_pools: bool = False

    def plus(self, other: "ChiSquare") -> "ChiSquare":
        """Return the test of two independent tables together."""
        return ChiSquare(
            self.statistic + other.statistic, self.freedom + other.freedom, self.has_pools or other.has_pools
        )

    @property
    def p_value(self) -> float:
        from scipy.special import chdtrc

        return float(chdtrc(self.freedom, self.statistic))


def pooled(observed: Array, expected: Floats) -> tuple[Floats, Floats]:
    """Return the observed and expected counts once the thinnest cells are pooled, until each expects five."""
    pools: list[list[float]] = [[0, 0]]
    order = np.argsort(expected, kind="stable")
    for seen, due in zip(observed[order].tolist(), expected[order].tolist(), strict=True):
        if pools[-1][1] >= FEWEST_EXPECTED:
            pools.append([0, 0])
        pools[-1][0] += seen
        pools[-1][1] += due
    if len(pools) > 1 and pools[-1][1] < FEWEST_EXPECTED:
        pools[-2:] = [[pools[-2][0] + pools[-1][0], pools[-2][1] + pools[-1][1]]]
    all_seen, all_due = np.array(pools, np.float64).T
    return all_seen, all_due


def chi_square(observed: Array, expected: Floats) -> ChiSquare:
    """Make Pearson's test, on cells that are `pooled`."""
    seen, due = pooled(observed, expected)
    if len(seen) < 2:
        return ChiSquare()
    return ChiSquare(
        float(((seen - due) ** 2 / due).sum()), len(seen) - 1, bool(len(seen) < np.count_nonzero(expected))
    )


def rows_p_value(counts: Counts) -> float | None:
    """Return the p-value of the row that is least like the others together, or None if the rows are too thin.

    Each row has Pearson's test of a table of two rows, and the worst is corrected for their number.
    """
    totals = counts.sum(axis=0)
    p_values = []
    for row in counts[: 1 if len(counts) == 2 else None]:
        smaller = min(row, totals - row, key=np.sum)
        part = smaller.sum() / max(1, totals.sum())
        test = chi_square(smaller, totals * part)
        if test.freedom:
            p_values.append(test._replace(statistic=test.statistic / (1 - part)).p_value)
    return min(1, min(p_values) * len(p_values)) if p_values else None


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
