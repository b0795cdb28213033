"""A tree of counts, drawn from left to right, with the chance of each branch written on it.

Each box is as tall as its share, so the heights tell the odds.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from gamesim_gui.report.charts import Node, Tree
from gamesim_gui.text import words
from gamesim_gui.ui.charts.plot import LINE, Area, Canvas, Plot, Probe
from gamesim_gui.ui.kit.drawing import LEFT, RIGHT, around, pen, text_width
from gamesim_gui.ui.kit.theme import Theme, readable_on

_GAP = 2
_PADDING = 5
_LAST_WIDTH = 1.6
"""The boxes of the last level are this many times as wide as the others."""
_LARGE = 1.3
_TOTALS_WORDS = 0.55
"""The share of a total's row that its words take. The rest stands for all the games."""


class _Box(NamedTuple):
    node: Node
    place: QRectF
    filled: QRectF
    """The part that stands for its share, which is less than its place if that has grown to be read."""
    fork: QPointF | None = None
    """Where the branch that leads to the box starts. A total has no branch."""


class TreePlot(Plot):
    def __init__(self, chart: Tree, theme: Theme, scale: float) -> None:
        super().__init__(theme, scale)
        self._chart = chart
        estimates = chart.estimates
        self._shares = np.nan_to_num(estimates.value if estimates.of[0] else estimates.exact)
        self._chances: dict[Node, str] = {}
        self._widest_chances = [0.0] * len(chart.levels)
        self._find_chances(None, chart.roots, 0)

    def _find_chances(self, parent: Node | None, nodes: Sequence[Node], depth: int) -> None:
        for node in nodes:
            chance = self._chance(parent, node)
            self._chances[node] = chance
            self._widest_chances[depth] = max(self._widest_chances[depth], text_width(chance, self.text_size))
            self._find_chances(node, node.children, depth + 1)

    def _chance(self, parent: Node | None, node: Node) -> str:
        """Write a branch's chance once its parent is reached: exact if that is known, or as the run found."""
        estimates = self._chart.estimates
        if math.isnan(estimates.exact[node.rate]):
            reached = estimates.hits[parent.rate] if parent else estimates.of[node.rate]
            return words.fixed_percent(estimates.hits[node.rate] / reached) if reached else ""
        chance = estimates.exact[node.rate] / (estimates.exact[parent.rate] if parent else 1)
        return "always" if math.isclose(chance, 1, rel_tol=1e-12) else words.fraction_or_percent(chance)

    def _leaves(self, nodes: Sequence[Node]) -> list[Node]:
        return [leaf for node in nodes for leaf in (self._leaves(node.children) or [node])]

    def _columns(self, area: Area) -> list[tuple[float, float]]:
        """Return the left edge and the width of each level's boxes, with room for branches before each."""
        levels = len(self._chart.levels)
        fork = max(self.text_size, area.box.width() / levels * 0.1)
        branches = [fork + widest + 2 * _PADDING for widest in self._widest_chances]
        unit = max(10, (area.box.width() - sum(branches)) / (levels - 1 + _LAST_WIDTH))
        lefts = area.box.left() + np.cumsum(branches) + unit * np.arange(levels)
        return list(zip(lefts.tolist(), [*[unit] * (levels - 1), unit * _LAST_WIDTH], strict=True))

    def _boxes(self, area: Area) -> list[_Box]:
        chart = self._chart
        size = self.text_size
        leaves = self._leaves(chart.roots)
        if not leaves:
            return []
        total_height = size * 1.5 * len(chart.totals)
        room = area.box.adjusted(0, size * 1.5, 0, -total_height - size * 0.7)
        # The rarest leaves get a line's height under their fill, for their words.
        shares = self._shares[[leaf.rate for leaf in leaves]]
        least = min(size * 1.3, room.height() / len(leaves) * 0.75)
        small = shares * room.height() < least
        whole = (room.height() - least * small.sum()) / (shares.sum() or 1)
        height_of = dict(zip(leaves, (shares * whole + least * small).tolist(), strict=True))
        columns = self._columns(area)
        boxes = []

        def place(nodes: Sequence[Node], depth: int, top: float, fork: QPointF) -> None:
            for node in nodes:
                left, width = columns[depth]
                height = sum(height_of[leaf] for leaf in self._leaves([node]))
                box = QRectF(left, top, width, height - _GAP)
                filled = QRectF(left, top, width, min(box.height(), self._shares[node.rate] * whole))
                boxes.append(_Box(node, box, filled, fork))
                place(node.children, depth + 1, top, QPointF(box.right(), box.center().y()))
                top += height

        place(chart.roots, 0, room.top(), QPointF(room.left() + 1, room.center().y()))
        for at, total in enumerate(chart.totals):
            row = QRectF(
                room.left(), area.box.bottom() - total_height + at * size * 1.5, room.width(), size * 1.3
            )
            bar = row.adjusted(row.width() * _TOTALS_WORDS, 0, 0, 0)
            bar.setWidth(bar.width() * self._shares[total.rate])
            boxes.append(_Box(total, row, bar))
        return boxes

    def paint(self, canvas: Canvas) -> None:
        size = self.text_size
        for title, (left, _) in zip(self._chart.levels, self._columns(canvas.area), strict=True):
            heading = QRectF(left, canvas.area.box.top(), 0, size * 1.3)
            canvas.text(heading, title, size, self.theme.muted, LEFT, bold=True)
        boxes = self._boxes(canvas.area)
        branched = [box for box in boxes if box.fork is not None]
        is_roomy = all(_fits(self._wordings(box.node)[1], box.place, size * _LARGE) for box in branched)
        for box in boxes:
            if box.fork is None:
                self._paint_total(canvas, box)
            else:
                self._paint_branch(canvas, box, box.fork)
                self._paint_node(canvas, box, size * (_LARGE if is_roomy else 1))

    def _paint_total(self, canvas: Canvas, box: _Box) -> None:
        track = box.place.adjusted(box.place.width() * _TOTALS_WORDS, 0, 0, 0)
        canvas.box(track, None, 0, pen(self.theme.line))
        canvas.box(box.filled, self.theme.colour(box.node.colour))
        room = QRectF(box.place.topLeft(), track.bottomLeft())
        ways = [lines for lines in self._wordings(box.node) if len(lines) == 1]
        (line,) = next((lines for lines in ways if _fits(lines, room, self.text_size)), ways[-1])
        canvas.fitted(room.adjusted(0, 0, -_PADDING, 0), line, self.text_size, self.theme.ink, RIGHT)

    def _paint_branch(self, canvas: Canvas, box: _Box, fork: QPointF) -> None:
        """Draw a line from the fork to the box, with its chance written in a break near the box."""
        chance = self._chances[box.node]
        size = min(self.text_size, box.place.height() + _GAP)
        y = box.place.center().y()
        width = text_width(chance, size) + 2 * _PADDING
        stroke = pen(self.theme.muted, 1.2 * self.scale)
        canvas.line([(fork.x(), fork.y()), (box.place.left() - width - _GAP, y)], stroke)
        canvas.text(around(box.place.left() - width / 2, y, 0, 0), chance, size, self.theme.ink)

    def _wordings(self, node: Node) -> list[list[str]]:
        """Return the ways to word a box, each as its lines, from the fullest to the briefest."""
        estimates = self._chart.estimates
        label = node.label[:1].upper() + node.label[1:]
        exact = estimates.exact[node.rate]
        chance = "" if math.isnan(exact) else words.fraction_or_percent(exact)
        theory = [f"In theory {chance}"] if chance else []
        if not estimates.of[0]:
            return [[label, *theory], [label, *theory], [f"{label}: {chance}"], [label]]
        hits = estimates.hits[node.rate]
        number = f"{hits:,}" if hits < 10**6 else words.compact(hits)
        count = f"{number} {words.agreeing(hits, 'game', 'games')}"
        share = estimates.text(node.rate, float(estimates.margins.max()))
        found = f"{count}, {share}"
        full = ". ".join([found, *theory])
        ways = [[label, full], [label, found, *theory], [label, count, share, *theory]]
        for figures in (full, found, count, number):
            ways += [[label, figures], [f"{label}: {figures}"]]
        return [*ways, [label]]

    def _paint_node(self, canvas: Canvas, box: _Box, size: float) -> None:
        node = box.node
        fill = self.theme.band if node.colour is None else self.theme.colour(node.colour)
        canvas.box(box.place, None, 3, pen(fill))
        canvas.box(box.filled, fill, 3)
        unfilled = box.place.adjusted(0, box.filled.height(), 0, 0)
        is_on_fill = box.filled.height() > unfilled.height()
        room, ink = (box.filled, readable_on(fill)) if is_on_fill else (unfilled, self.theme.ink)
        size = min(size, room.height())
        *ways, label = self._wordings(node)
        briefest = ways[-1] if _fits(ways[-1], room, 0.8 * size) else label  # it may shrink a little to fit
        lines = next((lines for lines in ways if _fits(lines, room, size)), briefest)
        inner = room.adjusted(_PADDING, 0, -_PADDING, 0)
        for at, line in enumerate(lines):
            row = inner.translated(0, (at - (len(lines) - 1) / 2) * size * LINE)
            canvas.fitted(row, line, size, ink, LEFT, bold=len(lines) > 1 and not at)

    def probe(self, area: Area, x: float, y: float) -> Probe | None:
        estimates = self._chart.estimates
        for node, place, _, fork in self._boxes(area):
            left = place.left() if fork is None else fork.x()
            if left <= x <= place.right() and place.top() <= y <= place.bottom():
                findable = "" if fork is None else estimates.rates.names[node.rate]
                return Probe.finding(estimates.describe(node.rate), findable)
        return None


def _fits(lines: Sequence[str], box: QRectF, size: float) -> bool:
    """Say whether some lines fit in a box. The first of several is bold."""
    widest = max(text_width(line, size, len(lines) > 1 and not at) for at, line in enumerate(lines))
    height = size if len(lines) == 1 else len(lines) * size * LINE
    return widest <= box.width() - 2 * _PADDING and height <= box.height()
