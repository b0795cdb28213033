"""Histograms: bars with their 95% intervals, and the exact values on the same axis."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QRectF

from gamesim_gui.engine.arrays import Floats
from gamesim_gui.report.charts import Bars, Hue, Series
from gamesim_gui.ui.charts.bar_labels import BarLabels, BarValues, has_marks
from gamesim_gui.ui.charts.plot import (
    MEAN_AND_SD,
    Area,
    Axes,
    BarSet,
    Canvas,
    LegendKey,
    Plot,
    Probe,
    finite,
    ticks,
)
from gamesim_gui.ui.kit.drawing import faded, pen
from gamesim_gui.ui.kit.theme import Theme

_NARROWEST_MARKED_BAR = 5
"""A bar narrower than this many pixels gets hairlines and dots in place of full marks."""
_UNDER_AXIS = 5
_INTERVAL = "95% interval"
_EXACT = "Exact"


def _without_layers(chart: Bars, hidden: frozenset[str]) -> Bars:
    series = [
        replace(
            each,
            low=each.low * np.nan if _INTERVAL in hidden else each.low,
            high=each.high * np.nan if _INTERVAL in hidden else each.high,
            exact=each.exact * np.nan if _EXACT in hidden and chart.simulated else each.exact,
        )
        for each in chart.series
        if each.name not in hidden
    ]
    level = None if chart.level and chart.level.name in hidden else chart.level
    curves = [line for line in chart.curves if line.name not in hidden]
    return replace(
        chart,
        series=series,
        level=level,
        curves=curves,
        spread=None if MEAN_AND_SD in hidden else chart.spread,
    )


class BarsPlot(Plot):
    """Draws a bar chart.

    While a run fills in, bars stand at `grown` of their share, under the axis of the `whole` run.
    """

    def __init__(
        self, chart: Bars, theme: Theme, scale: float, grown: float = 1, whole: Bars | None = None
    ) -> None:
        super().__init__(theme, scale)
        self._all = chart
        self._grown = grown
        self._chart = _without_layers(chart, chart.hidden)
        self._whole = _without_layers(whole or chart, chart.hidden)
        chart = self._chart
        self._count = len(chart.labels)
        self._abreast = max(1, len(chart.series)) if chart.grouped else 1
        self._width = (1 if self._count > 100 else 0.8) / self._abreast
        self._labels: BarLabels | None = None
        self._figures: BarValues | None = None

    def _centres(self, index: int, count: int = 0) -> Floats:
        return (
            np.arange(count or self._count, dtype=np.float64)
            + (index % self._abreast - (self._abreast - 1) / 2) * self._width
        )

    def keys(self) -> list[LegendKey]:
        chart = self._all
        ink = self.theme.ink
        bars = [LegendKey(series.name, "bar", self.theme.colour(series.colour)) for series in chart.series]
        # Bars that their own labels name need no key.
        named_by_labels = [key.name for key in bars] == list(chart.labels)
        keys = bars if not named_by_labels and (chart.simulated or len(bars) > 1) else []
        if len(finite(*(series.low for series in chart.series))):
            keys.append(LegendKey(_INTERVAL, "interval", ink))
        if len(finite(*(series.exact for series in chart.series))):
            keys.append(LegendKey(_EXACT, "dots" if self._count > 100 else "diamond", ink))
        if chart.level:
            keys.append(LegendKey(chart.level.name, "dashed", self.theme.colour(Hue.THEORY)))
        keys += [LegendKey(line.name, line.style, self.theme.colour(line.colour)) for line in chart.curves]
        if chart.spread:
            keys.append(LegendKey(MEAN_AND_SD, "spread", self.theme.ink))
        return keys

    def axes(self, width: float, height: float) -> Axes:
        chart = self._whole
        parts = [part for series in chart.series for part in (series.values, series.high, series.exact)]
        parts += [line.y for line in chart.curves]
        top = max(finite(np.zeros(1), *parts).max(initial=0), chart.level.value if chart.level else 0) or 1
        size = self.text_size
        step = width / (self._count + 0.2)
        self._labels = BarLabels(self._chart.labels, self._chart.badges, step, height * 0.4, size)
        room = min(height * 0.55, size * 6) - self._labels.height
        height += size * 1.4 - self._labels.height
        headroom = (0.6 if has_marks(chart) else 2.2) + 1.6 * bool(chart.spread or chart.chosen_name)
        top /= 1 - min(0.45, headroom * size / max(1, height))
        # A run that is filling in keeps the room that its last figures will take.
        shown = self._chart if self._grown == 1 else chart
        centres = [self._centres(index, len(shown.labels)) for index in range(len(shown.series))]
        self._figures = BarValues(shown, centres, step * self._width, height / top, room, size)
        y_ticks = ticks(
            0,
            min(top, 1) if chart.unit == "share" else top,
            height / self.text_size / 3,
            chart.unit,
            whole=chart.unit == "number",
        )
        x_ticks = [(float(bar), "") for bar in self._labels.bars]
        foot = _UNDER_AXIS + self._figures.height + self._labels.height + 2
        return Axes((-0.6, self._count - 0.4), (0, top), y_ticks, x_ticks, foot)

    def bars(self) -> list[BarSet]:
        sets = []
        for index, series in enumerate(self._chart.series):
            drawn = series.values > 0
            heights = series.values[drawn] * self._grown
            sets.append(
                BarSet(self._centres(index)[drawn], self._width, heights, self.theme.colour(series.colour))
            )
        return sets

    def paint(self, canvas: Canvas) -> None:
        chart = self._chart
        area = canvas.area
        bar_width = area.x(self._width) - area.x(0)
        if chart.level:
            y = area.y(chart.level.value)
            canvas.line(
                [(area.box.left(), y), (area.box.right(), y)],
                self.stroke("dashed", self.theme.colour(Hue.THEORY)),
            )
        for line in chart.curves:
            self.trace(canvas, line, area.x(line.x), area.y(line.y))
            if line.style == "solid" and bar_width > 2 * _NARROWEST_MARKED_BAR:
                canvas.dots(area.x(line.x), area.y(line.y), 6 * self.scale, self.theme.colour(line.colour))
        for index, series in enumerate(chart.series):
            self._paint_marks(canvas, series, area.x(self._centres(index)), bar_width)
        if chart.spread:
            self._paint_spread(canvas, *chart.spread)
        if self._labels and self._figures:
            top = area.box.bottom() + _UNDER_AXIS
            self._labels.paint(canvas, top + self._figures.height, self.theme)
            if self._grown == 1:
                self._figures.paint(canvas, top, self.theme)

    def paint_under(self, canvas: Canvas) -> None:
        if chosen := self._chart.chosen:
            box = canvas.area.box
            left, right = canvas.area.x(np.array([chosen.start, chosen.stop]) - 0.5)
            canvas.box(
                QRectF(left, box.top(), right - left, box.height()),
                faded(self.theme.colour(Hue.PICKED), 0.3),
            )
            canvas.text(
                QRectF(left, box.top(), right - left, self.text_size * 1.8),
                self._chart.chosen_name,
                self.text_size * 1.3,
                self.theme.ink,
                bold=True,
            )

    def _paint_spread(self, canvas: Canvas, mean: float, deviation: float) -> None:
        area = canvas.area
        tick = 4 * self.scale
        ends = area.x(mean + np.array([-1, 1]) * deviation)
        canvas.spread(area.x(mean), area.box.top() + 2 * tick, ends, tick, self.theme.ink, area.box)

    def _paint_marks(self, canvas: Canvas, series: Series, x: Floats, bar_width: float) -> None:
        """Draw the interval and the exact value on each bar of one series."""
        ink = self.theme.ink
        low, high = (canvas.area.y(end * self._grown) for end in (series.low, series.high))
        exact = canvas.area.y(series.exact)
        if bar_width < _NARROWEST_MARKED_BAR:
            canvas.segments(x, low, x, high, pen(faded(ink, 0.16), min(1, bar_width)))
            canvas.dots(x, exact, 2 * self.scale, ink)
            return
        self._paint_each(canvas, x, exact, "diamond", ink, min(5 * self.scale, bar_width * 0.36))
        cap = min(bar_width * 0.25, 7 * self.scale)
        stroke = pen(ink, max(1, self.scale * 0.9))
        canvas.segments(x, low, x, high, stroke)
        for end in (low, high):
            canvas.segments(x - cap, end, x + cap, end, stroke)

    def _paint_each(self, canvas: Canvas, x: Floats, y: Floats, style: str, colour: str, size: float) -> None:
        drawn = np.isfinite(y)
        for point in zip(x[drawn].tolist(), y[drawn].tolist(), strict=True):
            canvas.mark(*point, style, colour, size, self.theme.panel)

    def probe(self, area: Area, x: float, y: float) -> Probe | None:
        if not self._chart.series:
            return None
        across = np.abs(
            np.array([area.x(self._centres(index)) for index in range(len(self._chart.series))]) - x
        )
        if not self._chart.grouped:
            across[[np.isnan(series.values) & np.isnan(series.exact) for series in self._chart.series]] = (
                np.inf
            )
        index, bar = divmod(int(across.argmin()), self._count)
        series = self._chart.series[index]
        tip = series.tip(bar)
        name = self._chart.labels[bar].partition(" ")[2] if self._chart.badges else ""
        if name not in tip:  # the chart may have cut it short
            tip = f"{name}\n{tip}"
        return Probe.finding(tip, series.rates[bar] if series.rates else "")
