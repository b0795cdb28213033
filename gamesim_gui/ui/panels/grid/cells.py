"""A grid's cells for Qt's views, with any typed text that could not be used laid over them."""

from html import escape
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt
from PySide6.QtGui import QColor

from gamesim_gui.report.change import NO_CHANGE
from gamesim_gui.report.grid import Cell, Edit, Grid
from gamesim_gui.ui.kit.theme import Appearance
from gamesim_gui.ui.kit.widgets import Index

_ROOT = QModelIndex()
_ROLE = Qt.ItemDataRole
NO_GRID = Grid("", [], [], lambda _: Edit(NO_CHANGE))


class Draft(NamedTuple):
    """Text that was typed in a cell and refused. It stays on show until it is corrected."""

    text: str
    reason: str


class GridCells(QAbstractTableModel):
    def __init__(self, look: Appearance) -> None:
        super().__init__()
        self._look = look
        self.grid = NO_GRID
        self.drafts: dict[Cell, Draft] = {}
        self._height = 0

    def start(self, grid: Grid, drafts: dict[Cell, Draft]) -> None:
        """Show a different grid, with its drafts, in place of the present one."""
        self.beginResetModel()
        self.grid = grid
        self.drafts = drafts
        self._height = 0
        self.endResetModel()
        self.follow(grid)

    def follow(self, grid: Grid) -> None:
        """Show the same grid as it is now. Rows are never removed, so that the typist keeps their place."""
        self.grid = grid
        self.reach(max([len(grid.rows), *(row + 1 for row, _ in self.drafts)]))
        self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, len(grid.titles) - 1)

    def reach(self, row: int) -> None:
        """Add blank rows as far as this one, if the grid can grow."""
        height = min(row + 1, self.grid.most_rows)
        if height > self._height:
            self.beginInsertRows(_ROOT, self._height, height - 1)
            self._height = height
            self.endInsertRows()

    def text(self, cell: Cell) -> str:
        return self.drafts[cell].text if cell in self.drafts else self.grid.text(cell)

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self._height

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.grid.titles)

    def flags(self, index: Index) -> Qt.ItemFlag:
        """Mark the cells that can be typed in, for screen readers and so that accents can be composed."""
        usual = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
        return usual | Qt.ItemFlag.ItemIsEditable if index.column() < self.grid.typed_columns else usual

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _ROLE.DisplayRole) -> Any:
        if role != _ROLE.DisplayRole:
            return None
        titles = self.grid.titles if orientation == Qt.Orientation.Horizontal else self.grid.row_titles
        return titles[section] if section < len(titles) else section + 1

    def data(self, index: Index, role: int = _ROLE.DisplayRole) -> Any:
        cell = (index.row(), index.column())
        theme = self._look.theme
        if role == _ROLE.DisplayRole:
            return self.text(cell)
        if role == _ROLE.TextAlignmentRole:
            return Qt.AlignmentFlag.AlignCenter.value
        doubt = self.drafts[cell].reason if cell in self.drafts else self.grid.doubts.get(cell)
        is_worked_out = index.column() >= self.grid.typed_columns or index.row() in self.grid.uncounted_rows
        if role == _ROLE.BackgroundRole and (doubt or is_worked_out):
            return QColor(theme.danger_tint if doubt else theme.window)
        if role == _ROLE.ForegroundRole and doubt:
            return QColor(theme.danger)
        if role == _ROLE.ToolTipRole:
            may_be_cut_short = self.grid.worked_out and index.column() == len(self.grid.titles) - 1
            tip = doubt or (self.text(cell) if may_be_cut_short else "")
            return f"<p>{escape(tip)}</p>" if tip else None
        return doubt if role == _ROLE.AccessibleDescriptionRole else None
