"""One panel of a dot plot: where it lies, and where each of its dots stands."""

from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QRectF

from gamesim_gui.engine.arrays import Array, Floats
from gamesim_gui.report.charts import Pile, Span


class Panel(NamedTuple):
    """The rectangle that a panel's bars or dots may fill, which turns values into pixels."""

    box: QRectF
    axis: Span
    top: float
    """The height that fills the box."""

    def x(self, value: Any) -> Any:
        return self.box.left() + (value - self.axis.low) / self.axis.width * self.box.width()

    def y(self, height: Any) -> Any:
        return self.box.bottom() - height / self.top * self.box.height()


class Stacks:
    """A pile's dots, sorted into their columns. In a column, dots of one colour stand together."""

    def __init__(self, pile: Pile, colours: Array | int) -> None:
        self.dots = np.flatnonzero(np.isfinite(pile.values))
        self.colours = np.broadcast_to(colours, len(pile.values))[self.dots]
        self.width = float(pile.edges[1] - pile.edges[0])
        self.middles: Floats = (pile.edges[:-1] + pile.edges[1:]) / 2
        self.column = np.clip(
            np.searchsorted(pile.edges, pile.values[self.dots]) - 1, 0, len(self.middles) - 1
        )
        self.heights = self.count(np.ones(len(self.dots), np.bool_))
        order = np.lexsort((self.colours, self.column))
        in_earlier_columns = self.heights.cumsum() - self.heights
        self.rank = np.empty_like(order)
        self.rank[order] = np.arange(len(order)) - in_earlier_columns[self.column[order]]

    def count(self, which: Array) -> Array:
        """Count some of the dots in each column."""
        return np.bincount(self.column[which], minlength=len(self.middles))

    def places(self, panel: Panel) -> tuple[Floats, Floats]:
        return panel.x(self.middles[self.column]), panel.y(self.rank + 0.5)
