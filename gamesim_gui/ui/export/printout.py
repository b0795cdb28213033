"""Laying things out on the printed pages of a PDF, one below another."""

from collections.abc import Callable

from PySide6.QtCore import QBuffer, QLocale, QMarginsF, QRectF, QSizeF
from PySide6.QtGui import QPageLayout, QPageSize, QPainter, QPdfWriter

from gamesim_gui.ui.export.figures import Figure, pdf_bytes, pdf_writer
from gamesim_gui.ui.kit.drawing import Pencil, wrapped_height
from gamesim_gui.ui.kit.theme import LIGHT

WIDTH = 700
"""A page's width in layout units, which heights are in too."""
_MARGIN_MM = 16
_LETTER_COUNTRIES = {
    *("US", "CA", "MX", "PH"),
    *("BZ", "CR", "GT", "NI", "PA", "SV", "CL", "CO", "DO", "VE"),
    *("AS", "GU", "MP", "PR", "VI"),
}
"""The countries and territories that print on US Letter paper. The others use A4."""
_GAP = 14
_AFTER_TEXT = 5


def text_height(text: str, size: float, bold: bool = False) -> float:
    """Return the height that a paragraph takes on a page, with the space after it."""
    return wrapped_height(text, WIDTH, size, bold) + _AFTER_TEXT * bool(text)


class Printout:
    """Puts things one below another, and starts a new page when the next would not fit."""

    def __init__(self, pdf: QPdfWriter, painter: QPainter) -> None:
        self._pdf = pdf
        self.pencil = Pencil(painter)
        self._y = 0.0
        zoom = pdf.width() / WIDTH
        painter.scale(zoom, zoom)
        self._height = pdf.height() / zoom

    @property
    def room(self) -> float:
        """The height that is left on the page."""
        return self._height - self._y

    def make_room(self, height: float) -> None:
        if self._y and height > self.room:
            self._pdf.newPage()
            self._y = 0

    def take(self, height: float) -> QRectF:
        """Return the next strip of the page, to draw in."""
        self.make_room(height)
        self._y += height
        return QRectF(0, self._y - height, WIDTH, height)

    def text(self, text: str, size: float, colour: str = LIGHT.ink, bold: bool = False) -> None:
        if text:
            self.pencil.paragraph(self.take(text_height(text, size, bold)), text, size, colour, bold)

    def figure(self, figure: Figure, width: float, height: float) -> None:
        strip = self.take(height + _AFTER_TEXT)
        painter = self.pencil.painter
        painter.save()
        painter.translate((WIDTH - width) / 2, strip.top())
        figure.paint(painter, QSizeF(width, height), LIGHT, figure.caption)
        painter.restore()

    def space(self) -> None:
        self._y += _GAP


def printed(title: str, write: Callable[[Printout], None]) -> bytes:
    """Return a PDF of what `write` puts on its sheets, which are of the size that is usual in the locale."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    letter = QLocale.territoryToCode(QLocale().territory()) in _LETTER_COUNTRIES
    pdf = pdf_writer(
        buffer, title, QPageSize(QPageSize.PageSizeId.Letter if letter else QPageSize.PageSizeId.A4)
    )
    pdf.setPageMargins(QMarginsF(*[_MARGIN_MM] * 4), QPageLayout.Unit.Millimeter)
    with QPainter(pdf) as painter:
        write(Printout(pdf, painter))
    return pdf_bytes(buffer)
