"""This module adds up a class's own results, and tests them."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from gamesim_gui.analysis.class_rows import GridColumns, count_rows
from gamesim_gui.analysis.classes import ClassWork
from gamesim_gui.analysis.fit import Fit, Sample, fit_partitions, fit_separately
from gamesim_gui.analysis.measures import Mean, Measure, Summary, Values, values_in
from gamesim_gui.analysis.rated_model import RatedModel
from gamesim_gui.analysis.rates import Estimates, Rate, Rates
from gamesim_gui.analysis.stats import wilson
from gamesim_gui.engine.arrays import Counts, Floats

_SHARE_OF_A_COPY = 0.75
"""A class is taken for a copy of another if this share of the smaller one's rows are in both.

Two classes may each have a group A with the same result, but not most of their rows alike.
"""


class Pooled(NamedTuple):
    """This holds each outcome's count and trials, added up over the students of one class or of several."""

    rates: Mapping[str, Rate]
    hits: Counts
    of: Counts
    each_has_trials: bool
    in_doubt: bool
    """The totals may be wrong if this is true, as a row could not be counted or a class is there twice."""

    @property
    def trials(self) -> int:
        return int(self.of.sum() if self.each_has_trials else self.of[0])

    @property
    def tally(self) -> str:
        """This text gives the totals, as in `Stay: 33 of 100; Switch: 67 of 100`."""
        counts = zip(self.rates, self.hits.tolist(), self.of.tolist(), strict=True)
        return "; ".join(f"{name}: {hits:,} of {of:,}" for name, hits, of in counts) + "."

    def estimates(self, odds: Floats | None) -> Estimates:
        rates = Rates(self.rates.values())
        return Estimates(rates, self.hits, self.of, rates.exact(odds))

    def fit(self, odds: Floats) -> Fit:
        sample = Sample(
            [rate.label for rate in self.rates.values()],
            self.hits,
            self.of,
            np.nan_to_num(self.estimates(odds).exact),
        )
        return fit_separately(sample) if self.each_has_trials else fit_partitions([sample])

    def value(self, measure: Measure, cells: int) -> Values | None:
        """Return a measure's value in the class's counts, or None if they are in doubt or cannot give it."""
        if self.in_doubt:
            return None
        rates = list(self.rates.values())
        if self.each_has_trials:
            at = next(
                (at for at, rate in enumerate(rates) if rate.name == measure.name and self.of[at]), None
            )
            if at is None:
                return None
            hits, of = self.hits[[at]], self.of[[at]]
            return Values("share", hits, of, *wilson(hits, of), np.full(1, np.nan))
        counted = {cell for rate in rates for cell in rate.hits}
        if not self.hits.any() or not all(_decides(rate, measure, counted) for rate in rates):
            return None
        counts = np.zeros((1, cells), np.int64)
        counts[0, [rate.hits[0] for rate in rates]] = self.hits
        return values_in(measure, counts, self.hits.sum(), None)


def _decides(counted: Rate, measure: Measure, cells: set[int]) -> bool:
    """Say whether a class's count of one rate is detailed enough to work out a measure.

    It is if the measure treats all the rate's cells alike, so that any one may stand for them.
    """
    if isinstance(measure, Summary):
        return all(_decides(counted, rate, cells) for rate in measure.rates)
    if counted.stream != measure.stream:
        return False
    if isinstance(measure, Mean):
        return not measure.first_cell and len(set(measure.values[list(counted.hits)])) == 1
    shared = len(set(counted.hits) & set(measure.hits))
    return measure.given is None and cells >= set(measure.hits) and shared in (0, len(counted.hits))


def copies_among(game: RatedModel, works: Sequence[ClassWork], stream: int) -> tuple[int, int] | None:
    """Return the indices of two classes whose rows are mostly the same, or None if there are no such two."""
    rows = [{row for row in work.rows_of(game, stream) if len(row) > 1 and row[0]} for work in works]
    for (first, ours), (second, theirs) in combinations(enumerate(rows), 2):
        if len(ours & theirs) >= max(2, _SHARE_OF_A_COPY * min(len(ours), len(theirs))):
            return first, second
    return None


def pool(game: RatedModel, works: Iterable[ClassWork], stream: int) -> Pooled:
    """Add up one stream's rows, from one class or from several."""
    works = list(works)
    rates = game.measures.class_rates(stream)
    columns = GridColumns.of(game)
    counted = [count_rows(columns, work.rows_of(game, stream)) for work in works]
    nothing = np.zeros(len(rates), np.int64)
    return Pooled(
        rates,
        sum((each.hits for each in counted), nothing),
        sum((each.of for each in counted), nothing),
        game.measures.class_counts_trials,
        in_doubt=any(each.doubts for each in counted) or copies_among(game, works, stream) is not None,
    )
