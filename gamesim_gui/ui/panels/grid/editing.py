"""Editing a grid as a spreadsheet does: the field over a cell, Tab and Enter, and where a paste lands."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFocusEvent, QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractItemView, QApplication, QLineEdit

from gamesim_gui.files.disk import MAX_BYTES
from gamesim_gui.report.grid import Cell, Grid, Typed
from gamesim_gui.text import words
from gamesim_gui.text.cells import split_cells
from gamesim_gui.text.errors import InputError
from gamesim_gui.text.typed import read_cell_count

_KEY = Qt.Key
_MOVING_KEYS = (_KEY.Key_Tab, _KEY.Key_Backtab, _KEY.Key_Return, _KEY.Key_Enter, _KEY.Key_Up, _KEY.Key_Down)
Pasted = Sequence[Sequence[str]]

_MOST_CELLS = 500_000
_PARTED_BY_COMMAS = re.compile(r"[^\d,;][,;] ?\d+[,;]")


class CellEditor(QLineEdit):
    """The text field over the cell being typed in.

    It enters its text however it is closed, except by Escape or Undo. Qt's own editors enter theirs a moment
    late, and are dropped whenever their model is reset.
    """

    def __init__(self, grid: QAbstractItemView, write: Callable[[Cell, str], None]) -> None:
        super().__init__(grid.viewport())
        self._grid = grid
        self._write = write
        self.cell: Cell | None = None
        """The cell being typed in, or None while the editor is closed."""
        self._is_correcting = False
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.hide()

    def open(self, cell: Cell, text: str | None) -> None:
        """Open the editor on a cell, with `text` to correct, or empty if `text` is None."""
        self.cell = cell
        self._is_correcting = text is not None
        self.setText(text or "")
        # A click on a button leaves the keyboard where it is, unless something around the button takes it.
        self.window().setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.show()
        self.setFocus()

    def finish(self) -> None:
        cell = self.cell
        self.cancel()
        if cell:
            self._write(cell, self.text().strip())

    def cancel(self) -> None:
        if self.cell:
            self.cell = None
            self.window().setFocusPolicy(Qt.FocusPolicy.NoFocus)
            if self.window().focusWidget() in (self, self.window()):
                self._grid.setFocus()
            self.hide()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.finish()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() != QEvent.Type.KeyRelease:
            is_press = event.type() == QEvent.Type.KeyPress
            if event.key() == _KEY.Key_Escape or event.matches(QKeySequence.StandardKey.Undo):
                event.accept()
                if is_press:
                    self.cancel()
                return True
            if is_press and self._is_for_the_grid(event):
                self.finish()
                QApplication.sendEvent(self._grid, event)
                event.accept()
                return True
            if is_press and event.matches(QKeySequence.StandardKey.Paste):
                self.insert(split_cells(QGuiApplication.clipboard().text())[0][0])
                return True
        return super().event(event)

    def _is_for_the_grid(self, event: QKeyEvent) -> bool:
        if event.matches(QKeySequence.StandardKey.Paste):
            text = QGuiApplication.clipboard().text().rstrip("\r\n")
            return any(separator in text for separator in "\t\r\n")
        is_sideways = event.key() in (_KEY.Key_Left, _KEY.Key_Right)
        return event.key() in _MOVING_KEYS or (is_sideways and not self._is_correcting)


def after_tab(grid: Grid, cell: Cell, began_at: int) -> Cell | None:
    """Return the cell that Tab moves to, or None past the grid's end.

    `began_at` is the column where this series of Tabs began. If that was the second column, each new row
    starts there too.
    """
    row, column = cell
    if column + 1 < grid.typed_columns:
        return row, column + 1
    is_last = row + 1 >= grid.most_rows or row >= len(grid.rows)
    return None if is_last else (row + 1, int(began_at == 1))


def before_tab(grid: Grid, cell: Cell) -> Cell | None:
    """Return the cell that Shift+Tab goes back to, or None at the grid's start."""
    row, column = cell
    if column:
        return row, min(column, grid.typed_columns) - 1
    return (row - 1, grid.typed_columns - 1) if row else None


