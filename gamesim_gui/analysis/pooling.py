"""A class's own results, added up and tested."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from gamesim_gui.analysis.fit import Fit, Sample, fit_partitions, fit_separately
from gamesim_gui.analysis.measures import Mean, Measure, Summary, Values, values_in
from gamesim_gui.analysis.rated_model import RatedModel
from gamesim_gui.analysis.rates import Estimates, Rate, Rates
from gamesim_gui.analysis.stats import wilson
from gamesim_gui.engine.arrays import Counts, Floats
from gamesim_gui.engine.lesson import ClassRow


class Pooled(NamedTuple):
    """The totals of the rows for one stream."""

    rates: Mapping[str, Rate]
    hits: Counts
    of: Counts
    each_has_trials: bool
    problems: list[str]
    """With the rows that are left out."""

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
        """The class's own value of a measure, if what it counted decides that."""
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
    """Whether all the cells of a counted rate are alike to a measure, so that any one may stand for them."""
    if isinstance(measure, Summary):
        return all(_decides(counted, rate, cells) for rate in measure.rates)
    if counted.stream != measure.stream:
        return False
    if isinstance(measure, Mean):
        return not measure.first_cell and len(set(measure.values[list(counted.hits)])) == 1
    shared = len(set(counted.hits) & set(measure.hits))
    return measure.given is None and cells >= set(measure.hits) and shared in (0, len(counted.hits))


def pool(game: RatedModel, rows: Sequence[ClassRow], stream: int) -> Pooled:
    rates, problems = game.class_rates(stream), []
    hits, of = np.zeros((2, len(rates)), np.int64)
    for number, row in enumerate((row for row in rows if row.stream == stream), 1):
        for at, (title, rate) in enumerate(rates.items()):
            won, played = row.hits.get(rate.name), row.of.get(rate.name)
            if not game.class_counts_trials:
                hits[at] += won or 0
            elif won is not None and played is not None and won <= played:
                hits[at], of[at] = hits[at] + won, of[at] + played
            elif won or played:
                fault = (
                    f"has more wins than {game.noun}s"
                    if won and played is not None
                    else f"needs both wins and {game.noun}s"
                )
                problems.append(f"Row {number} {fault} for {title}, which is left out.")
    return Pooled(
        rates, hits, of if game.class_counts_trials else of + hits.sum(), game.class_counts_trials, problems
    )
