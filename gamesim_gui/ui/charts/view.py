"""The widget that shows any chart, with its title, legend and caption. Exports draw the same scene."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QGraphicsItem, QToolTip
from shiboken6 import delete

from gamesim_gui.report.change import NO_CHANGE
from gamesim_gui.report.charts import Bars, Chart, Dots, HeatMap, Lines, Tree
from gamesim_gui.ui.charts.bars import BarsPlot
from gamesim_gui.ui.charts.dots import DotsPlot
from gamesim_gui.ui.charts.heat_map import HeatMapPlot
from gamesim_gui.ui.charts.lines import LinesPlot
from gamesim_gui.ui.charts.plot import Area, Canvas, LegendKey, Plot, Probe
from gamesim_gui.ui.charts.tree import TreePlot
from gamesim_gui.ui.kit.drawing import LEFT, around, pen, text_width, wrapped_height
from gamesim_gui.ui.kit.theme import LIGHT, SMALL_TEXT, TITLE_TEXT, Theme, font

_DRAG_PIXELS = 4


def _plot_for(chart: Chart, theme: Theme, scale: float, grown: float, whole: Chart | None) -> Plot:
    if isinstance(chart, Bars):
        growing = chart.simulated and isinstance(whole, Bars)
        return BarsPlot(
            chart, theme, scale, grown if growing else 1, whole if isinstance(whole, Bars) else None
        )
    if isinstance(chart, Dots):
        return DotsPlot(chart, theme, scale)
    if isinstance(chart, Lines):
        return LinesPlot(chart, theme, scale)
    if isinstance(chart, HeatMap):
        return HeatMapPlot(chart, theme, scale)
    assert isinstance(chart, Tree)
    return TreePlot(chart, theme, scale)


class _Layer(QGraphicsItem):
    """An item that covers the whole scene, and paints in the scene's pixels."""

    def __init__(self, paint: Callable[[QPainter], None], z: float) -> None:
        super().__init__()
        self._paint = paint
        self.setZValue(z)

    def boundingRect(self) -> QRectF:
        return QRectF(0, 0, 1e5, 1e5)

    def paint(self, painter: QPainter, *_: Any) -> None:
        self._paint(painter)


