"""This module draws a tree of counts, from left to right.

Each box is as tall as its share, so the areas tell the odds.
"""

import math
from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QRectF

from gamesim_gui.report.charts import Node, Tree
from gamesim_gui.text import words
from gamesim_gui.ui.charts.plot import Area, Canvas, Plot, Probe
from gamesim_gui.ui.kit.drawing import LEFT
from gamesim_gui.ui.kit.theme import Theme, readable_on

_GAP = 2


class TreePlot(Plot):
    def __init__(self, chart: Tree, theme: Theme, scale: float) -> None:
        super().__init__(theme, scale)
        self._chart = chart
        estimates = chart.estimates
        self._shares = np.nan_to_num(estimates.share if estimates.of[0] else estimates.exact)

    def _leaves(self, nodes: Sequence[Node]) -> list[Node]:
        return [leaf for node in nodes for leaf in (self._leaves(node.children) or [node])]

    def _boxes(self, area: Area) -> list[tuple[Node, QRectF]]:
        chart = self._chart
        size = self.text_size
        room = area.box.adjusted(0, size * 1.5, 0, -size * 2.6 * bool(chart.totals))
        leaves = self._leaves(chart.roots)
        if not leaves:
            return []
        # The rarest leaves get just enough height to be read.
        shares = self._shares[[leaf.rate for leaf in leaves]]
        least = min(size * 1.3, room.height() / len(leaves) * 0.6)
        small = shares * room.height() < least
        heights = np.where(
            small, least, shares / (shares[~small].sum() or 1) * (room.height() - least * small.sum())
        )
        height_of = dict(zip(leaves, heights.tolist(), strict=True))
        unit = room.width() / (len(chart.levels) + 0.4)
        boxes = []

        def place(nodes: Sequence[Node], depth: int, top: float) -> None:
            for node in nodes:
                height = sum(height_of[leaf] for leaf in self._leaves([node]))
                width = unit - _GAP if node.children else unit * 1.4
                boxes.append((node, QRectF(room.left() + depth * unit, top, width, height - _GAP)))
                place(node.children, depth + 1, top)
                top += height

        place(chart.roots, 0, room.top())
        widths = np.clip(self._shares[[total.rate for total in chart.totals]], 0.25, None)
        widths = widths / max(1, widths.sum()) * room.width()
        for total, left, width in zip(chart.totals, widths.cumsum() - widths, widths, strict=True):
            boxes.append(
                (total, QRectF(room.left() + left, room.bottom() + size * 0.6, width - _GAP, size * 2))
            )
        return boxes

    def paint(self, canvas: Canvas) -> None:
        box = canvas.area.box
        levels = self._chart.levels
        unit = box.width() / (len(levels) + 0.4)
        for depth, title in enumerate(levels):
            canvas.text(
                QRectF(box.left() + depth * unit + 4, box.top(), 0, self.text_size * 1.3),
                title,
                self.text_size,
                self.theme.muted,
                LEFT,
                bold=True,
            )
        for node, place in self._boxes(canvas.area):
            self._paint_node(canvas, place, node)

    def _paint_node(self, canvas: Canvas, box: QRectF, node: Node) -> None:
        estimates = self._chart.estimates
        if node.colour is not None:
            fill = self.theme.colour(node.colour)
        else:
            fill = self.theme.tint if node.children else self.theme.band
        ink = readable_on(fill)
        hits = estimates.hits[node.rate]
        exact = estimates.exact[node.rate]
        canvas.box(box, fill, 3)
        count = ""
        if estimates.of[0]:
            count = f"{hits:,}" if hits < 10**6 else words.compact(hits)
        chance = "" if math.isnan(exact) else words.fraction_or_percent(exact)
        numbers = f"{count} ({chance})" if count and chance else count or chance
        inner = box.adjusted(5, 0, -5, 0)
        label = node.label[:1].upper() + node.label[1:]
        size = self.text_size * (
            1.4 if len(self._chart.levels) < 4 and box.height() > self.text_size * 4 else 1
        )
        if box.height() >= size * 2.5:
            canvas.fitted(inner.translated(0, -size * 0.6), label, size, ink, LEFT, bold=True)
            canvas.fitted(inner.translated(0, size * 0.6), numbers, size, ink, LEFT)
        else:
            # An only child has the same numbers, so it shows them for both.
            text = label if len(node.children) == 1 else f"{label}: {numbers}"
            canvas.fitted(inner, text, min(size, box.height()), ink, LEFT, bold=node in self._chart.totals)

    def probe(self, area: Area, x: float, y: float) -> Probe | None:
        estimates = self._chart.estimates
        for node, box in self._boxes(area):
            if box.contains(x, y):
                findable = "" if node in self._chart.totals else estimates.rates.names[node.rate]
                return Probe.finding(estimates.describe(node.rate), findable)
        return None
