"""The mistakes that a pass could have missed, and how many trials would catch them."""

import math
from collections.abc import Callable, Mapping, Sequence, Set
from statistics import NormalDist
from typing import NamedTuple, TypeAlias

import numpy as np

from gamesim_gui.analysis.measures import Mean
from gamesim_gui.analysis.rates import Rate
from gamesim_gui.analysis.stats import mean_and_spread
from gamesim_gui.grading.odds import Odds
from gamesim_gui.grading.reading import Count
from gamesim_gui.grading.testing import SortedCounts
from gamesim_gui.text import words

_POWER = 0.8
"""A pass is said to have possibly missed a mistake if the test's chance of catching it is below this."""
_SIZES = [size * 10**power for power in range(1, 10) for size in (1, 2, 3, 5)]

MistakenValue: TypeAlias = Callable[[Rate | Mean], float]
"""A function that gives a measure's exact value under some mistake."""


class BlindSpots(NamedTuple):
    """The usual mistakes, by whether some results that passed would have shown them."""

    caught: Set[str] = frozenset()
    missed: Mapping[str, int] = {}
    """The mistakes that need more trials, each with about how many, or with 0 if that is not known."""
    unseen: Sequence[str] = ()
    """The mistakes that no number of trials would show in such figures."""

    @classmethod
    def shared_by(cls, parts: Sequence["BlindSpots"]) -> "BlindSpots":
        """Return the blind spots of several results together."""
        caught = {name for part in parts for name in part.caught}
        needs = [
            (name, trials) for part in parts for name, trials in part.missed.items() if name not in caught
        ]
        missed = {
            name: min((size for same, size in needs if same == name and size), default=0) for name, _ in needs
        }
        unseen = dict.fromkeys(name for part in parts for name in part.unseen)
        return cls(caught, missed, [name for name in unseen if name not in caught and name not in missed])

    @property
    def are_most(self) -> bool:
        """True unless the results would have caught most of the mistakes."""
        return len(self.missed) + len(self.unseen) >= max(1, len(self.caught))

    def words(self, results: str) -> str:
        """Say what some `results`, such as `1,000 games`, could have missed."""
        missed = [
            f"{name} (about {trials:,} would catch it)" if trials else name
            for name, trials in self.missed.items()
        ]
        is_enough = self.caught and not (missed or self.unseen)
        return words.sentences(
            f"{results} could have missed: {'; '.join(missed)}." if missed else "",
            f"These figures cannot show: {'; '.join(self.unseen)}." if self.unseen else "",
            "That is enough to have caught the usual mistakes." if is_enough else "",
        )


def power(
    samples: SortedCounts, odds: Odds, mistaken: MistakenValue, level: float, growth: float = 1
) -> float:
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
    samples: SortedCounts, odds: Odds, mistakes: Mapping[str, MistakenValue], trials: int, level: float
) -> BlindSpots:
    """Find which of the mistakes so few trials could have missed, and how many would catch each."""
    caught = set()
    missed = {}
    unseen = []
    larger = [size for size in _SIZES if size > trials]
    for name, mistaken in mistakes.items():
        if power(samples, odds, mistaken, level) >= _POWER:
            caught.add(name)
        elif larger and power(samples, odds, mistaken, level, larger[-1] / trials) >= _POWER:
            missed[name] = next(
                size for size in larger if power(samples, odds, mistaken, level, size / trials) >= _POWER
            )
        else:
            unseen.append(name)
    return BlindSpots(caught, missed, unseen)
