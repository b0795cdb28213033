"""Wrapped text that never moves anything, since it has a set height and shrinks to fit."""

import math
from typing import Literal

from PySide6.QtCore import QRectF, Qt, Slot
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from gamesim_gui.ui.kit.drawing import Pencil, wrapped_height
from gamesim_gui.ui.kit.theme import TEXT, Appearance

_SHRINKS = ((1, 1), (0.9, 1), (0.8, 1), (0.8, 0.9), (0.72, 0.82), (0.66, 0.72), (0.6, 0.6), (0.5, 0.5))
"""Pairs of scales, for large text and for the rest, which are tried in turn until the text fits.

A headline gives way before the small lines under it do.
"""
_LINE_SPACING = 1.25


class Paragraph(QLabel):
    """One piece of a text block. It is a label, so that screen readers find its text."""

    def __init__(
        self, size: float, bold: bool = False, tone: Literal["ink", "muted", "danger"] = "ink"
    ) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(True)
        self.usual_size = size
        self.bold = bold
        self.tone = tone
        self.fitted_size = size
        self.colour = ""

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            Pencil(painter).paragraph(
                QRectF(self.rect()), self.text(), self.fitted_size, self.colour, self.bold
            )


class TextBlock(QWidget):
    def __init__(
        self, appearance: Appearance, lines: float, *paragraphs: Paragraph, centred: bool = False
    ) -> None:
        """Make a block of paragraphs that is as tall as so many `lines` of ordinary text."""
        super().__init__()
        self._appearance = appearance
        self.lines = lines
        self._paragraphs = paragraphs
        self._centred = centred
        for paragraph in paragraphs:
            paragraph.setParent(self)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        appearance.changed.connect(self.arrange)
        self.arrange()

    def say(self, *texts: str) -> None:
        """Give each paragraph its text, in order."""
        if texts != tuple(paragraph.text() for paragraph in self._paragraphs):
            for paragraph, text in zip(self._paragraphs, texts, strict=True):
                paragraph.setText(text)
            self.arrange()

    @Slot()
    def arrange(self) -> None:
        appearance = self._appearance
        width = self.width()
        room = appearance.px(self.lines * TEXT * _LINE_SPACING)
        self.setFixedHeight(room)
        for large, small in _SHRINKS:
            sizes = [
                appearance.px(each.usual_size * (large if each.usual_size > TEXT else small))
                for each in self._paragraphs
            ]
            heights = [
                math.ceil(wrapped_height(each.text(), width, size, each.bold)) + 2 * bool(each.text())
                for each, size in zip(self._paragraphs, sizes, strict=True)
            ]
            if sum(heights) <= room + 2:
                break
        top = max(0, room - sum(heights)) // 2 if self._centred else 0
        for paragraph, size, height in zip(self._paragraphs, sizes, heights, strict=True):
            paragraph.fitted_size = size
            paragraph.colour = getattr(appearance.theme, paragraph.tone)
            paragraph.setGeometry(0, top, width, height)
            paragraph.setVisible(bool(height))
            paragraph.update()
            top += height

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.arrange()
