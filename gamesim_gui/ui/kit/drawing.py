"""The plain drawing calls that the views and the charts share.

PySide lets go of Python's lock whenever it destroys a point or a colour, and a busy worker is slow to hand it
back. So colours are kept, and many points reach Qt as one array.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import cast

import numpy as np
from numpy.typing import ArrayLike
from pyqtgraph.functions import arrayToQPolygonF
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QFontMetricsF, QLinearGradient, QPainter, QPen, QPolygonF

from gamesim_gui.ui.kit.theme import font

Colour = str | QColor
Align = Qt.AlignmentFlag
CENTRE = Align.AlignCenter
LEFT = Align.AlignLeft | Align.AlignVCenter
RIGHT = Align.AlignRight | Align.AlignVCenter
TOP_LEFT = Align.AlignLeft | Align.AlignTop
_SOLID = Qt.PenStyle.SolidLine
_SPACE_IN_A_FORMULA = re.compile(r"(?<=[=<≤≥]) |(?<=\b[pn]) (?=[=<])")
_HALF_CAPITAL = 0.36
"""Half the height of a capital letter is this share of a font's size."""


_named_colour = lru_cache(maxsize=256)(QColor)


def _as_qcolor(colour: Colour) -> QColor:
    return _named_colour(colour) if isinstance(colour, str) else colour


@lru_cache(maxsize=512)
def _pen(rgba: int, width: float, style: Qt.PenStyle) -> QPen:
    cap = Qt.PenCapStyle.RoundCap if style == _SOLID else Qt.PenCapStyle.FlatCap
    return QPen(QColor.fromRgba(rgba), width, style, cap, Qt.PenJoinStyle.RoundJoin)


def pen(colour: Colour, width: float = 1, style: Qt.PenStyle = _SOLID) -> QPen:
    """Return a pen that is never cosmetic, so that a line keeps its proportions in an export."""
    return _pen(_as_qcolor(colour).rgba(), width, style)


