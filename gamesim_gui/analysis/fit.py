"""Does a table of counts fit the exact odds? The verdict comes in words, with its statistic."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np

from gamesim_gui.analysis.measures import Mean
from gamesim_gui.analysis.rated_model import RatedModel
from gamesim_gui.analysis.sampling_distribution import sampling_distribution, step_of
from gamesim_gui.analysis.stats import (
    LEVEL,
    ChiSquare,
    binomial_surprise,
    chi_square,
    mean_and_spread,
    normal_score,
    ratio,
)
from gamesim_gui.engine.arrays import Counts, Floats, Mask
from gamesim_gui.engine.run import Run
from gamesim_gui.text import words
from gamesim_gui.text.words import sentences

_FEWEST_TRIALS = 30
"""For an exact test's silence to count as a fit."""
_GLARING = LEVEL / 100
"""Pooling can hide one outcome's glaring count from χ². An exact test this sure overrules it."""
_SIMULATED_LISTINGS = 1999
_MOST_FOR_AN_EXACT_SUM = 1000


class Sample(NamedTuple):
    """Counts of outcomes, each out of a number of trials, beside their exact chances."""

    names: Sequence[str]
    hits: Counts
    of: Counts
    chance: Floats

    @property
    def expected(self) -> Floats:
        return self.of * self.chance

    @property
    def deviation(self) -> Floats:
        """Each count's exact tail, in a normal curve's standard deviations. Infinite for the impossible."""
        off, score = self.hits - self.expected, normal_score(self.surprise)
        # Past 38, a tail is too thin for a float.
        plain = np.nan_to_num(ratio(np.abs(off), np.sqrt(self.expected * (1 - self.chance))), nan=np.inf)
        return np.copysign(np.where(np.isinf(score), plain, score), off)

    @property
    def surprise(self) -> Floats:
        return binomial_surprise(self.hits, self.of, self.chance)


class Sums(NamedTuple):
    """Totals of a value over trials, set against their exact distributions."""

    names: Sequence[str]
    hits: Floats
    of: Counts
    expected: Floats
    deviation: Floats


@dataclass(frozen=True, eq=False)
class Fit:
    verdict: Literal["fits", "does not fit", "too few"]
    p_value: float | None
    evidence: str
    """The statistic, or else the outcome that cannot happen."""
    sample: Sample | Sums
    remark: str = ""

    @property
    def words(self) -> str:
        answer = {
            "fits": "Consistent with the exact odds",
            "does not fit": "Not consistent with the exact odds",
            "too few": "Too few trials, or too few possible outcomes, to test",
        }[self.verdict]
        return sentences(f"{answer} ({self.evidence})." if self.evidence else f"{answer}.", self.remark)


def joined(samples: Sequence[Sample]) -> Sample:
    names = [name for sample in samples for name in sample.names]
    return Sample(names, *(np.concatenate([sample[part] for sample in samples]) for part in (1, 2, 3)))


def _judged(sample: Sample, p_value: float | None, statistic: str) -> Fit:
    if len(impossible := np.flatnonzero(np.isinf(sample.deviation))):
        first = int(impossible[0])
        happens = "always happens" if sample.chance[first] else "cannot happen"
        return Fit(
            "does not fit",
            0,
            f"{sample.names[first]} {happens}, yet has a count of {sample.hits[first]:,}",
            sample,
        )
    if p_value is None:
        return Fit("too few", None, "", sample)
    evidence = f"{statistic}, {words.p_value(p_value)}"
    return Fit("fits" if p_value >= LEVEL else "does not fit", p_value, evidence, sample)


def fit_partitions(samples: Sequence[Sample]) -> Fit:
    """Independent samples, in each of which every trial has exactly one outcome."""
    test = ChiSquare()
    for sample in samples:
        test = test.plus(chi_square(sample.hits, sample.expected))
    whole = joined(samples)
    # Where only two outcomes are possible, their tests are one and the same.
    tests = sum(int(count) - (count == 2) for count in (_open(sample).sum() for sample in samples))
    exact = _exact_fit(whole, int(tests))
    if not test.freedom or (exact.p_value is not None and exact.p_value < _GLARING and test.p_value >= LEVEL):
        return exact
    return _judged(whole, test.p_value, f"χ² = {test.statistic:,.1f}, {test.freedom:,} df")


def fit_separately(sample: Sample) -> Fit:
    """Rates that may overlap."""
    return _exact_fit(sample, int(_open(sample).sum()))


def _open(sample: Sample) -> Mask:
    return (sample.of > 0) & (sample.chance > 0) & (sample.chance < 1)


def _exact_fit(sample: Sample, tests: int) -> Fit:
    """Each outcome has a binomial test, and the worst is corrected for their number."""
    p_value = min(1, float(sample.surprise[_open(sample)].min(initial=1)) * tests)
    common = np.minimum(sample.expected, sample.of - sample.expected) >= 5
    enough = (_open(sample) & (common | (sample.of >= _FEWEST_TRIALS))).any()
    statistic = (
        f"{tests:,} exact binomial tests with Bonferroni's correction" if tests > 1 else "exact binomial test"
    )
    return _judged(sample, p_value if tests and (enough or p_value < LEVEL) else None, statistic)


