"""Rates, which say how often a named event happens, and the estimates that trials give of any measure."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import median
from typing import NamedTuple, Self

import numpy as np

from gamesim_gui.analysis.stats import USUAL_LEVEL, coverage, ratio, wilson
from gamesim_gui.engine.arrays import Array, Counts, Floats, Mask
from gamesim_gui.text import words
from gamesim_gui.text.words import Unit


class Rate(NamedTuple):
    name: str
    """The name for scripts."""
    label: str
    """The name for people."""
    hits: Sequence[int]
    given: Sequence[int] | None = None
    """The cells of the tally whose trials the rate is out of. None means all its stream's trials."""
    stream: int = 0
    parts: Mapping[str, int | str] = {}
    """The rate's teams, bin or length by column title, for a spreadsheet: `{"length": 12}`."""
    file_name: str = ""
    """The name for files, if a spreadsheet would take the usual one for a date."""


class _Sums:
    """A callable that adds up many groups of cells in one pass."""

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
    """A sequence of rates whose counts and exact values are worked out together, as arrays."""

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
        return self.estimates(self._hits(counts), of.astype(np.int64), odds)

    def estimates(self, hits: Counts, of: Counts, odds: Floats | None) -> Estimates:
        return Estimates("share", hits, of, *wilson(hits, of), self.exact(odds), rates=self)


_NO_RATES = Rates(())


@dataclass(frozen=True, eq=False)
class Estimates:
    """What some trials found for several measures, or several samples for one. NaN stands for unknown."""

    unit: Unit
    hits: Array
    """How often each outcome happened or, for a mean, the sum."""
    of: Counts
    low: Floats
    high: Floats
    exact: Floats
    level: float = USUAL_LEVEL
    """The level of confidence of the intervals from `low` to `high`."""
    rates: Rates = _NO_RATES
    """The rate behind each estimate, if they were read as a series of rates."""

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        names = ("hits", "of", "low", "high", "exact")
        hits, of, low, high, exact = (
            np.concatenate([getattr(part, name) for part in parts]) for name in names
        )
        return cls(parts[0].unit, hits, of, low, high, exact)

    @cached_property
    def value(self) -> Floats:
        return ratio(self.hits, self.of)

    @property
    def seen(self) -> Floats:
        """The values that have any trials behind them."""
        return self.value[self.of > 0]

    @cached_property
    def margins(self) -> Floats:
        return np.where(np.isnan(self.low), np.sqrt(ratio(1, self.of)), (self.high - self.low) / 2)

    @cached_property
    def margin(self) -> float:
        """The median margin of error, which sets the digits of estimates that are shown together."""
        return float(median(self.margins[self.of > 0].tolist())) if self.of.any() else 1

    @property
    def judged(self) -> Mask:
        """True for each estimate that has both an interval and an exact value to set it against."""
        return np.isfinite(self.low) & np.isfinite(self.exact)

    @cached_property
    def missed(self) -> Mask:
        """True for each interval that does not hold its exact value."""
        return (self.exact < self.low - 1e-12) | (self.exact > self.high + 1e-12)

    @property
    def level_text(self) -> str:
        return f"{self.level * 100:g}%"

    def write(self, value: float) -> str:
        """Write any value in these estimates' unit, to the digits that suit them all."""
        return words.figure(value, self.unit, self.margin)

    def text(self, at: int, margin: float | None = None) -> str:
        """Write one estimate, to the digits that its own margin of error, or `margin`, deserves."""
        if self.rates and self.rates[at].given is not None and not self.of[at]:
            return "no such games"
        return words.figure(self.value[at], self.unit, self.margins[at] if margin is None else margin)

    def range_text(self, at: int, margin: float) -> str:
        return " to ".join(words.figure(end[at], self.unit, margin) for end in (self.low, self.high))

    def describe(self, at: int, label: str = "") -> str:
        """Return a tooltip for one estimate, with its trials, its interval and its exact value.

        A rate has its own label, and is given by its count.
        """
        exact = self.exact[at]
        margin = self.margin
        found = f"{self.text(at, margin)}, from {words.counted(self.of[at], 'trial')}"
        in_theory = words.figure(exact, self.unit)
        if self.rates:
            label = self.rates.labels[at]
            margin = self.margins[at] if self.of[at] else 1
            found = f"{self.hits[at]:,} of {self.of[at]:,}: {self.text(at)}"
            fraction = words.short_fraction(exact) if 0 < exact < 1 else ""
            in_theory = words.exact_percent(exact, margin=margin) + (f" ({fraction})" if fraction else "")
        lines = [label, found]
        if not np.isnan(self.low[at]):
            lines.append(f"{self.level_text} interval: {self.range_text(at, margin)}")
        if not np.isnan(exact):
            lines.append(f"Exact: {in_theory}")
        return "\n".join(lines)

    def misses(self) -> str:
        """Return a sentence on how many rates' intervals miss their exact value, and how many should."""
        can_miss = self.judged & (self.exact > 0) & (self.exact < 1)
        if not can_miss.any():
            return ""
        missed = int(self.missed[can_miss].sum())
        intervals = words.counted(int(can_miss.sum()), "interval")
        expected = float((1 - coverage(wilson, self.of[can_miss], self.exact[can_miss])).sum())
        return (
            f"{missed:,} of {intervals} missed the exact value. "
            f"By luck, {words.fixed(expected, 1) if expected else 'none'} would on average."
        )
