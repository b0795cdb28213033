"""Charts as plain data. The window and each export only draw them."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from gamesim_gui.analysis.rates import Estimates
from gamesim_gui.engine.arrays import Array, Floats, Mask
from gamesim_gui.report.change import Change, FindTrial
from gamesim_gui.report.tails import Cut
from gamesim_gui.text.words import Unit

_FEWEST_FOR_WHISKERS = 30
"""The fewest trials for a bar to get a 95% interval. With fewer, it would fill most of the chart."""


class Hue(IntEnum):
    """What a colour means, on every page of a game. Each is an index into a theme's colours."""

    SIMULATED = 0
    EARLIER = 1
    """Simulated before: a kept run, or the samples of an earlier size."""
    REST = 2
    """Simulated, and not what the page is about."""
    UNLIKELY = 3
    """What luck seldom gives, or what goes wrong: a tail, a miss or a ruin."""
    PICKED = 4
    THEORY = 5
    """Bars and guides that are worked out, and not found by trials."""
    ONE_RIVAL = 6
    """Staying in Monty Hall, and second place in jai-alai."""
    OTHER_RIVAL = 7
    """Switching in Monty Hall, and third place in jai-alai."""
    ENTERED = 8
    """What people have typed in, such as a class's results. The indexes after it are its other shades."""


def class_hue(place: int) -> int:
    """Return the shade of the class at this place among several."""
    return Hue.ENTERED + place % 4


@dataclass(frozen=True, kw_only=True, eq=False)
class Chart:
    title: str
    x_title: str = ""
    y_title: str = ""
    unit: Unit = "share"
    subtitle: str = ""
    """Part of the picture, so it stays when answers are hidden."""
    has_findings: bool = False
    """True if the subtitle gives results, which a report with no picture must then say."""
    hidden: frozenset[str] = frozenset()
    """The layers that are switched off, named as in the legend."""
    drag: Callable[[float, float], Change] | None = None
    """Returns the change that a drag from one x to another asks for."""


class ReferenceLine(NamedTuple):
    """A line that marks one value, straight across a chart or up it."""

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
    """Returns the number to write on a bar."""
    rates: Sequence[str] = ()
    """The name of the rate behind each bar, so that a click can find such a trial."""
    colour: int = Hue.SIMULATED

    @classmethod
    def of(
        cls,
        name: str,
        estimates: Estimates,
        places: Array | Sequence[int] | None = None,
        labels: Sequence[str] = (),
        colour: int = Hue.SIMULATED,
    ) -> Series:
        """Make a bar for each of the estimates, or for those at some `places`. Rates need no `labels`."""
        at = np.arange(len(estimates.hits)) if places is None else np.asarray(places, np.intp)
        low, high = np.where(estimates.of >= _FEWEST_FOR_WHISKERS, [estimates.low, estimates.high], np.nan)
        return cls(
            name,
            estimates.value[at],
            low[at],
            high[at],
            estimates.exact[at],
            tip=lambda bar: estimates.describe(at[bar], labels[bar] if labels else ""),
            text=lambda bar: estimates.text(at[bar], estimates.margin),
            rates=[estimates.rates.names[index] for index in at.tolist()] if estimates.rates else (),
            colour=colour,
        )

    @classmethod
    def plain(
        cls,
        name: str,
        values: Floats,
        tip: Callable[[int], str],
        text: Callable[[int], str],
        colour: int = Hue.SIMULATED,
    ) -> Series:
        """Make bars that have no intervals and no exact values beside them."""
        nothing = np.full(len(values), np.nan)
        return cls(name, values, nothing, nothing, nothing, tip, text, colour=colour)

    def only(self, kept: Mask, name: str, colour: int) -> Series:
        """Return a series with just some of these bars, and gaps in place of the others."""
        values, low, high, exact = (
            np.where(kept, part, np.nan) for part in (self.values, self.low, self.high, self.exact)
        )
        return replace(self, name=name, values=values, low=low, high=high, exact=exact, colour=colour)


@dataclass(frozen=True, eq=False)
class Line:
    """A line of a chart, drawn through its points, as dots at them, or as a band from low to high."""

    name: str
    x: Floats
    y: Floats
    style: Literal["solid", "dashed", "dots", "rings", "band"] = "solid"
    colour: int | None = None
    """A `Hue`, or None for the ink that exact values are drawn in."""
    low: Floats | None = None
    high: Floats | None = None
    tag: str = ""
    """Text for the line's right end."""
    faint: bool = False
    """True for one of a crowd of lines, from which the others stand out."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Bars(Chart):
    labels: Sequence[str]
    series: Sequence[Series]
    badges: Sequence[int] = ()
    """The team number to draw as a badge under each bar, or 0 for no badge.

    A badge replaces the number that its label starts with.
    """
    level: ReferenceLine | None = None
    curves: Sequence[Line] = ()
    """Lines drawn over the bars, with an x that counts bars from 0."""
    grouped: bool = True
    """True if a label's bars stand side by side. False if only one series has a bar at each label."""
    simulated: bool = True
    spread: tuple[float, float] | None = None
    """A mean and a standard deviation to mark on the chart, both measured in bars."""
    chosen: range = range(0)
    """The places of the bars that are picked out from the rest."""
    chosen_name: str = ""


