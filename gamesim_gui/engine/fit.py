"""Does a table of counts fit the exact odds? The verdict comes in words, with its statistic."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from gamesim_gui.engine import words
from gamesim_gui.engine.arrays import Counts, Floats
from gamesim_gui.engine.charts import Line, Lines
from gamesim_gui.engine.report import Column, Sheet, Table
from gamesim_gui.engine.stats import ChiSquare, binomial_surprise, chi_square, ratio

LEVEL = 0.01
"""The share of right tables that the test rejects."""
_SIMULATED_LISTINGS = 1999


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
        """In standard deviations. Infinite for what cannot happen and did."""
        off = self.hits - self.expected
        scaled = ratio(off, np.sqrt(self.expected * (1 - self.chance)))
        return np.where(np.isnan(scaled), np.where(np.abs(off) < 0.5, 0, np.copysign(np.inf, off)), scaled)


@dataclass(frozen=True, eq=False)
class Fit:
    verdict: Literal["fits", "does not fit", "too few"]
    p_value: float | None
    evidence: str
    sample: Sample

    @property
    def answer(self) -> str:
        return {
            "fits": "The counts fit the exact odds.",
            "does not fit": "The counts do not fit the exact odds.",
            "too few": "There are too few trials, or too few possible outcomes, to tell.",
        }[self.verdict]

    @property
    def words(self) -> str:
        return f"{self.answer} {self.evidence}".strip()

    def sheet(self, rows: int | None = None) -> Sheet:
        """Every outcome's distance from its expected count, and a table of the furthest."""
        sample = self.sample
        deviation, expected = sample.deviation, sample.expected
        worst = np.argsort(-np.abs(deviation), kind="stable")[:rows]
        names = [sample.names[index] for index in worst]
        table = Table(
            [
                Column("Furthest off", names),
                Column("Count", sample.hits[worst]),
                Column("Expected", expected[worst], lambda row: f"{expected[worst[row]]:,.1f}"),
                Column("Off by (SD)", deviation[worst], lambda row: _signed(deviation[worst[row]])),
            ],
            names,
        )
        possible = np.isfinite(deviation) & (expected > 0)
        x = np.arange(1.0, possible.sum() + 1)
        ends, two = np.array([0.5, len(x) + 0.5]), np.full(2, 2.0)
        band = Line("Where about 95% should fall", ends, 0 * two, "band", low=-two, high=two)
        dots = Line(
            "One outcome", x, deviation[possible][np.argsort(expected[possible], kind="stable")], "dots", 0
        )
        chart = Lines(
            title="How far each count is from its expected value",
            x_title="Outcomes, from the rarest to the commonest",
            y_title="Standard deviations off",
            unit="number",
            lines=[band, dots],
        )
        return Sheet(chart, table, self.words)


def _signed(deviation: float) -> str:
    return f"{deviation:+z.1f}" if np.isfinite(deviation) else "impossible"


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
            f"{sample.names[first]} {happens}, yet has a count of {sample.hits[first]:,}.",
            sample,
        )
    if p_value is None:
        return Fit("too few", None, "", sample)
    often = "less than 0.1%" if p_value < 0.001 else words.exact_percent(p_value, 2)
    evidence = (
        f"{statistic}: luck alone strays this far in {often} of runs, and the test rejects below {LEVEL:.0%}."
    )
    return Fit("fits" if p_value >= LEVEL else "does not fit", p_value, evidence, sample)


def fit_partitions(samples: Sequence[Sample]) -> Fit:
    """Independent samples, in each of which every trial has exactly one outcome."""
    test = ChiSquare()
    for sample in samples:
        test = test.plus(chi_square(sample.hits, sample.expected))
    trials = words.counted(sum(int(sample.of[0]) for sample in samples), "trial")
    statistic = (
        f"Over {trials}, χ² = {test.statistic:,.1f} on {words.counted(test.freedom, 'degree')} of freedom"
    )
    return _judged(joined(samples), test.p_value if test.freedom else None, statistic)


def fit_separately(sample: Sample) -> Fit:
    """Rates that may overlap. Each has a binomial test, and the worst is corrected for their number."""
    open_rates = np.flatnonzero((sample.of > 0) & (sample.chance > 0) & (sample.chance < 1))
    surprises = [binomial_surprise(sample.hits[at], sample.of[at], sample.chance[at]) for at in open_rates]
    p_value = min(1, min(surprises, default=1) * len(surprises))
    enough = (np.minimum(sample.expected, sample.of - sample.expected) >= 5).any()
    statistic = f"The worst of {words.counted(len(surprises), 'binomial test')}"
    return _judged(sample, p_value if surprises and (enough or p_value < LEVEL) else None, statistic)


def fit_above_average(sample: Sample) -> Fit:
    """A partition of which only the counts above the average are known. The others are given as 0.

    Such a statistic has no textbook distribution, so it is set among simulated listings, cut the same way.
    """
    trials, expected = int(sample.of[0]), sample.expected
    cut = trials // len(sample.hits)
    listings = np.random.default_rng(0).multinomial(
        trials, sample.chance / sample.chance.sum(), _SIMULATED_LISTINGS
    )
    typical = np.maximum(listings, cut).mean(axis=0)

    def distance(counts: Counts) -> Floats:
        return np.asarray(((np.maximum(counts, cut) - typical) ** 2 / np.maximum(typical, 1)).sum(axis=-1))

    p_value = (1 + int((distance(listings) >= distance(sample.hits)).sum())) / (1 + _SIMULATED_LISTINGS)
    # An outcome that is missing from the listing is only known to be at or below the cut.
    telling = np.flatnonzero((sample.hits > 0) | (expected > cut + 1))
    hits = np.where(sample.hits > 0, sample.hits, cut)[telling]
    known = Sample(
        [sample.names[at] for at in telling.tolist()], hits, sample.of[telling], sample.chance[telling]
    )
    statistic = (
        f"A χ²-like score of {distance(sample.hits):,.1f}, with each unlisted outcome at {cut:,} or fewer"
    )
    return _judged(known, p_value if chi_square(sample.hits, expected).freedom else None, statistic)
