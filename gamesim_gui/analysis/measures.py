"""A measure is a rate, a mean or a summary. Each is a total out of a number of trials, so all read alike."""

import math
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from gamesim_gui.analysis.rates import Estimates, Rate, Rates
from gamesim_gui.analysis.stats import (
    USUAL_LEVEL,
    ShareInterval,
    likelihood_interval,
    ratio,
    t_interval,
    wilson,
    z_for,
)
from gamesim_gui.engine.arrays import Array, Counts, Floats, Mask
from gamesim_gui.engine.model import Model
from gamesim_gui.engine.run import Run
from gamesim_gui.text.words import Unit


class Mean(NamedTuple):
    """The average per trial of a number, such as the prize. `values` has that number for each outcome."""

    name: str
    label: str
    values: Floats
    first_cell: int = 0
    """The cell of the tally that the first of the `values` belongs to. The rest follow in order."""
    unit: Unit = "number"
    stream: int = 0
    reachable: slice | None = None
    """The values that can come up. If it is given, intervals allow for a rare jackpot."""

    def part(self, table: Array) -> Array:
        """Return the columns of a table of counts or odds that the values belong to."""
        return table[..., self.first_cell : self.first_cell + len(self.values)]

    def cautious_error(self, counts: Counts) -> Floats:
        """Return a generous standard error of each row's mean, for a test that must seldom cry wolf."""
        # Two imagined trials at each extreme keep a few like trials from looking certain.
        padded = self.part(counts).astype(np.float64)
        padded[:, [self.values.argmin(), self.values.argmax()]] += 2
        shares = padded / padded.sum(axis=1, keepdims=True)
        variance = (shares * (self.values - shares @ self.values[:, None]) ** 2).sum(axis=1)
        return np.sqrt(ratio(variance, self.part(counts).sum(axis=1)))

    def interval(self, counts: Counts) -> tuple[Floats, Floats]:
        """Return the ends of a 95% interval for each row's mean."""
        if self.reachable is None:
            low, high = t_interval(self.values, self.part(counts), USUAL_LEVEL)
            return np.maximum(low, self.values.min()), np.minimum(high, self.values.max())
        return likelihood_interval(self.values[self.reachable], self.part(counts)[:, self.reachable])


class Summary(NamedTuple):
    """A share worked out from several rates, such as unfairness. It has no 95% interval."""

    name: str
    label: str
    rates: Rates
    total: Callable[[Array], Array]
    """Turns the rates' counts or chances, along the last axis, into the share's numerator."""
    stream: int = 0
    meaning: str = ""
    """A sentence that tells a reader what the summary is."""


Measure: TypeAlias = Rate | Mean | Summary


def unit_of(measure: Measure) -> Unit:
    return measure.unit if isinstance(measure, Mean) else "share"


def _sums(measure: Measure, table: Array, trials: Array) -> tuple[Array, Array]:
    """Return a measure's total in each row of a table, and what that total is out of."""
    if isinstance(measure, Mean):
        return measure.part(table) @ measure.values, trials
    if isinstance(measure, Summary):
        hits = np.column_stack([_sums(rate, table, trials)[0] for rate in measure.rates])
        return measure.total(hits), trials
    of = trials if measure.given is None else table[:, list(measure.given)].sum(axis=1)
    return table[:, list(measure.hits)].sum(axis=1), of


def exact_value(measure: Measure, odds: Floats | None) -> float:
    if odds is None:
        return math.nan
    value = float(ratio(*_sums(measure, odds[[measure.stream]], np.ones(1)))[0])
    return value if isinstance(measure, Mean) else float(np.minimum(value, 1))


def bare_values(measure: Measure, counts: Counts, trials: ArrayLike, odds: Floats | None) -> Estimates:
    """Return a measure's value, with no interval, in each row of `counts`, a tally of its stream."""
    total, of = _sums(measure, counts, np.broadcast_to(trials, len(counts)))
    unknown = np.full(len(counts), np.nan)
    exact = np.full(len(counts), exact_value(measure, odds))
    return Estimates(unit_of(measure), total, of, unknown, unknown, exact)


def values_in(measure: Measure, counts: Counts, trials: ArrayLike, odds: Floats | None) -> Estimates:
    """Return a measure's value and 95% interval in each row of `counts`, which are tallies of its stream."""
    values = bare_values(measure, counts, trials, odds)
    if isinstance(measure, Summary):
        return values
    low, high = measure.interval(counts) if isinstance(measure, Mean) else wilson(values.hits, values.of)
    return replace(values, low=low, high=high)


def textbook_values(
    measure: Measure, counts: Counts, size: int, odds: Floats | None, level: float, of_share: ShareInterval
) -> Estimates:
    """Return a measure's value in some samples, with the interval that is taught: t, or `of_share`."""
    values = bare_values(measure, counts, size, odds)
    if isinstance(measure, Summary):
        return values
    if isinstance(measure, Mean):
        low, high = t_interval(measure.values, measure.part(counts), level)
    else:
        low, high = of_share(values.hits, values.of, z_for(level))
    return replace(values, low=low, high=high, level=level)


def values_of(measures: Iterable[Measure], run: Run[Model], odds: Floats | None) -> Estimates:
    return Estimates.joined(
        [values_in(each, run.counts[[each.stream]], run.trials[each.stream], odds) for each in measures]
    )


def greatest(values: Floats) -> Mask:
    """Return a mask of the greatest values along the last axis. Those within one part in 10^12 are tied."""
    filled = np.nan_to_num(values, nan=-np.inf)
    return np.asarray(np.isclose(filled, filled.max(axis=-1, keepdims=True), rtol=1e-12, atol=0))
