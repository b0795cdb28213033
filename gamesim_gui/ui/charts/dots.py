"""Dot plots, in panels one above the other: a population, one sample, and piles of dots with a tail."""

import math

import numpy as np
from PySide6.QtCore import QRectF

from gamesim_gui.report.charts import Dots, Heading, Hue, Line, Pile, Span, Strip
from gamesim_gui.report.tails import Cut, in_tails
from gamesim_gui.ui.charts.piles import Panel, Stacks
from gamesim_gui.ui.charts.plot import MEAN_AND_SD, Area, Axes, Canvas, LegendKey, Plot, Probe, Ticks, ticks
from gamesim_gui.ui.kit.drawing import LEFT, RIGHT, around, eased, faded, mix, pen, text_width
from gamesim_gui.ui.kit.theme import Theme, readable_on

# These are in lines of text.
_OVER_A_PANEL = 1.4
_UNDER_A_PANEL = 0.7
_ZOOM_LINK = 1.7
_WIDEST_BAR = 2.4
# These are the panels' shares of the height that is left.
_STRIP, _PILE, _EARLIER_PILE = 1, 2.2, 1.8
_MARGIN_OF_AN_AXIS = 0.05
# These are in pixels.
_LARGEST_DOT = 36
_DOT_IN_A_NARROW_COLUMN = 9
_SMALLEST_DOT = 4
"""Dots that would be smaller merge into bars."""


def _with_margins(axis: Span) -> Span:
    margin = axis.width * _MARGIN_OF_AN_AXIS
    return Span(axis.low - margin, axis.high + margin)