class Mark(NamedTuple):
    """An upright line at one value of a dot plot."""

    name: str
    value: float
    colour: int | None = None

    @classmethod
    def of_class(cls, name: str, value: float) -> Mark:
        return cls(name, value, Hue.ENTERED)


class Span(NamedTuple):
    low: float
    high: float

    @classmethod
    def holding(cls, *groups: ArrayLike) -> Span:
        values = np.concatenate([np.ravel(group) for group in groups])
        return cls(float(values.min()), float(values.max()))

    @property
    def width(self) -> float:
        return self.high - self.low


class Heading(NamedTuple):
    """The words over a panel of a dot plot, and the mean and the SD to mark under it, unless they are NaN."""

    title: str
    figures: str = ""
    mean: float = np.nan
    spread: float = np.nan


class Strip(NamedTuple):
    """A panel with a bar at each value that a single trial can give."""

    heading: Heading
    places: Floats = np.empty(0)
    heights: Floats = np.empty(0)
    top: tuple[float, str] = (1, "")
    """The height that fills the panel, and its label."""
    names: Sequence[str] = ()
    """Any words for the bars, as for the two ends of a share."""


class Pile(NamedTuple):
    """A panel that stacks one dot for each sample or group."""

    edges: Floats
    """The values of x that the columns of dots lie between."""
    values: Floats
    """The x of each dot, or NaN for one that is left out."""
    colours: Array | int
    """The `Hue` of each dot, or of all."""
    curves: Sequence[Line] = ()
    """How many dots a column should have."""
    heading: Heading | None = None


@dataclass(frozen=True, kw_only=True, eq=False)
class Dots(Chart):
    """A dot plot, in panels one above the other. Its `unit` is that of the x axis."""

    axis: Span
    pile: Pile
    tip: Callable[[int], str]
    click: Callable[[int], Change] | None = None
    kinds: Mapping[str, int] = field(default_factory=dict)
    """The `Hue` of each kind of dot, by its name in the legend."""
    marks: Sequence[Mark] = ()
    cuts: Sequence[Cut] = ()
    earlier: Pile | None = None
    strips: Sequence[Strip] = ()
    """The population, and then the sample whose dot is `picked`."""
    strips_axis: Span | None = None
    """If it is wider than `axis`, the piles are a close-up of part of it."""
    picked: int | None = None
    fallen: float | None = 1
    """How far the picked dot has come from its sample to its column, from 0 to 1. None leaves it out."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Lines(Chart):
    lines: Sequence[Line]
    log_x: bool = False
    x_unit: Unit = "number"
    x_marks: Sequence[float] = ()
    """Where to label the x axis. If there are none, it is labelled at round numbers."""
    y_range: tuple[float, float] | None = None


@dataclass(frozen=True, kw_only=True, eq=False)
class HeatMap(Chart):
    rows: Sequence[str]
    columns: Sequence[str]
    layers: Mapping[str, Floats]
    """Shares by row and column, under each layer's title, such as Simulated.

    NaN leaves a square out. All layers are drawn on one colour scale.
    """
    square: Callable[[int, int], tuple[str, Change | None]]
    """Returns the tip at a row and a column, and what a click there asks for."""
    blocks: Sequence[str] = ()
    """The titles of small maps to share the rows among, if any."""
    ceiling: float = 1
    """The share above which all get the last shade."""
    dotted: Collection[tuple[int, int]] = ()
    outlined: Collection[tuple[int, int]] = ()


def rate_squares(estimates: Estimates, rate_at: Array) -> dict[str, Any]:
    """Return the `layers` and `square` arguments for a heat map of simulated and exact rates.

    `rate_at` gives each square's index in `estimates`, or −1 where there is no square.
    """
    both = {"Simulated": estimates.value, "Exact": estimates.exact}

    def square(row: int, column: int) -> tuple[str, Change | None]:
        at = rate_at[row, column]
        return f"{estimates.describe(at)}\nClick to step through one.", FindTrial(estimates.rates.names[at])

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
    """The place of the node's rate among the tree's estimates."""
    colour: int | None = None
    children: Sequence[Node] = field(default=())


@dataclass(frozen=True, kw_only=True, eq=False)
class Tree(Chart):
    levels: Sequence[str]
    roots: Sequence[Node]
    totals: Sequence[Node] = ()
    """What the leaves add up to."""
    estimates: Estimates
