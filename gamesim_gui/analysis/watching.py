"""Tests for headlines, which keep their level however often a person looks at a growing run.

An ordinary test that is repeated as trials come in will sooner or later cry wolf. These are mixtures of
likelihood ratios, which by Ville's inequality ever pass 1 / level with a chance of at most that level.
"""

import math

import numpy as np
from numpy.typing import ArrayLike

from gamesim_gui.analysis.stats import LEVEL
from gamesim_gui.engine.arrays import Array, Counts, Floats, Mask

ABOUT_EVEN = 1.1
"""The ratio of best to worst that teams or strategies must be known not to pass, to be called about even."""
# Any prior keeps the level. These have the most power at the size of a classroom's run.
_PRIOR_TRIALS = 20
_PRIOR_WINS_EACH = 25
_PRIOR_SIZES = 3 * 10.0 ** np.arange(10)
"""The strengths, in trials, of the priors that are mixed. A strong one finds a small gap in a long run."""
_PRIOR_WEIGHTS = 1 / (np.arange(1, 11) * np.arange(2, 12))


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


def _log_chance_under(prior: Floats, counts: Array) -> Floats:
    """Return the log of the chance of some trials' outcomes, in their order, under a Dirichlet prior."""
    from scipy.special import gammaln

    # An outcome with no prior is impossible, and is left to the caller.
    each = gammaln(np.where(prior > 0, prior + counts, 1)) - gammaln(np.where(prior > 0, prior, 1))
    size = prior.sum(axis=-1)
    return np.asarray(each.sum(axis=-1) + gammaln(size) - gammaln(size + counts.sum(axis=-1)))


def strays(counts: Array, chances: Floats, comparisons: int = 1) -> Mask:
    """Say whether counts are too far from their chances to be luck, by a Dirichlet-multinomial Bayes factor.

    The last axis has the outcomes, and the one before it has independent tables, which are judged together.
    """
    from scipy.special import logsumexp, xlogy

    priors = _PRIOR_SIZES.reshape(-1, *[1] * counts.ndim) * chances
    factors = (_log_chance_under(priors, counts) - xlogy(counts, chances).sum(axis=-1)).sum(axis=-1)
    weights = _PRIOR_WEIGHTS.reshape(-1, *[1] * (counts.ndim - 2))
    return np.asarray(logsumexp(factors + np.log(weights), axis=0) >= math.log(comparisons / LEVEL))


def clearly_above(hits: ArrayLike, of: ArrayLike, chance: ArrayLike, comparisons: int = 1) -> Mask:
    """Say of each count whether it is above its `chance` by more than luck."""
    hits, of, chance = np.broadcast_arrays(hits, of, np.clip(chance, 0, 1))
    counts, chances = np.stack([hits, of - hits], axis=-1), np.stack([chance, 1 - chance], axis=-1)
    return np.asarray((hits > of * chance) & strays(counts[..., None, :], chances[..., None, :], comparisons))


def rows_differ(counts: Counts, comparisons: int = 1) -> bool:
    """Say whether rows of counts come from different chances.

    A Jeffreys prior for each row is set against the likeliest chances for all (Wasserman and others, 2020).
    """
    from scipy.special import xlogy

    totals = counts.sum(axis=0)
    apart = _log_chance_under(np.full(counts.shape, 0.5), counts).sum()
    return bool(apart - xlogy(totals, totals / max(1, totals.sum())).sum() >= math.log(comparisons / LEVEL))


def even_within(low: Floats, high: Floats) -> str:
    """Write an upper bound, such as `1.03`, on the ratio of the best chance to the worst.

    `low` and `high` are the ends of the chances' intervals. Return "" if the ratio may exceed `ABOUT_EVEN`.
    """
    if not (low.min() > 0 and high.max() <= ABOUT_EVEN * low.min()):
        return ""
    excess = max(high.max() / low.min() - 1, 1e-9)
    decimals = -math.floor(math.log10(excess))
    return f"{1 + math.ceil(excess * 10**decimals) / 10**decimals:.{decimals}f}".rstrip("0")