class DotsPlot(Plot):
    def __init__(self, chart: Dots, theme: Theme, scale: float) -> None:
        super().__init__(theme, scale)
        self._chart = chart
        self._piles = [
            (pile, Stacks(pile, np.where(in_tails(chart.cuts, pile.values), Hue.UNLIKELY, pile.colours)))
            for pile in (chart.pile, chart.earlier)
            if pile
        ]
        self._axis = _with_margins(chart.axis)
        self._strips_axis = _with_margins(chart.strips_axis or chart.axis)
        self._is_zoomed = self._axis != self._strips_axis
        self._laid_out: list[Panel] = []
        """The strips' panels and then the piles', in a rectangle that is 1 wide and 1 high."""

    def keys(self) -> list[LegendKey]:
        chart = self._chart
        curves = {
            curve.name: self.theme.colour(curve.colour) for pile, _ in self._piles for curve in pile.curves
        }
        return [
            *(LegendKey(name, "dots", self.theme.colour(hue)) for name, hue in chart.kinds.items()),
            *(LegendKey(name, "solid", colour) for name, colour in curves.items()),
            *(LegendKey(mark.name, "solid", self.theme.colour(mark.colour)) for mark in chart.marks),
            *([LegendKey(MEAN_AND_SD, "spread", self.theme.ink)] if chart.pile.heading else []),
        ]

    def axes(self, width: float, height: float) -> Axes:
        chart = self._chart
        line = self.text_size / height
        under = _UNDER_A_PANEL * line if chart.pile.heading else 0
        over = _OVER_A_PANEL * line
        link = _ZOOM_LINK * line if self._is_zoomed else 0
        shares = [_STRIP] * len(chart.strips) + [_PILE, _EARLIER_PILE][: len(self._piles)]
        left = max(0.1, 1 - len(shares) * (over + under) - link)
        self._laid_out = []
        y_ticks: Ticks = []
        y = 0.0
        for at, share in enumerate(shares):
            y += over + (link if at == len(chart.strips) else 0)
            box = QRectF(0, y, 1, left * share / sum(shares))
            if at < len(chart.strips):
                panel = Panel(box, self._strips_axis, chart.strips[at].top[0])
                marked = [chart.strips[at].top] if chart.strips[at].top[1] else []
            else:
                top = self._top(*self._piles[at - len(chart.strips)], width, box.height() * height)
                panel = Panel(box, self._axis, top)
                marked = ticks(0, top, box.height() / line / 3, "number", whole=True)
            self._laid_out.append(panel)
            y_ticks += [(1 - panel.y(value), label) for value, label in marked]
            y = box.bottom() + under
        return Axes(self._axis, (0, 1), y_ticks, self._x_ticks(chart.axis, width))

    def _x_ticks(self, axis: Span, width: float) -> Ticks:
        longest = max(text_width(label, self.text_size) for _, label in ticks(*axis, 8, self._chart.unit))
        return ticks(*axis, width / (longest + 1.5 * self.text_size), self._chart.unit)

    def _curves(self, pile: Pile) -> list[Line]:
        return [curve for curve in pile.curves if curve.name not in self._chart.hidden and curve.y.any()]

    def _widest_dot(self, stacks: Stacks, width: float) -> float:
        column = stacks.width / self._axis.width * width * 0.92
        return min(max(column, _DOT_IN_A_NARROW_COLUMN * self.scale), _LARGEST_DOT * self.scale)

    def _top(self, pile: Pile, stacks: Stacks, width: float, height: float) -> float:
        """Return the count that fills a pile's panel: the tallest, or more, so that its dots touch."""
        tallest = max([stacks.heights.max(), *(curve.y.max() for curve in self._curves(pile))])
        return float(max(tallest, height / self._widest_dot(stacks, width), 1))

    def _panels(self, area: Area) -> tuple[list[Panel], list[Panel]]:
        """Return the strips' panels and the piles', in pixels."""
        whole = area.box
        panels = [
            panel._replace(
                box=QRectF(
                    whole.left(),
                    whole.top() + panel.box.top() * whole.height(),
                    whole.width(),
                    panel.box.height() * whole.height(),
                )
            )
            for panel in self._laid_out
        ]
        return panels[: len(self._chart.strips)], panels[len(self._chart.strips) :]

    def paint(self, canvas: Canvas) -> None:
        chart = self._chart
        strips, piles = self._panels(canvas.area)
        if self._is_zoomed:
            self._paint_link(canvas, strips[-1], piles[0])
        for strip, panel, hue in zip(chart.strips, strips, (Hue.THEORY, Hue.PICKED), strict=False):
            self._paint_strip(canvas, strip, panel, self.theme.colour(hue))
        for (pile, stacks), panel in zip(self._piles, piles, strict=True):
            for cut in chart.cuts:
                self._shade(canvas, cut, panel)
            self._paint_pile(canvas, pile, stacks, panel)
            for cut in chart.cuts:
                self._label(canvas, cut, pile, panel)
        self._paint_marks(canvas, piles[0])
        self._paint_picked(canvas, strips, piles[0])

    def _paint_heading(self, canvas: Canvas, heading: Heading, panel: Panel) -> None:
        """Draw a panel's words above it, its floor, and its mean and SD below that."""
        box = panel.box
        size = self.text_size
        ink = self.theme.ink
        row = QRectF(box.left() + size / 2, box.top() - size * 1.3, box.width() - size / 2, size * 1.1)
        canvas.text(row, heading.title, size, ink, LEFT, bold=True)
        row.setLeft(row.left() + text_width(heading.title, size, bold=True) + size)
        canvas.fitted(row, heading.figures, size, ink, RIGHT)
        canvas.line([(box.left(), box.bottom()), (box.right(), box.bottom())], pen(self.theme.muted))
        if not (math.isnan(heading.mean) or MEAN_AND_SD in self._chart.hidden):
            ends = panel.x(heading.mean + np.nan_to_num(heading.spread) * np.array([-1, 1]))
            canvas.spread(panel.x(heading.mean), box.bottom() + size * 0.3, ends, size * 0.3, ink, box)

    def _paint_strip(self, canvas: Canvas, strip: Strip, panel: Panel, colour: str) -> None:
        closest = float(np.diff(panel.x(strip.places)).min(initial=math.inf))
        width = float(np.clip(closest * 0.9, 3, self.text_size * _WIDEST_BAR))
        rim = pen(self.theme.muted, 0.7)
        for at in np.flatnonzero(strip.heights).tolist():
            x, top = panel.x(strip.places[at]), panel.y(strip.heights[at])
            if panel.box.left() <= x <= panel.box.right():
                canvas.box(QRectF(x - width / 2, top, width, panel.box.bottom() - top), colour, 0, rim)
            if panel.y(0) - panel.y(1) >= _SMALLEST_DOT:  # a small sample shows each of its trials
                joints = panel.y(np.arange(1, strip.heights[at]))
                canvas.separate_lines([(x - width / 2, y, x + width / 2, y) for y in joints], rim)
        for name, place, side in zip(strip.names, strip.places, (1, -1), strict=False):
            x = panel.x(place) + side * (width / 2 + self.text_size * 1.3)
            canvas.text(
                around(x, panel.box.bottom() - self.text_size * 0.7, 0, 0),
                name,
                self.text_size,
                self.theme.muted,
            )
        self._paint_heading(canvas, strip.heading, panel)

    def _paint_link(self, canvas: Canvas, above: Panel, below: Panel) -> None:
        """Label the strips' axis, and show which part of it the piles are a close-up of."""
        size = self.text_size
        floor = above.box.bottom()
        left, right = above.x(np.array(self._axis))
        start, end = floor + size * 1.7, below.box.top() - size * 0.15
        funnel = [(left, floor), (left, start), (below.box.left(), end)]
        funnel += [(below.box.right(), end), (right, start), (right, floor)]
        canvas.shape(funnel, faded(self.theme.colour(Hue.SIMULATED), 0.16))
        for value, label in self._x_ticks(self._chart.strips_axis or self._axis, above.box.width()):
            canvas.text(around(above.x(value), floor + size * 1.15, 0, 0), label, size, self.theme.ink)

    def _paint_pile(self, canvas: Canvas, pile: Pile, stacks: Stacks, panel: Panel) -> None:
        x, y = stacks.places(panel)
        size = panel.y(0) - panel.y(1)
        hidden = [hue for name, hue in self._chart.kinds.items() if name in self._chart.hidden]
        drawn = ~np.isin(stacks.colours, hidden)
        if pile is self._chart.pile and self._chart.fallen != 1:
            drawn &= stacks.dots != self._chart.picked
        width = panel.x(stacks.width) - panel.x(0)
        width = max(1.5, width - 1 if width > _SMALLEST_DOT else width + 0.3)
        below = np.zeros(len(stacks.middles))
        for hue in np.unique(stacks.colours).tolist():
            which = drawn & (stacks.colours == hue)
            colour = self.theme.colour(hue)
            if size >= _SMALLEST_DOT * self.scale:
                canvas.dots(
                    x[which], y[which], min(size, self._widest_dot(stacks, panel.box.width())), colour
                )
                continue
            counts = stacks.count(which)
            for at in np.flatnonzero(counts).tolist():
                left, top = panel.x(stacks.middles[at]) - width / 2, panel.y(below[at] + counts[at])
                canvas.box(QRectF(left, top, width, counts[at] * size), colour)
            below += counts
        for curve in self._curves(pile):
            self.trace(canvas, curve, panel.x(curve.x), panel.y(curve.y))
        if pile.heading:
            self._paint_heading(canvas, pile.heading, panel)

    def _paint_marks(self, canvas: Canvas, panel: Panel) -> None:
        half = 6 * self.scale
        top = panel.box.top()
        for mark in self._chart.marks:
            if mark.name not in self._chart.hidden:
                at = panel.x(mark.value)
                colour = self.theme.colour(mark.colour)
                canvas.line([(at, top), (at, panel.box.bottom())], pen(colour, 2.5 * self.scale))
                canvas.shape([(at - half, top), (at + half, top), (at, top + 1.5 * half)], colour)

    def _paint_picked(self, canvas: Canvas, strips: list[Panel], panel: Panel) -> None:
        """Draw the picked dot, on its way down from its sample's mean to its column."""
        chart = self._chart
        stacks = self._piles[0][1]
        is_picked = stacks.dots == chart.picked
        if chart.fallen is None or not is_picked.any():
            return
        end_x, end_y = (each[is_picked][0] for each in stacks.places(panel))
        start_x, start_y = end_x, panel.box.top()
        if strips:
            start_x = strips[-1].x(chart.strips[-1].heading.mean)
            start_y = strips[-1].box.bottom() + self.text_size * 0.3
        x, y = mix(start_x, end_x, eased(chart.fallen * 2)), mix(start_y, end_y, chart.fallen**2)
        radius = max(self.text_size * 0.36, (panel.y(0) - panel.y(1)) / 2)
        canvas.disc(x, y, radius, self.theme.colour(Hue.PICKED), pen(self.theme.ink, 1.2 * self.scale))

    def _cut_x(self, cut: Cut, panel: Panel) -> float:
        return float(panel.x(np.clip(cut.value, *self._axis)))

    def _shade(self, canvas: Canvas, cut: Cut, panel: Panel) -> None:
        box = panel.box
        colour = self.theme.colour(Hue.UNLIKELY)
        at = self._cut_x(cut, panel)
        left, right = (at, box.right()) if cut.is_upper else (box.left(), at)
        canvas.box(QRectF(left, box.top(), right - left, box.height()), faded(colour, 0.1))
        if self._axis.low < cut.value < self._axis.high:
            canvas.line([(at, box.top()), (at, box.bottom())], self.stroke("dashed", colour))

    def _label(self, canvas: Canvas, cut: Cut, pile: Pile, panel: Panel) -> None:
        """Write where a tail starts and how many dots it has, on the tail's side if there is room."""
        box = panel.box
        is_falling = pile is self._chart.pile and self._chart.fallen != 1
        text = f"{cut.name}: {int(cut.holds(pile.values[:-1] if is_falling else pile.values).sum()):,}"
        width = text_width(text, self.text_size, bold=True) + self.text_size
        left = self._cut_x(cut, panel) - (0 if cut.is_upper else width)
        label = QRectF(
            min(max(left, box.left()), box.right() - width), box.top(), width, self.text_size * 1.4
        )
        colour = self.theme.colour(Hue.UNLIKELY)
        canvas.box(label, colour, 3)
        canvas.text(label, text, self.text_size, readable_on(colour), bold=True)

    def probe(self, area: Area, x: float, y: float) -> Probe | None:
        chart = self._chart
        panel = self._panels(area)[1][0]
        stacks = self._piles[0][1]
        across, down = stacks.places(panel)
        reach = max(_SMALLEST_DOT, min(panel.y(0) - panel.y(1), _LARGEST_DOT * self.scale) / 2 + 2)
        beside = np.maximum(0, np.abs(across - x) - (panel.x(stacks.width) - panel.x(0)) / 2)
        distance = np.hypot(beside, down - y)
        if not len(distance) or distance.min() > reach:
            return None
        dot = int(stacks.dots[distance.argmin()])
        return Probe(chart.tip(dot), chart.click(dot) if chart.click else None)
