"""The field that lies over a cell while it is typed in."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFocusEvent, QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractItemView, QApplication, QLineEdit

from gamesim_gui.report.grid import Cell
from gamesim_gui.text.cells import split_cells

_KEY = Qt.Key
_MOVING_KEYS = (_KEY.Key_Tab, _KEY.Key_Backtab, _KEY.Key_Return, _KEY.Key_Enter, _KEY.Key_Up, _KEY.Key_Down)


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
