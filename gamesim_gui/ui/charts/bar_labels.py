"""The words on a bar chart: what each bar stands for, under it, and each bar's value."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from gamesim_gui.engine.arrays import Floats
from gamesim_gui.report.charts import Bars, Hue
from gamesim_gui.ui.charts.plot import LINE, Canvas, finite
from gamesim_gui.ui.kit.drawing import around, elided, pen, text_width
from gamesim_gui.ui.kit.theme import Paint, Theme, readable_on

_MOST_NAMED_BARS = 16
"""Labels that are words are shortened to fit up to this many bars. With more, some may be skipped."""
_NARROWEST_NAME = 4
"""A name is cut short only if it has a width of at least this many times the font's size."""
_BADGE = 1.7
"""A badge is this many times as tall as the size of its text."""
_MOST_FIGURES = 30
_LARGE = 1.4
_CLEARANCE = 2
"""A value is written inside a bar only if this many times the text's size is clear above the axis."""


class BarLabels:
    """Lays out and draws the labels under a chart's bars.

    The bars stand `step` apart, and the labels take little more height than `room`.
    """

    def __init__(
        self, labels: Sequence[str], badges: Sequence[int], step: float, room: float, size: float
    ) -> None:
        self._size = size
        self._badges = {bar: team for bar, team in enumerate(badges) if team}
        self._badge_size = min(size * _BADGE, step * 0.95) if self._badges else 0
        self._rows = 1
        self._texts = dict(enumerate(labels))
        for bar, team in self._badges.items():
            self._texts[bar] = labels[bar].removeprefix(str(team)).strip()
        has_words = any(letter.isalpha() for letter in "".join(labels[:_MOST_NAMED_BARS]))
        if self._badges or (len(labels) <= _MOST_NAMED_BARS and (has_words or " " in "".join(labels))):
            self._shorten(step, room - self._badge_size)
        else:
            self._thin_out(labels, step)
        has_text = any(self._texts[bar] for bar in self._badges or self._texts)
        self.height = self._badge_size + has_text * self._rows * size * LINE
        self.bars = sorted(self._texts)
        """The bars that have a label."""

    def _shorten(self, step: float, room: float) -> None:
        """Fit every label, by taking turns between two rows if there is room, and by cutting it short."""
        size = self._size
        gap = size * 0.4
        whole = dict(self._texts)
        names = [self._texts[bar] for bar in self._badges or self._texts]
        if max(text_width(name, size) for name in names) > step - gap and room >= 2 * size * LINE:
            self._rows = 2
        for bar, text in whole.items():
            width = self._rows * step - gap
            if self._badges and bar not in self._badges:
                width = 2 * step - self._badge_size
            if bar == len(whole) - 1:
                width = min(width, step + 2 * size)
            self._texts[bar] = elided(text, width, size)
        is_too_narrow = self._rows * step < _NARROWEST_NAME * size
        if is_too_narrow and any(self._texts[bar] != text for bar, text in whole.items()):
            # Stumps of names say nothing, where the badges or the numbers alone still tell the bars apart.
            for bar, text in whole.items():
                number = text.partition(" ")[0]
                if bar in self._badges:
                    self._texts[bar] = ""
                elif number.isdecimal():
                    self._texts[bar] = number

    def _thin_out(self, labels: Sequence[str], step: float) -> None:
        """Keep every label, or every second, fifth and so on, so that no two touch."""
        size = self._size
        width = max(text_width(text, size) for text in (max(labels, key=len), labels[-1])) + size / 2
        stride = math.ceil(width / step)
        if stride > 1:
            least = (width + size / 2) / step
            stride = next((each for each in (2, 5, 10, 20, 25, 50) if each >= least), math.ceil(least))
        # The first and last labels are left out where they would hang off the chart.
        first = stride // 2 if stride > 8 and not labels[0].isdecimal() else 0
        overhang = max(first, math.ceil((width / 2 - size) / step - 0.6))
        self._texts = {bar: labels[bar] for bar in range(first, len(labels) - overhang, stride)}

    def paint(self, canvas: Canvas, top: float, theme: Theme) -> None:
        size = self._size
        middle = top + self._badge_size / 2
        for bar, team in self._badges.items():
            x = canvas.area.x(bar)
            shirt = Paint.SHIRTS[team - 1]
            number_size = min(size, self._badge_size * 0.7)
            canvas.disc(x, middle, self._badge_size / 2, shirt, pen(theme.muted))
            canvas.text(around(x, middle, 0, 0), str(team), number_size, readable_on(shirt), bold=True)
        for bar, text in self._texts.items():
            y = top + self._badge_size + (bar % self._rows + 0.5) * size * LINE
            if self._badges and bar not in self._badges:
                y = middle
            canvas.text(around(canvas.area.x(bar), y, 0, 0), text, size, theme.ink)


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


class BarValues:
    """Each bar's value as text, clear of any intervals, exact values and curves.

    The text goes inside the bottom of each bar if all of it fits there, and otherwise just under the axis. It
    goes on top of the bars only if nothing else is drawn there.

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
                ink = theme.accent if colour == Hue.SIMULATED else theme.muted
            canvas.text(around(area.x(x), y, 0, 0), text, size, ink)