def faded(colour: Colour, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


def blend(start: Colour, end: Colour, part: float) -> QColor:
    a = QColor(start)
    b = QColor(end)
    return QColor.fromRgbF(
        *(
            mix(x, y, part)
            for x, y in ((a.redF(), b.redF()), (a.greenF(), b.greenF()), (a.blueF(), b.blueF()))
        )
    )


def mix(start: float, end: float, part: float) -> float:
    return start + (end - start) * part


def eased(part: float) -> float:
    """Return how far a movement that starts and stops gently has got after this part of its time."""
    part = min(1, max(0, part))
    return part * part * (3 - 2 * part)


def shaded(area: QRectF, top: Colour, bottom: Colour) -> QBrush:
    """Return a brush that runs from one colour at the top of an area to another at its bottom."""
    gradient = QLinearGradient(area.topLeft(), area.bottomLeft())
    gradient.setColorAt(0, QColor(top))
    gradient.setColorAt(1, QColor(bottom))
    return QBrush(gradient)


def around(x: float, y: float, width: float, height: float) -> QRectF:
    """Return a rectangle of this size that is centred on a point."""
    return QRectF(x - width / 2, y - height / 2, width, height)


@lru_cache(maxsize=4096)
def text_width(text: str, size: float, bold: bool = False) -> float:
    return QFontMetricsF(font(size, bold)).horizontalAdvance(text)


def elided(text: str, width: float, size: float) -> str:
    """Return a text that fits in a width, cut short with an ellipsis if it must be."""
    if text_width(text, size) <= width:
        return text
    return QFontMetricsF(font(size)).elidedText(text, Qt.TextElideMode.ElideRight, width).replace(" …", "…")


def _with_formulas_whole(text: str) -> str:
    """Return a text in which no line can break inside a formula such as `p = 0.05` or `≤ 65%`."""
    return _SPACE_IN_A_FORMULA.sub("\N{NO-BREAK SPACE}", text)


def wrapped_height(text: str, width: float, size: float, bold: bool = False) -> float:
    metrics = QFontMetricsF(font(size, bold))
    box = metrics.boundingRect(QRectF(0, 0, width, 0), Qt.TextFlag.TextWordWrap, _with_formulas_whole(text))
    return box.height() if text else 0


class Pencil:
    """Draws shapes and text with a QPainter, in one call for each."""

    def __init__(self, painter: QPainter) -> None:
        self.painter = painter
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def use(self, fill: Colour | QBrush | None, outline: QPen | None = None) -> QPainter:
        """Set the fill and the outline, and return the painter to draw with."""
        self.painter.setPen(outline or Qt.PenStyle.NoPen)
        if fill is None:
            self.painter.setBrush(Qt.BrushStyle.NoBrush)
        else:
            self.painter.setBrush(fill if isinstance(fill, QBrush) else _as_qcolor(fill))
        return self.painter

    def box(
        self, area: QRectF, fill: Colour | QBrush | None, radius: float = 0, outline: QPen | None = None
    ) -> None:
        self.use(fill, outline).drawRoundedRect(area, radius, radius)

    def disc(
        self, x: float, y: float, radius: float, fill: Colour | None, outline: QPen | None = None
    ) -> None:
        self.use(fill, outline).drawEllipse(QPointF(x, y), radius, radius)

    def shape(
        self, points: Iterable[tuple[float, float]], fill: Colour | QBrush | None, outline: QPen | None = None
    ) -> None:
        self.use(fill, outline).drawPolygon(polygon(points))

    def line(self, points: Iterable[tuple[float, float]], stroke: QPen) -> None:
        self.use(None, stroke).drawPolyline(polygon(points))

    def separate_lines(self, ends: ArrayLike, stroke: QPen) -> None:
        """Draw many straight lines at once, each given as a row of x0, y0, x1 and y1."""
        # One path of many lines would be far slower to stroke than the lines one by one.
        rows = np.reshape(ends, (-1, 4))
        if len(rows):
            lines = PrimitiveArray(QLineF, 4)
            lines.resize(len(rows))
            lines.ndarray()[:] = rows
            self.use(None, stroke).drawLines(*lines.drawargs())

    def text(
        self, area: QRectF, text: str, size: float, colour: Colour, align: Align = CENTRE, bold: bool = False
    ) -> None:
        """Write one line of text, which may spill out of its area."""
        spare = area.width() - text_width(text, size, bold)
        if align == LEFT:
            x = area.left()
        elif align == RIGHT:
            x = area.left() + spare
        else:
            x = area.left() + spare / 2
        baseline = area.top() + area.height() / 2 + size * _HALF_CAPITAL
        self._ink(size, colour, bold).drawText(QPointF(x, baseline), text)

    def fitted(
        self, area: QRectF, text: str, size: float, colour: Colour, align: Align = CENTRE, bold: bool = False
    ) -> None:
        """Write one line of text, made smaller if it would spill out of its area."""
        fits = int(size * area.width() / max(1, text_width(text, size, bold)))
        self.text(area, text, min(size, fits), colour, align, bold)

    def paragraph(self, area: QRectF, text: str, size: float, colour: Colour, bold: bool = False) -> None:
        flags = TOP_LEFT | Qt.TextFlag.TextWordWrap | Qt.TextFlag.TextDontClip
        self._ink(size, colour, bold).drawText(area, flags, _with_formulas_whole(text))

    def upright(
        self, x: float, y: float, length: float, text: str, size: float, colour: Colour, bold: bool = False
    ) -> None:
        """Write one line of text that reads upward, centred on a point."""
        self.painter.save()
        self.painter.translate(x, y)
        self.painter.rotate(-90)
        self.fitted(around(0, 0, length, size), text, size, colour, CENTRE, bold)
        self.painter.restore()

    def _ink(self, size: float, colour: Colour, bold: bool) -> QPainter:
        self.painter.setFont(font(size, bold))
        self.painter.setPen(_as_qcolor(colour))
        return self.painter


def polygon(points: Iterable[tuple[float, float]]) -> QPolygonF:
    x, y = np.array(list(points), np.float64).reshape(-1, 2).T
    return cast(QPolygonF, arrayToQPolygonF(x, y)) if len(x) else QPolygonF()
