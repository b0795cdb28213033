"""A rate is how often a named event happens. This module defines rates, and reads them from counts."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import median
from typing import NamedTuple

import numpy as np

from gamesim_gui.analysis.stats import ratio, wilson, wilson_coverage
from gamesim_gui.engine.arrays import Array, Counts, Floats, Mask
from gamesim_gui.text import words


class Rate(NamedTuple):
    name: str
    """Scripts know the rate by this name."""
    label: str
    """People read the rate under this label."""
    hits: Sequence[int]
    given: Sequence[int] | None = None
    """The rate is out of only the trials in these cells of the tally. None means all its stream's trials."""
    stream: int = 0
    parts: Mapping[str, int | str] = {}
    """This gives the rate's teams, bin or length by column title, for a spreadsheet: `{"length": 12}`."""
    file_name: str = ""
    """Files use this name for the rate, if a spreadsheet would take its usual name for a date."""


class _Sums:
    """This callable adds up many groups of cells in one pass."""

    def __init__(self, streams: Sequence[int], groups: Sequence[Sequence[int]]) -> None:
        sizes = [len(group) for group in groups]
        self._streams = np.repeat(np.array(streams, np.intp), sizes)
        self._cells = np.array([cell for group in groups for cell in group], np.intp)
        self._owners = np.repeat(np.arange(len(groups)), sizes)
        self._count = len(groups)

    def __call__(self, table: Array) -> Array:
        sums = np.zeros(self._count, table.dtype)
        np.add.at(sums, self._owners, table[self._streams, self._cells])
        return sums


class Rates:
    """This is a sequence of rates whose counts and exact values are worked out together, as arrays."""

    def __init__(self, rates: Iterable[Rate]) -> None:
        self._rates = tuple(rates)
        self.names = [rate.name for rate in self]
        self.labels = [rate.label for rate in self]
        self.streams = [rate.stream for rate in self]
        self._conditional = np.array([rate.given is not None for rate in self], np.bool_)
        self._hits = _Sums(self.streams, [rate.hits for rate in self])
        self._given = _Sums(self.streams, [rate.given or () for rate in self])

    def __iter__(self) -> Iterator[Rate]:
        return iter(self._rates)

    def __len__(self) -> int:
        return len(self._rates)

    def __getitem__(self, index: int) -> Rate:
        return self._rates[index]

    def exact(self, odds: Floats | None) -> Floats:
        """Return each rate's exact value, or NaN where that is unknown or its condition cannot happen."""
        if odds is None:
            return np.full(len(self), np.nan)
        return np.minimum(1, ratio(self._hits(odds), np.where(self._conditional, self._given(odds), 1)))

    def read(self, counts: Counts, trials: Sequence[int], odds: Floats | None) -> Estimates:
        of = np.where(self._conditional, self._given(counts), np.array(trials, np.int64)[self.streams])
        return Estimates(self, self._hits(counts), of.astype(np.int64), self.exact(odds))


@dataclass(frozen=True, eq=False)
class Estimates:
    """This holds each rate's count in a run, the number of trials that it is out of, and its exact chance."""

    rates: Rates
    hits: Counts
    of: Counts
    exact: Floats

    @cached_property
    def share(self) -> Floats:
        return ratio(self.hits, self.of)

    @cached_property
    def interval(self) -> tuple[Floats, Floats]:
        return wilson(self.hits, self.of)

    @cached_property
    def margin(self) -> Floats:
        low, high = self.interval
        return (high - low) / 2

    @cached_property
    def usual_margin(self) -> float:
        """This is the median margin of error, which sets the decimals when the rates are shown together."""
        return float(median(self.margin[self.of > 0].tolist())) if self.of.any() else 1

    def percent(self, index: int, margin: float | None = None) -> str:
        """Write one rate in per cent, to the decimals that its own margin of error, or `margin`, deserves."""
        if self.rates[index].given is not None and not self.of[index]:
            return "no such games"
        return words.percent(self.share[index], self.margin[index] if margin is None else margin)

    def range_text(self, index: int) -> str:
        low, high = (words.percent(end[index], self.margin[index]) for end in self.interval)
        return f"{low} to {high}" if self.of[index] else "–"

    def describe(self, index: int) -> str:
        """Return a tooltip for one rate, with its label, its count, its 95% interval and its exact value."""
        lines = [
            self.rates.labels[index],
            f"{self.hits[index]:,} of {self.of[index]:,}: {self.percent(index)}",
        ]
        if self.of[index]:
            lines.append(f"95% interval: {self.range_text(index)}")
        exact = self.exact[index]
        if not np.isnan(exact):
            fraction = words.short_fraction(exact) if 0 < exact < 1 else ""
            margin = self.margin[index] if self.of[index] else 1
            aside = f" ({fraction})" if fraction else ""
            lines.append(f"Exact: {words.exact_percent(exact, margin=margin)}{aside}")
        return "\n".join(lines)

    @cached_property
    def missed(self) -> Mask:
        """This mask marks the intervals that do not hold their exact value."""
        low, high = self.interval
        return (self.exact < low) | (self.exact > high)

    def expected_misses(self, judged: Mask) -> float:
        return float((1 - wilson_coverage(self.of[judged], self.exact[judged])).sum())

    def misses(self) -> str:
        """Return a sentence on how many 95% intervals miss their exact value, and how many should."""
        judged = (self.of > 0) & (self.exact > 0) & (self.exact < 1)
        if not judged.any():
            return ""
        missed = int(self.missed[judged].sum())
        intervals = words.counted(int(judged.sum()), "interval")
        expected = self.expected_misses(judged)
        return (
            f"{missed:,} of {intervals} {words.agreeing(missed, 'misses', 'miss')} the exact value; "
            f"chance alone would give {words.fixed(expected, 1) if expected else 'none'}."
        )
