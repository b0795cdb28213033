"""Each bar's value as text, clear of any intervals, exact values and curves.

The text goes inside the bottom of each bar if all of it fits there, and otherwise just under the axis. It
goes on top of the bars only if nothing else is drawn there.
"""

import math
from typing import Literal, NamedTuple

import numpy as np

from gamesim_gui.engine.arrays import Floats
from gamesim_gui.report.charts import Bars
from gamesim_gui.ui.charts.plot import LINE, Canvas, finite
from gamesim_gui.ui.kit.drawing import around, text_width
from gamesim_gui.ui.kit.theme import Theme, readable_on

_MOST_FIGURES = 30
_LARGE = 1.4
_CLEARANCE = 2
"""A value is written inside a bar only if this many times the text's size is clear above the axis."""


class _Figure(NamedTuple):
    x: float
    value: float
    text: str
    colour: int | None


def has_marks(chart: Bars) -> bool:
    """Say whether a chart has intervals, exact values, curves or a level line over its bars."""
    marks = (part for series in chart.series for part in (series.low, series.exact))
    return bool(chart.level or chart.curves or len(finite(np.zeros(0), *marks)))


def _lowest_mark(chart: Bars) -> float:
    """Return the height of the lowest bar top, interval, exact value or line, on bars with written values."""
    lowest = chart.level.value if chart.level else np.inf
    for series in chart.series:
        curves = (np.interp(range(len(chart.labels)), line.x, line.y) for line in chart.curves)
        floors = np.fmin.reduce([series.values, series.low, series.exact, *curves])
        lowest = floors[_bars_with_figures(chart, series.values)].min(initial=lowest)
    return lowest


def _bars_with_figures(chart: Bars, values: Floats) -> list[int]:
    """List the bars whose values are written on the chart. Among many bars, empty ones are left out."""
    return list(np.flatnonzero(values > (0 if len(chart.labels) > 6 else -1)).tolist())


class BarFigures:
    """The written value of each bar of a chart, laid out so that none overlaps.

    The bars are `width` wide, and a value of 1 is `unit` pixels tall. Estimates under the axis may alternate
    between two rows, and are left out if they need more height than `room`.
    """

    def __init__(
        self, chart: Bars, centres: list[Floats], width: float, unit: float, room: float, size: float
    ) -> None:
        is_single = len(chart.series) == 1 or not chart.grouped
        is_crowded = len(chart.labels) * (1 if is_single else len(chart.series)) > _MOST_FIGURES
        self._figures = [
            _Figure(x[bar], series.values[bar], series.text(bar), series.colour)
            for series, x in zip(chart.series, centres, strict=True)
            for bar in ([] if is_crowded else _bars_with_figures(chart, series.values))
        ]
        self._place: Literal["top", "foot", "under"] = "under"
        self._size = size
        self._rows = 1
        self.height = 0.0
        """The height that the written values take under the axis."""
        if not self._figures:
            return
        widest = max(text_width(figure.text, size) for figure in self._figures) + size * 0.15
        step = width / 0.8 if is_single else width
        rows = math.ceil(widest / step)
        is_marked = has_marks(chart)
        across = (width if is_marked else step) / widest
        up = _lowest_mark(chart) * unit / (_CLEARANCE * size) if is_marked else _LARGE
        if min(across, up) >= 1:
            self._place = "foot" if is_marked else "top"
            self._size = size * (_LARGE if min(across * 0.8, up) >= _LARGE else 1)
        elif rows <= (2 if is_single else 1) and rows * size * LINE <= room:
            self._rows = rows
            self.height = rows * size * LINE
        else:
            self._figures = []

    def paint(self, canvas: Canvas, top: float, theme: Theme) -> None:
        """Write the values. Any that go under the axis start at `top`."""
        area = canvas.area
        size = self._size
        for x, value, text, colour in self._figures:
            ink = theme.ink
            if self._place == "foot":
                y = area.box.bottom() - size * 0.85
                ink = readable_on(theme.colour(colour))
            elif self._place == "top":
                y = area.y(value) - size * 0.75
            else:
                y = top + (round(x) % self._rows + 0.5) * size * LINE
                ink = theme.accent if colour == 0 else theme.muted
            canvas.text(around(area.x(x), y, 0, 0), text, size, ink)
