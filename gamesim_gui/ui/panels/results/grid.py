"""Cells to type or paste in, as in a spreadsheet."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QAbstractItemDelegate, QTableView, QWidget

from gamesim_gui.files.spreadsheet import cell
from gamesim_gui.grading.class_rows import cells_of, is_block_of_counts
from gamesim_gui.report.change import Change
from gamesim_gui.report.tables import Grid
from gamesim_gui.text.errors import InputError
from gamesim_gui.ui.kit.theme import ROW_HEIGHT
from gamesim_gui.ui.model.tab_model import TabModel
from gamesim_gui.ui.panels.results.table import Index

_ROOT = QModelIndex()
_EMPTY = Grid("", [], [], lambda *_: Change())


class GridModel(QAbstractTableModel):
    def __init__(self, write: Callable[[int, int, list[list[str]]], None]) -> None:
        super().__init__()
        self.grid, self._write = _EMPTY, write

    def show_grid(self, grid: Grid) -> None:
        """Rows come and go without a reset, so that the typist keeps their place."""
        before, after = len(self.grid.rows), len(grid.rows)
        if grid.titles != self.grid.titles:
            self.beginResetModel()
            self.grid = grid
            self.endResetModel()
            return
        changed = grid.rows != self.grid.rows
        if after > before:
            self.beginInsertRows(_ROOT, before, after - 1)
        elif after < before:
            self.beginRemoveRows(_ROOT, after, before - 1)
        self.grid = grid
        if after != before:
            (self.endInsertRows if after > before else self.endRemoveRows)()
        if changed:
            self.dataChanged.emit(self.index(0, 0), self.index(after - 1, len(grid.titles) - 1))

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.grid.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.grid.titles)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> Any:
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        return self.grid.titles[section] if orientation == Qt.Orientation.Horizontal else section + 1

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.TextAlignmentRole:
            return Qt.AlignmentFlag.AlignCenter.value
        if role == Qt.ItemDataRole.BackgroundRole and index.column() in self.grid.fixed_columns:
            return QGuiApplication.palette().alternateBase()
        shown = role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.EditRole)
        return self.grid.rows[index.row()][index.column()] if shown else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        usual = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
        return usual if index.column() in self.grid.fixed_columns else usual | Qt.ItemFlag.ItemIsEditable

    def setData(self, index: Index, value: Any, role: int = Qt.ItemDataRole.EditRole) -> bool:
        self._write(index.row(), index.column(), [[str(value).strip()]])
        return True


class GridView(QTableView):
    def __init__(self, model: TabModel) -> None:
        super().__init__()
        self._tab, self.cells = model, GridModel(self._write)
        self.setModel(self.cells)
        self.setEditTriggers(
            QTableView.EditTrigger.AnyKeyPressed
            | QTableView.EditTrigger.DoubleClicked
            | QTableView.EditTrigger.EditKeyPressed
        )
        self.setSelectionMode(QTableView.SelectionMode.ContiguousSelection)
        self.setTabKeyNavigation(False)  # Tab leaves the grid, except from a cell that is being typed in
        self.horizontalHeader().setHighlightSections(False)
        self.setWordWrap(False)

    def show_grid(self, grid: Grid) -> None:
        look, fresh = self._tab.look, grid.titles != self.cells.grid.titles
        self.cells.show_grid(grid)
        self.setAccessibleName(grid.name)
        self.verticalHeader().setVisible(grid.takes_tables)
        self.verticalHeader().setDefaultSectionSize(look.px(ROW_HEIGHT))
        self._size_columns()
        if fresh:
            self.setCurrentIndex(
                self.cells.index(
                    (len(grid.rows) - 1) * (0 not in grid.fixed_columns),
                    int(grid.takes_tables or 0 in grid.fixed_columns),
                )
            )

    def _size_columns(self) -> None:
        look, grid = self._tab.look, self.cells.grid
        self.horizontalHeader().setMinimumSectionSize(look.px(20))
        widths = [
            max(look.px(32), self.fontMetrics().horizontalAdvance(max(texts, key=len)[:30]) + look.px(12))
            for texts in zip(grid.titles, *grid.rows[:50], strict=True)
        ]
        spare = max(0, self.viewport().width() - sum(widths)) // max(1, len(widths))
        for at, width in enumerate(widths):
            self.setColumnWidth(at, width + spare)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._size_columns()

    def _write(self, row: int, column: int, block: list[list[str]]) -> None:
        self._ask(lambda: self.cells.grid.edit(row, column, block))

    def _ask(self, wanted: Callable[[], Change | None]) -> bool:
        """Whether there was anything to ask for."""
        try:
            change = wanted()
        except InputError as error:
            self._tab.messages.complain(f"Not changed: {error}.")
            return True
        if change:
            self._tab.messages.clear()
            self._tab.apply(change)
        return change is not None

    def paste(self) -> None:
        text, grid, at = QGuiApplication.clipboard().text(), self.cells.grid, self.currentIndex()
        block = cells_of(text)
        if grid.paste and self._ask(partial(grid.paste, text)):
            return
        if grid.takes_tables and not is_block_of_counts(block, grid):
            self._tab.add_class_table(text)
        elif block:
            whole_rows = grid.takes_tables and len(block[0]) >= len(grid.titles) - 1
            self._write(max(0, at.row()), 0 if whole_rows else max(0, at.column()), block)

    def _selected(self) -> tuple[range, range]:
        rows, columns = zip(
            *((at.row(), at.column()) for at in self.selectedIndexes() or [self.currentIndex()]), strict=True
        )
        return range(min(rows), max(rows) + 1), range(min(columns), max(columns) + 1)

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        """Enter goes on to the next count, so that a row can be typed without the mouse."""
        super().closeEditor(editor, hint)
        if hint == QAbstractItemDelegate.EndEditHint.SubmitModelCache:
            grid, at = self.cells.grid, self.currentIndex()
            if grid.fixed_columns and not grid.paste:  # a column at a time
                self.setCurrentIndex(at.siblingAtRow(min(at.row() + 1, len(grid.rows) - 1)))
            elif at.column() + 1 < len(grid.titles) - len(grid.fixed_columns):
                self.setCurrentIndex(at.siblingAtColumn(at.column() + 1))
            elif at.row() + 1 < len(grid.rows):
                self.setCurrentIndex(
                    self.cells.index(at.row() + 1, int(grid.takes_tables and not grid.rows[at.row()][0]))
                )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Paste):
            self.paste()
        elif not self.currentIndex().isValid():
            super().keyPressEvent(event)
        elif event.matches(QKeySequence.StandardKey.Copy):
            rows, columns = self._selected()
            lines = ("\t".join(cell(self.cells.grid.rows[row][column]) for column in columns) for row in rows)
            QGuiApplication.clipboard().setText("\n".join(lines) + "\n")
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            rows, columns = self._selected()
            self._write(rows.start, columns.start, [[""] * len(columns)] * len(rows))
        else:
            super().keyPressEvent(event)
