"""Chooses the right test for somebody's table of counts."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np

from gamesim_gui.analysis.fit import Fit, Sample, fit_above_average, fit_partitions, fit_separately, joined
from gamesim_gui.analysis.rates import Rate, Rates
from gamesim_gui.engine.arrays import Floats
from gamesim_gui.grading.counts import CountRow, read_counts
from gamesim_gui.report.game import Game
from gamesim_gui.text import words
from gamesim_gui.text.errors import InputError


def fit_counts(text: str, game: Game, odds: Floats, stream: int | None = None) -> Fit:
    """Raises InputError where the table cannot be read, or cannot be tested as it stands."""
    rows, listing_of = read_counts(text, game, stream)
    _check(rows)
    if listing_of is not None:
        return _fit_listing(rows, listing_of, game.listed_rates, odds)
    by_stream = groupby(sorted(rows, key=lambda row: row.rate.stream), lambda row: row.rate.stream)
    samples = [_partition(list(group), game, odds) for _, group in by_stream]
    if all(samples):
        return _fit_rivals([sample for sample in samples if sample], {row.rate.name for row in rows})
    if any(row.of is None for row in rows):
        raise InputError(
            "each count needs the number of trials that it is out of. "
            f"Add a header, outcome,count,of, and write rows like {rows[0].rate.name},{rows[0].hits},1000"
        )
    chances = Rates(row.rate for row in rows).exact(odds)
    hits, of = np.array([(row.hits, row.of) for row in rows]).T
    if len(never := np.flatnonzero(np.isnan(chances) & (of > 0))):
        raise InputError(f"line {rows[never[0]].line}: its condition cannot happen under these settings")
    return fit_separately(Sample([row.rate.name for row in rows], hits, of, np.nan_to_num(chances)))


def _check(rows: Sequence[CountRow]) -> None:
    seen: dict[str, int] = {}
    for row in rows:
        if row.rate.name in seen:
            raise InputError(
                f"line {row.line}: {row.rate.name} was already counted on line {seen[row.rate.name]}"
            )
        if row.of is not None and row.hits > row.of:
            raise InputError(
                f"line {row.line}: {row.hits:,} is more than its {words.counted(row.of, 'trial')}"
            )
        seen[row.rate.name] = row.line


def _sample(rates: Sequence[Rate], rows: Sequence[CountRow], trials: int, odds: Floats) -> Sample:
    counted, family = {row.rate.name: row.hits for row in rows}, Rates(rates)
    hits = np.array([counted.get(name, 0) for name in family.names], np.int64)
    return Sample(family.names, hits, np.full(len(hits), trials), family.exact(odds))


def _partition(rows: Sequence[CountRow], game: Game, odds: Floats) -> Sample | None:
    """One stream's rows, if they are rivals of which exactly one happens. Rivals left out count as 0."""
    names, trials = {row.rate.name for row in rows}, sum(row.hits for row in rows)
    stream = rows[0].rate.stream
    if len(rows) < 2 or any(row.of not in (None, trials) or row.rate.given is not None for row in rows):
        return None
    for rates in ([row.rate for row in rows], *(list(family) for family in game.families)):
        rivals = [rate for rate in rates if rate.stream == stream]
        cells = [cell for rate in rivals for cell in rate.hits if odds[stream, cell] > 0]
        covers = np.isclose(odds[stream, cells].sum(), 1, rtol=0, atol=1e-9)
        if names <= {rate.name for rate in rivals} and len(cells) == len(set(cells)) and covers:
            return _sample(rivals, rows, trials, odds)
    return None


def _fit_rivals(samples: Sequence[Sample], listed: set[str]) -> Fit:
    """An outcome with no row counts as 0, unless a rejection would rest on that guess."""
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
                f"there is {some}. Give those that never happened a count of 0 or, "
                "for a better-than-average listing, keep the heading that has the number of trials"
            )
    return replace(fit, remark=f"There is {some}; a missing row counts as 0.")


def _among(sample: Sample, names: set[str]) -> Sample:
    """Given that the outcome was one of these."""
    kept = np.array([name in names for name in sample.names])
    return sample._replace(chance=sample.chance * kept / (sample.chance[kept].sum() or 1))


def _fit_listing(rows: Sequence[CountRow], trials: int, family: Rates, odds: Floats) -> Fit:
    sample = _sample(list(family), rows, trials, odds)
    if not {row.rate.name for row in rows} <= set(family.names):
        raise InputError(f"a listing holds only outcomes like {family.names[0]}")
    if sample.hits.sum() > trials:
        raise InputError(
            f"its counts add up to {sample.hits.sum():,}, which is more than its"
            f" {words.counted(trials, 'trial')}"
        )
    return fit_partitions([sample]) if sample.hits.sum() == trials else fit_above_average(sample)
