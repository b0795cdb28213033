"""The small charts of a population and a sample, side by side above a dot plot."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from gamesim_gui.report.charts import Inset
from gamesim_gui.ui.kit.drawing import LEFT, Pencil, around, pen, text_width
from gamesim_gui.ui.kit.theme import Theme

_TITLE_LINES = 1.35
_FOOT_LINES = 1.35
_WIDEST_BAR_IN_LINES = 3


class InsetPainter:
    """Draws one inset in a box: its title, its bars, the ends of its axis, and a mark at its mean."""

    def __init__(self, inset: Inset, box: QRectF, text_size: float) -> None:
        self._inset = inset
        self._box = box
        self._text_size = text_size
        self._floor = box.bottom() - text_size * _FOOT_LINES
        (self._low, _), (self._high, _) = inset.ends
        closest = float(np.diff(inset.places).min(initial=math.inf))
        gaps = (self._high - self._low) / closest
        self._bar = float(np.clip(box.width() / (gaps + 1) * 0.8, 3, text_size * _WIDEST_BAR_IN_LINES))
        self._margin = self._bar / 2 + text_size / 2

    def _x(self, value: float) -> float:
        part = (value - self._low) / (self._high - self._low) if self._high > self._low else 0.5
        return self._box.left() + self._margin + part * (self._box.width() - 2 * self._margin)

    @property
    def mark(self) -> QPointF:
        """The point of the axis at which the mean is marked, or its middle if there is no mean."""
        mean = self._inset.mean
        return QPointF(self._box.center().x() if math.isnan(mean) else self._x(mean), self._floor)

    def paint(self, pencil: Pencil, theme: Theme, bar_colour: str) -> None:
        inset = self._inset
        box = self._box
        size = self._text_size
        pencil.fitted(
            QRectF(box.left(), box.top(), box.width(), size * 1.2), inset.title, size, theme.ink, LEFT
        )
        room = self._floor - box.top() - size * _TITLE_LINES
        for place, height in zip(inset.places.tolist(), inset.heights.tolist(), strict=True):
            if height > 0 and self._low <= place <= self._high:
                tall = max(1, height * room)
                pencil.box(
                    QRectF(self._x(place) - self._bar / 2, self._floor - tall, self._bar, tall), bar_colour
                )
        pencil.line([(box.left(), self._floor), (box.right(), self._floor)], pen(theme.muted))
        for value, label in inset.ends:
            half = text_width(label, size) / 2
            x = min(max(self._x(value), box.left() + half), box.right() - half)
            pencil.text(around(x, self._floor + size * 0.8, 0, 0), label, size, theme.muted)
