"""Choosing the right test for each count of a tally."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from gamesim_gui.analysis.fit import (
    Fit,
    Observed,
    fit_means,
    fit_partitions,
    fit_separately,
    judged,
    worst_fit,
)
from gamesim_gui.analysis.measures import Mean
from gamesim_gui.analysis.rates import Rate
from gamesim_gui.analysis.stats import LEVEL, chi_square
from gamesim_gui.engine.arrays import Floats
from gamesim_gui.grading.odds import Odds
from gamesim_gui.grading.reading import Count, RunCounts
from gamesim_gui.text import words
from gamesim_gui.text.errors import InputError

_FEWEST_ROWS = 0.75
"""A listing of above-average counts needs this share of the expected rows to be tested as complete.

A shorter one may have been cut off, so only the outcomes that it lists are tested.
"""
_COUNTS_WEIGHED = 129
_REACH_IN_SD = 8


class SortedCounts(NamedTuple):
    """A tally's counts, sorted by the test that suits them."""

    partitions: list[list[Observed]]
    """Samples that each count every trial exactly once, and get a χ² test.

    There is a list for each kind of outcome, with a sample for each stream.
    """
    listing: Observed | None
    separate: list[Count]
    left_out: int
    """How many outcomes like those in `separate` the file omits, perhaps because their counts were low."""
    means: list[Count]


def sorted_counts(tally: RunCounts, odds: Odds) -> SortedCounts:
    left = {count.measure.name: count for count in tally.counts if isinstance(count.measure, Rate)}
    partitions: dict[int, list[Observed]] = {}
    listing = None
    left_out = 0
    for family, rates in odds.rivals_among(set(left)):
        ours = [left[rate.name] for rate in rates if rate.name in left]
        if not ours or any(count.of != ours[0].of or count.is_rounded for count in ours):
            continue
        names = [rate.name for rate in rates]
        hits = np.array([left[name].hits if name in left else 0 for name in names], np.int64)
        sample = Observed(
            names, hits, np.full(len(hits), ours[0].of), np.nan_to_num(list(map(odds.exact, rates)))
        )
        is_listed = tally.is_listing and names == odds.game.measures.listed.names
        if is_listed and (_below_average(sample) or len(ours) >= _FEWEST_ROWS * expected_rows(sample)):
            listing = sample
        elif hits.sum() == ours[0].of and (len(ours) > 1 or not odds.game.measures.class_counts_trials):
            partitions.setdefault(family, []).append(sample)
        else:
            left_out += (len(rates) - len(ours)) * (len(rates) > 2)
            continue
        left = (
            {name: count for name, count in left.items() if name not in set(names)}
            if len(left) > len(ours)
            else {}
        )
    means = [count for count in tally.counts if isinstance(count.measure, Mean)]
    return SortedCounts(list(partitions.values()), listing, list(left.values()), left_out, means)


def fit_tally(tally: RunCounts, odds: Odds) -> Fit:
    """Test a tally against the exact odds. Raise InputError if its counts cannot be tested as they stand."""
    samples = sorted_counts(tally, odds)
    fits = [fit_partitions(family) for family in samples.partitions]
    if samples.listing:
        is_whole = samples.listing.hits.sum() == samples.listing.of[0]
        fits.append(fit_partitions([samples.listing]) if is_whole else fit_above_average(samples.listing))
    if samples.separate:
        fits.append(_fit_separate(samples.separate, samples.left_out, odds))
    if means := samples.means:
        measures = [count.measure for count in means if isinstance(count.measure, Mean)]
        sums = [count.nearest(odds.exact(count.measure) * count.of) for count in means]
        fits.append(fit_means(measures, sums, [count.of for count in means], odds.table))
    fit = worst_fit(fits)
    flaw = _rows_below_average(samples.listing) or _miscount(tally, odds)
    if flaw and fit.verdict != "does not fit":
        besides = "Its counts are otherwise consistent with the exact odds." if fit.verdict == "fits" else ""
        return Fit("does not fit", 0, "", fit.sample, flaw=words.sentences(flaw, besides))
    return replace(
        fit, remark=flaw or ("Only the outcomes that it lists were tested." if samples.left_out else "")
    )


def _fit_separate(counts: Sequence[Count], left_out: int, odds: Odds) -> Fit:
    chances = [odds.exact(count.measure) for count in counts]
    for count, chance in zip(counts, chances, strict=True):
        if np.isnan(chance) and count.of:
            raise InputError(f"line {count.line}: its condition cannot happen under these settings")
    known = np.nan_to_num(chances)
    of = np.array([count.of for count in counts])
    hits = [count.nearest(due) for count, due in zip(counts, np.round(known * of).tolist(), strict=True)]
    return fit_separately(
        Observed([count.measure.name for count in counts], np.array(hits, np.int64), of, known), left_out
    )