class ChartView(pg.GraphicsView):  # type: ignore[misc]
    asked = Signal(object)
    """Emitted with the change that a click or a drag asks for."""
    switched = Signal(str)
    """Emitted with the name of a layer that the user wants shown or hidden."""

    def __init__(self, caption: str = "", padding: float = 2, live: bool = True) -> None:
        super().__init__()
        self.chart: Chart | None = None
        self._caption = caption
        self._padding = padding
        self._live = live
        self._theme = LIGHT
        self._scale = 1.0
        self._plot: Plot | None = None
        self._size = QSizeF(400, 300)
        self.area = Area(QRectF(), None)
        self._legend: list[tuple[QPointF, LegendKey]] = []
        self._title = ""
        self._subtitle = ""
        self._y_title = ""
        self._pressed: QPointF | None = None
        self._dragging = False
        self._bars: list[Any] = []
        self._axes = pg.PlotItem(enableMenu=False)
        self._axes.vb.unregister()  # no axes are linked, and pyqtgraph would warn of each listed one at exit
        self._axes.hideButtons()
        self._axes.setMouseEnabled(False, False)
        self._axes.disableAutoRange()
        self._axes.layout.setContentsMargins(0, 0, 0, 0)
        self._layers = [_Layer(self._paint_grid, -1000), _Layer(self._paint_front, 1000)]
        for item in (self._axes, *self._layers):
            self.scene().addItem(item)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.set_appearance(LIGHT, 1)

    def set_appearance(self, theme: Theme, scale: float) -> None:
        """Set the theme and the scale, which take effect with the next chart."""
        self._theme = theme
        self._scale = scale
        self.setBackground(QColor(theme.panel))
        for side in ("left", "bottom"):
            axis = self._axes.getAxis(side)
            axis.setPen(pen(theme.muted))
            axis.setTextPen(pen(theme.ink))
            axis.setStyle(
                tickFont=font(SMALL_TEXT * scale), tickLength=4, hideOverlappingLabels=False, tickAlpha=255
            )

    def show_chart(self, chart: Chart, grown: float = 1, whole: Chart | None = None) -> None:
        """Show a chart. While a run fills in, `grown` is the part on show, and `whole` is its last chart."""
        self.chart = chart
        # On a page, the headline and the note stand for the title and the subtitle.
        self._title, self._subtitle = ("", "") if self._live else (chart.title, chart.subtitle)
        self._plot = _plot_for(chart, self._theme, self._scale, grown, whole)
        filling = isinstance(chart, Bars) and chart.simulated and grown < 1
        self._y_title = "So far, out of the whole run" if filling else chart.y_title
        self.setAccessibleName(f"Chart: {chart.title}")
        self.setAccessibleDescription(chart.subtitle)
        sets = self._plot.bars()
        while len(self._bars) < len(sets):
            self._bars.append(pg.BarGraphItem(x=[0], height=[0], width=1, pen=pg.mkPen(None)))
            self._axes.addItem(self._bars[-1])
        for index, item in enumerate(self._bars):
            drawn = index < len(sets) and len(sets[index].heights) > 0
            item.setVisible(drawn)
            if drawn:
                bars = sets[index]
                item.setOpts(x=bars.centres, height=bars.heights, width=bars.width, brush=bars.colour)
        self.lay_out(self._size)

    def lay_out(self, size: QSizeF) -> None:
        self._size = size
        if not (self.chart and self._plot):
            return
        text = SMALL_TEXT * self._scale
        inner = self._inner
        under_title = (
            inner.top() + self._title_height + self._subtitle_height + text * 0.2 * bool(self._title)
        )
        top = self._lay_out_legend(under_title) + text * 0.4
        bottom = inner.bottom() - self._caption_height - (text * 1.35 if self.chart.x_title else 0)
        left = inner.left() + (text * 1.6 if self._y_title else 0)
        box = QRectF(left, top, max(60, inner.right() - left), max(60, bottom - top))
        axes = self._plot.axes(max(20, box.width() - text * 5), box.height() - text * 2)
        self._axes.setVisible(axes is not None)
        if axes:
            y_width = round(max((text_width(label, text) for _, label in axes.y_ticks), default=0) + 10)
            self._axes.getAxis("left").setWidth(y_width)
            self._axes.getAxis("left").setTicks([axes.y_ticks])
            self._axes.getAxis("bottom").setHeight(round(axes.foot or text * 1.4 + 6))
            self._axes.getAxis("bottom").setTicks([axes.x_ticks])
            self._axes.setGeometry(box.adjusted(0, 0, -text, 0))
            self._axes.layout.activate()
            self._axes.setRange(xRange=axes.x_range, yRange=axes.y_range, padding=0)
            box = self._axes.vb.mapRectToScene(self._axes.vb.rect())
        self.area = Area(box, axes)
        self.scene().update()

    def draw_into(self, painter: QPainter) -> None:
        whole = QRectF(QPointF(), self._size)
        self.scene().prepareForPaint()
        self.scene().render(painter, whole, whole)

    def dispose(self) -> None:
        """Delete the view at once, when it was only made to be exported."""
        self.close()
        delete(self)

    @property
    def _inner(self) -> QRectF:
        return QRectF(QPointF(), self._size).adjusted(
            self._padding, self._padding, -self._padding, -self._padding
        )

    @property
    def _title_height(self) -> float:
        return wrapped_height(self._title, self._inner.width(), TITLE_TEXT * self._scale, bold=True)

    @property
    def _subtitle_height(self) -> float:
        return wrapped_height(self._subtitle, self._inner.width(), SMALL_TEXT * self._scale)

    @property
    def _caption_height(self) -> float:
        height = wrapped_height(self._caption, self._inner.width(), SMALL_TEXT * self._scale)
        return height + 8 if height else 0

    def _lay_out_legend(self, top: float) -> float:
        """Place the legend's keys from `top` down, and return the y at which they end."""
        assert self._plot and self.chart  # noqa: PT018
        text = SMALL_TEXT * self._scale
        inner = self._inner
        x = inner.left()
        self._legend = []
        for key in self._plot.keys():  # noqa: SIM118 (it is no mapping)
            if not self._live and (key.name in self.chart.hidden or key.style == "tick"):
                continue  # an export has nothing to click
            width = text * 1.7 + text_width(key.name, text)
            if x + width > inner.right() and self._legend:
                x = inner.left()
                top = top + text * 1.4
            self._legend.append((QPointF(x, top + text * 0.7), key))
            x += width + text * 0.9
        return top + (text * 1.4 if self._legend else 0)

    def _paint_grid(self, painter: QPainter) -> None:
        canvas = Canvas(painter, self.area)
        box = self.area.box
        for value, _ in self.area.axes.y_ticks if self.area.axes else []:
            y = self.area.y(value)
            canvas.line([(box.left(), y), (box.right(), y)], pen(self._theme.grid))
        if self._plot:
            self._plot.paint_under(canvas)

    def _paint_front(self, painter: QPainter) -> None:
        if not (self.chart and self._plot):
            return
        canvas = Canvas(painter, self.area)
        theme = self._theme
        text = SMALL_TEXT * self._scale
        inner = self._inner
        box = self.area.box
        self._plot.paint(canvas)
        canvas.paragraph(inner, self._title, TITLE_TEXT * self._scale, theme.ink, bold=True)
        canvas.paragraph(inner.translated(0, self._title_height), self._subtitle, text, theme.ink)
        for place, key in self._legend:
            painter.setOpacity(0.35 if key.name in self.chart.hidden else 1)
            self._paint_key(canvas, place.x() + text * 0.65, place.y(), key)
            canvas.text(QRectF(place.x() + text * 1.7, place.y(), 0, 0), key.name, text, theme.ink, LEFT)
        painter.setOpacity(1)
        bottom = inner.bottom() - self._caption_height
        canvas.fitted(
            around(box.center().x(), bottom - text * 0.6, box.width(), text),
            self.chart.x_title,
            text,
            theme.muted,
        )
        canvas.upright(
            inner.left() + text * 0.6,
            box.center().y() + text,
            box.height() + 2 * text,
            self._y_title,
            text,
            theme.muted,
        )
        canvas.paragraph(inner.adjusted(0, bottom + 8 - inner.top(), 0, 0), self._caption, text, theme.muted)

    def _paint_key(self, canvas: Canvas, x: float, y: float, key: LegendKey) -> None:
        assert self._plot
        half = SMALL_TEXT * self._scale * 0.45
        if key.style == "bar":
            canvas.box(around(x, y, 2.4 * half, 2 * half), key.colour, 1)
        elif key.style == "tick":
            canvas.box(around(x, y, 2 * half, 2 * half), None, 2, pen(key.colour))
            if self.chart and key.name not in self.chart.hidden:
                tick = [
                    (x - half * 0.6, y),
                    (x - half * 0.15, y + half * 0.5),
                    (x + half * 0.6, y - half * 0.5),
                ]
                canvas.line(tick, pen(key.colour, half / 3))
        elif key.style == "interval":
            for ends in (
                [(x, y - half), (x, y + half)],
                *([(x - half / 2, end), (x + half / 2, end)] for end in (y - half, y + half)),
            ):
                canvas.line(ends, pen(key.colour))
        elif key.style == "spread":
            canvas.spread(x, y, x + np.array([-1.2, 1.2]) * half, half * 0.6, key.colour, self._inner)
        elif key.style in ("solid", "dashed"):
            canvas.line([(x - 1.5 * half, y), (x + 1.5 * half, y)], self._plot.stroke(key.style, key.colour))
        else:
            canvas.mark(
                x, y, key.style, key.colour, half * (0.6 if key.style == "dots" else 0.85), self._theme.panel
            )

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if event:
            self.lay_out(QSizeF(event.size()))

    def probe(self, point: QPointF) -> Probe | None:
        inside = self._plot and self.area.box.contains(point)
        return self._plot.probe(self.area, point.x(), point.y()) if self._plot and inside else None

    def layer_at(self, point: QPointF) -> str:
        """Return the name of the legend's entry at a point, or "" if there is none."""
        text = SMALL_TEXT * self._scale
        for place, key in self._legend:
            if QRectF(
                place.x(), place.y() - text * 0.7, text * 1.9 + text_width(key.name, text), text * 1.4
            ).contains(point):
                return key.name
        return ""

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position()
        start = self._pressed
        has_moved = start and abs(point.x() - start.x()) > _DRAG_PIXELS
        if start and self.chart and self.chart.drag and (self._dragging or has_moved):
            self._dragging = True
            QToolTip.hideText()
            self.asked.emit(self.chart.drag(self.area.value_at(start.x()), self.area.value_at(point.x())))
            return
        probe = Probe("Click to show or hide this.", NO_CHANGE) if self.layer_at(point) else self.probe(point)
        self.viewport().setCursor(
            Qt.CursorShape.PointingHandCursor if probe and probe.change else Qt.CursorShape.ArrowCursor
        )
        QToolTip.showText(event.globalPosition().toPoint(), probe.tip if probe else "", self)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            if layer := self.layer_at(event.position()):
                self.switched.emit(layer)
            elif self.area.box.contains(event.position()):
                self._pressed = event.position()

    mouseDoubleClickEvent = mousePressEvent

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        clicked = None if self._dragging else self._pressed
        self._pressed = None
        self._dragging = False
        if clicked and (probe := self.probe(clicked)) and probe.change:
            self.asked.emit(probe.change)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Switch a layer when its digit is pressed."""
        if event.text() in map(str, range(1, len(self._legend) + 1)):
            self.switched.emit(self._legend[int(event.text()) - 1][1].name)
        else:
            event.ignore()

    def wheelEvent(self, event: Any) -> None:
        event.ignore()
