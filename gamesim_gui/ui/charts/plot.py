"""What each kind of chart supplies to the chart view.

pyqtgraph draws the axes and the bars. Lines, marks and text are drawn in the scene's own pixels, because a
stroke under pyqtgraph's data transform turns into a slab in an SVG.
"""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from gamesim_gui.engine.arrays import Floats
from gamesim_gui.report.change import Change, FindTrial
from gamesim_gui.report.charts import Line
from gamesim_gui.text import words
from gamesim_gui.text.words import Unit
from gamesim_gui.ui.kit.drawing import Pencil, faded, pen, polygon
from gamesim_gui.ui.kit.theme import SMALL_TEXT, Theme

Ticks = list[tuple[float, str]]
MEAN_AND_SD = "Mean ± 1 SD"
LINE = 1.3
"""A line of text is this many times as tall as its size."""


class LegendKey(NamedTuple):
    name: str
    style: str
    """The symbol: a line's style, or else a `bar`, `interval`, `diamond`, `spread` or `tick`."""
    colour: str


class Probe(NamedTuple):
    """The tooltip for the part of a chart under the pointer, and what a click there does."""

    tip: str
    change: Change | None = None

    @classmethod
    def finding(cls, tip: str, rate: str) -> "Probe":
        """Return a probe whose click finds a trial that counts toward `rate`, if a rate is named."""
        return cls(f"{tip}\nClick to step through one.", FindTrial(rate)) if rate else cls(tip)


class BarSet(NamedTuple):
    centres: Floats
    width: float
    heights: Floats
    colour: str


@dataclass
class Axes:
    x_range: tuple[float, float]
    y_range: tuple[float, float]
    y_ticks: Ticks
    x_ticks: Ticks = field(default_factory=list)
    foot: float | None = None
    """The height that a plot needs under the x axis, if it writes its own labels there."""


class Canvas(Pencil):
    """A pencil that knows where a chart's data lie."""

    def __init__(self, painter: QPainter, area: "Area") -> None:
        super().__init__(painter)
        self.area = area

    def segments(self, x0: Floats, y0: Floats, x1: Floats, y1: Floats, stroke: QPen) -> None:
        """Draw many straight lines at once, in pixels, and leave out any that has a NaN."""
        ends = np.column_stack([x0, y0, x1, y1])
        self.separate_lines(ends[np.isfinite(ends).all(axis=1)], stroke)

    def dots(self, x: Floats, y: Floats, size: float, colour: str) -> None:
        drawn = np.isfinite(y)
        self.use(None, pen(colour, size)).drawPoints(
            polygon(zip(x[drawn].tolist(), y[drawn].tolist(), strict=True))
        )

    def spread(self, x: float, y: float, ends: Floats, tick: float, colour: str, within: QRectF) -> None:
        """Mark a mean at x with a wedge, on a line whose `ends` are one SD away. A cut end has no cap."""
        left, right = ends.clip(within.left(), within.right())
        caps = [(end, y - tick / 2, end, y + tick / 2) for end in ends if left <= end <= right]
        self.separate_lines([(left, y, right, y), *caps], pen(colour, tick / 2.5))
        self.shape([(x - 1.3 * tick, y + tick), (x + 1.3 * tick, y + tick), (x, y - tick)], colour)

    def mark(self, x: float, y: float, style: str, colour: str, size: float, paper: str) -> None:
        if style == "diamond":
            corners = [(x - size, y), (x, y - size), (x + size, y), (x, y + size)]
            self.shape(corners, paper, pen(colour, size / 3))
        elif style == "rings":
            self.disc(x, y, size * 0.85, paper, pen(colour, size / 2))
        else:
            self.disc(x, y, size * 0.85, colour)


@dataclass(frozen=True)
class Area:
    """The rectangle inside a chart's axes, which turns values into pixels."""

    box: QRectF
    axes: Axes | None

    def x(self, value: Any) -> Any:
        assert self.axes
        low, high = self.axes.x_range
        return self.box.left() + (value - low) / (high - low) * self.box.width()

    def value_at(self, x: float) -> float:
        assert self.axes
        low, high = self.axes.x_range
        return low + (x - self.box.left()) / self.box.width() * (high - low)

    def y(self, value: Any) -> Any:
        assert self.axes
        low, high = self.axes.y_range
        return self.box.bottom() - (value - low) / (high - low) * self.box.height()


class Plot(ABC):
    """Draws one kind of chart, and says what is under the pointer."""

    def __init__(self, theme: Theme, scale: float) -> None:
        self.theme = theme
        self.scale = scale
        self.text_size = SMALL_TEXT * scale

    def keys(self) -> list[LegendKey]:
        return []

    def axes(self, width: float, height: float) -> Axes | None:
        """Return axes that suit about this much room, or None if the chart has no axes."""
        return None

    def bars(self) -> list[BarSet]:
        return []

    def paint_under(self, canvas: Canvas) -> None:  # noqa: B027 (most have nothing there)
        """Draw whatever goes behind the bars."""

    @abstractmethod
    def paint(self, canvas: Canvas) -> None: ...

    @abstractmethod
    def probe(self, area: Area, x: float, y: float) -> Probe | None: ...

    def stroke(self, style: str, colour: str) -> QPen:
        dashed = style == "dashed"
        return pen(
            colour,
            (1.2 if dashed else 1.8) * self.scale,
            Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine,
        )

    def trace(self, canvas: Canvas, line: Line, x: Floats, y: Floats) -> None:
        """Draw a solid or dashed line through these pixels, broken where it has no value."""
        stroke = self.stroke(line.style, self.theme.colour(line.colour))
        if line.faint:
            stroke = pen(faded(self.theme.colour(line.colour), 0.35), self.scale)
        if line.style == "solid" or line.faint:
            canvas.segments(x[:-1], y[:-1], x[1:], y[1:], stroke)
        else:
            canvas.line(np.column_stack([x, y])[np.isfinite(y)].tolist(), stroke)


def ticks(low: float, high: float, most: float, unit: Unit, whole: bool = False) -> Ticks:
    """Return round values between `low` and `high`, each with its label."""
    rough = (high - low) / min(11, max(3, most))
    power = 10 ** math.floor(math.log10(rough))
    step = max(whole, next(size * power for size in (1, 2, 5, 10) if size * power >= rough))
    values = [
        index * step for index in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
    ]
    if unit in ("share", "return"):
        return [(value, f"{value:.{words.decimals_for(step * 100.1)}%}") for value in values]
    prefix = "$" if unit == "money" else ""
    return [(value, f"{prefix}{value:,.{words.decimals_for(step * 1.001)}f}") for value in values]


def finite(*arrays: Floats | None) -> Floats:
    """Return all the finite values of these arrays, as one flat array."""
    values = np.concatenate([np.ravel(array) for array in arrays if array is not None])
    return np.asarray(values[np.isfinite(values)])
