"""Heat maps: simulated beside exact, on one scale."""

import math

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from gamesim_gui.report.charts import HeatMap
from gamesim_gui.text import words
from gamesim_gui.ui.charts.plot import Area, Canvas, Plot, Probe, finite
from gamesim_gui.ui.kit.drawing import LEFT, RIGHT, around, blend, pen, text_width
from gamesim_gui.ui.kit.theme import Theme, readable_on

_SHADES = 40


class HeatMapPlot(Plot):
    def __init__(self, chart: HeatMap, theme: Theme, scale: float) -> None:
        super().__init__(theme, scale)
        self._chart = chart
        both = {"Simulated": chart.estimates.share, "Exact": chart.estimates.exact}
        self._panels = {
            name: np.where(chart.rate_at >= 0, values[chart.rate_at], np.nan)
            for name, values in both.items()
            if len(finite(values))
        }
        self._top = float(finite(np.zeros(1), *self._panels.values()).max()) or 1

    def _shade(self, level: int) -> QColor:
        low, middle, high = self.theme.heat
        part = 2 * level / _SHADES
        return blend(low, middle, part) if part < 1 else blend(middle, high, part - 1)

    def _boxes(self, area: Area) -> list[QRectF]:
        size = self.text_size
        left = text_width(max(self._chart.rows, key=len), size) + size / 2
        inner = area.box.adjusted(left, size * 3.6, 0, -size * 1.5)
        width = (inner.width() + size) / max(1, len(self._panels))
        return [
            QRectF(inner.left() + panel * width, inner.top(), width - size, inner.height())
            for panel in range(len(self._panels))
        ]

    def paint(self, canvas: Canvas) -> None:
        chart, size, ink = self._chart, self.text_size, self.theme.ink
        boxes = self._boxes(canvas.area)
        for box, (name, values) in zip(boxes, self._panels.items(), strict=True):
            across, down = box.width() / len(chart.columns), box.height() / len(chart.rows)
            canvas.text(around(box.center().x(), box.top() - size * 0.8, 0, 0), name, size, ink, bold=True)
            self._paint_squares(canvas, box, values.tolist(), across, down)
            for row in range(0, len(chart.rows), chart.rows_in_group or len(chart.rows)):
                canvas.line(
                    [(box.left(), box.top() + row * down), (box.right(), box.top() + row * down)],
                    pen(self.theme.muted, 0.8),
                )
            canvas.box(box, None, 0, pen(self.theme.muted, 0.8))
            for column in range(
                0, len(chart.columns), math.ceil((text_width(chart.columns[-1], size) + 3) / max(across, 0.1))
            ):
                canvas.text(
                    around(box.left() + (column + 0.5) * across, box.bottom() + size * 0.8, 0, 0),
                    chart.columns[column],
                    size,
                    ink,
                )
        if boxes:
            down = boxes[0].height() / len(chart.rows)
            for row in range(
                0, len(chart.rows), 1 if chart.rows_in_group else math.ceil(size / max(down, 0.1))
            ):
                canvas.text(
                    around(boxes[0].left() - size / 3, boxes[0].top() + (row + 0.5) * down, 0, 0),
                    chart.rows[row],
                    size,
                    ink,
                    RIGHT,
                )
            self._paint_scale(canvas, boxes[0].left())

    def _paint_squares(
        self, canvas: Canvas, box: QRectF, values: list[list[float]], across: float, down: float
    ) -> None:
        by_shade: dict[int, list[QRectF]] = {}
        figures = []
        size = min(self.text_size, across / 2.3, down * 0.8)
        for row, line in enumerate(values):
            for column, value in enumerate(line):
                if value == value:  # not NaN
                    level = math.ceil(value / self._top * _SHADES)
                    # A slight overlap leaves no seams in a vector file.
                    square = QRectF(
                        box.left() + column * across, box.top() + row * down, across + 0.3, down + 0.3
                    )
                    by_shade.setdefault(level, []).append(square)
                    figures.append((square, value, level))
        canvas.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for level, squares in by_shade.items():
            canvas.use(self._shade(level)).drawRects(squares)
        canvas.painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if size >= 8:
            decimals = int(self._top < 0.1)
            inks = {level: readable_on(self._shade(level)) for level in by_shade}
            for square, value, level in figures:
                canvas.text(square, words.fixed(value * 100, decimals).replace("<0", "<"), size, inks[level])

    def _paint_scale(self, canvas: Canvas, left: float) -> None:
        size, ink, top = self.text_size, self.theme.ink, canvas.area.box.top() + self.text_size * 0.3
        start, step = left + size * 2.2, size * 9 / _SHADES
        canvas.text(QRectF(left, top, 0, size), "0%", size, ink, LEFT)
        for level in range(_SHADES + 1):
            canvas.box(QRectF(start + level * step, top, step + 1, size), self._shade(level))
        text = words.exact_percent(self._top, 2)
        canvas.text(QRectF(start + (_SHADES + 4) * step, top, 0, size), text, size, ink, LEFT)

    def probe(self, area: Area, x: float, y: float) -> Probe | None:
        rows, columns = self._chart.rate_at.shape
        for box in self._boxes(area):
            row, column = (y - box.top()) / box.height() * rows, (x - box.left()) / box.width() * columns
            if (
                0 <= row < rows
                and 0 <= column < columns
                and (at := self._chart.rate_at[int(row), int(column)]) >= 0
            ):
                return Probe(self._chart.estimates.describe(at), self._chart.estimates.rates.names[at])
        return None
