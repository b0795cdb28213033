"""The test of a listing: output that gives only the outcomes whose counts are above the average."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from gamesim_gui.analysis.fit import Fit, Observed, judged
from gamesim_gui.analysis.stats import LEVEL, chi_square
from gamesim_gui.engine.arrays import Floats

_COUNTS_WEIGHED = 129
_REACH_IN_SD = 8


class _Expectation(NamedTuple):
    """What a correct program's listing of above-average counts looks like.

    It has each outcome's `typical` count, the expected number of `rows`, and three moments of a listing's
    score, which is its squared distance from the typical counts.
    """

    typical: Floats
    mean: float
    variance: float
    third_moment: float
    rows: float


def _score(counts: Floats, typical: Floats) -> Floats:
    return (counts - typical) ** 2 / np.maximum(typical, 1)


@lru_cache(maxsize=64)
def _expectation(trials: int, chances: tuple[float, ...]) -> _Expectation:
    """Work out the typical counts of a correct above-average listing, and the moments of its score.

    Each count is taken as Poisson, which errs toward passing a listing.
    """
    from scipy.special import gammaln, xlogy

    cut = trials // len(chances)
    expected = trials * np.array(chances)[:, None]
    stride = np.ceil(2 * _REACH_IN_SD * np.sqrt(expected) / (_COUNTS_WEIGHED - 1)).clip(1)
    lowest = np.maximum(0, np.round(expected) - stride * (_COUNTS_WEIGHED // 2))
    counts = lowest + stride * np.arange(_COUNTS_WEIGHED)
    weights = np.exp(xlogy(counts, expected) - gammaln(counts + 1) - expected)
    weights /= weights.sum(axis=1, keepdims=True)
    known = np.maximum(counts, cut)
    typical = (weights * known).sum(axis=1, keepdims=True)
    scores = _score(known, typical)
    means = (weights * scores).sum(axis=1, keepdims=True)
    variance, third = (float((weights * (scores - means) ** power).sum()) for power in (2, 3))
    return _Expectation(
        typical[:, 0], float(means.sum()), variance, third, float(weights[counts > cut].sum())
    )


def expected_rows(sample: Observed) -> float:
    """Return how many outcomes a correct program would be expected to list as above the average count."""
    return _expectation(int(sample.of[0]), tuple(sample.chance.tolist())).rows


def fit_above_average(sample: Observed) -> Fit:
    """Test a listing of only the above-average counts against the exact odds. Unlisted counts are given as 0.

    The score has no textbook distribution, so it is set against a χ² curve with its first three moments.
    """
    from scipy.special import chdtrc

    trials = int(sample.of[0])
    expected = sample.expected
    cut = trials // len(sample.hits)
    right = _expectation(trials, tuple(sample.chance.tolist()))
    score = float(_score(np.maximum(sample.hits, cut).astype(np.float64), right.typical).sum())
    scale = right.third_moment / (4 * right.variance)
    freedom = right.variance / (2 * scale**2)
    p_value = float(chdtrc(freedom, max(0, freedom + (score - right.mean) / scale)))
    # An outcome that is missing from the listing is only known to be at or below the cut.
    telling = np.flatnonzero((sample.hits > 0) | (expected > cut + 1))
    hits = np.where(sample.hits > 0, sample.hits, cut)[telling]
    known = Observed(
        [sample.names[at] for at in telling.tolist()], hits, sample.of[telling], sample.chance[telling]
    )
    statistic = f"χ²-like score {score:,.1f}, with each unlisted outcome at {cut:,} or fewer"
    telling_enough = chi_square(sample.hits, expected).freedom or p_value < LEVEL
    return judged(known, p_value if telling_enough else None, statistic)
