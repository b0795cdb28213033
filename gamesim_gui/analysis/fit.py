"""Tests of whether counts fit the exact odds. The verdict comes in words, with its statistic."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np

from gamesim_gui.analysis.measure_set import RatedModel, outcome_names
from gamesim_gui.analysis.measures import Mean
from gamesim_gui.analysis.stats import (
    FEWEST_EXPECTED,
    LEVEL,
    ChiSquare,
    binomial_surprise,
    chi_square,
    mean_and_spread,
    normal_score,
    standardised_residual,
)
from gamesim_gui.engine.arrays import Array, Counts, Floats, Mask
from gamesim_gui.engine.run import Run
from gamesim_gui.text import words
from gamesim_gui.text.words import sentences

_FEWEST_TRIALS = 30
"""The fewest trials with which an exact test that finds nothing wrong counts as a fit."""
_GLARING = LEVEL / 100
"""The p-value below which a single outcome fails the results, even if χ² passes them.

The χ² test pools rare outcomes, and so can miss one whose count is far off.
"""
_WAVES = 16_384
_FIRST_WAVES = 512
_REACH_IN_SD = 10
"""How many standard deviations from its mean a sum's distribution is worked out for."""
_RAREST_JACKPOTS = 4
"""How many wins of the top prize the range of totals makes room for, beyond `_REACH_IN_SD`."""
_BLURS_OF_SLACK = 4
"""How many widths of smoothing a total is moved toward the middle before its tail is measured.

The Fourier series smooths each possible total a little, and the tail must include all of the total's own
chance.
"""


class Observed(NamedTuple):
    """Counts of outcomes, each out of a number of trials, beside their exact chances."""

    names: Sequence[str]
    hits: Counts
    of: Counts
    chance: Floats

    @property
    def expected(self) -> Floats:
        return self.of * self.chance

    @property
    def is_open(self) -> Mask:
        """True of each outcome that had trials, and is neither certain nor impossible."""
        return (self.of > 0) & (self.chance > 0) & (self.chance < 1)

    @property
    def is_common(self) -> Mask:
        """True of each outcome that is expected to happen, and to fail, at least five times."""
        return np.asarray(np.minimum(self.expected, self.of - self.expected) >= FEWEST_EXPECTED)

    @property
    def deviation(self) -> Floats:
        """How far each count is above or below its expected value, in standard deviations.

        For a common outcome it is the standardised residual. That would exaggerate a rare one, which gets
        the z-score with the same tail as the exact binomial. An impossible count is infinitely far off.
        """
        residual = standardised_residual(self.hits, self.expected, self.of)
        score = normal_score(self.surprise)
        # Past 38, a tail is too thin for a float.
        distance = np.where(self.is_common | np.isinf(score), np.nan_to_num(residual, nan=np.inf), score)
        return np.copysign(distance, self.hits - self.expected)

    @property
    def surprise(self) -> Floats:
        """Each outcome's p-value: the chance that luck alone gives a count at least as far out."""
        return binomial_surprise(self.hits, self.of, self.chance)


class Sums(NamedTuple):
    """Observed totals, such as the prize money won, beside what the exact odds expect.

    Each has a name, the total (`hits`), its trials (`of`), its expected value, and the gap in standard
    deviations.
    """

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
    """The test's statistic and p-value, or else the count that is impossible."""
    sample: Observed | Sums
    remark: str = ""
    flaw: str = ""
    """Sentences on what fails a table whose counts pass their test, such as a needless row."""

    @property
    def words(self) -> str:
        if self.flaw:
            return self.flaw
        answer = {
            "fits": "Consistent with the exact odds",
            "does not fit": "Not consistent with the exact odds",
            "too few": "Too few trials, or too few possible outcomes, to test",
        }[self.verdict]
        return sentences(f"{answer} ({self.evidence})." if self.evidence else f"{answer}.", self.remark)


def joined(samples: Sequence[Observed]) -> Observed:
    names = [name for sample in samples for name in sample.names]
    return Observed(names, *(np.concatenate([sample[part] for sample in samples]) for part in (1, 2, 3)))


def judged(sample: Observed, p_value: float | None, statistic: str) -> Fit:
    """Return the verdict for a p-value. An impossible count fails the sample whatever the p-value."""
    impossible = np.flatnonzero(np.isinf(sample.deviation))
    if len(impossible):
        first = int(impossible[0])
        name, count, required = sample.names[first], sample.hits[first], sample.expected[first]
        evidence = f"the count for {name} is {count:,}, but must be {required:,.0f}"
        return Fit("does not fit", 0, evidence, sample)
    if p_value is None:
        return Fit("too few", None, "", sample)
    evidence = f"{statistic}, {words.p_value(p_value)}"
    return Fit("fits" if p_value >= LEVEL else "does not fit", p_value, evidence, sample)


def fit_partitions(samples: Sequence[Observed]) -> Fit:
    """Test independent samples, in each of which every trial has exactly one outcome."""
    test = ChiSquare()
    for sample in samples:
        test = test.plus(chi_square(sample.hits, sample.expected))
    whole = joined(samples)
    # Where only two outcomes are possible, their tests are one and the same.
    tests = sum(int(count) - (count == 2) for count in (sample.is_open.sum() for sample in samples))
    exact = _exact_fit(whole, int(tests))
    is_glaring = exact.p_value is not None and exact.p_value < _GLARING
    if not test.freedom or (is_glaring and test.p_value >= LEVEL):
        return exact
    pools = " with rare outcomes pooled" if test.has_pools else ""
    return judged(whole, test.p_value, f"χ² = {test.statistic:,.1f}, {test.freedom:,} df{pools}")


