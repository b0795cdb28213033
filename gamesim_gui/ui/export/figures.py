"""Exporting charts and views as PNG, SVG and PDF.

An export is laid out afresh, so the window's size plays no part.
"""

import re
import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QGuiApplication, QImage, QPageSize, QPaintDevice, QPainter, QPdfWriter
from PySide6.QtWidgets import QApplication

from gamesim_gui.files.disk import write_whole
from gamesim_gui.report.charts import Chart
from gamesim_gui.ui.kit.drawing import Pencil, wrapped_height
from gamesim_gui.ui.kit.theme import LIGHT, Theme

DEFAULT_PIXELS = QSize(1920, 1200)
PADDING = 18
TEXT_SCALE = 1.1
_NOT_ALLOWED_IN_XML = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f]|\xef\xbf[\xbe\xbf]")
_LEAST_LAYOUT = QSizeF(800, 500)
"""An export is laid out at least this wide and this tall, and then scaled to its size in pixels."""


class Figure(NamedTuple):
    """Something that can be exported as a picture: a title, and a function that paints it at any size."""

    title: str
    paint: Callable[[QPainter, QSizeF, Theme, str], None]
    """Paints it in a theme, over the caption that it is given."""
    caption: str = ""


def chart_figure(
    chart: Chart, caption: str, padding: float = PADDING, text_scale: float = TEXT_SCALE
) -> Figure:
    def paint(painter: QPainter, size: QSizeF, theme: Theme, caption: str) -> None:
        from gamesim_gui.ui.charts.view import ChartView

        view = ChartView(caption, padding, live=False)
        try:
            view.set_appearance(theme, text_scale)
            view.show_chart(replace(chart, drag=None))
            view.lay_out(size)
            view.draw_into(painter)
        finally:
            view.dispose()

    return Figure(chart.title, paint, caption)


def picture_figure(title: str, caption: str, draw: Callable[[QPainter, QSizeF], None]) -> Figure:

    def paint(painter: QPainter, size: QSizeF, theme: Theme, caption: str) -> None:
        pencil = Pencil(painter)
        inner = QRectF(PADDING, PADDING, size.width() - 2 * PADDING, size.height() - 2 * PADDING)
        top = wrapped_height(title, inner.width(), 17, bold=True) + 8
        bottom = inner.height() - wrapped_height(caption, inner.width(), 13) - 8
        pencil.paragraph(inner, title, 17, theme.ink, bold=True)
        pencil.paragraph(inner.translated(0, bottom + 8), caption, 13, theme.muted)
        painter.translate(PADDING, PADDING + top)
        draw(painter, QSizeF(inner.width(), bottom - top))

    return Figure(title, paint, caption)


def file_name(title: str) -> str:
    return re.sub(r"\W+", "-", re.sub(r"[',]", "", title.lower())).strip("-")[:60]


def layout_size(pixels: QSize) -> QSizeF:
    """Return the size, in layout units, of an export that has these pixels."""
    return QSizeF(pixels).scaled(_LEAST_LAYOUT, Qt.AspectRatioMode.KeepAspectRatioByExpanding)


def _paint(figure: Figure, device: QPaintDevice, size: QSizeF, theme: Theme, zoom: float = 1) -> None:
    with QPainter(device) as painter:
        painter.scale(zoom, zoom)
        painter.fillRect(QRectF(0, 0, size.width() + 1, size.height() + 1), theme.panel)
        figure.paint(painter, size, theme, figure.caption)


def figure_image(figure: Figure, pixels: QSize = DEFAULT_PIXELS, theme: Theme = LIGHT) -> QImage:
    image = QImage(pixels, QImage.Format.Format_ARGB32_Premultiplied)
    size = layout_size(pixels)
    _paint(figure, image, size, theme, pixels.width() / size.width())
    return image.convertToFormat(QImage.Format.Format_RGB32)


def copy_figure(figure: Figure, pixels: QSize = DEFAULT_PIXELS, theme: Theme = LIGHT) -> None:
    QGuiApplication.clipboard().setImage(figure_image(figure, pixels, theme))


def _resolution() -> int:
    # pyqtgraph records its axes as pictures, which replay at the right size only at the screen's resolution.
    return round(QGuiApplication.primaryScreen().logicalDotsPerInch())


def pdf_writer(buffer: QBuffer, title: str, page: QPageSize) -> QPdfWriter:
    pdf = QPdfWriter(buffer)
    pdf.setResolution(_resolution())
    pdf.setPageSize(page)
    pdf.setPageMargins(QMarginsF())
    pdf.setTitle(title)
    pdf.setCreator("GameSim")
    return pdf


def pdf_bytes(buffer: QBuffer) -> bytes:
    # Qt 6.8.0 leaves the document's details unclosed. The mend is as long as the fault, so offsets hold.
    return bytes(buffer.data().data()).replace(b"/Trapped /False\n2\n", b"/Trapped/False\n>>\n", 1)


def figure_bytes(figure: Figure, suffix: str, pixels: QSize = DEFAULT_PIXELS, theme: Theme = LIGHT) -> bytes:
    buffer = QBuffer()
    size = layout_size(pixels)
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    resolution = _resolution()
    if suffix == ".svg":
        from PySide6.QtSvg import QSvgGenerator

        svg = QSvgGenerator()
        svg.setOutputDevice(buffer)
        svg.setResolution(resolution)
        svg.setSize(size.toSize())
        svg.setViewBox(QRectF(0, 0, size.width(), size.height()))
        svg.setTitle(figure.title)
        svg.setDescription("Made with GameSim")
        _paint(figure, svg, size, theme)
        xml = _NOT_ALLOWED_IN_XML.sub(b"", bytes(buffer.data().data()))
        # Qt names only the font that it used, which another computer may lack.
        return re.sub(rb'(\sfont-family="[^"]*)"(\s+font-size)', rb'\1, Verdana, Arial, sans-serif"\2', xml)
    if suffix == ".pdf":
        page = QPageSize(
            size * (72 / resolution), QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch
        )
        _paint(figure, pdf_writer(buffer, figure.title, page), size, theme)
        return pdf_bytes(buffer)
    figure_image(figure, pixels, theme).save(buffer, "PNG")  # type: ignore[call-overload, unused-ignore]
    return bytes(buffer.data().data())


def save_figure(figure: Figure, path: Path, pixels: QSize = DEFAULT_PIXELS, theme: Theme = LIGHT) -> None:
    write_whole(path, figure_bytes(figure, path.suffix.lower(), pixels, theme))


def start_headless() -> None:
    """Start the application that drawing needs, if there is none. It lives as long as the process."""
    if not QApplication.instance():
        # Elsewhere there is always a display, and only its own platform has fonts.
        QApplication(["gamesim", "-platform", "offscreen"] if sys.platform == "linux" else [])
