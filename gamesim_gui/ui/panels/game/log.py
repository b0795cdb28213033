"""The debug log, in which a click on a line goes to that step."""

from typing import NamedTuple

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize, QStringListModel, Qt, Slot
from PySide6.QtGui import QColor, QGuiApplication, QKeyEvent, QKeySequence, QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from gamesim_gui.text.words import sentences
from gamesim_gui.ui.kit.drawing import CENTRE, LEFT, RIGHT
from gamesim_gui.ui.kit.widgets import Throttle
from gamesim_gui.ui.model.playback import StagedTrial
from gamesim_gui.ui.tab_model import TabModel

_LINE_HEIGHT = 17
_FRAME_MS = 150
MARKS = {"run": "", "replay": "replay", "what-if": "what if", "checked": "checked trace"}
"""The words that mark the kinds of trial that are only being looked at, and not counted."""


class LogRow(NamedTuple):
    """One line of the log, which belongs to one step of an entry in the playback's journal."""

    text: str
    note: str
    entry: StagedTrial
    step: int
    is_faulty: bool = False


def _rows(entry: StagedTrial, hidden: bool) -> list[LogRow]:
    rows = []
    for index, step in enumerate(entry.trial.steps[: entry.reached + 1]):
        secret = step.narration.secret if hidden and entry.reached < entry.last else ""
        lines = (secret or step.text).split("\n")
        note = " · ".join(filter(None, [step.narration.note, "" if index else MARKS[entry.kind]]))
        faulty = step.narration.faulty_line
        # A point's note goes beside its second line, which names the winner.
        noted = min(1, len(lines) - 1) if faulty is None else faulty
        rows += [
            LogRow(line, note if at == noted else "", entry, index, at == faulty)
            for at, line in enumerate(lines)
        ]
    return rows


class _RowDelegate(QStyledItemDelegate):
    def __init__(self, view: "LogView") -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return QSize(10, self._view.appearance.px(_LINE_HEIGHT))

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        row = self._view.rows[index.row()]
        theme = self._view.appearance.theme
        focus = self._view.playback.focus
        selected = bool(option.state & QStyle.StateFlag.State_Selected)  # type: ignore[attr-defined, unused-ignore]
        box = option.rect  # type: ignore[attr-defined, unused-ignore]
        current = row.entry is focus and row.step == row.entry.step
        if row.is_faulty:
            painter.fillRect(box, QColor(theme.danger_tint))
        elif selected or (current and row.entry.trial.steps[row.step].narration.faulty_line is None):
            painter.fillRect(box, QColor(theme.tint))
        if selected:
            painter.setPen(QColor(theme.accent))
            painter.drawRect(box.adjusted(0, 0, -1, -1))
        box = box.adjusted(6, 0, -6, 0)
        painter.setPen(QColor(theme.muted))
        painter.drawText(box, RIGHT if row.text else LEFT, row.note)
        if row.entry is focus and row.step <= row.entry.step:
            painter.setPen(QColor(theme.ink))
        painter.drawText(
            box, LEFT, painter.fontMetrics().elidedText(row.text, Qt.TextElideMode.ElideRight, box.width())
        )


class LogView(QListView):
    def __init__(self, model: TabModel) -> None:
        super().__init__()
        self.setUniformItemSizes(True)
        self.setMinimumHeight(40)
        self.playback = model.playback
        self.appearance = model.appearance
        self._show_answers = model.display.show_answers
        self.rows: list[LogRow] = []
        self._known: dict[tuple[StagedTrial, int, bool], list[LogRow]] = {}
        self._lines = QStringListModel(self)
        self.setModel(self._lines)
        self.setItemDelegate(_RowDelegate(self))
        self.setAccessibleName("Debug log")
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QListView.SelectionMode.ContiguousSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.clicked.connect(self._go_to)
        self._throttle = Throttle(self, self._rebuild, _FRAME_MS)
        for changed in (model.playback.stepped, self._show_answers.changed):
            changed.connect(self._follow)
        model.appearance.changed.connect(self.doItemsLayout)

    def text(self) -> str:
        """Return the log of every trial as far as it has been shown, as the terminal would print it."""
        logs = (
            "\n".join(row.text for row in _rows(entry, not self._show_answers.value) if row.text)
            for entry in self.playback.journal
        )
        return "".join(f"{log}\n\n" for log in logs if log)[:-1]

    def copy(self) -> None:
        QGuiApplication.clipboard().setText(self.text())

    @Slot()
    def _follow(self) -> None:
        if self.playback.watching:
            self._throttle.request()
        else:
            self._rebuild()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._rebuild()

    def _rebuild(self) -> None:
        keys = [(entry, entry.reached, not self._show_answers.value) for entry in self.playback.journal]
        if keys != list(self._known):
            self._known = {key: self._known.get(key) or _rows(key[0], key[2]) for key in keys}
            self.rows = [row for rows in self._known.values() for row in rows]
            self._lines.setStringList([sentences(row.text, row.note) for row in self.rows])
        focus = self.playback.focus
        for at in reversed(range(len(self.rows))):
            if self.rows[at].entry is focus and self.rows[at].step == focus.step:
                self.scrollTo(self._lines.index(at))
                break
        self.viewport().update()

    @Slot(QModelIndex)
    def _go_to(self, index: QModelIndex) -> None:
        row = self.rows[index.row()]
        if len(self.selectedIndexes()) <= 1 and row.entry in self.playback.journal:
            self.clearSelection()
            self.playback.show(row.entry, row.step)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            lines = [self.rows[at].text for at in sorted(index.row() for index in self.selectedIndexes())]
            QGuiApplication.clipboard().setText("\n".join(lines) + "\n" if lines else self.text())
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.currentIndex().isValid():
            self._go_to(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.rows:
            with QPainter(self.viewport()) as painter:
                painter.setPen(QColor(self.appearance.theme.muted))
                painter.drawText(self.viewport().rect(), CENTRE, "Each step is logged here.")
