"""What theory says of a measure's value in samples of one size."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from gamesim_gui.analysis.distributions import ROUNDING, Binomials, Distribution, Listed, Normal
from gamesim_gui.analysis.measures import Mean, Measure, Summary, exact_value
from gamesim_gui.analysis.rates import Rate
from gamesim_gui.analysis.stats import chance_of_at_least, mean_and_spread
from gamesim_gui.engine.arrays import Floats

_MOST_SUMS = 2**21
_MOST_CONDITION_COUNTS = 8000
_IGNORED_TAIL = 1e-12
"""The most chance, all together, of the far-out totals that are left out."""
_BERRY_ESSEEN = 0.4748
"""The constant in the bound on how far a mean's distribution is from normal (Shevtsova, 2011)."""
_WORST_NORMAL_ERROR = 1e-3


class Theory(NamedTuple):
    """The mean, the standard deviation and the distribution of a sample's value, from the exact odds."""

    mean: float
    spread: float
    distribution: Distribution | None
    """None if it is too much work, and no normal curve is close enough to it."""


class Lattice(NamedTuple):
    """The evenly spaced values that a sample's value lies on, given as one of them and the spacing."""

    origin: float
    step: float
    is_strict: bool = True
    """False if a sample's value may also lie between the lattice's values."""


def lattice_of(measure: Measure, size: int) -> Lattice:
    if isinstance(measure, Summary):
        # With fewer trials than outcomes, unevenness is the share of the outcomes that never came up.
        return Lattice(0, 1 / max(size, len(measure.rates)), False)
    if isinstance(measure, Rate):
        return Lattice(0, 1 / size, measure.given is None)
    cents = (measure.values - measure.values.min()) * 100
    step = (int(np.gcd.reduce(np.rint(cents).astype(np.int64))) or 1) / 100
    is_strict = np.allclose(cents, cents.round(), rtol=0, atol=ROUNDING)
    return Lattice(float(measure.values.min()), step / size, is_strict)


def theory_of(measure: Measure, odds: Floats, size: int, all_count: bool = False) -> Theory | None:
    """Return what theory says of a measure in samples of one size.

    With `all_count`, all of a sample's trials meet any condition that the measure has. Theory says nothing
    of a summary, nor of a rate whose condition cannot happen.
    """
    mean = exact_value(measure, odds)
    chances = odds[measure.stream]
    if isinstance(measure, Summary) or math.isnan(mean):
        return None
    if isinstance(measure, Mean):
        values = tuple(measure.values.tolist())
        return _of_mean(values, tuple(measure.part(chances).tolist()), size, lattice_of(measure, 1))
    if all_count or measure.given is None:
        return theory_of_share(mean, size)
    return theory_of_share(mean, size, min(1, chances[list(measure.given)].sum()))


def theory_of_share(chance: float, size: int, condition: float = 1) -> Theory:
    """Return what theory says of a share in samples of `size` trials.

    The share is out of only the trials that meet a condition, whose chance is `condition`. So it follows a
    mixture of binomials, one for each number of such trials.
    """
    if math.isclose(chance, round(chance), abs_tol=1e-15):
        return _certain(round(chance))
    usual = size * condition
    reach = 7 * math.sqrt(size * condition * (1 - condition)) + 12 * (condition < 1 - 1e-12)
    if 2 * reach > _MOST_CONDITION_COUNTS:
        return _nearly_normal(np.array([0.0, 1.0]), np.array([1 - chance, chance]), usual)
    of = np.arange(max(1, round(usual - reach)), min(size, round(usual + reach)) + 1)
    weights = -np.diff(chance_of_at_least(np.append(of, of[-1] + 1), np.array(size), condition))
    weights /= weights.sum()
    spread = math.sqrt(chance * (1 - chance) * (weights / of).sum())
    return Theory(chance, spread, Binomials(chance, of, weights))


def _certain(value: float) -> Theory:
    return Theory(value, 0, Listed(np.array([float(value)]), np.ones(1), ROUNDING**2 * (1 + value), error=0))


def _nearly_normal(values: Floats, chances: Floats, size: float) -> Theory:
    """Return a mean's moments, with the normal curve only if that is sure to be close."""
    mean, spread = mean_and_spread(values, chances)
    error = _BERRY_ESSEEN * float(np.abs(values - mean) ** 3 @ chances) / spread**3 / math.sqrt(size)
    spread /= math.sqrt(size)
    return Theory(mean, spread, Normal(mean, spread, error) if error <= _WORST_NORMAL_ERROR else None)


@lru_cache(maxsize=4)
def _of_mean(
    all_values: tuple[float, ...], all_chances: tuple[float, ...], size: int, one: Lattice
) -> Theory:
    """Return a mean's distribution, by convolving that of one trial, whose values lie on `one`."""
    chances = np.array(all_chances)
    values = np.array(all_values)[chances > 0]
    chances = chances[chances > 0] / chances.sum()
    if values.min() == values.max():
        return _certain(float(values[0]))
    steps = np.rint((values - one.origin) / one.step)
    totals = _likely_totals(steps, chances, size)
    if len(totals) > _MOST_SUMS or not one.is_strict:
        return _nearly_normal(values, chances, size)

    # The transform wraps the totals round its length, which is harmless since the likely ones all fit.
    length = 1 << len(totals).bit_length()
    single = np.bincount(steps.astype(np.int64) % length, chances, length)
    wrapped = np.fft.irfft(np.fft.rfft(single) ** size, length).clip(0)
    each = np.roll(wrapped, -(totals.start % length))[: len(totals)]
    noise = (size + 100) * 1e-15
    possible = np.flatnonzero(each > noise * each.max())
    step = one.step / size
    means = one.origin + (possible + totals.start) * step
    listed = Listed(means, each.cumsum()[possible], step * ROUNDING, Distribution.error + noise)
    mean, spread = mean_and_spread(values, chances)
    return Theory(mean, spread / math.sqrt(size), listed)


def _likely_totals(steps: Floats, chances: Floats, size: int) -> range:
    """Return the totals of `size` trials that are not negligibly rare, by Bernstein's inequality."""
    mean, spread = mean_and_spread(steps, chances)
    rarity = -math.log(_IGNORED_TAIL)
    reach = spread * math.sqrt(2 * size * rarity) + float(np.ptp(steps)) * rarity * 2 / 3
    least = max(int(steps.min()) * size, math.floor(mean * size - reach))
    most = min(int(steps.max()) * size, math.ceil(mean * size + reach))
    return range(least, most + 1)
