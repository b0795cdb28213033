"""Charts of lines, dots and bands."""

import math
from dataclasses import replace

import numpy as np
from PySide6.QtGui import QColor

from gamesim_gui.engine.arrays import Floats
from gamesim_gui.report.charts import Line, Lines
from gamesim_gui.text import words
from gamesim_gui.ui.charts.plot import Area, Axes, Canvas, LegendKey, Plot, Probe, finite, ticks
from gamesim_gui.ui.kit.drawing import LEFT, around, faded, pen
from gamesim_gui.ui.kit.theme import Theme


class LinesPlot(Plot):
    def __init__(self, chart: Lines, theme: Theme, scale: float) -> None:
        super().__init__(theme, scale)
        self._all = chart
        self._chart = replace(chart, lines=[line for line in chart.lines if line.name not in chart.hidden])

    def _x(self, line: Line) -> Floats:
        return np.log10(line.x) if self._chart.log_x else line.x

    def _colour(self, line: Line) -> str:
        return self.theme.band if line.style == "band" else self.theme.colour(line.colour)

    def keys(self) -> list[LegendKey]:
        named = {line.name: line for line in self._all.lines if line.name and len(finite(line.y))}
        return [
            LegendKey(
                name,
                "bar" if line.style == "band" else line.style,
                faded(self._colour(line), 0.35 if line.faint else 1).name(QColor.NameFormat.HexArgb),
            )
            for name, line in named.items()
        ]

    def axes(self, width: float, height: float) -> Axes:
        chart = self._chart
        left, right = _span(finite(*map(self._x, self._all.lines)), 0.03)
        if any(line.tag for line in chart.lines):
            right += (right - left) * 4.5 * self.text_size / width
        values = finite(
            np.zeros(0), *(part for line in chart.lines for part in (line.y, line.low, line.high))
        )
        bottom, top = _span(np.array(chart.y_range) if chart.y_range else values, 0.04)
        most_x, most_y = width / self.text_size / 6, height / self.text_size / 3.5
        if marks := list(chart.x_marks):
            marks = marks[:: math.ceil(len(marks) / most_x / 1.7)]
            x_ticks = [
                (
                    math.log10(mark) if chart.log_x else mark,
                    words.compact(mark) if mark > 9999 else f"{mark:,}",
                )
                for mark in marks
            ]
        elif chart.log_x:
            powers = range(math.ceil(left), math.floor(right) + 1)
            x_ticks = [
                (float(power), words.compact(10**power))
                for power in powers[:: math.ceil(len(powers) / most_x / 1.6) or 1]
            ]
        else:
            x_ticks = ticks(
                left,
                right,
                most_x,
                chart.x_unit,
                whole=all((line.x % 0.5 == 0).all() for line in chart.lines),
            )
        y_ticks = ticks(bottom, top, most_y, chart.unit)
        if chart.unit != "number":
            y_ticks = [
                tick for tick in y_ticks if tick[0] >= 0 and (chart.unit != "share" or tick[0] <= 1 + 1e-9)
            ]
        return Axes((left, right), (bottom, top), y_ticks, x_ticks)

    def paint(self, canvas: Canvas) -> None:
        area = canvas.area
        for line in self._chart.lines:
            x = area.x(self._x(line))
            colour = self._colour(line)
            if line.style == "band":
                assert line.low is not None and line.high is not None  # noqa: PT018
                edge = zip([*x, *x[::-1]], [*area.y(line.low), *area.y(line.high)[::-1]], strict=True)
                canvas.shape(edge, faded(colour, 0.85))
            elif line.style in ("solid", "dashed") and len(x) > 1:
                self.trace(canvas, line, x, canvas.area.y(line.y))
            else:
                self._paint_dots(canvas, line, x)
        self._paint_tags(canvas)

    def _paint_dots(self, canvas: Canvas, line: Line, x: Floats) -> None:
        most = max(len(other.x) for other in self._chart.lines)
        size = self.scale * _dot_radius(most)
        colour = self._colour(line)
        y = canvas.area.y(line.y)
        if line.low is not None and line.high is not None:
            # Hollow dots are the few that stand out, such as the intervals that missed.
            stroke = (
                pen(colour, size * 0.8) if line.style == "rings" else pen(faded(colour, 0.7), size * 0.45)
            )
            canvas.segments(x, canvas.area.y(line.low), x, canvas.area.y(line.high), stroke)
        canvas.dots(x, y, 2 * size * (1.4 if line.colour is None else 1), colour)
        if line.style == "rings":
            canvas.dots(x, y, size * (2.2 if line.colour is None else 1), self.theme.panel)

    def _paint_tags(self, canvas: Canvas) -> None:
        """Write each line's tag at its end.

        Lines that end together share a tag, and tags are pushed apart so that none overlap.
        """
        ends = sorted(
            (canvas.area.y(line.y[-1]), line.tag, self._x(line)[-1]) for line in self._chart.lines if line.tag
        )
        groups: list[tuple[float, float, list[str]]] = []
        for y, tag, x in ends:
            if groups and y - groups[-1][1] < self.text_size * (0.3 if len(ends) < 10 else 1):
                groups[-1][2].append(tag)
            else:
                groups.append((canvas.area.x(x), y, [tag]))
        floor = math.inf
        for x, end, tags in reversed(groups):
            y = min(end, floor - self.text_size)
            floor = y
            text = " ".join(sorted(tags)) if len(tags) <= 4 else f"{min(tags)} +{len(tags) - 1}"
            box = around(x + 5 + self.text_size * 2.2, y, self.text_size * 4.4, self.text_size)
            canvas.fitted(box, text, self.text_size, self.theme.ink, LEFT, bold=True)

    def probe(self, area: Area, x: float, y: float) -> Probe | None:
        nearest = 20.0
        tip = ""
        for line in self._chart.lines:
            distance = np.nan_to_num(np.hypot(area.x(self._x(line)) - x, area.y(line.y) - y), nan=np.inf)
            if line.style != "band" and distance.min(initial=np.inf) < nearest:
                at = int(distance.argmin())
                nearest = distance.min()
                tip = (
                    f"{line.tag or line.name}\nAt {line.x[at]:,.12g}:"
                    f" {words.figure(line.y[at], self._chart.unit)}"
                )
        return Probe(tip) if tip else None


def _dot_radius(dots: int) -> float:
    if dots <= 40:
        return 4.5
    return 3 if dots <= 150 else 1.8


def _span(values: Floats, padding: float) -> tuple[float, float]:
    """Return the range of an axis that holds the values, widened at each end by the share `padding`."""
    low, high = (float(values.min()), float(values.max())) if len(values) else (0, 1)
    margin = (high - low) * padding if high - low > 1e-9 else 0.5
    return low - margin, high + margin
