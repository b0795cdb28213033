"""Charts as plain data. The window and each export only draw them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from gamesim_gui.analysis.rates import Estimates
from gamesim_gui.engine.arrays import Array, Floats, Mask

Unit: TypeAlias = Literal["share", "money", "number"]


@dataclass(frozen=True, kw_only=True, eq=False)
class Chart:
    title: str
    x_title: str = ""
    y_title: str = ""
    unit: Unit = "share"


class ReferenceLine(NamedTuple):
    """A line across the chart."""

    name: str
    value: float


@dataclass(frozen=True, eq=False)
class Series:
    """One bar for each label of a chart. NaN stands for nothing to draw."""

    name: str
    values: Floats
    low: Floats
    high: Floats
    exact: Floats
    tip: Callable[[int], str]
    text: Callable[[int], str]
    """The figure over a bar."""
    rates: Sequence[str] = ()
    """The rate behind each bar, so that a click can find such a trial."""

    @classmethod
    def of(cls, name: str, estimates: Estimates, picks: Array | Sequence[int] | None = None) -> Series:
        """Bars for estimates, or for some of them in a chosen order."""
        at = np.arange(len(estimates.hits)) if picks is None else np.asarray(picks, np.intp)
        low, high = estimates.interval
        return cls(
            name,
            estimates.share[at],
            low[at],
            high[at],
            estimates.exact[at],
            tip=lambda bar: estimates.describe(at[bar]),
            text=lambda bar: estimates.percent(at[bar]),
            rates=[estimates.rates.names[index] for index in at.tolist()],
        )

    def only(self, shown: Mask, name: str) -> Series:
        """Some of the bars, as a series of their own."""
        values, low, high, exact = (
            np.where(shown, part, np.nan) for part in (self.values, self.low, self.high, self.exact)
        )
        return replace(self, name=name, values=values, low=low, high=high, exact=exact)


@dataclass(frozen=True, eq=False)
class Line:
    name: str
    x: Floats
    y: Floats
    style: Literal["solid", "dashed", "dots", "rings", "band"] = "solid"
    colour: int | None = None
    """An index into the chart colours. None is the ink that exact values are drawn in."""
    low: Floats | None = None
    high: Floats | None = None
    tag: str = ""
    """Written at the line's right end."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Bars(Chart):
    labels: Sequence[str]
    series: Sequence[Series]
    level: ReferenceLine | None = None
    curves: Sequence[Line] = ()
    """Their x counts bars from 0."""
    grouped: bool = True
    """Whether a label's bars stand side by side. If not, only one series has a value at each label."""
    simulated: bool = True
    earlier: Sequence[Series] = ()
    """Another run's bars, to compare."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Lines(Chart):
    lines: Sequence[Line]
    log_x: bool = False
    x_unit: Unit = "number"
    y_range: tuple[float, float] | None = None


@dataclass(frozen=True, kw_only=True, eq=False)
class HeatMap(Chart):
    rows: Sequence[str]
    """An empty label is left out."""
    columns: Sequence[str]
    estimates: Estimates
    """Its simulated and exact values are drawn side by side, on one scale."""
    rows_in_group: int = 0
    rate_at: Array
    """Each square's place in the estimates, or −1."""


@dataclass(frozen=True, eq=False)
class Node:
    label: str
    rate: int
    """Its place in the tree's estimates."""
    colour: int | None = None
    children: Sequence[Node] = field(default=())


@dataclass(frozen=True, kw_only=True, eq=False)
class Tree(Chart):
    levels: Sequence[str]
    roots: Sequence[Node]
    estimates: Estimates