def after_enter(grid: Grid, cell: Cell, began_at: int, step: int) -> Cell:
    """Return the cell that Enter moves to, which is `step` rows down, in the column `began_at`.

    In a grid of one row, Enter moves along the row.
    """
    row, column = cell
    if grid.most_rows == 1:
        return row, min(max(0, column + step), grid.typed_columns - 1)
    return min(max(0, row + step), grid.most_rows - 1), began_at


class Landing(NamedTuple):
    """The result of a paste: the text for each cell, a remark, and where the cursor goes."""

    typed: Typed
    remark: str
    """Tells the user of anything that did not simply land as it was."""
    cursor: Cell
    """Where the cursor goes next, so that another paste follows this one."""


def block_in(text: str, grid: Grid, left: int) -> Pasted:
    """Split the clipboard's text into rows of cells. Raise InputError if the text is too large."""
    if len(text) > MAX_BYTES or sum(map(text.count, "\t\n")) > _MOST_CELLS:
        raise InputError(f"that is more than the limit of {_MOST_CELLS:,} cells, or {MAX_BYTES // 2**20} MB")
    block: Pasted = split_cells(text)
    if grid.most_rows == 1 and all(len(row) == 1 for row in block):
        return [[cell for (cell,) in block]]  # a column can go in a single row in only one way
    return [grid.spread(row) for row in block] if grid.spread and not left else block


def may_lack_names(block: Pasted, grid: Grid) -> bool:
    """Say whether pasted rows seem to be counts alone, with nothing for the grid's Name column.

    That is so if they are as wide as the count columns, and some row starts with a count.
    """
    is_one_short = max(map(len, block)) == len(grid.count_columns) > 1
    return is_one_short and 0 not in grid.count_columns and any(_is_a_count(row[0]) for row in block)


def _is_a_count(cell: str) -> bool:
    try:
        read_cell_count(cell)
    except InputError:
        return False
    return True


def repeats_titles(block: Pasted, grid: Grid, left: int) -> bool:
    """Say whether cells start with the titles of the very columns where they would land."""
    pasted, own = ([cell.casefold() for cell in line] for line in (block[0], grid.titles[left:]))
    if len(block) < 2 or pasted[0] != own[0] or pasted[0].isdecimal():
        return False
    # Counts can be in the wrong order unseen, so their titles must all match. Others need only be words.
    if grid.count_columns:
        return pasted == own[: len(pasted)]
    return all(not cell or cell[0].isalpha() for cell in pasted[1:])


def landing(block: Pasted, grid: Grid, corner: Cell) -> Landing:
    """Lay cells on a grid from one corner. Raise InputError if any text would fall off its edge."""
    top, left = corner
    remarks = []
    if repeats_titles(block, grid, left):
        block = block[1:]
        remarks.append("The row of titles was left out.")
    if grid.takes_tables and all(len(line) == 1 and _PARTED_BY_COMMAS.search(line[0]) for line in block):
        remarks.append("Only tabs part cells. For commas, copy the titles too, or use Open class results.")
    cells = {
        (row, column): text for row, line in enumerate(block, top) for column, text in enumerate(line, left)
    }
    filled = [cell for cell, text in cells.items() if text]
    for noun, axis, start, end in (("row", 0, top, grid.most_rows), ("column", 1, left, len(grid.titles))):
        reach = max((cell[axis] + 1 for cell in filled), default=0)
        if reach > end:
            size = words.counted(reach - start, noun)
            raise InputError(f"that is {size}, and from this cell there is room for {end - start:,}")
    typed = {
        (row, column): text
        for (row, column), text in cells.items()
        if row < grid.most_rows and column < grid.typed_columns
    }
    skipped = {cell[1] for cell in filled if cell not in typed and cells[cell] != grid.text(cell)}
    below = top + len(block)
    beside = left + max(map(len, block))
    cursor = (below, left) if below < grid.most_rows else (top, min(beside, grid.typed_columns - 1))
    if titles := [grid.titles[column] for column in sorted(skipped)]:
        remarks.append(f"Nothing was pasted under {words.listed(titles)}, which GameSim works out.")
    return Landing(typed, " ".join(remarks), cursor)