def _below_average(listing: Observed) -> list[int]:
    """Return the indices of the listed outcomes whose counts are not in fact above the average."""
    return np.flatnonzero((listing.hits > 0) & (listing.hits * len(listing.hits) <= listing.of)).tolist()


def _rows_below_average(listing: Observed | None) -> str:
    """Say which rows of a listing should not be in it, or return "" if there are none."""
    if not (listing and (low := _below_average(listing))):
        return ""
    return (
        f"It lists {words.counted(len(low), 'outcome')} that {words.agreeing(len(low), 'is', 'are')} not"
        f" above the average of {listing.of[0] / len(listing.hits):.2f}, such as {listing.names[low[0]]} with"
        f" {listing.hits[low[0]]:,}."
    )


def _miscount(tally: RunCounts, odds: Odds) -> str:
    """Say that the counts of bins or teams do not add up to their trials, or return "" if they may."""
    if odds.game.measures.class_counts_trials:
        return ""
    counts = {count.measure.name: count for count in tally.counts}
    for _, rates in odds.rivals_among(counts):
        ours = [counts[rate.name] for rate in rates if rate.name in counts]
        least = sum(count.hits - count.below for count in ours)
        most = sum(count.hits + count.above for count in ours)
        trials = ours[0].of
        is_short = len(ours) == len(rates) and most < trials
        if all(count.of == trials for count in ours) and (least > trials or is_short):
            return (
                f"The counts from line {ours[0].line} on add up to {least:,.0f}, but are out of {trials:,}."
            )
    return ""


class _Expectation(NamedTuple):
    """What a correct program's listing of above-average counts looks like.

    It has each outcome's `typical` count, the expected number of `rows`, and three moments of a listing's
    score, which is its squared distance from the typical counts.
    """

    typical: Floats
    mean: float
    variance: float
    third_moment: float
    rows: float


def _score(counts: Floats, typical: Floats) -> Floats:
    return (counts - typical) ** 2 / np.maximum(typical, 1)


@lru_cache(maxsize=64)
def _expectation(trials: int, chances: tuple[float, ...]) -> _Expectation:
    """Work out the typical counts of a correct above-average listing, and the moments of its score.

    Each count is taken as Poisson, which errs toward passing a listing.
    """
    from scipy.special import gammaln, xlogy

    cut = trials // len(chances)
    expected = trials * np.array(chances)[:, None]
    stride = np.ceil(2 * _REACH_IN_SD * np.sqrt(expected) / (_COUNTS_WEIGHED - 1)).clip(1)
    lowest = np.maximum(0, np.round(expected) - stride * (_COUNTS_WEIGHED // 2))
    counts = lowest + stride * np.arange(_COUNTS_WEIGHED)
    weights = np.exp(xlogy(counts, expected) - gammaln(counts + 1) - expected)
    weights /= weights.sum(axis=1, keepdims=True)
    known = np.maximum(counts, cut)
    typical = (weights * known).sum(axis=1, keepdims=True)
    scores = _score(known, typical)
    means = (weights * scores).sum(axis=1, keepdims=True)
    variance, third = (float((weights * (scores - means) ** power).sum()) for power in (2, 3))
    return _Expectation(
        typical[:, 0], float(means.sum()), variance, third, float(weights[counts > cut].sum())
    )


def expected_rows(sample: Observed) -> float:
    """Return how many outcomes a correct program would be expected to list as above the average count."""
    return _expectation(int(sample.of[0]), tuple(sample.chance.tolist())).rows


def fit_above_average(sample: Observed) -> Fit:
    """Test a listing of only the above-average counts against the exact odds. Unlisted counts are given as 0.

    The score has no textbook distribution, so it is set against a χ² curve with its first three moments.
    """
    from scipy.special import chdtrc

    trials = int(sample.of[0])
    expected = sample.expected
    cut = trials // len(sample.hits)
    right = _expectation(trials, tuple(sample.chance.tolist()))
    score = float(_score(np.maximum(sample.hits, cut).astype(np.float64), right.typical).sum())
    scale = right.third_moment / (4 * right.variance)
    freedom = right.variance / (2 * scale**2)
    p_value = float(chdtrc(freedom, max(0, freedom + (score - right.mean) / scale)))
    # An outcome that is missing from the listing is only known to be at or below the cut.
    telling = np.flatnonzero((sample.hits > 0) | (expected > cut + 1))
    hits = np.where(sample.hits > 0, sample.hits, cut)[telling]
    known = Observed(
        [sample.names[at] for at in telling.tolist()], hits, sample.of[telling], sample.chance[telling]
    )
    statistic = f"χ²-like score {score:,.1f}, with each unlisted outcome at {cut:,} or fewer"
    telling_enough = chi_square(sample.hits, expected).freedom or p_value < LEVEL
    return judged(known, p_value if telling_enough else None, statistic)
