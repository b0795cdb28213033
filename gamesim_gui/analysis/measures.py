"""A measure is a rate, a mean or a summary. Each is a total out of a number of trials, so all read alike."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import median
from typing import NamedTuple, Self, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from gamesim_gui.analysis.mean_intervals import likelihood_interval, t_interval
from gamesim_gui.analysis.rates import Rate, Rates
from gamesim_gui.analysis.stats import USUAL_LEVEL, ratio, wilson, z_for
from gamesim_gui.engine.arrays import Array, Counts, Floats, Mask
from gamesim_gui.engine.model import Model
from gamesim_gui.engine.run import Run
from gamesim_gui.text import words
from gamesim_gui.text.words import Unit


class Mean(NamedTuple):
    """A mean is the average per trial of a number, such as the prize. `values` has it for each outcome."""

    name: str
    label: str
    values: Floats
    first_cell: int = 0
    """The first of the `values` belongs to this cell of the tally, and the rest to the cells after it."""
    unit: Unit = "number"
    stream: int = 0
    reachable: slice | None = None
    """This slice picks the values that can come up. If it is given, intervals allow for a rare jackpot."""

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
    """A summary is a share worked out from several rates, such as unfairness. It has no 95% interval."""

    name: str
    label: str
    rates: Rates
    total: Callable[[Array], Array]
    """This function turns the rates' counts or chances, along the last axis, into the share's numerator."""
    stream: int = 0
    meaning: str = ""
    """This sentence tells a reader what the summary is."""


Measure: TypeAlias = Rate | Mean | Summary


def unit_of(measure: Measure) -> Unit:
    return measure.unit if isinstance(measure, Mean) else "share"


@dataclass(frozen=True, eq=False)
class Values:
    """This holds simulated values of measures: each one's total, trials, interval and exact value.

    NaN stands for unknown.
    """

    unit: Unit
    total: Array
    of: Counts
    low: Floats
    high: Floats
    exact: Floats
    level: float = USUAL_LEVEL
    """The intervals have this level of confidence."""

    @property
    def level_text(self) -> str:
        return f"{self.level * 100:g}%"

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        names = ("total", "of", "low", "high", "exact")
        total, of, low, high, exact = (
            np.concatenate([getattr(part, name) for part in parts]) for name in names
        )
        return cls(parts[0].unit, total, of, low, high, exact)

    @cached_property
    def value(self) -> Floats:
        return ratio(self.total, self.of)

    @property
    def seen(self) -> Floats:
        """These are the values that have any trials behind them."""
        return self.value[self.of > 0]

    @property
    def judged(self) -> Mask:
        """This mask marks the values that have both an interval and an exact value to set it against."""
        return np.isfinite(self.low) & np.isfinite(self.exact)

    @cached_property
    def missed(self) -> Mask:
        """This mask marks the intervals that do not hold their exact value."""
        return (self.exact < self.low - 1e-12) | (self.exact > self.high + 1e-12)

    @cached_property
    def margin(self) -> float:
        """This is the median margin of error, which sets the digits that all the values are written with."""
        margins = np.where(np.isnan(self.low), np.sqrt(ratio(1, self.of)), (self.high - self.low) / 2)
        margins = margins[self.of > 0]
        return float(median(margins.tolist())) if len(margins) else 1

    def text(self, value: float) -> str:
        return words.figure(value, self.unit, self.margin)

    def describe(self, at: int, label: str) -> str:
        """Return a tooltip for one value, with its label, trials, interval and exact value."""
        lines = [label, f"{self.text(self.value[at])}, from {words.counted(self.of[at], 'trial')}"]
        if not np.isnan(self.low[at]):
            lines.append(
                f"{self.level_text} interval: {self.text(self.low[at])} to {self.text(self.high[at])}"
            )
        if not np.isnan(self.exact[at]):
            lines.append(f"Exact: {words.figure(self.exact[at], self.unit)}")
        return "\n".join(lines)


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


def bare_values(measure: Measure, counts: Counts, trials: ArrayLike, odds: Floats | None) -> Values:
    """Return a measure's value, with no interval, in each row of `counts`, a tally of its stream."""
    total, of = _sums(measure, counts, np.broadcast_to(trials, len(counts)))
    unknown = np.full(len(counts), np.nan)
    exact = np.full(len(counts), exact_value(measure, odds))
    return Values(unit_of(measure), total, of, unknown, unknown, exact)


def values_in(measure: Measure, counts: Counts, trials: ArrayLike, odds: Floats | None) -> Values:
    """Return a measure's value and 95% interval in each row of `counts`, which are tallies of its stream."""
    values = bare_values(measure, counts, trials, odds)
    if isinstance(measure, Summary):
        return values
    low, high = measure.interval(counts) if isinstance(measure, Mean) else wilson(values.total, values.of)
    return replace(values, low=low, high=high)


def textbook_values(measure: Measure, counts: Counts, size: int, odds: Floats | None, level: float) -> Values:
    """Return a measure's value in some samples, with the interval that a class is taught: t, or Wilson's."""
    values = bare_values(measure, counts, size, odds)
    if isinstance(measure, Summary):
        return values
    if isinstance(measure, Mean):
        low, high = t_interval(measure.values, measure.part(counts), level)
    else:
        low, high = wilson(values.total, values.of, z_for(level))
    return replace(values, low=low, high=high, level=level)


def values_of(measures: Iterable[Measure], run: Run[Model], odds: Floats | None) -> Values:
    """Return the values in one run of several measures, which have the same unit."""
    return Values.joined(
        [values_in(each, run.counts[[each.stream]], run.trials[each.stream], odds) for each in measures]
    )


def greatest(values: Floats) -> Mask:
    """Return a mask of the greatest values along the last axis. Those within one part in 10^12 are tied."""
    filled = np.nan_to_num(values, nan=-np.inf)
    return np.asarray(np.isclose(filled, filled.max(axis=-1, keepdims=True), rtol=1e-12, atol=0))
