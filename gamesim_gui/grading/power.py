"""This module finds the mistakes that a pass could have missed, and how many trials would catch them."""

import math
from collections.abc import Callable, Mapping
from statistics import NormalDist
from typing import TypeAlias

import numpy as np

from gamesim_gui.analysis.measures import Mean
from gamesim_gui.analysis.rates import Rate
from gamesim_gui.analysis.stats import mean_and_spread
from gamesim_gui.grading.counts import Count
from gamesim_gui.grading.odds import Odds
from gamesim_gui.grading.testing import Samples
from gamesim_gui.text import words

_POWER = 0.8
"""A pass is said to have possibly missed a mistake if the test's chance of catching it is below this."""
_SIZES = [size * 10**power for power in range(1, 10) for size in (1, 2, 3, 5)]

Chance: TypeAlias = Callable[[Rate | Mean], float]
"""A function of this type gives a measure's exact value under some mistake."""


def power(samples: Samples, odds: Odds, mistaken: Chance, level: float, growth: float = 1) -> float:
    """Return the chance of catching the mistake, with `growth` times the trials."""
    from scipy.special import chdtri, chndtr

    families = [*samples.partitions, *([[samples.listing]] if samples.listing else [])]
    level /= len(families) + bool(samples.separate) + bool(samples.means)
    misses = [1.0]
    for family in families:
        shift = 0.0
        freedom = 0
        for sample in family:
            trials = sample.of[0] * growth
            theirs = np.array([mistaken(odds.game.measures.rates[name]) for name in sample.names])
            # Thin cells are pooled in the test, which blunts them.
            shift += float(
                ((trials * (theirs - sample.chance)) ** 2 / np.maximum(trials * sample.chance, 5)).sum()
            )
            freedom += max(1, round(np.minimum(1, trials * sample.chance / 5).sum()) - 1)
        misses.append(float(chndtr(chdtri(freedom, level), freedom, min(shift, 1e6))))
    for counts, tests in (
        (samples.separate, len(samples.separate) + samples.left_out),
        (samples.means, len(samples.means)),
    ):
        each = [_miss(count, odds, mistaken(count.measure), level / tests, growth) for count in counts]
        # Two strategies may be counted in the same games, and then one test says all that the other does.
        misses.append(math.prod(each) if len(each) > 2 else min(each, default=1))
    return 1 - min(misses)


def _miss(count: Count, odds: Odds, mistaken: float, level: float, growth: float) -> float:
    """Return the chance that one count passes its test, if its true value is `mistaken`."""
    measure = count.measure
    exact = odds.exact(count.measure)
    if isinstance(measure, Mean):
        spread = mean_and_spread(measure.values, measure.part(odds.table[measure.stream]))[1]
    else:
        spread = math.sqrt(max(0, exact * (1 - exact)))
    error = spread / math.sqrt(max(1, count.of * growth))
    if not error > 0 or math.isnan(mistaken):
        return 1
    reach = -NormalDist().inv_cdf(level / 2) * error
    low, high = exact - reach, exact + reach
    step = count.step
    if count.is_rounded and step:
        # All between these ends could be printed, rounded or cut short, as a number that passes.
        low = (math.ceil(low / step) - 1.5) * step
        high = (math.floor(high / step + 0.5) + 1) * step
    found = NormalDist(mistaken, error)
    return found.cdf(high) - found.cdf(low)


def blind_spots(
    samples: Samples, odds: Odds, mistakes: Mapping[str, Chance], trials: int, level: float
) -> str:
    """Say which of the mistakes so few trials could have missed, and how many would catch each."""
    missed = []
    unseen = []
    for name, mistaken in mistakes.items():
        if power(samples, odds, mistaken, level) < _POWER:
            larger = [size for size in _SIZES if size > trials]
            if larger and power(samples, odds, mistaken, level, larger[-1] / trials) >= _POWER:
                needed = next(
                    size for size in larger if power(samples, odds, mistaken, level, size / trials) >= _POWER
                )
                missed.append(f"{name} (about {needed:,} would catch it)")
            else:
                unseen.append(name)
    return words.sentences(
        f"{words.counted(trials, odds.game.noun)} could have missed: {'; '.join(missed)}." if missed else "",
        f"These figures cannot show: {'; '.join(unseen)}." if unseen else "",
        "That is enough to have caught the usual mistakes." if mistakes and not (missed or unseen) else "",
    )
