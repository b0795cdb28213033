"""A page's table, which can be sorted, and copied into a spreadsheet."""

import re
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QEvent, QItemSelection, QModelIndex, Qt, Signal
from PySide6.QtGui import (
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QHeaderView, QTableView

from gamesim_gui.files.spreadsheet import table_text
from gamesim_gui.report.change import FindTrial
from gamesim_gui.report.tables import Column, Table
from gamesim_gui.ui.kit.drawing import pen
from gamesim_gui.ui.kit.widgets import Index, two_lines

_ROOT = QModelIndex()
_EMPTY = Table([Column("", [])])
_MARGIN = 3
_ARROW = 22
"""The room that a sorted column's arrow takes from its title."""
_DISPLAY = Qt.ItemDataRole.DisplayRole
_ALIGNMENT = Qt.ItemDataRole.TextAlignmentRole
_TEXT = (Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter).value
_NUMBER = (Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter).value


def _natural(text: str) -> str:
    """Return a key that sorts the numbers in a text by their size, so that 2-8-7 comes before 10-1-2."""
    return "".join(part.zfill(6) if part.isdecimal() else part for part in re.split(r"(\d+)", text))


class TableModel(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.table = _EMPTY
        self.order: list[int] = []
        self._sorting = (-1, Qt.SortOrder.AscendingOrder)

    @property
    def titles(self) -> list[str]:
        return [column.title for column in self.table.columns]

    @property
    def has_prose(self) -> bool:
        return self.table.columns[-1].is_prose

    def shown_title(self, column: int) -> str:
        title = self.table.columns[column].title
        return title if self.has_prose else two_lines(title)

    def show_table(self, table: Table) -> None:
        """Show a table. While its columns stay the same, the selection stays where it is."""
        had, has = self.table.rows, table.rows
        if [column.title for column in table.columns] != self.titles:
            self.beginResetModel()
            finish = self.endResetModel
        elif has > had:
            self.beginInsertRows(_ROOT, had, has - 1)
            finish = self.endInsertRows
        elif has < had:
            self.beginRemoveRows(_ROOT, has, had - 1)
            finish = self.endRemoveRows
        else:
            finish = None
        self.table = table
        self.order = self._sorted()
        if finish:
            finish()
        if has:
            self.dataChanged.emit(self.index(0, 0), self.index(has - 1, len(table.columns) - 1))

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._sorting = (column, order)
        self.show_table(self.table)

    def _sorted(self) -> list[int]:
        at, direction = self._sorting
        if not 0 <= at < len(self.table.columns):
            return list(range(self.table.rows))
        column = self.table.columns[at]
        falling = direction == Qt.SortOrder.DescendingOrder
        if column.is_text:
            return sorted(range(self.table.rows), key=lambda row: _natural(column.text(row)), reverse=falling)
        return list(
            np.argsort(np.asarray(column.values, float) * (-1 if falling else 1), kind="stable").tolist()
        )

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.order)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.table.columns)

    def alignment(self, column: int) -> int:
        return _TEXT if (column == 0 or self.has_prose) and self.table.columns[column].is_text else _NUMBER

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if orientation == Qt.Orientation.Horizontal and section < len(self.table.columns):
            if role == _DISPLAY:
                return self.shown_title(section)
            if role == _ALIGNMENT:
                return self.alignment(section)
        return None

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        return self.text(index.row(), index.column()) if role == _DISPLAY else None

    def text(self, row: int, at: int) -> str:
        column = self.table.columns[at]
        return (column.brief or column.text)(self.order[row])


