"""This module draws dot plots, which have a stacked dot for each run and a tail to drag."""

import math

import numpy as np
from PySide6.QtCore import QRectF

from gamesim_gui.engine.arrays import Floats
from gamesim_gui.report.charts import Dots, ReferenceLine
from gamesim_gui.ui.charts.plot import Area, Axes, Canvas, Key, Plot, Probe, ticks
from gamesim_gui.ui.kit.drawing import around, faded, pen, text_width
from gamesim_gui.ui.kit.theme import Theme, readable_on

_LARGEST_DOT = 16


class DotsPlot(Plot):
    def __init__(self, chart: Dots, theme: Theme, scale: float) -> None:
        super().__init__(theme, scale)
        self._chart = chart
        self._runs = np.flatnonzero(np.isfinite(chart.values))
        columns = len(chart.edges) - 1
        self._column = np.clip(np.searchsorted(chart.edges, chart.values[self._runs]) - 1, 0, columns - 1)
        self._heights = np.bincount(self._column, minlength=columns)
        order = np.argsort(self._column, kind="stable")
        self._rank = np.empty_like(order)
        self._rank[order] = (
            np.arange(len(order)) - (self._heights.cumsum() - self._heights)[self._column[order]]
        )
        self._expected = (
            chart.expected if chart.expected and chart.expected.name not in chart.hidden else None
        )

    def _colour(self, mark: ReferenceLine) -> str:
        if mark.name.startswith("Class"):
            return self.theme.colour(5)
        return self.theme.colour(4 if mark.name == "Mean" else None)

    def keys(self) -> list[Key]:
        chart = self._chart
        exact = [Key(chart.expected.name, "solid", self.theme.ink)] if chart.expected else []
        return exact + [Key(mark.name, "solid", self._colour(mark)) for mark in chart.marks]

    def axes(self, width: float, height: float) -> Axes:
        chart = self._chart
        left, right = float(chart.edges[0]), float(chart.edges[-1])
        tallest = max(self._heights.max(), self._expected.y.max() if self._expected else 0)
        touching = height / min(width / len(self._heights), _LARGEST_DOT * self.scale)
        top = max(tallest / (1 - min(0.4, 2 * self.text_size / height)), touching)
        x_ticks = ticks(left, right, width / self.text_size / 4.5, chart.unit)
        return Axes(
            (left, right), (0, top), ticks(0, top, height / self.text_size / 3, "number", whole=True), x_ticks
        )

    def _places(self, area: Area) -> tuple[Floats, Floats, float]:
        """Return each dot's x and y, and the size of all. In a crowded column, dots stand several abreast."""
        width = area.box.width() / len(self._heights) * 0.92
        each = area.y(0) - area.y(1)
        abreast = max(1, round(math.sqrt(width / each) - 0.2))
        centres = area.x((self._chart.edges[:-1] + self._chart.edges[1:]) / 2)[self._column]
        size = min(width / abreast, each * abreast, _LARGEST_DOT * self.scale)
        x = centres + (self._rank % abreast - (abreast - 1) / 2) * min(width / abreast, size * 1.1)
        return x, area.y((self._rank // abreast + 0.5) * abreast), max(size, 1.5)

    def paint(self, canvas: Canvas) -> None:
        chart = self._chart
        area = canvas.area
        box = canvas.area.box
        x, y, size = self._places(area)
        in_tail = chart.in_tail[self._runs]
        if chart.tail:
            self._paint_tail(canvas, chart.tail)
        canvas.dots(x[~in_tail], y[~in_tail], size, self.theme.colour(0))
        canvas.dots(x[in_tail], y[in_tail], size, self.theme.colour(3))
        if self._expected:
            self.trace(canvas, self._expected, area.x(self._expected.x))
        for mark in chart.marks:
            if mark.name not in chart.hidden:
                at = area.x(mark.value)
                half = 6 * self.scale
                colour = self._colour(mark)
                top = box.top() + self.text_size * 2
                canvas.line(
                    [(at, top), (at, box.bottom())],
                    pen(colour, (1.2 if mark.name == "Mean" else 2.5) * self.scale),
                )
                canvas.shape([(at - half, top), (at + half, top), (at, top + 1.5 * half)], colour)

    def _paint_tail(self, canvas: Canvas, tail: ReferenceLine) -> None:
        """Shade the tail's side of the chart, and draw a handle with arrows that invite a drag."""
        box = canvas.area.box
        colour = self.theme.colour(3)
        edges = self._chart.edges
        at = float(canvas.area.x(np.clip(tail.value, edges[0], edges[-1])))
        left, right = (at, box.right()) if self._chart.tail_is_upper else (box.left(), at)
        canvas.box(QRectF(left, box.top(), right - left, box.height()), faded(colour, 0.1))
        canvas.line([(at, box.top()), (at, box.bottom())], self.stroke("dashed", colour))
        text = f"◄ {tail.name} ►"
        width = text_width(text, self.text_size, bold=True) + self.text_size
        handle = around(
            min(max(at, box.left() + width / 2), box.right() - width / 2),
            box.top() + self.text_size * 0.8,
            width,
            self.text_size * 1.6,
        )
        canvas.box(handle, colour, handle.height() / 2)
        canvas.text(handle, text, self.text_size, readable_on(colour), bold=True)

    def probe(self, area: Area, x: float, y: float) -> Probe | None:
        across, down, size = self._places(area)
        distance = np.hypot(across - x, down - y)
        if not len(distance) or distance.min() > size / 2 + 3:
            return Probe("Drag to move the tail.") if self._chart.tail else None
        run = int(self._runs[distance.argmin()])
        return Probe(f"{self._chart.tip(run)}\nClick to open its trials.", self._chart.click(run))
