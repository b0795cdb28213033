from typing import NamedTuple

import pytest
from PySide6.QtCore import QRectF

from gamesim_gui.ui.kit.drawing import LEFT, Pencil, around, text_width


class Written(NamedTuple):
    text: str
    box: QRectF
    size: float


@pytest.fixture
def written(monkeypatch):
    """Return a function that paints a chart, and lists each line of text with the place that it takes."""
    lines = []
    usual = Pencil.text

    def note(pencil, area, text, size, colour, align=None, bold=False):
        box = around(area.center().x(), area.center().y(), text_width(text, size, bold), size * 0.9)
        if align == LEFT:
            box.moveLeft(area.left())
        if text and not pencil.painter.transform().isRotating():
            lines.append(Written(text, box, size))
        usual(pencil, area, text, size, colour, align, bold)

    monkeypatch.setattr(Pencil, "text", note)

    def paint(chart):
        lines.clear()
        chart.grab()
        for at, line in enumerate(lines):
            assert [(line.text, other.text) for other in lines[:at] if other.box.intersects(line.box)] == []
        return list(lines)

    return paint