class TableView(QTableView):
    asked = Signal(object)
    """Emitted with the change that a double click on a row asks for."""

    def __init__(self) -> None:
        super().__init__()
        self.cells = TableModel()
        self.setModel(self.cells)
        self.setAccessibleName("Table of the chart's figures")
        self.verticalHeader().hide()
        self.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().setHighlightSections(False)
        self.setSortingEnabled(True)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setMinimumHeight(50)
        self.doubleClicked.connect(self._activate)
        self.horizontalHeader().sortIndicatorChanged.connect(self._size_columns)

    def show_table(self, table: Table) -> None:
        if table.columns[0].title != self.cells.titles[0]:
            self.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        longer = table.rows > self.cells.table.rows
        self.cells.show_table(table)
        if table.grows and longer:
            self.scrollToBottom()
        self._size_columns()

    def _size_columns(self) -> None:
        """Size each column by a few of its rows, since Qt's own way asks about every cell several times."""
        table = self.cells.table
        metrics = self.fontMetrics()
        self.horizontalHeader().setMinimumSectionSize(20)
        self.verticalHeader().setDefaultSectionSize(round(metrics.height() * 1.4))
        rows = {
            *range(min(2, table.rows)),
            *range(max(0, table.rows - 4), table.rows),
            *range(table.rows - 1, -1, -max(1, table.rows // 6)),
        }
        widths = []
        for at, column in enumerate(table.columns):
            texts = column.values if column.is_text else [(column.brief or column.text)(row) for row in rows]
            title = max(map(metrics.horizontalAdvance, self.cells.shown_title(at).split("\n")))
            if at == self.horizontalHeader().sortIndicatorSection():
                title += _ARROW
            widths.append(max(title, metrics.horizontalAdvance(max(texts, key=len, default=""))) + 9)
        if self.cells.has_prose:
            widths = [width + 12 for width in widths[:-1]]
            widths.append(max(200, self.viewport().width() - sum(widths)))
        spare = max(0, self.viewport().width() - sum(widths)) // len(widths)
        for at, width in enumerate(widths):
            self.setColumnWidth(at, width + spare)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._size_columns()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._size_columns()

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        super().selectionChanged(selected, deselected)
        self.viewport().update()  # an outline also runs along rows that have not changed

    def paintEvent(self, event: QPaintEvent) -> None:
        """Draw the rows in sight. Qt's own way calls Python ten times a cell, which stutters during a run."""
        if (first := self.rowAt(0)) < 0:
            return
        cells = self.cells
        palette = self.palette()
        width, height = self.viewport().width(), self.rowHeight(first)
        rows = range(first, min(len(cells.order), first + self.viewport().height() // height + 2))
        columns = [
            (self.columnViewportPosition(at) + _MARGIN, self.columnWidth(at) - 2 * _MARGIN)
            for at in range(len(cells.table.columns))
        ]
        with QPainter(self.viewport()) as painter:
            for row in rows[1 - first % 2 :: 2]:
                painter.fillRect(0, self.rowViewportPosition(row), width, height, palette.alternateBase())
            painter.setPen(pen(palette.link().color(), 2))
            selected = self.visualRegionForSelection(self.selectionModel().selection())
            for box in selected:  # type: ignore[attr-defined, unused-ignore]
                painter.fillRect(box, palette.highlight())
                painter.drawRect(box.adjusted(1, 1, -1, -1))
            painter.setPen(palette.text().color())
            for row in rows:
                top = self.rowViewportPosition(row)
                for at, (left, room) in enumerate(columns):
                    text = cells.text(row, at)
                    if cells.has_prose:
                        text = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room)
                    painter.drawText(left, top, room, height, cells.alignment(at), text)

    def copy(self, selected_only: bool = False) -> None:
        rows = sorted(index.row() for index in self.selectionModel().selectedRows()) if selected_only else []
        order = [self.cells.order[row] for row in rows] or self.cells.order
        QGuiApplication.clipboard().setText(table_text(self.cells.table, order, "\t"))

    def _activate(self, index: QModelIndex) -> None:
        if index.isValid() and (rates := self.cells.table.rates):
            self.asked.emit(FindTrial(rates[self.cells.order[index.row()]]))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy(selected_only=True)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._activate(self.currentIndex())
        else:
            super().keyPressEvent(event)
