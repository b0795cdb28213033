"""Histograms: bars with their 95% intervals, and the exact values on the same axis."""

import math

import numpy as np

from gamesim_gui.engine.arrays import Floats
from gamesim_gui.report.charts import Bars, Series
from gamesim_gui.ui.charts.plot import Area, Axes, BarSet, Canvas, Key, Plot, Probe, finite, ticks
from gamesim_gui.ui.kit.drawing import around, faded, pen, text_width
from gamesim_gui.ui.kit.theme import Theme

_NARROWEST_MARKED_BAR = 5
"""In pixels. Narrower bars get hairlines and dots."""


class BarsPlot(Plot):
    """While a run fills in, bars stand at `grown` of their share, under the axis of the `whole` run."""

    def __init__(
        self, chart: Bars, theme: Theme, scale: float, grown: float = 1, whole: Bars | None = None
    ) -> None:
        super().__init__(theme, scale)
        self._chart, self._grown, self._whole = chart, grown, whole or chart
        self._count = len(chart.labels)
        self._abreast = len(chart.series) if chart.grouped else 1
        self._width = (1 if self._count > 100 else 0.8) / self._abreast
        self._has_figures = self._count * self._abreast <= 30

    def _centres(self, index: int) -> Floats:
        return (
            np.arange(self._count, dtype=np.float64)
            + (index % self._abreast - (self._abreast - 1) / 2) * self._width
        )

    def keys(self) -> list[Key]:
        chart, ink = self._chart, self.theme.ink
        keys = [
            Key(series.name, "bar", self.theme.colour(index)) for index, series in enumerate(chart.series)
        ]
        if chart.simulated:
            keys.append(Key("95% interval", "interval", ink))
        if len(finite(*(series.exact for series in chart.series))):
            keys.append(Key("Exact", "dots" if self._count > 100 else "diamond", ink))
        if chart.level:
            keys.append(Key(chart.level.name, "dashed", self.theme.colour(3)))
        keys += [Key(line.name, line.style, self.theme.colour(line.colour)) for line in chart.curves]
        return keys + [Key(series.name, "rings", self.theme.colour(5)) for series in chart.earlier[:1]]

    def axes(self, width: float, height: float) -> Axes:
        chart = self._whole
        parts = [part for series in chart.series for part in (series.values, series.high, series.exact)]
        parts += [series.values for series in self._chart.earlier] + [line.y for line in chart.curves]
        top = max(finite(*parts).max(initial=0), chart.level.value if chart.level else 0) or 1
        top /= 1 - min(0.4, (2.2 if self._has_figures else 0.6) * self.text_size / height)
        y_ticks = ticks(
            0,
            min(top, 1) if chart.unit == "share" else top,
            height / self.text_size / 3,
            chart.unit,
        )
        labels = self._chart.labels
        room = (
            max(text_width(text, self.text_size) for text in (max(labels, key=len), labels[-1]))
            + self.text_size * 0.5
        )
        stride = math.ceil(room * self._count / width)
        if stride > 1:
            stride = math.ceil((room + self.text_size) * self._count / width)
        # The first and last labels are left out where they would hang off the chart.
        first = stride // 2 if stride > 8 else 0
        x_ticks = [(float(bar), labels[bar]) for bar in range(first, self._count - first, stride)]
        return Axes((-0.6, self._count - 0.4), (0, top), y_ticks, x_ticks)

    def bars(self) -> list[BarSet]:
        sets = []
        for index, series in enumerate(self._chart.series):
            drawn = series.values > 0
            heights = series.values[drawn] * self._grown
            sets.append(BarSet(self._centres(index)[drawn], self._width, heights, self.theme.colour(index)))
        return sets

    def paint(self, canvas: Canvas) -> None:
        chart, area = self._chart, canvas.area
        bar_width = area.x(self._width) - area.x(0)
        if chart.level:
            y = area.y(chart.level.value)
            canvas.line(
                [(area.box.left(), y), (area.box.right(), y)], self.stroke("dashed", self.theme.colour(3))
            )
        for line in chart.curves:
            self.trace(canvas, line, area.x(line.x))
        for index, series in enumerate(chart.series):
            self._paint_marks(canvas, series, area.x(self._centres(index)), bar_width)
        for index, series in enumerate(chart.earlier):
            size = min(6 * self.scale, max(1.5, bar_width / 3))
            x = area.x(self._centres(index)) + (bar_width / 4 if bar_width > 6 * size else 0)
            self._paint_each(canvas, x, area.y(series.values), "rings", self.theme.colour(5), size)
        if self._grown == 1 and self._has_figures:
            self._paint_figures(canvas, bar_width)

    def _paint_marks(self, canvas: Canvas, series: Series, x: Floats, bar_width: float) -> None:
        ink = self.theme.ink
        low, high = (canvas.area.y(end * self._grown) for end in (series.low, series.high))
        exact = canvas.area.y(series.exact)
        if bar_width < _NARROWEST_MARKED_BAR:
            canvas.segments(x, low, x, high, pen(faded(ink, 0.16), min(1, bar_width)))
            canvas.dots(x, exact, 2 * self.scale, ink)
            return
        self._paint_each(canvas, x, exact, "diamond", ink, min(5 * self.scale, bar_width * 0.36))
        cap, stroke = min(bar_width * 0.25, 7 * self.scale), pen(ink, 1)
        canvas.segments(x, low, x, high, stroke)
        for end in (low, high):
            canvas.segments(x - cap, end, x + cap, end, stroke)

    def _paint_each(self, canvas: Canvas, x: Floats, y: Floats, style: str, colour: str, size: float) -> None:
        drawn = np.isfinite(y)
        for point in zip(x[drawn].tolist(), y[drawn].tolist(), strict=True):
            canvas.mark(*point, style, colour, size, self.theme.panel)

    def _paint_figures(self, canvas: Canvas, bar_width: float) -> None:
        """Over every bar, or over none if any would not fit."""
        figures = []
        for index, series in enumerate(self._chart.series):
            tops = np.fmax(np.fmax(series.values, series.high), series.exact)
            for bar in np.flatnonzero(np.isfinite(series.values)).tolist():
                figures.append((self._centres(index)[bar], tops[bar], series.text(bar)))
        room = bar_width / (0.8 if self._abreast == 1 else 1) - 2
        widest = max((text_width(text, self.text_size) for *_, text in figures), default=1)
        size = min(self.text_size * (1.4 if bar_width > 60 else 1), int(self.text_size * room / widest))
        if size >= self.text_size * 0.8:
            for x, y, text in figures:
                canvas.text(
                    around(canvas.area.x(x), canvas.area.y(y) - size * 0.6 - 6 * self.scale, room, size),
                    text,
                    size,
                    self.theme.ink,
                )

    def probe(self, area: Area, x: float, y: float) -> Probe | None:
        across = np.abs(
            np.array([area.x(self._centres(index)) for index in range(len(self._chart.series))]) - x
        )
        if not self._chart.grouped:
            across[[np.isnan(series.values) & np.isnan(series.exact) for series in self._chart.series]] = (
                np.inf
            )
        index, bar = divmod(int(across.argmin()), self._count)
        series = self._chart.series[index]
        return Probe(series.tip(bar), series.rates[bar] if series.rates else "")
