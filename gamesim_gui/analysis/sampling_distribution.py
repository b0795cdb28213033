"""This module works out the exact distribution of a measure over runs of one size."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from gamesim_gui.analysis.measures import Mean, Measure, Summary, exact_value
from gamesim_gui.analysis.stats import chance_of_at_least, mean_and_spread
from gamesim_gui.engine.arrays import Floats

_MOST_SUMS = 2**21
_MOST_CONDITION_COUNTS = 800
_ROUNDING = 1e-6
"""This tolerance absorbs floating-point error, as a share of the gap between a measure's possible values."""


class SamplingDistribution(NamedTuple):
    mean: float
    spread: float
    chance_below: Callable[[Floats], Floats]
    """This function gives the chance that a run's value is strictly below each of some values."""
    is_exact: bool = True
    """This is false if the exact distribution was too much work, and a normal curve stands in for it."""


def step_of(measure: Measure, size: int) -> tuple[float, float]:
    """Return the grid that a measure's values lie on in a run of this size, as one value and the spacing."""
    if not isinstance(measure, Mean):
        return 0, 1 / size
    cents = np.rint((measure.values - measure.values.min()) * 100).astype(np.int64)
    return float(measure.values.min()), (int(np.gcd.reduce(cents)) or 1) / 100 / size


def sampling_distribution(measure: Measure, odds: Floats, size: int) -> SamplingDistribution | None:
    """Return a measure's distribution over runs of one size.

    A summary has none, and nor has a rate whose condition cannot happen.
    """
    mean = exact_value(measure, odds)
    chances = odds[measure.stream]
    if isinstance(measure, Summary) or math.isnan(mean):
        return None
    if isinstance(measure, Mean):
        return _of_mean(measure, measure.part(chances), size)
    return _of_rate(mean, 1 if measure.given is None else min(1, chances[list(measure.given)].sum()), size)


def _normal(mean: float, spread: float) -> SamplingDistribution:
    from scipy.special import ndtr

    return SamplingDistribution(mean, spread, lambda x: ndtr((x - mean) / (spread or 1e-300)), is_exact=False)


def _of_rate(chance: float, condition: float, size: int) -> SamplingDistribution:
    """Return the distribution of a rate over runs of `size` trials.

    The rate counts only trials that meet a condition, whose chance is `condition`. So it is a mixture of
    binomials, one for each number of such trials.
    """
    usual = size * condition
    reach = 7 * math.sqrt(size * condition * (1 - condition)) + 8 * (condition < 1 - 1e-12)
    if 2 * reach > _MOST_CONDITION_COUNTS:
        return _normal(chance, math.sqrt(chance * (1 - chance) / usual))
    of = np.arange(max(1, round(usual - reach)), min(size, round(usual + reach)) + 1)
    weights = -np.diff(chance_of_at_least(np.append(of, of[-1] + 1), np.array(size), condition))
    weights /= weights.sum()

    def chance_below(x: Floats) -> Floats:
        return np.asarray(1 - chance_of_at_least(np.ceil(x[:, None] * of - _ROUNDING), of, chance) @ weights)

    return SamplingDistribution(chance, math.sqrt(chance * (1 - chance) * (weights / of).sum()), chance_below)


def _of_mean(measure: Mean, chances: Floats, size: int) -> SamplingDistribution:
    """Return a mean's distribution, by convolving one trial's distribution with itself."""
    mean, spread = mean_and_spread(measure.values, chances)
    least, step = step_of(measure, size)
    steps = (measure.values - least) / (step * size)
    if steps.max() * size >= _MOST_SUMS or not np.allclose(steps, steps.round(), rtol=0, atol=_ROUNDING):
        return _normal(mean, spread / math.sqrt(size))
    one = np.bincount(steps.round().astype(np.intp), chances)
    length = 1 << ((len(one) - 1) * size + 1).bit_length()
    below = np.append(0, np.fft.irfft(np.fft.rfft(one, length) ** size, length).clip(0).cumsum()).clip(0, 1)

    def chance_below(x: Floats) -> Floats:
        return below.take(np.ceil((x - least) / step - _ROUNDING).clip(0, length).astype(np.intp))

    return SamplingDistribution(mean, spread / math.sqrt(size), chance_below)
