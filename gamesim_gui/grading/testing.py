"""Choosing the right test for each count of a tally."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from gamesim_gui.analysis.fit import Fit, Observed, fit_means, fit_partitions, fit_separately, worst_fit
from gamesim_gui.analysis.measures import Mean
from gamesim_gui.analysis.rates import Rate
from gamesim_gui.grading.listing_fit import expected_rows, fit_above_average
from gamesim_gui.grading.odds import Odds
from gamesim_gui.grading.reading import Count, RunCounts
from gamesim_gui.text import words
from gamesim_gui.text.errors import InputError

_FEWEST_ROWS = 0.75
"""A listing of above-average counts needs this share of the expected rows to be tested as complete.

A shorter one may have been cut off, so only the outcomes that it lists are tested.
"""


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
    """Sort a tally's counts by the test that suits each."""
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
