"""A grid on screen, with its keys and its clipboard."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import product

from PySide6.QtCore import QEvent, Qt, Slot
from PySide6.QtGui import (
    QGuiApplication,
    QInputMethodEvent,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QShowEvent,
)
from PySide6.QtWidgets import QApplication, QTableView, QWidget

from gamesim_gui.report.grid import Cell, Grid
from gamesim_gui.text.cells import guarded
from gamesim_gui.text.errors import InputError
from gamesim_gui.ui.kit.drawing import pen
from gamesim_gui.ui.kit.prompts import Question, ask
from gamesim_gui.ui.kit.theme import ROW_HEIGHT
from gamesim_gui.ui.kit.widgets import Index
from gamesim_gui.ui.panels.grid.cells import GridCells, GridHost, GridWriter
from gamesim_gui.ui.panels.grid.editing import (
    CellEditor,
    Landing,
    after_enter,
    after_tab,
    before_tab,
    block_in,
    landing,
    may_lack_names,
    repeats_titles,
)
from gamesim_gui.ui.tab_model import TabModel

_KEY = Qt.Key
_STANDARD = QKeySequence.StandardKey
_MODIFIER = Qt.KeyboardModifier
_ROWS_MEASURED = 50
_NARROWEST_TEXT = 76
_NARROWEST_COUNT = 32


class GridView(QTableView):
    def __init__(self, model: TabModel, host: GridHost | None = None) -> None:
        """Make a view of the `host`'s grid or, without a host, of the grid of the tab's page."""
        super().__init__()
        self._tab = model
        self.cells = GridCells(model.appearance)
        self._is_on_a_page = host is None
        self._host = host or GridHost(lambda: model.pages.grid, model.messages)
        self._writer = GridWriter(model, self._host, self.cells, self.show_grid)
        self._rows_before: Sequence[Sequence[str]] = ()
        """The rows before their latest change, which tell where an Undo acted."""
        self._tabs_began_at: int | None = None
        self.takes_table: Callable[[str], bool] = lambda _: False
        """Adds pasted text to the grid if it is a table with titles, and says whether it was."""
        self.editor = CellEditor(self, self._writer.write_cell)
        self.setModel(self.cells)
        self.setEditTriggers(QTableView.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTableView.SelectionMode.ContiguousSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.horizontalHeader().setHighlightSections(False)
        self.verticalHeader().setHighlightSections(False)
        self.setWordWrap(False)
        self.doubleClicked.connect(lambda: self._begin_typing(self.cells.text(self.cursor_cell)))
        model.commands.typing_must_end.connect(self.editor.finish)
        model.reverted.connect(self._follow_undo)

    @property
    def grid(self) -> Grid:
        return self.cells.grid

    @property
    def cursor_cell(self) -> Cell:
        return max(0, self.currentIndex().row()), max(0, self.currentIndex().column())

    def move_to(self, cell: Cell) -> None:
        self.cells.reach(cell[0])
        self.selectionModel().setCurrentIndex(
            self.cells.index(*cell), self.selectionModel().SelectionFlag.ClearAndSelect
        )

    @Slot()
    def move_past_rows(self) -> None:
        """Put the cursor where the next row goes, or at the start of a grid that cannot grow."""
        grid = self.grid
        self.move_to((min(len(grid.rows), grid.most_rows - 1) if grid.grows_to else 0, 0))

    # Showing

    def show_grid(self, grid: Grid) -> None:
        old = self.grid
        if grid.key == old.key:
            self._rows_before = self._rows_before if grid.rows == old.rows else old.rows
            self.cells.follow(grid)
        else:
            self.editor.cancel()
            self._rows_before = grid.rows
            self.cells.start(grid, self._writer.drafts_of(grid))
            self.setAccessibleName(grid.name)
            self.verticalHeader().setVisible(grid.most_rows > 1)
            self.move_past_rows()
            if grid.name != old.name and self.isVisible() and self._is_on_a_page:
                self.setFocus()
        self._size_cells()
        self.viewport().update()

    def _size_cells(self) -> None:
        appearance = self._tab.appearance
        grid = self.grid
        self.verticalHeader().setDefaultSectionSize(appearance.px(ROW_HEIGHT))
        self.horizontalHeader().setMinimumSectionSize(appearance.px(20))
        self.cells.reach(self.viewport().height() // appearance.px(ROW_HEIGHT) - 1)
        widths = []
        for column, title in enumerate(self.cells.titles):
            texts = [*title.split("\n"), *(grid.text((row, column)) for row in range(_ROWS_MEASURED))]
            is_text = column == 0 and column not in grid.count_columns
            longest = max(map(len, texts))
            widest = (text[:30] for text in set(texts) if len(text) == longest)
            needed = max(map(self.fontMetrics().horizontalAdvance, widest)) + appearance.px(9)
            widths.append(max(needed, appearance.px(_NARROWEST_TEXT if is_text else _NARROWEST_COUNT)))
        if grid.worked_out and (excess := sum(widths) - self.viewport().width()) > 0:
            # The last column may hold long names. They are cut short, and a tooltip has them whole.
            widths[-1] = min(widths[-1], max(widths[-1] - excess, appearance.px(_NARROWEST_TEXT)))
        spare = max(0, self.viewport().width() - sum(widths)) // max(1, len(widths))
        for column, width in enumerate(widths):
            self.setColumnWidth(column, width + spare)
        if grid.most_rows == 1:
            scroll_bar = appearance.px(12) if sum(widths) > self.viewport().width() else 0
            self.setMaximumHeight(appearance.px(2 * ROW_HEIGHT + 8) + scroll_bar)
        else:
            self.setMaximumHeight(2**20)
        self._place_editor()

    def _place_editor(self) -> None:
        if self.editor.cell:
            self.editor.setGeometry(self.visualRect(self.cells.index(*self.editor.cell)))

    def showEvent(self, event: QShowEvent) -> None:
        """Take the keyboard, so that the first key pressed on a page with a grid is not lost."""
        super().showEvent(event)
        if self._is_on_a_page and not event.spontaneous():
            self.setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._size_cells()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Outline the cursor, and underline each cell in doubt, whose tint a selection would hide."""
        super().paintEvent(event)
        theme = self._tab.appearance.theme
        with QPainter(self.viewport()) as painter:
            if self.hasFocus():
                painter.setPen(pen(theme.accent, 2))
                painter.drawRect(self.visualRect(self.currentIndex()).adjusted(1, 1, -1, -1))
            painter.setPen(pen(theme.danger, 2))
            for cell in (*self.grid.doubts, *self.cells.drafts):
                box = self.visualRect(self.cells.index(*cell)).adjusted(5, 0, -5, -3)
                painter.drawLine(box.bottomLeft(), box.bottomRight())

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        self._tabs_began_at = None
        self.cells.reach(current.row() + 1)

    # Writing

    def _begin_typing(self, text: str | None) -> bool:
        """Open the editor on the cursor's cell, and say whether that cell can be typed in."""
        row, column = self.cursor_cell
        if column >= self.grid.typed_columns:
            self._host.messages.mention(f"{self.grid.titles[column]} is worked out, and cannot be typed in.")
            return False
        self.scrollTo(self.currentIndex())
        self.editor.setAccessibleName(f"{self.grid.titles[column]}, row {row + 1}")
        self.editor.open((row, column), text)
        self._place_editor()
        return True

    @Slot()
    def _follow_undo(self) -> None:
        """Drop the latest refused text, and put the cursor on the first cell that Undo or Redo changed."""
        if self.isVisible():
            self._writer.drop_latest_drafts()
            grid = self.grid
            before = self.grid._replace(rows=self._rows_before)
            cells = product(range(max(len(grid.rows), len(before.rows))), range(grid.typed_columns))
            self.move_to(
                next((cell for cell in cells if grid.text(cell) != before.text(cell)), self.cursor_cell)
            )
            self._rows_before = grid.rows

    # The clipboard

    def _selection(self) -> tuple[range, range]:
        """Return the selected rows and columns, without the blank rows that only fill the view."""
        selection = self.selectionModel().selection()
        if selection.isEmpty():
            row, column = self.cursor_cell
            return range(row, row + 1), range(column, column + 1)
        box = selection.first()
        bottom = box.bottom()
        if box.height() == self.cells.rowCount():
            bottom = min(bottom, max([0, len(self.grid.rows) - 1, *(row for row, _ in self.cells.drafts)]))
        return range(box.top(), bottom + 1), range(box.left(), box.right() + 1)

    def _copied_text(self, cell: Cell) -> str:
        is_typed = cell[1] < self.grid.typed_columns
        return guarded(self.cells.text(cell)) if is_typed else self.cells.text(cell)

    def copy(self) -> None:
        rows, columns = self._selection()
        lines = ("\t".join(self._copied_text((row, column)) for column in columns) for row in rows)
        QGuiApplication.clipboard().setText("".join(f"{line}\n" for line in lines))

    def _fill_selection(self, text: str) -> None:
        rows, columns = self._selection()
        self._writer.write(
            {(row, column): text for row in rows for column in columns if column < self.grid.typed_columns}
        )

    def paste(self) -> None:
        try:
            self._paste(QGuiApplication.clipboard().text())
        except InputError as error:
            self._host.messages.complain(f"Not pasted: {error}.")

    def _paste(self, text: str) -> None:
        grid = self.grid
        rows, columns = self._selection()
        top, left = rows.start, columns.start
        block = block_in(text, grid, left)
        # Under its own titles, a part of a table belongs beside the names that are already there.
        is_beside_names = left > 0 and repeats_titles(block, grid, left)
        if not text or (grid.takes_tables and not is_beside_names and self.takes_table(text)):
            return
        is_one_cell = len(block) == len(block[0]) == 1
        if is_one_cell and len(rows) * len(columns) > 1:
            self._fill_selection(block[0][0])
        elif not left and may_lack_names(block, grid):
            answers = {
                "&Counts": partial(self._land, landing(block, grid, (top, 1))),
                "&Names": partial(self._land, landing(block, grid, (top, 0))),
            }
            text = "These cells start with numbers, under Name. Are those counts, or names?"
            ask(self, Question(text, answers, default="&Counts"))
        else:
            self._land(landing(block, grid, (top, left)))

    def _land(self, landed: Landing) -> None:
        self._writer.write(landed.typed)
        self.move_to(landed.cursor)
        if landed.remark and not self.cells.drafts:
            self._host.messages.say(landed.remark)

    # Keys

    def _starts_typing(self, event: QKeyEvent) -> bool:
        # AltGr arrives as Ctrl and Alt together.
        held = event.modifiers()
        is_a_command = bool(held & _MODIFIER.ControlModifier) and not held & _MODIFIER.AltModifier
        return bool(event.text()) and event.text().isprintable() and not is_a_command

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            # A clicker's keys are letters. They are the grid's only where a letter can be meant.
            wants_text = self._starts_typing(event) and self.cursor_cell[1] not in self.grid.count_columns
            is_plain = not event.modifiers() & _MODIFIER.AltModifier
            if (wants_text and is_plain) or (self._writer.only_refused and event.matches(_STANDARD.Undo)):
                event.accept()
                return True
        return super().event(event)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        if (event.commitString() or event.preeditString()) and self._begin_typing(None):
            QApplication.sendEvent(self.editor, event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if self.editor.cell:  # it has passed up a key that it has no use for
            event.ignore()
        elif key in (_KEY.Key_Tab, _KEY.Key_Backtab, _KEY.Key_Return, _KEY.Key_Enter):
            self._move_on(event)
        elif event.matches(_STANDARD.Paste):
            self.paste()
        elif event.matches(_STANDARD.Copy):
            self.copy()
        elif event.matches(_STANDARD.Cut):
            self.copy()
            self._fill_selection("")
        elif event.matches(_STANDARD.Undo):
            self._writer.drop_latest_drafts()
        elif key in (_KEY.Key_Delete, _KEY.Key_Backspace):
            self._fill_selection("")
        elif key == _KEY.Key_F2:
            self._begin_typing(self.cells.text(self.cursor_cell))
        elif not self._starts_typing(event):
            super().keyPressEvent(event)
        elif self._begin_typing(None):
            self.editor.insert(event.text())

    def _move_on(self, event: QKeyEvent) -> None:
        cell = self.cursor_cell
        is_tab = event.key() in (_KEY.Key_Tab, _KEY.Key_Backtab)
        backward = event.key() == _KEY.Key_Backtab or bool(event.modifiers() & _MODIFIER.ShiftModifier)
        began_at = cell[1] if self._tabs_began_at is None else self._tabs_began_at
        if not is_tab:
            self.move_to(after_enter(self.grid, cell, began_at, -1 if backward else 1))
        elif event.modifiers() & _MODIFIER.ControlModifier:
            QWidget.focusNextPrevChild(self, not backward)
        else:
            target = before_tab(self.grid, cell) if backward else after_tab(self.grid, cell, began_at)
            if target:
                self.move_to(target)
                self._tabs_began_at = min(began_at, target[1])
            else:
                event.ignore()  # so that the keyboard leaves the grid
