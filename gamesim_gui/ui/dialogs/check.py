"""Checks other people's results: text that is pasted, or a class's files."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QModelIndex, QSize, Slot
from PySide6.QtGui import (
    QColor,
    QDragEnterEvent,
    QDropEvent,
    QHideEvent,
    QShowEvent,
    QTextCursor,
    QTextFormat,
)
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QTextEdit, QWidget

from gamesim_gui.files.disk import MAX_BYTES
from gamesim_gui.files.spreadsheet import save_table
from gamesim_gui.files.workbook import read_sheets
from gamesim_gui.grading.doubts import Hints
from gamesim_gui.grading.submissions import Submission, files_named, graded, submissions_table, summary
from gamesim_gui.grading.verdicts import Grader, Judgement
from gamesim_gui.report.verdict import Verdict, checked_trial
from gamesim_gui.text.errors import InputError
from gamesim_gui.ui.kit.notice import Message, Messages, Notice
from gamesim_gui.ui.kit.prompts import choose_files, choose_folder, dropped_paths, save_as
from gamesim_gui.ui.kit.theme import MARGIN
from gamesim_gui.ui.kit.widgets import button, column, label, row, timer
from gamesim_gui.ui.model.jobs import Job
from gamesim_gui.ui.model.tab_model import TabModel
from gamesim_gui.ui.panels.results.table import TableView

_PAUSE_IN_TYPING_MS = 300


def _judge(grader: Grader, text: str, sheet: str = "") -> list[Judgement]:
    """A trace's fault comes first. If it has none, any counts under it are tested too."""
    trace = grader.trace(text) if grader.game.has_traces else None
    if not trace or trace.words.startswith("no game found"):
        return grader.counts(text, sheet)
    if trace.verdict != "legal":
        return [trace]
    return [trace, *(each for each in grader.counts(text) if each.verdict in ("fits", "does not fit"))]


