"""A grid's cells for Qt's views, and writing to them. Text that is refused stays on show as a draft."""

from collections.abc import Callable, Sequence
from html import escape
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt
from PySide6.QtGui import QColor

from gamesim_gui.report.change import NO_CHANGE
from gamesim_gui.report.grid import Cell, Edit, Grid, Typed
from gamesim_gui.text import words
from gamesim_gui.ui.kit.notice import Messages
from gamesim_gui.ui.kit.theme import Appearance
from gamesim_gui.ui.kit.widgets import Index, two_lines
from gamesim_gui.ui.tab_model import TabModel

_ROOT = QModelIndex()
_ROLE = Qt.ItemDataRole
NO_GRID = Grid("", [], [], lambda _: Edit(NO_CHANGE))
_LONGEST_DRAFT = 1000
"""Refused text is cut to this length. That is longer than any cell may be, so it is still refused."""


class Draft(NamedTuple):
    """Text that was typed in a cell and refused. It stays on show until it is corrected."""

    text: str
    reason: str


class GridCells(QAbstractTableModel):
    def __init__(self, appearance: Appearance) -> None:
        super().__init__()
        self._appearance = appearance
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

    @property
    def titles(self) -> Sequence[str]:
        """The columns' titles as they are shown. A tall grid has more height than width to spare."""
        return self.grid.titles if self.grid.most_rows == 1 else list(map(two_lines, self.grid.titles))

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
        titles = self.titles if orientation == Qt.Orientation.Horizontal else self.grid.row_titles
        return titles[section] if section < len(titles) else section + 1

    def data(self, index: Index, role: int = _ROLE.DisplayRole) -> Any:
        cell = (index.row(), index.column())
        theme = self._appearance.theme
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


class GridHost(NamedTuple):
    """A grid's page or dialog, which supplies the present grid and a place to show messages."""

    grid: Callable[[], Grid | None]
    messages: Messages


class GridWriter:
    def __init__(
        self, model: TabModel, host: GridHost, cells: GridCells, show: Callable[[Grid], None]
    ) -> None:
        self._tab = model
        self._host = host
        self._cells = cells
        self._show = show
        self._latest: tuple[str, set[Cell]] = ("", set())
        """The key of the grid that was last typed in, and the cells that were left refused."""
        self.only_refused = False
        """True if the latest typing changed nothing, so that Undo has only drafts to take back."""

    def drafts_of(self, grid: Grid) -> dict[Cell, Draft]:
        kept = self._tab.display.drafts.value.get(grid.key, [])
        return {
            (row, column): Draft(text, reason)
            for row, column, text, reason in kept
            if row < grid.most_rows and column < grid.typed_columns
        }

    def write_cell(self, cell: Cell, text: str) -> None:
        # A number on show may be rounded, so one that is left as it was must not be written back.
        if text != self._cells.text(cell):
            row, column = cell
            spread = self._cells.grid.spread
            line = spread([text]) if spread and text and not column else [text]
            self.write({(row, at): each for at, each in enumerate(line, column)})

    def write(self, typed: Typed) -> None:
        grid = self._cells.grid
        # What was refused may be right now, as a payoff is once it has its bet.
        earlier = {cell: draft.text for cell, draft in self._cells.drafts.items() if cell not in typed}
        typed = earlier | dict(typed)
        change, refused = grid.write(typed)
        self._latest = grid.key, set(refused) - set(earlier)
        texts = {cell: typed.get(cell, grid.text(cell))[:_LONGEST_DRAFT] for cell in refused}
        self._keep({cell: Draft(texts[cell], reason) for cell, reason in sorted(refused.items())})
        self._host.messages.clear()
        self._tab.apply(change)
        self._show(self._host.grid() or grid)
        self.only_refused = bool(self._latest[1]) and self._cells.grid.rows == grid.rows
        if refused:
            self._complain(grid)

    def drop_latest_drafts(self) -> None:
        """Discard the refused text that the latest typing left in the cells."""
        key, latest = self._latest
        if key == self._cells.grid.key and latest:
            self._keep({cell: draft for cell, draft in self._cells.drafts.items() if cell not in latest})
            self._host.messages.clear()
            self._show(self._cells.grid)
        self._latest = ("", set())
        self.only_refused = False

    def _keep(self, drafts: dict[Cell, Draft]) -> None:
        self._cells.drafts = drafts
        key = self._cells.grid.key
        saved = self._tab.display.drafts
        others = {other: kept for other, kept in saved.value.items() if other != key}
        saved.set(others | {key: [(*cell, *draft) for cell, draft in drafts.items()]} if drafts else others)

    def _complain(self, grid: Grid) -> None:
        ((row, column), draft), *others = self._cells.drafts.items()
        where = f"row {row + 1}, under {grid.titles[column]}" if grid.most_rows > 1 else grid.titles[column]
        more = f" Also marked: {words.counted(len(others), 'more cell')}." if others else ""
        self._host.messages.complain(f"Not used ({where}): {draft.reason}.{more}")