def fit_separately(sample: Observed, left_out: int = 0) -> Fit:
    """Test each outcome's count by itself, for outcomes that can happen in the same trial.

    `left_out` is how many others were omitted because of their counts. The correction for many tests includes
    them.
    """
    return _exact_fit(sample, int(sample.is_open.sum()) + left_out)


def _exact_fit(sample: Observed, tests: int) -> Fit:
    """Give each outcome a binomial test, and correct the worst for the number of tests."""
    p_value = min(1, float(sample.surprise[sample.is_open].min(initial=1)) * tests)
    enough = (sample.is_open & (sample.is_common | (sample.of >= _FEWEST_TRIALS))).any()
    statistic = f"the worst of {tests:,} exact binomial tests" if tests > 1 else "exact binomial test"
    is_telling = tests > 0 and (enough or p_value < LEVEL)
    return judged(sample, p_value if is_telling else None, statistic)


def fit_means(means: Sequence[Mean], sums: Sequence[float], trials: Sequence[int], odds: Floats) -> Fit:
    """Test each total against its exact distribution, and correct the worst for their number."""
    surprises = []
    scores = []
    expected = []
    for mean, total, size in zip(means, sums, trials, strict=True):
        chances = mean.part(odds[mean.stream])
        centre, spread = mean_and_spread(mean.values, chances)
        surprises.append(sum_surprise(mean.values, chances, size, total))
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


def corrected(fit: Fit, tests: float, among: str) -> Fit:
    """Return a fit with Bonferroni's correction for being one of several tests."""
    if tests == 1 or not fit.p_value:
        return fit
    p_value = min(1, fit.p_value * tests)
    evidence = f"{fit.evidence.rpartition(', p ')[0]}; over {among}, {words.p_value(p_value)}"
    return replace(
        fit, verdict="fits" if p_value >= LEVEL else "does not fit", p_value=p_value, evidence=evidence
    )


def worst_fit(fits: Sequence[Fit]) -> Fit:
    """Return the worst of several tests of one table, corrected for their number."""
    tested = [fit for fit in fits if fit.p_value is not None] or fits[:1]
    worst = min(tested, key=lambda fit: fit.p_value or 0)
    return corrected(worst, len(tested), f"{len(tested)} kinds of figure")


def main_outcomes(run: Run[RatedModel], odds: Floats) -> list[Observed]:
    """Return the counts and exact chances of a run's main outcomes, for every stream that has trials."""
    game = run.game
    finest = game.rules[0].partitions[0]
    samples = []
    for stream, trials in enumerate(run.trials):
        if trials or not run.total:
            names = outcome_names(game, stream)
            samples.append(
                Observed(names, run.counts[stream, :finest], np.full(finest, trials), odds[stream, :finest])
            )
    return samples


class _Sum:
    """The distribution of a sum less its mean, as a Fourier series (Davies's method, 1973).

    The normal curve will not do: with a rare jackpot, it fails right totals several times too often.
    """

    def __init__(self, values: Floats, chances: Floats, trials: int) -> None:
        mean, spread = mean_and_spread(values, chances)
        self.mean = mean * trials
        self._values = values - mean
        self._chances = chances
        self._trials = trials
        jackpots = min(trials, _RAREST_JACKPOTS) * float(np.ptp(values[chances > 0]))
        self._reach = _REACH_IN_SD * spread * math.sqrt(trials) + jackpots + 1e-9
        self.blur = 2 * self._reach / _WAVES
        self._take_waves(_FIRST_WAVES)
        # A smooth distribution is all in its first few waves.
        if self._sizes[_FIRST_WAVES // 4 :].max() > 1e-9:
            self._take_waves(_WAVES)

    def _take_waves(self, count: int) -> None:
        self._halves = np.arange(count) + 0.5
        self._frequencies = self._halves * math.pi / self._reach
        less_one: Array = np.expm1(1j * np.outer(self._frequencies, self._values)) @ self._chances
        # A power of a number so near 1 loses its digits, unless it is taken by these logarithms.
        size = np.log1p(np.maximum(2 * less_one.real + np.abs(less_one) ** 2, 1e-15 - 1)) / 2
        self._sizes = np.exp(self._trials * size - (self._frequencies * self.blur) ** 2 / 2)
        self._angles = self._trials * np.angle(1 + less_one)

    def chance_above(self, off: float) -> float:
        if abs(off) >= self._reach:
            return float(off < 0)
        waves = self._sizes * np.sin(self._angles - self._frequencies * off) / self._halves
        return float(np.clip(0.5 + waves.sum() / math.pi, 0, 1))


@lru_cache(maxsize=256)
def _sum_of(values: tuple[float, ...], chances: tuple[float, ...], trials: int) -> _Sum:
    return _Sum(np.array(values), np.array(chances), trials)


def sum_surprise(values: Floats, chances: Floats, trials: int, total: float) -> float:
    """Return the two-sided p-value of the `total` of `trials` draws from `values`, by their `chances`."""
    found = _sum_of(tuple(values.tolist()), tuple(chances.tolist()), trials)
    off = total - found.mean
    slack = _BLURS_OF_SLACK * found.blur
    return min(1, 2 * found.chance_above(off - slack), 2 * (1 - found.chance_above(off + slack)))
