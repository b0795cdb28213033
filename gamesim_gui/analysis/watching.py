"""Tests for headlines, which keep their level however often a person looks at a growing run.

An ordinary test that is repeated as trials come in will sooner or later cry wolf. These are mixtures of
likelihood ratios, which by Ville's inequality ever pass 1 / level with a chance of at most that level.
"""

import math

import numpy as np
from numpy.typing import ArrayLike

from gamesim_gui.analysis.stats import LEVEL
from gamesim_gui.engine.arrays import Counts, Floats

ABOUT_EVEN = 1.1
"""The ratio of best to worst that teams or strategies must be known not to pass, to be called about even."""
# Any prior keeps the level. These have the most power at the size of a classroom's run.
_PRIOR_TRIALS = 20
_PRIOR_WINS_EACH = 25


def watched_z(trials: ArrayLike, comparisons: int = 1) -> Floats:
    """Return the z-score that makes a difference significant, however often a growing run is checked.

    Luck ever passes it, in any of the `comparisons`, with a chance of at most `LEVEL`. This is Robbins's
    normal mixture. It rises slowly with the trials: 3.6 at a thousand, 5.2 at a billion.
    """
    growth = np.maximum(trials, 1) / _PRIOR_TRIALS
    return np.asarray(np.sqrt((1 + 1 / growth) * (np.log1p(growth) + 2 * math.log(comparisons / LEVEL))))


def shares_differ(wins: Counts) -> bool:
    """Say whether these counts of wins show unequal chances, by a Dirichlet-multinomial Bayes factor."""
    rivals = len(wins)
    trials = int(wins.sum())
    prior = _PRIOR_WINS_EACH
    unequal = math.lgamma(rivals * prior) - math.lgamma(rivals * prior + trials)
    unequal += sum(math.lgamma(prior + won) - math.lgamma(prior) for won in wins.tolist())
    return unequal + trials * math.log(rivals) >= -math.log(LEVEL)


def even_within(low: Floats, high: Floats) -> str:
    """Write an upper bound, such as `1.03`, on the ratio of the best chance to the worst.

    `low` and `high` are the ends of the chances' intervals. Return "" if the ratio may exceed `ABOUT_EVEN`.
    """
    if not (low.min() > 0 and high.max() <= ABOUT_EVEN * low.min()):
        return ""
    excess = max(high.max() / low.min() - 1, 1e-9)
    decimals = -math.floor(math.log10(excess))
    return f"{1 + math.ceil(excess * 10**decimals) / 10**decimals:.{decimals}f}".rstrip("0")