def _distance(counts: Counts, typical: Floats, cut: int) -> Floats:
    return np.asarray(((np.maximum(counts, cut) - typical) ** 2 / np.maximum(typical, 1)).sum(axis=-1))


@lru_cache(maxsize=64)
def _simulated_listings(trials: int, chances: tuple[float, ...]) -> tuple[Floats, Floats]:
    """The typical listing, and how far each of many lies from it. A class's listings are all of one size."""
    cut = trials // len(chances)
    listings = np.random.default_rng(0).multinomial(
        trials, np.array(chances) / sum(chances), _SIMULATED_LISTINGS
    )
    typical = np.maximum(listings, cut).mean(axis=0)
    return typical, _distance(listings, typical, cut)


def fit_above_average(sample: Sample) -> Fit:
    """A partition of which only the counts above the average are known. The others are given as 0.

    Such a statistic has no textbook distribution, so it is set among simulated listings, cut the same way.
    """
    trials, expected = int(sample.of[0]), sample.expected
    cut = trials // len(sample.hits)
    typical, distances = _simulated_listings(trials, tuple(sample.chance.tolist()))
    distance = _distance(sample.hits, typical, cut)
    p_value = (1 + int((distances >= distance).sum())) / (1 + _SIMULATED_LISTINGS)
    # An outcome that is missing from the listing is only known to be at or below the cut.
    telling = np.flatnonzero((sample.hits > 0) | (expected > cut + 1))
    hits = np.where(sample.hits > 0, sample.hits, cut)[telling]
    known = Sample(
        [sample.names[at] for at in telling.tolist()], hits, sample.of[telling], sample.chance[telling]
    )
    statistic = f"χ²-like score {distance:,.1f}, with each unlisted outcome at {cut:,} or fewer"
    telling_enough = chi_square(sample.hits, expected).freedom or p_value < LEVEL
    return _judged(known, p_value if telling_enough else None, statistic)


def fit_means(means: Sequence[Mean], sums: Sequence[float], trials: Sequence[int], odds: Floats) -> Fit:
    """Each against its exact distribution or, over many trials, its exact mean and variance."""
    surprises, scores, expected = [], [], []
    for mean, total, size in zip(means, sums, trials, strict=True):
        centre, spread = mean_and_spread(mean.values, mean.part(odds[mean.stream]))
        found = size and sampling_distribution(mean, odds, size, exactly=size <= _MOST_FOR_AN_EXACT_SUM)
        step = step_of(mean, size or 1)[1]
        below, up_to = found.chance_below(total / size + np.array([-step, step]) / 2) if found else (0, 1)
        surprises.append(min(1, 2 * min(up_to, 1 - below)))
        scores.append((total - centre * size) / (spread * size**0.5 or 1))
        expected.append(centre * size)
    sample = Sums(
        [f"{mean.name}, in all" for mean in means],
        np.array(sums).round(2),
        np.array(trials),
        np.array(expected),
        np.array(scores),
    )
    p_value = min(1, float(min(surprises)) * len(means))
    if p_value >= LEVEL and max(trials) < _FEWEST_TRIALS:
        return Fit("too few", None, "", sample)
    which = f"the worst of {len(means)} means" if len(means) > 1 else "the mean"
    evidence = f"{which} is {np.abs(scores).max():.1f} standard errors off, {words.p_value(p_value)}"
    return Fit("fits" if p_value >= LEVEL else "does not fit", p_value, evidence, sample)


def worst_fit(fits: Sequence[Fit]) -> Fit:
    """Of several tests of one table, corrected for their number."""
    tested = [fit for fit in fits if fit.p_value is not None]
    worst = min(tested or fits, key=lambda fit: fit.p_value or 0)
    if len(tested) < 2 or not worst.p_value:
        return worst
    p_value = min(1, worst.p_value * len(tested))
    evidence = (
        f"{worst.evidence.rpartition(', p ')[0]}; over {len(tested)} kinds of figure,"
        f" {words.p_value(p_value)}"
    )
    return replace(
        worst, verdict="fits" if p_value >= LEVEL else "does not fit", p_value=p_value, evidence=evidence
    )


def fit_run(run: Run[RatedModel], odds: Floats) -> Fit:
    """Tests the finest outcomes of every stream that has trials."""
    game = run.game
    finest = game.rules[0].partitions[0]
    samples = []
    for stream, trials in enumerate(run.trials):
        if trials or not run.total:
            names = [game.in_stream(stream, name) for name in game.cell_names[:finest]]
            samples.append(
                Sample(names, run.counts[stream, :finest], np.full(finest, trials), odds[stream, :finest])
            )
    return fit_partitions(samples)