class CheckDialog(QDialog):
    """A tab keeps it, so what was typed is still there when it is opened again."""

    def __init__(self, parent: QWidget, model: TabModel) -> None:
        super().__init__(parent)
        self.setWindowTitle("Check results")
        self.setAcceptDrops(True)
        self.resize(QSize(900, 620).boundedTo(parent.window().size()))
        self._model = model
        self._job: Job | None = None
        self._found: list[Submission] = []
        self._folder = Path()
        self._game = model.session.game
        self._heading, self.summary = label(role="detail"), label(role="detail")
        self.files = TableView()
        self.files.setAccessibleName("A verdict for each file")
        self.files.selectionModel().currentRowChanged.connect(self._open_row)
        self.text = QPlainTextEdit()
        self.text.setPlaceholderText("Paste or type here.")
        self.text.setTabChangesFocus(True)
        self.text.setAcceptDrops(False)
        self.text.setAccessibleName("Results to check")
        self._pause = timer(self, _PAUSE_IN_TYPING_MS, self._reconsider, once=True)
        self.text.textChanged.connect(self._pause.start)
        self._said = Messages(self)
        self.answer = Notice(self._said, model.look, 6, dismissible=False)
        self.open_button = button(
            "Open files…", lambda: self.open_files(choose_files(self, "Open results", several=True))
        )
        folder = button(
            "Open folder…", lambda: self.open_files(list(filter(None, [choose_folder(self, "Open results")])))
        )
        self.export = button("Save table…", self._save)
        buttons = row(self.open_button, folder, self.export, (self.summary, 1), button("Close", self.reject))
        self.setLayout(
            column(self._heading, (self.files, 3), (self.text, 2), self.answer, buttons, margin=MARGIN)
        )
        self._list([])

    def _start(self, work: Callable[[Grader, Job], Any], done: Callable[[Any], object]) -> None:
        if self._job:
            self._job.cancel()
        game, stream = self._model.session.game, self._model.display.selected_stream.value
        self._job = self._model.jobs.start(
            lambda job: work(Grader(game, Hints(stream), job.stop), job), done, self._said.complain
        )

    def open_files(self, paths: Sequence[Path]) -> None:
        def work(grader: Grader, _: Job) -> list[Submission]:
            names = files_named(map(str, paths))
            return list(graded(names, lambda name: read_sheets(Path(name)), partial(_judge, grader)))

        if paths:
            self._folder = paths[0] if len(paths) == 1 and paths[0].is_dir() else paths[0].parent
            self._pause.stop()
            self._said.say("Checking…")
            self._start(work, self._list)

    def _list(self, found: list[Submission]) -> None:
        self._found = found
        prefix = f"{self._folder}{os.sep}"
        self.files.show_table(
            submissions_table([each._replace(file=each.file.removeprefix(prefix)) for each in found])
        )
        self.summary.setText(summary(found) if len(found) > 1 else "")
        for part in (self.files, self.export):
            part.setVisible(len(found) > 1)
        if found:
            self.files.setCurrentIndex(QModelIndex())
            self.files.selectRow(0)

    @Slot(QModelIndex)
    def _open_row(self, index: QModelIndex) -> None:
        if index.isValid():
            name, judgement, sheet = self._found[self.files.figures.order[index.row()]]
            text = ""
            with suppress(InputError):  # the verdict says so
                text = read_sheets(Path(name)).get(sheet, "")
            self.text.setPlainText(text)
            self._pause.stop()
            self._show([judgement])

    @Slot()
    def _reconsider(self) -> None:
        self._said.clear()
        self.text.setExtraSelections([])
        if len(text := self.text.toPlainText()) > MAX_BYTES:
            self._said.complain(f"This is more than the limit of {MAX_BYTES // 2**20} MB.")
        elif text.strip():
            self._start(lambda grader, _: _judge(grader, text), self._show)

    def _show(self, found: list[Judgement]) -> None:
        faulty = [each for each in found if each.verdict not in ("legal", "fits", "too few")]
        shown = (faulty or found)[0]
        action: tuple[str, Callable[[], object]] | None = None
        if shown.trace:
            action = ("Step through it", partial(self._step_through, shown.trace))
        elif shown.reading:
            action = ("Add to Class", self._add_to_class)
        text = (
            f"The trace is {shown.words}"
            if shown.trace
            else f"{shown.words[:1].upper()}{shown.words[1:].rstrip('.')}."
        )
        others = f" (One of {len(found)} verdicts on this text.)" if len(found) > 1 else ""
        self._said.set(Message(text + others, action, alarm=bool(faulty)))
        marks = []
        if faulty and shown.line:
            line: Any = QTextEdit.ExtraSelection()
            line.cursor = QTextCursor(self.text.document().findBlockByNumber(shown.line - 1))
            line.format.setBackground(QColor(self._model.look.theme.danger_tint))
            line.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
            marks.append(line)
            self.text.verticalScrollBar().setValue(shown.line - 4)
        self.text.setExtraSelections(marks)

    def _step_through(self, verdict: Verdict) -> None:
        self._model.playback.inspect(checked_trial(self._model.session.game, verdict), "checked")
        self._model.display.log.set(True)
        self._model.messages.set(Message(f"The trace is {verdict}", alarm=verdict.fault is not None))
        self.accept()

    def _add_to_class(self) -> None:
        self.accept()
        self._model.intake.add_text(self.text.toPlainText())

    def _save(self) -> None:
        figures = self.files.figures
        save_as(
            self, "Save table", "verdicts.csv", lambda path: save_table(figures.table, path, figures.order)
        )

    def showEvent(self, event: QShowEvent) -> None:
        game = self._model.session.game
        kinds = "trace or counts" if game.has_traces else "counts"
        self._heading.setText(
            f"Paste a program's {kinds}, or drop a class's folder here.\nCurrent rules:"
            f" {game.settings.describe()}"
        )
        super().showEvent(event)
        if game is not self._game:  # what was judged under other rules no longer holds
            self._game = game
            self._list([])
            self._reconsider()

    def hideEvent(self, event: QHideEvent) -> None:
        if self._job and not event.spontaneous():
            self._job.cancel()
        super().hideEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(dropped_paths(event)))

    def dropEvent(self, event: QDropEvent) -> None:
        self.open_files(dropped_paths(event))
