"""Heat maps, with the simulated values beside the exact ones on one scale."""

import math
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QPainter

from gamesim_gui.engine.arrays import Floats
from gamesim_gui.report.charts import HeatMap, Hue
from gamesim_gui.text import words
from gamesim_gui.ui.charts.plot import Area, Canvas, LegendKey, Plot, Probe, finite
from gamesim_gui.ui.kit.drawing import LEFT, RIGHT, around, blend, pen, text_width
from gamesim_gui.ui.kit.theme import Theme, readable_on

_SHADES = 40


class SmallMap(NamedTuple):
    """One titled block of squares, which shows these `rows` of the `values`."""

    title: str
    box: QRectF
    values: Floats
    rows: slice


class HeatMapPlot(Plot):
    def __init__(self, chart: HeatMap, theme: Theme, scale: float) -> None:
        super().__init__(theme, scale)
        self._chart = chart
        self._known = chart.layers
        self._panels = {name: values for name, values in self._known.items() if name not in chart.hidden}
        self._top = min(chart.ceiling, float(finite(np.zeros(1), *self._known.values()).max())) or 1

    def keys(self) -> list[LegendKey]:
        return [LegendKey(name, "tick", self.theme.ink) for name in self._known if len(self._known) > 1]

    def _shade(self, level: int) -> QColor:
        low, middle, high = self.theme.heat
        part = 2 * level / _SHADES
        return blend(low, middle, part) if part < 1 else blend(middle, high, part - 1)

    def _maps(self, area: Area) -> list[SmallMap]:
        """Lay out every panel's blocks, in the arrangement that gives their squares the most room."""
        chart = self._chart
        size = self.text_size
        titles = [
            (
                name,
                block,
                ", ".join(filter(None, [title, name if len(self._panels) > 1 or not title else ""])),
            )
            for block, title in enumerate(chart.blocks or [""])
            for name in self._panels
        ]
        room = area.box.adjusted(0, size * 1.7, 0, 0)
        left = text_width(max(chart.rows, key=len), size) + size * 0.7
        top = size * 1.3
        bottom = size * 1.8

        def inner(across: int) -> QSizeF:
            return QSizeF(
                room.width() / across - left, room.height() / math.ceil(len(titles) / across) - top - bottom
            )

        across = max(
            range(1, len(titles) + 1),
            key=lambda across: min(
                inner(across).width() / len(chart.columns), inner(across).height() / len(chart.rows) * 1.3
            ),
            default=1,
        )
        each = inner(across).expandedTo(QSizeF(4, 4)) if titles else QSizeF()
        return [
            SmallMap(
                title,
                QRectF(
                    room.topLeft()
                    + QPointF(
                        at % across * (each.width() + left) + left,
                        at // across * (each.height() + top + bottom) + top,
                    ),
                    each,
                ),
                self._panels[name],
                slice(block * len(chart.rows), (block + 1) * len(chart.rows)),
            )
            for at, (name, block, title) in enumerate(titles)
        ]

    def paint(self, canvas: Canvas) -> None:
        chart = self._chart
        ink = self.theme.ink
        for title, box, values, rows in self._maps(canvas.area):
            across, down = box.width() / len(chart.columns), box.height() / len(chart.rows)
            canvas.fitted(
                around(box.center().x(), box.top() - self.text_size * 0.65, box.width(), 0),
                title,
                self.text_size,
                ink,
                bold=True,
            )
            self._paint_squares(canvas, box, values[rows].tolist(), across, down)
            canvas.box(box, None, 0, pen(self.theme.muted, 0.8))
            for row, column in chart.dotted:
                canvas.disc(
                    box.left() + (column + 0.5) * across,
                    box.top() + (row + 0.86) * down,
                    1.6 * self.scale,
                    self.theme.ink,
                )
            for row, column in chart.outlined:
                square = QRectF(box.left() + column * across, box.top() + row * down, across, down)
                canvas.box(square, None, 2, pen(self.theme.colour(Hue.PICKED), 2.2 * self.scale))
            size = max(self.text_size * 0.6, min(self.text_size, down))
            for column in range(
                0, len(chart.columns), math.ceil((text_width(chart.columns[-1], size) + 1) / across)
            ):
                canvas.text(
                    around(box.left() + (column + 0.5) * across, box.bottom() + size * 0.7, 0, 0),
                    chart.columns[column],
                    size,
                    ink,
                )
            for row in range(0, len(chart.rows), math.ceil(size * 0.85 / down)):
                canvas.text(
                    around(box.left() - size / 4, box.top() + (row + 0.5) * down, 0, 0),
                    chart.rows[row],
                    size,
                    ink,
                    RIGHT,
                )
        self._paint_scale(canvas, canvas.area.box.left())

    def _paint_squares(
        self, canvas: Canvas, box: QRectF, values: list[list[float]], across: float, down: float
    ) -> None:
        by_shade: dict[int, list[QRectF]] = {}
        numbers = []
        size = min(self.text_size, across / (2.3 if self._top < 0.1 else 1.7), down * 0.8)
        for row, line in enumerate(values):
            for column, value in enumerate(line):
                if value == value:  # not NaN
                    level = math.ceil(min(1, value / self._top) * _SHADES)
                    # A slight overlap leaves no seams in a vector file.
                    square = QRectF(
                        box.left() + column * across, box.top() + row * down, across + 0.3, down + 0.3
                    )
                    by_shade.setdefault(level, []).append(square)
                    numbers.append((square, value, level))
        canvas.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for level, squares in by_shade.items():
            canvas.use(self._shade(level)).drawRects(squares)
        canvas.painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if size >= 10 * self.scale:
            decimals = int(self._top < 0.1)
            inks = {level: readable_on(self._shade(level)) for level in by_shade}
            for square, value, level in numbers:
                canvas.text(square, words.fixed(value * 100, decimals).replace("<0", "<"), size, inks[level])

    def _paint_scale(self, canvas: Canvas, left: float) -> None:
        size = self.text_size
        ink = self.theme.ink
        top = canvas.area.box.top() + self.text_size * 0.3
        start = left + size * 2.2
        step = size * 9 / _SHADES
        canvas.text(QRectF(left, top, 0, size), "0%", size, ink, LEFT)
        for level in range(_SHADES + 1):
            canvas.box(QRectF(start + level * step, top, step + 1, size), self._shade(level))
        text = words.exact_percent(self._top, 2) + " or more" * (self._top == self._chart.ceiling < 1)
        text += (
            f" ({next(iter(self._panels)).lower()})" if len(self._panels) == 1 and self._chart.blocks else ""
        )
        canvas.text(QRectF(start + (_SHADES + 4) * step, top, 0, size), text, size, ink, LEFT)

    def probe(self, area: Area, x: float, y: float) -> Probe | None:
        chart = self._chart
        for _, box, values, rows in self._maps(area):
            row = (y - box.top()) / box.height() * len(chart.rows)
            column = (x - box.left()) / box.width() * len(chart.columns)
            inside = 0 <= row < len(chart.rows) and 0 <= column < len(chart.columns)
            if inside and np.isfinite(values[rows][int(row), int(column)]):
                return Probe(*chart.square(rows.start + int(row), int(column)))
        return None
