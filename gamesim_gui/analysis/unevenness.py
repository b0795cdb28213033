"""Unevenness is the share of trials that would have to change outcome for all outcomes to be tied."""

import math

import numpy as np

from gamesim_gui.analysis.distributions import ROUNDING, Listed
from gamesim_gui.analysis.sampling_distribution import Theory
from gamesim_gui.analysis.stats import mean_and_spread
from gamesim_gui.engine.arrays import Array, Floats

_NOISE = 1e-15


def trials_to_move(counts: Array) -> Array:
    """Return how many trials must change outcome for all counts to be equal. Outcomes are the last axis."""
    return np.asarray(np.abs(counts - counts.mean(axis=-1, keepdims=True)).sum(axis=-1) / 2)


def theory_of_unevenness(outcomes: int, size: int) -> Theory:
    """Return the exact distribution of unevenness in `size` trials of equally likely outcomes.

    Unevenness depends only on how many outcomes are above their fair share, and on their total count. The
    counts are independent Poisson counts given their sum, so that total's chances come from convolutions.
    """
    from scipy.special import gammaln

    fair = size / outcomes
    length = 1 << (2 * size + 64).bit_length()
    counts = np.arange(size + 1)
    poisson = np.exp(counts * math.log(fair) - fair - gammaln(counts + 1))
    above = np.fft.rfft(poisson * (counts > fair), length)
    rest = np.fft.rfft(poisson * (counts <= fair), length)

    def chances_of_total(waves: Array) -> Floats:
        return np.fft.irfft(waves, length)[: size + 1].clip(0)

    excesses = []
    chances = []
    for leaders in range(outcomes):
        theirs = chances_of_total(above**leaders)
        others = chances_of_total(rest ** (outcomes - leaders))[::-1]
        each = float(math.comb(outcomes, leaders)) * theirs * others
        totals = np.flatnonzero(each > _NOISE)
        excesses.append(totals * outcomes - leaders * size)
        chances.append(each[totals])
    distinct, places = np.unique(np.concatenate(excesses), return_inverse=True)
    summed = np.bincount(places, np.concatenate(chances)).astype(np.float64)
    summed /= summed.sum()
    values = distinct / (outcomes * size)
    listed = Listed(values, summed.cumsum(), ROUNDING / (outcomes * size))
    return Theory(*mean_and_spread(values, summed), listed)
