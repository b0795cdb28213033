"""A tree of counts, growing from left to right."""

import math
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainterPath

from gamesim_gui.report.charts import Node, Tree
from gamesim_gui.text import words
from gamesim_gui.ui.charts.plot import Area, Canvas, Plot, Probe
from gamesim_gui.ui.kit.drawing import LEFT, RIGHT, around, faded, pen, text_width
from gamesim_gui.ui.kit.theme import Theme, readable_on

_TWO_LINES = 2.1
"""The height that they need, in sizes of the text."""


class Placed(NamedTuple):
    node: Node
    depth: int
    row: float
    children: list["Placed"]

    @property
    def leaves(self) -> int:
        return sum(child.leaves for child in self.children) or 1


def _place(nodes: Sequence[Node], depth: int, rows: Iterator[int]) -> list[Placed]:
    """Each leaf has a row, and each branch stands midway along its own."""
    placed = []
    for node in nodes:
        children = _place(node.children, depth + 1, rows)
        placed.append(
            Placed(
                node, depth, (children[0].row + children[-1].row) / 2 if children else next(rows), children
            )
        )
    return placed


def _walk(placed: list[Placed]) -> Iterator[Placed]:
    for each in placed:
        yield each
        yield from _walk(each.children)


class TreePlot(Plot):
    def __init__(self, chart: Tree, theme: Theme, scale: float, grown: float = 1) -> None:
        super().__init__(theme, scale)
        self._chart, self._grown = chart, grown
        rows = count()
        self._roots = _place(chart.roots, 0, rows)
        self._rows = max(1, next(rows))

    def _box(self, area: Area, placed: Placed) -> QRectF:
        top = area.box.top() + self.text_size * 1.6
        down = (area.box.bottom() - top) / self._rows
        # Where a leaf has only one line for all its words, the last column is wider.
        extra = 0 if down >= self.text_size * _TWO_LINES + 2 else 0.5
        across = area.box.width() / (len(self._chart.levels) + extra)
        width = (
            across - self.text_size * (0.8 if extra else 1.6)
            if placed.depth + 1 < len(self._chart.levels)
            else across * (1 + extra)
        )
        height = min(down * placed.leaves - 1.5, self.text_size * 2.9)
        return QRectF(
            area.box.left() + placed.depth * across,
            top + (placed.row + 0.5) * down - height / 2,
            width,
            height,
        )

    def paint(self, canvas: Canvas) -> None:
        area, estimates = canvas.area, self._chart.estimates
        for depth, title in enumerate(self._chart.levels):
            box = self._box(area, Placed(Node("", 0), depth, 0, []))
            canvas.text(
                around(box.center().x(), area.box.top() + self.text_size * 0.7, 0, 0),
                title,
                self.text_size,
                self.theme.muted,
                bold=True,
            )
        for placed in _walk(self._roots):
            box = self._box(area, placed)
            for child in placed.children:
                end = self._box(area, child)
                path, middle = QPainterPath(), (box.right() + end.left()) / 2
                path.moveTo(box.right(), box.center().y())
                path.cubicTo(middle, box.center().y(), middle, end.center().y(), end.left(), end.center().y())
                share = estimates.share[child.node.rate] * self._grown if estimates.of[0] else 0
                canvas.use(
                    None, pen(self.theme.line, 1 + min(box.height() * 0.6, 36 * share * self.scale))
                ).drawPath(path)
            self._paint_node(canvas, box, placed.node)

    def _paint_node(self, canvas: Canvas, box: QRectF, node: Node) -> None:
        estimates = self._chart.estimates
        fill = self.theme.tint if node.colour is None else self.theme.colour(node.colour)
        ink, hits, exact = readable_on(fill), estimates.hits[node.rate], estimates.exact[node.rate]
        canvas.box(box, fill, 4)
        figure = f"{hits:,}" if hits < 10_000 else words.compact(hits)
        chance = (
            ""
            if math.isnan(exact)
            else min(filter(None, [words.short_fraction(exact), words.exact_percent(exact, 3)]), key=len)
        )
        inner = box.adjusted(4, 0, -4, 0)
        if box.height() >= self.text_size * _TWO_LINES:
            size = min(self.text_size, box.height() / 2.4)
            upper = QRectF(inner.left(), inner.center().y() - size * 1.1, inner.width(), size * 1.1)
            lower = upper.translated(0, size * 1.1)
            canvas.fitted(upper, node.label, size, ink, LEFT)
            size = min(size, int(size * inner.width() / text_width(f"{figure}  {chance}", size, bold=True)))
            canvas.text(lower, figure, size, ink, LEFT, bold=True)
            canvas.text(lower, chance, size, faded(ink, 0.85), RIGHT)
        else:
            # An only child has the same figures, so it shows them for both.
            text = (
                node.label
                if len(node.children) == 1
                else f"{node.label}: {figure}{chance and f' ({chance})'}"
            )
            canvas.fitted(inner, text, min(self.text_size, box.height() - 1), ink, LEFT)

    def probe(self, area: Area, x: float, y: float) -> Probe | None:
        for placed in _walk(self._roots):
            if self._box(area, placed).contains(x, y):
                return Probe(
                    self._chart.estimates.describe(placed.node.rate),
                    self._chart.estimates.rates.names[placed.node.rate],
                )
        return None
