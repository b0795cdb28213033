"""Dot plots, which have a stacked dot for each sample and a tail to drag."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from gamesim_gui.engine.arrays import Floats
from gamesim_gui.report.charts import Dots, Fence, Hue, Inset, Line, Mark
from gamesim_gui.ui.charts.plot import Area, Axes, Canvas, LegendKey, Plot, Probe, ticks
from gamesim_gui.ui.kit.drawing import LEFT, Pencil, around, eased, faded, mix, pen, text_width
from gamesim_gui.ui.kit.theme import Theme, readable_on

_TITLE_LINES = 1.35
_FOOT_LINES = 1.35
_WIDEST_BAR_IN_LINES = 3
_LARGEST_DOT = 36
_WIDEST_PILE = 56
"""A wider pile would put its outer dots far from their value on the axis."""
_SMALLEST_IN_SINGLE_FILE = 8
_INSET_SHARE = 0.24
_FEWEST_LINES_FOR_AN_INSET = 3.9
_MOST_LINES_FOR_AN_INSET = 8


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


class DotsPlot(Plot):
    def __init__(self, chart: Dots, theme: Theme, scale: float) -> None:
        super().__init__(theme, scale)
        self._chart = chart
        self._dots = np.flatnonzero(np.isfinite(chart.values))
        columns = len(chart.edges) - 1
        self._column = np.clip(np.searchsorted(chart.edges, chart.values[self._dots]) - 1, 0, columns - 1)
        self._heights = np.bincount(self._column, minlength=columns)
        order = np.argsort(self._column, kind="stable")
        self._rank = np.empty_like(order)
        self._rank[order] = (
            np.arange(len(order)) - (self._heights.cumsum() - self._heights)[self._column[order]]
        )
        self._named_lines = [line for line in (chart.expected, chart.outline) if line]
        self._lines: list[Line] = [line for line in self._named_lines if line.name not in chart.hidden]

    def keys(self) -> list[LegendKey]:
        named: list[Line | Mark] = [*self._named_lines, *self._chart.marks]
        return [LegendKey(each.name, "solid", self.theme.colour(each.colour)) for each in named]

    def head_room(self, height: float) -> float:
        if not self._chart.insets:
            return 0
        lines = height * _INSET_SHARE / self.text_size
        return self.text_size * min(max(lines, _FEWEST_LINES_FOR_AN_INSET), _MOST_LINES_FOR_AN_INSET)

    def axes(self, width: float, height: float) -> Axes:
        chart = self._chart
        left, right = float(chart.edges[0]), float(chart.edges[-1])
        tallest = max([self._heights.max(), *(line.y.max() for line in self._lines)])
        touching = height / min(width / len(self._heights), _LARGEST_DOT * self.scale)
        top = max(tallest / (1 - min(0.4, 2 * self.text_size / height)), touching)
        x_ticks = ticks(left, right, width / self.text_size / 4.5, chart.unit)
        return Axes(
            (left, right), (0, top), ticks(0, top, height / self.text_size / 3, "number", whole=True), x_ticks
        )

    def _places(self, area: Area) -> tuple[Floats, Floats, float]:
        """Return each dot's x and y, and the size of all. In a crowded column, dots stand several abreast."""
        width = area.box.width() / len(self._heights) * 0.92
        width = min(width, _WIDEST_PILE * self.scale)
        each = area.y(0) - area.y(1)
        abreast = (
            1 if each >= _SMALLEST_IN_SINGLE_FILE * self.scale else max(1, round(math.sqrt(width / each)))
        )
        centres = area.x((self._chart.edges[:-1] + self._chart.edges[1:]) / 2)[self._column]
        if self._chart.at_own_values and abreast == 1:
            centres = area.x(self._chart.values[self._dots])
        size = min(width / abreast, each * abreast, _LARGEST_DOT * self.scale)
        x = centres + (self._rank % abreast - (abreast - 1) / 2) * min(width / abreast, size * 1.1)
        return x, area.y((self._rank // abreast + 0.5) * abreast), max(size, 1.5)

    def paint_under(self, canvas: Canvas) -> None:
        outline = self._chart.outline
        if outline and outline in self._lines:
            colour = self.theme.colour(outline.colour)
            corners = zip(canvas.area.x(outline.x).tolist(), canvas.area.y(outline.y).tolist(), strict=True)
            canvas.shape(corners, faded(colour, 0.15), pen(colour, 1.3 * self.scale))

    def paint(self, canvas: Canvas) -> None:
        chart = self._chart
        area = canvas.area
        x, y, size = self._places(area)
        is_picked = self._dots == chart.picked
        in_tail = np.zeros(len(x), np.bool_)
        for fence in chart.fences:
            in_tail |= (chart.values[self._dots] > fence.x) == fence.is_upper
            self._shade(canvas, fence)
        for which, colour in ((~in_tail, self._chart.colour), (in_tail, Hue.UNLIKELY)):
            canvas.dots(x[which & ~is_picked], y[which & ~is_picked], size, self.theme.colour(colour))
        if chart.expected and chart.expected in self._lines:
            self.trace(canvas, chart.expected, area.x(chart.expected.x))
        self._paint_marks(canvas)
        for fence in chart.fences:
            colour_of_tail = self.theme.colour(Hue.UNLIKELY)
            handle = self._handle(area, fence)
            canvas.box(handle, colour_of_tail, handle.height() / 2)
            canvas.text(handle, self._label(fence), self.text_size, readable_on(colour_of_tail), bold=True)
        if chart.insets:
            column = QPointF(x[is_picked][0], y[is_picked][0]) if is_picked.any() else None
            self._paint_insets(canvas, column, size)

    def _paint_marks(self, canvas: Canvas) -> None:
        box = canvas.area.box
        half = 6 * self.scale
        top = box.top() + self.text_size * 2
        for mark in self._chart.marks:
            if mark.name not in self._chart.hidden:
                at = canvas.area.x(mark.value)
                colour = self.theme.colour(mark.colour)
                canvas.line([(at, top), (at, box.bottom())], pen(colour, 2.5 * self.scale))
                canvas.shape([(at - half, top), (at + half, top), (at, top + 1.5 * half)], colour)

    def _paint_insets(self, canvas: Canvas, column: QPointF | None, dot_size: float) -> None:
        """Draw the population and the picked sample, and that sample's dot on its way to its `column`."""
        theme = self.theme
        head = canvas.area.head
        gap = self.text_size * 1.5
        width = (head.width() - gap) / 2
        population, sample = (
            InsetPainter(inset, QRectF(left, head.top(), width, head.height()), self.text_size)
            for inset, left in zip(self._chart.insets, (head.left(), head.right() - width), strict=True)
        )
        population.paint(canvas, theme, theme.colour(Hue.THEORY))
        sample.paint(canvas, theme, theme.colour(Hue.PICKED))
        radius = self.text_size * 0.42
        if not math.isnan(self._chart.insets[0].mean):
            canvas.mark(
                population.mark.x(), population.mark.y(), "diamond", theme.ink, radius * 1.2, theme.panel
            )
        fallen = self._chart.fallen
        if fallen is None or column is None:
            return
        rim = pen(theme.ink, 1.2 * self.scale)
        start = sample.mark
        if not math.isnan(self._chart.insets[1].mean):
            canvas.disc(start.x(), start.y(), radius, theme.colour(Hue.PICKED), rim)
        x = mix(start.x(), column.x(), eased(fallen))
        y = mix(start.y(), column.y(), fallen**2)
        canvas.disc(x, y, mix(radius, max(radius, dot_size / 2), fallen), theme.colour(Hue.PICKED), rim)

    def _fence_x(self, area: Area, fence: Fence) -> float:
        return float(area.x(np.clip(fence.x, self._chart.edges[0], self._chart.edges[-1])))

    def _shade(self, canvas: Canvas, fence: Fence) -> None:
        box = canvas.area.box
        colour = self.theme.colour(Hue.UNLIKELY)
        at = self._fence_x(canvas.area, fence)
        left, right = (at, box.right()) if fence.is_upper else (box.left(), at)
        canvas.box(QRectF(left, box.top(), right - left, box.height()), faded(colour, 0.1))
        canvas.line([(at, box.top()), (at, box.bottom())], self.stroke("dashed", colour))

    def _label(self, fence: Fence) -> str:
        """Return the words on a fence's handle, with arrows that invite a drag if it can be dragged."""
        return f"◄ {fence.label} ►" if self._chart.drag else fence.label

    def _handle(self, area: Area, fence: Fence) -> QRectF:
        """Return the place of a fence's label. Two labels each keep to their side of halfway."""
        box = area.box
        fences = self._chart.fences
        width = max(text_width(self._label(each), self.text_size, bold=True) for each in fences)
        width += self.text_size
        left, right = box.left(), box.right()
        if len(fences) > 1:
            middle = sum(self._fence_x(area, each) for each in fences) / 2
            room = min(width, box.width() / 2)
            middle = min(max(middle, left + room), right - room)
            left, right = (middle, right) if fence.is_upper else (left, middle)
        x = min(max(self._fence_x(area, fence), left + width / 2), right - width / 2)
        return around(x, box.top() + self.text_size * 0.8, width, self.text_size * 1.6)

    def probe(self, area: Area, x: float, y: float) -> Probe | None:
        chart = self._chart
        if chart.drag and any(self._handle(area, fence).contains(QPointF(x, y)) for fence in chart.fences):
            return Probe("Drag to move the tail, or click to type where it starts.", chart.handle_click)
        across, down, size = self._places(area)
        distance = np.hypot(across - x, down - y)
        if not len(distance) or distance.min() > size / 2 + 3:
            return Probe("Drag to move the tail.") if chart.drag else None
        dot = int(self._dots[distance.argmin()])
        return Probe(chart.tip(dot), chart.click(dot) if chart.click else None)
