"""A class's own results, added up and tested."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from gamesim_gui.analysis.fit import Fit, Observed, fit_partitions, fit_separately
from gamesim_gui.analysis.measure_set import RatedModel
from gamesim_gui.analysis.measures import Mean, Measure, Summary, bare_values
from gamesim_gui.analysis.rates import Estimates, Rate, Rates
from gamesim_gui.analysis.watching import strays
from gamesim_gui.classroom.classes import ClassWork
from gamesim_gui.classroom.rows import GridColumns, count_rows
from gamesim_gui.engine.arrays import Counts, Floats


class Groups(NamedTuple):
    """The name of each student or group, with a row of their counts and a row of their trials."""

    names: Sequence[str]
    hits: Counts
    of: Counts


class Pooled(NamedTuple):
    """Each outcome's count and trials, added up over the students of one class or of several."""

    rates: Mapping[str, Rate]
    hits: Counts
    of: Counts
    groups: Groups
    each_has_trials: bool
    in_doubt: bool
    """True if a row could not be counted, so that the totals may be wrong."""

    @property
    def trials(self) -> int:
        return int(self.of.sum() if self.each_has_trials else self.of[0])

    @property
    def in_words(self) -> str:
        """The totals in words, as in `Stay: 33 of 100; Switch: 67 of 100`."""
        counts = zip(self.rates, self.hits.tolist(), self.of.tolist(), strict=True)
        return "; ".join(f"{name}: {hits:,} of {of:,}" for name, hits, of in counts) + "."

    def estimates(self, odds: Floats | None) -> Estimates:
        return Rates(self.rates.values()).estimates(self.hits, self.of, odds)

    def fit(self, odds: Floats) -> Fit:
        sample = Observed(
            [rate.label for rate in self.rates.values()],
            self.hits,
            self.of,
            np.nan_to_num(self.estimates(odds).exact),
        )
        return fit_separately(sample) if self.each_has_trials else fit_partitions([sample])

    @property
    def tables(self) -> Counts:
        """The counts as rows that each add up to their trials: one row, or each outcome's wins and losses."""
        return np.column_stack([self.hits, self.of - self.hits]) if self.each_has_trials else self.hits[None]

    def strays_from(self, odds: Floats) -> bool:
        """Say whether the counts are too far from theory to be luck, however often a teacher has looked."""
        exact = np.nan_to_num(self.estimates(odds).exact)
        chances = np.column_stack([exact, 1 - exact]) if self.each_has_trials else exact[None]
        # The rows may be the same games, so each is tested by itself.
        return bool(strays(self.tables[:, None], chances[:, None], len(chances)).any())

    def value(self, measure: Measure, cells: int) -> Estimates | None:
        """Return a measure's value in the class's counts, or None if they are in doubt or cannot give it."""
        found = self._values(measure, cells, self.hits[None], self.of[None])
        return found if found and found.of[0] else None

    def group_values(self, measure: Measure, cells: int) -> Estimates | None:
        """Return a measure's value in each of the `groups`, or None if the class's counts cannot give it."""
        return self._values(measure, cells, self.groups.hits, self.groups.of)

    def can_give(self, measure: Measure) -> bool:
        """Say whether what the class counts is detailed enough to work out a measure."""
        rates = self.rates.values()
        if self.each_has_trials:
            return any(rate.name == measure.name for rate in rates)
        counted = {cell for rate in rates for cell in rate.hits}
        return all(_decides(rate, measure, counted) for rate in rates)

    def _values(self, measure: Measure, cells: int, hits: Counts, of: Counts) -> Estimates | None:
        if self.in_doubt or not self.can_give(measure):
            return None
        rates = list(self.rates.values())
        if self.each_has_trials:
            at = [rate.name for rate in rates].index(measure.name)
            unknown = np.full(len(hits), np.nan)
            return Estimates("share", hits[:, at], of[:, at], unknown, unknown, unknown)
        counts = np.zeros((len(hits), cells), np.int64)
        counts[:, [rate.hits[0] for rate in rates]] = hits
        return bare_values(measure, counts, hits.sum(axis=1), None)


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


def pool(game: RatedModel, works: Iterable[ClassWork], stream: int) -> Pooled:
    """Add up one stream's rows, from one class or from several."""
    works = list(works)
    rates = game.measures.class_rates(stream)
    columns = GridColumns.of(game)
    counted = [count_rows(columns, work.rows_of(game, stream)) for work in works]
    names = [
        row[0] or f"Row {at}"
        for work, each in zip(works, counted, strict=True)
        for at, (row, state) in enumerate(zip(work.rows_of(game, stream), each.states, strict=True), 1)
        if state == "counted"
    ]
    hits = np.concatenate([each.row_hits for each in counted])
    of = np.concatenate([each.row_of for each in counted])
    return Pooled(
        rates,
        hits.sum(axis=0),
        of.sum(axis=0),
        Groups(names, hits, of),
        game.measures.class_counts_trials,
        in_doubt=any(each.doubts for each in counted),
    )
