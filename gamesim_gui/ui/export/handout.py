"""This module makes a handout as a print-friendly PDF.

A handout has the question, the rules, the game's picture, and chosen charts with their statistics.
"""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QLocale, QMarginsF, QRectF, QSizeF
from PySide6.QtGui import QPageLayout, QPageSize, QPainter, QPdfWriter

from gamesim_gui.report.page import Headline, PageContent
from gamesim_gui.text.words import sentences
from gamesim_gui.ui.export.figures import Figure, chart_figure, pdf_bytes, pdf_writer
from gamesim_gui.ui.kit.drawing import Pencil, wrapped_height
from gamesim_gui.ui.kit.theme import LIGHT

_MARGIN_MM = 16
_WIDTH = 700
"""A page is laid out this many units wide, and the heights below are in the same units."""
_PICTURE_HEIGHT = 250
_CHART_HEIGHT = 330
_GAP = 14


class Handout(NamedTuple):
    title: str
    question: str
    rules: str
    picture: Figure
    answer: Headline | None
    pages: Sequence[PageContent]


class _Sheets:
    """This class puts things one below another, and starts a new page when the next would not fit."""

    def __init__(self, pdf: QPdfWriter, painter: QPainter) -> None:
        self._pdf = pdf
        self._painter = painter
        self._y = 0.0
        zoom = pdf.width() / _WIDTH
        painter.scale(zoom, zoom)
        self._height = pdf.height() / zoom

    def make_room(self, height: float) -> None:
        if self._y and self._y + height > self._height:
            self._pdf.newPage()
            self._y = 0

    def text(self, text: str, size: float, colour: str = LIGHT.ink, bold: bool = False) -> None:
        height = wrapped_height(text, _WIDTH, size, bold)
        self.make_room(height)
        Pencil(self._painter).paragraph(QRectF(0, self._y, _WIDTH, height), text, size, colour, bold)
        self._y += height + 5 * bool(text)

    def figure(self, figure: Figure, width: float, height: float) -> None:
        self.make_room(height)
        self._painter.save()
        self._painter.translate((_WIDTH - width) / 2, self._y)
        figure.paint(self._painter, QSizeF(width, height), LIGHT)
        self._painter.restore()
        self._y += height + 5

    def space(self) -> None:
        self._y += _GAP


def handout_bytes(handout: Handout) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    letter = QLocale().territory() in (QLocale.Country.UnitedStates, QLocale.Country.Canada)
    pdf = pdf_writer(
        buffer, handout.title, QPageSize(QPageSize.PageSizeId.Letter if letter else QPageSize.PageSizeId.A4)
    )
    pdf.setPageMargins(QMarginsF(*[_MARGIN_MM] * 4), QPageLayout.Unit.Millimeter)
    with QPainter(pdf) as painter:
        sheets = _Sheets(pdf, painter)
        sheets.text(handout.title, 24, bold=True)
        sheets.text(handout.question, 16)
        sheets.text(handout.rules, 12, LIGHT.muted)
        sheets.space()
        sheets.figure(handout.picture, _PICTURE_HEIGHT * 1.5, _PICTURE_HEIGHT)
        sheets.space()
        if handout.answer:
            sheets.text(handout.answer.answer, 16, bold=True)
            sheets.text(sentences(handout.answer.detail, handout.answer.exact), 12)
        for content in handout.pages:
            assert content.chart
            sheets.space()
            sheets.make_room(_CHART_HEIGHT + wrapped_height(content.note, _WIDTH, 12) + 5)
            sheets.figure(chart_figure(content.chart, "", padding=2, text_scale=1), _WIDTH, _CHART_HEIGHT)
            sheets.text(content.note, 12)
    return pdf_bytes(buffer)
