"""Charts as plain data. The window and each export only draw them."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

import numpy as np

from gamesim_gui.analysis.measures import Values
from gamesim_gui.analysis.rates import Estimates
from gamesim_gui.engine.arrays import Array, Floats, Mask
from gamesim_gui.report.change import Change
from gamesim_gui.text.words import Unit

_FEWEST_FOR_WHISKERS = 30
"""With fewer trials, intervals would be most of the chart."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Chart:
    title: str
    x_title: str = ""
    y_title: str = ""
    unit: Unit = "share"
    subtitle: str = ""
    """Figures that belong to the picture, and stay when answers are hidden."""
    has_findings: bool = False
    """Whether the subtitle gives results, which a report with no picture must then say."""
    hidden: frozenset[str] = frozenset()
    """Layers that are switched off, by their names in the legend."""
    drag: Callable[[float, float], Change] | None = None
    """What a drag from one x to another asks for."""


class ReferenceLine(NamedTuple):
    """A line across the chart, or up it."""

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
    colour: int | None = None
    """An index into the chart colours, if not its own place."""

    @classmethod
    def of(cls, name: str, estimates: Estimates, picks: Array | Sequence[int] | None = None) -> Series:
        """Bars for estimates, or for some of them in a chosen order."""
        at = np.arange(len(estimates.hits)) if picks is None else np.asarray(picks, np.intp)
        low, high = np.where(estimates.of >= _FEWEST_FOR_WHISKERS, estimates.interval, np.nan)
        return cls(
            name,
            estimates.share[at],
            low[at],
            high[at],
            estimates.exact[at],
            tip=lambda bar: estimates.describe(at[bar]),
            text=lambda bar: estimates.percent(at[bar], estimates.usual_margin),
            rates=[estimates.rates.names[index] for index in at.tolist()],
        )

    @classmethod
    def of_values(cls, name: str, values: Values, labels: Sequence[str]) -> Series:
        low, high = np.where(values.of >= _FEWEST_FOR_WHISKERS, [values.low, values.high], np.nan)
        return cls(
            name,
            values.value,
            low,
            high,
            values.exact,
            tip=lambda bar: values.describe(bar, labels[bar]),
            text=lambda bar: values.text(values.value[bar]),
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
    faint: bool = False
    """One of a crowd, which others stand out from."""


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
    spread: tuple[float, float] | None = None
    """A mean and a standard deviation to mark, in bars."""
    chosen: range = range(0)
    """Bars to pick out."""
    chosen_name: str = ""


@dataclass(frozen=True, kw_only=True, eq=False)
class Dots(Chart):
    """A stacked dot for each run. `unit` is that of the x axis."""

    edges: Floats
    """Of the columns."""
    values: Floats
    """NaN has no dot."""
    in_tail: Mask
    tail: ReferenceLine | None
    tail_is_upper: bool
    expected: Line | None
    """How many dots each column should have."""
    marks: Sequence[ReferenceLine]
    """Upright lines: the mean, and then any others."""
    tip: Callable[[int], str]
    click: Callable[[int], Change]


@dataclass(frozen=True, kw_only=True, eq=False)
class Lines(Chart):
    lines: Sequence[Line]
    log_x: bool = False
    x_unit: Unit = "number"
    x_marks: Sequence[float] = ()
    """Where the x axis is labelled, if not at round numbers."""
    y_range: tuple[float, float] | None = None


@dataclass(frozen=True, kw_only=True, eq=False)
class HeatMap(Chart):
    rows: Sequence[str]
    columns: Sequence[str]
    layers: Mapping[str, Floats]
    """Shares by row and column, drawn side by side on one scale. NaN has no square."""
    square: Callable[[int, int], tuple[str, Change | None]]
    """The tip at a row and a column, and what a click there asks for."""
    blocks: Sequence[str] = ()
    """Where there are several, the rows are shared among small maps with these titles."""
    ceiling: float = 1
    """Shares above this all get the last shade."""
    dotted: Collection[tuple[int, int]] = ()
    outlined: Collection[tuple[int, int]] = ()


def rate_squares(estimates: Estimates, rate_at: Array) -> dict[str, Any]:
    """A heat map's `layers` and `square`, given each square's place in the estimates or −1."""
    both = {"Simulated": estimates.share, "Exact": estimates.exact}

    def square(row: int, column: int) -> tuple[str, Change | None]:
        at = rate_at[row, column]
        return f"{estimates.describe(at)}\nClick to step through one.", Change(find=estimates.rates.names[at])

    layers = {
        name: np.where(rate_at >= 0, values[rate_at], np.nan)
        for name, values in both.items()
        if np.isfinite(values).any()
    }
    return {"layers": layers, "square": square}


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
    totals: Sequence[Node] = ()
    """What the leaves add up to."""
    estimates: Estimates
