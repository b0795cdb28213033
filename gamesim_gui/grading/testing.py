"""Chooses the right test for a reading."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from gamesim_gui.analysis.fit import (
    Fit,
    Sample,
    fit_above_average,
    fit_means,
    fit_partitions,
    fit_separately,
    joined,
    worst_fit,
)
from gamesim_gui.analysis.measures import Mean, exact_value
from gamesim_gui.analysis.rated_model import RatedModel
from gamesim_gui.analysis.rates import Rate, Rates
from gamesim_gui.engine.arrays import Floats
from gamesim_gui.grading.counts import Count, rival_families
from gamesim_gui.grading.readings import Reading
from gamesim_gui.text import words
from gamesim_gui.text.errors import InputError


class Samples(NamedTuple):
    """A reading's counts, sorted by the test that suits them."""

    rivals: list[tuple[Rates, Sample]]
    """Sets of outcomes, of which each trial has exactly one."""
    separate: list[Count]
    means: list[Count]


def _nearest(count: Count, exact: float) -> float:
    """A rounded figure gets the benefit of the doubt."""
    reach = count.slack if isinstance(count.measure, Mean) else int(count.slack)
    expected = exact * count.of if isinstance(count.measure, Mean) else round(exact * count.of)
    return min(max(expected, count.hits - reach), count.hits + reach)


def samples_of(reading: Reading, game: RatedModel, odds: Floats) -> Samples:
    left = {count.measure.name: count for count in reading.counts if isinstance(count.measure, Rate)}
    rivals, tested = [], set()
    for rates in rival_families(game, set(left)):
        ours = [left[rate.name] for rate in rates if rate.name in left]
        trials, family = sum(int(count.hits) for count in ours), Rates(rates)
        if (
            (len(ours) < 2 and not reading.is_listing)
            or not ours
            or any(count.of != ours[0].of or count.slack >= 1 for count in ours)
        ):
            continue
        of = ours[0].of
        whole = (
            len(ours) == len(rates)
            and not game.class_counts_trials
            and not any(count.slack for count in ours)
        )
        if trials != of and (whole or (trials > of and not game.class_counts_trials and not ours[0].slack)):
            raise InputError(
                f"line {ours[0].line}: the counts add up to {trials:,}, but are said to be out of {of:,}."
                " Correct one or the other"
            )
        # Two sets from the same trials are not independent, so only the first gets χ².
        if (trials == of or reading.is_listing) and rates[0].stream not in tested:
            tested.add(rates[0].stream)
            hits = np.array([left.pop(name).hits if name in left else 0 for name in family.names], np.int64)
            rivals.append(
                (
                    family,
                    Sample(family.names, hits, np.full(len(hits), of), np.nan_to_num(family.exact(odds))),
                )
            )
    return Samples(
        rivals, list(left.values()), [count for count in reading.counts if isinstance(count.measure, Mean)]
    )


def fit_reading(reading: Reading, game: RatedModel, odds: Floats) -> Fit:
    """Raises InputError where the counts cannot be tested as they stand."""
    rivals, separate, means = samples_of(reading, game, odds)
    fits = []
    if rivals and reading.is_listing:
        fits.append(_fit_listing(rivals[0][1]))
    elif rivals:
        fits.append(_fit_rivals([sample for _, sample in rivals], reading))
    if separate:
        chances = np.array([exact_value(count.measure, odds) for count in separate])
        for count, chance in zip(separate, chances.tolist(), strict=True):
            if np.isnan(chance) and count.of:
                raise InputError(f"line {count.line}: its condition cannot happen under these settings")
        chances = np.nan_to_num(chances)
        hits = np.array([_nearest(*each) for each in zip(separate, chances.tolist(), strict=True)], np.int64)
        fits.append(
            fit_separately(
                Sample(
                    [each.measure.name for each in separate],
                    hits,
                    np.array([each.of for each in separate]),
                    chances,
                )
            )
        )
    if means:
        measures = [count.measure for count in means if isinstance(count.measure, Mean)]
        sums = [_nearest(count, exact_value(count.measure, odds)) for count in means]
        fits.append(fit_means(measures, sums, [count.of for count in means], odds))
    return worst_fit(fits)


def _fit_rivals(samples: Sequence[Sample], reading: Reading) -> Fit:
    """An outcome with no row counts as 0, unless a rejection would rest on that guess."""
    listed = {count.measure.name for count in reading.counts}
    fit, whole = fit_partitions(samples), joined(samples)
    missing = [
        at
        for at in np.argsort(-whole.expected).tolist()
        if whole.names[at] not in listed and whole.chance[at]
    ]
    if not missing:
        return fit
    some = f"no row for {words.counted(len(missing), 'possible outcome')}, such as {whole.names[missing[0]]}"
    if fit.verdict == "does not fit" and not whole.hits[whole.chance == 0].any():
        only_common = len(missing) > len(whole.names) / 4 and whole.hits[whole.hits > 0].min() > max(
            1, whole.hits.mean()
        )
        if (
            only_common
            or fit_partitions([_among(sample, listed) for sample in samples]).verdict != "does not fit"
        ):
            raise InputError(
                f"line {reading.counts[0].line}: there is {some}. Give those that never happened a count of 0"
                " or, for a better-than-average listing, keep the heading that has the number of trials"
            )
    return replace(fit, remark=f"There is {some}; a missing row counts as 0.")


def _among(sample: Sample, names: set[str]) -> Sample:
    """Given that the outcome was one of these."""
    kept = np.array([name in names for name in sample.names])
    return sample._replace(chance=sample.chance * kept / (sample.chance[kept].sum() or 1))


def _fit_listing(sample: Sample) -> Fit:
    average = sample.of[0] / len(sample.hits)
    if len(low := np.flatnonzero((sample.hits > 0) & (sample.hits <= average))):
        evidence = (
            f"it lists {words.counted(len(low), 'trifecta')} that {words.agreeing(len(low), 'is', 'are')} not"
            f" above the average of {average:.2f}, such as {sample.names[low[0]]} with"
            f" {sample.hits[low[0]]:,}"
        )
        return Fit("does not fit", 0, evidence, fit_above_average(sample).sample)
    return fit_partitions([sample]) if sample.hits.sum() == sample.of[0] else fit_above_average(sample)
