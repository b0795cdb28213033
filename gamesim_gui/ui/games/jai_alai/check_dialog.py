"""Check a jai-alai trace."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import Slot
from PySide6.QtGui import QColor, QTextCursor, QTextFormat
from PySide6.QtWidgets import QListWidget, QTextEdit, QWidget

from gamesim_gui.files.disk import read_text
from gamesim_gui.games.jai_alai.traces.checker import Verdict, check_trace, checked_trial
from gamesim_gui.text.errors import InputError
from gamesim_gui.ui.dialogs.pasted import PastedDialog
from gamesim_gui.ui.kit.notice import Message, Messages, Notice
from gamesim_gui.ui.kit.widgets import button
from gamesim_gui.ui.model.jobs import Job
from gamesim_gui.ui.model.tab_model import TabModel


class CheckDialog(PastedDialog):
    opens_several = True

    def __init__(self, parent: QWidget, model: TabModel) -> None:
        intro = "Does a program play legal jai-alai? Give its output, and see the first wrong line."
        super().__init__(
            parent, model, "Check a trace", intro, "1 PLAYS 2 / 1 WINS THE POINT, GIVING HIM 1 / …"
        )
        self._verdict: Verdict | None = None
        self._paths: list[Path] = []
        self.files = QListWidget()
        self.files.setAccessibleName("A verdict for each file")
        self.files.setWordWrap(True)
        self.files.currentRowChanged.connect(self._open_row)
        self._said = Messages(self)
        self.answer = Notice(self._said, model.look, 3)
        self.to_court = button("Step through it on the court", self._load, role="primary")
        self.fill((self.files, 1), (self.text, 2), self.answer, buttons=(self.open_button, self.to_court))
        self.files.hide()

    def forget(self) -> None:
        self._verdict = None
        self._said.clear()
        self.to_court.setEnabled(False)
        self.text.setExtraSelections([])

    def judge(self, text: str) -> None:
        settings = self.model.session.game.settings
        self.start(lambda job: check_trace(text, settings, job.stop), self._show_verdict)

    def _show_verdict(self, verdict: Verdict) -> None:
        self._verdict = verdict
        self._said.set(Message(f"The trace is {verdict}", alarm=verdict.fault is not None))
        self.to_court.setEnabled(True)
        if verdict.fault:
            line: Any = QTextEdit.ExtraSelection()
            line.cursor = QTextCursor(self.text.document().findBlockByNumber(verdict.fault.line - 1))
            line.format.setBackground(QColor(self.model.look.theme.danger_tint))
            line.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
            self.text.setExtraSelections([line])
            self.text.verticalScrollBar().setValue(verdict.fault.line - 6)

    def _load(self) -> None:
        if self._verdict:
            self.model.playback.inspect(checked_trial(self.model.session.game, self._verdict), "checked")
            self.model.messages.set(self._said.value)
            self.accept()

    def open_files(self, paths: list[Path]) -> None:
        self.files.clear()
        self.files.setVisible(len(paths) > 1)
        self._paths, settings = paths, self.model.session.game.settings

        def check_all(job: Job) -> list[str]:
            lines = []
            for path in paths:
                try:
                    lines.append(f"{path.name}: {check_trace(read_text(path), settings, job.stop)}")
                except InputError as error:
                    lines.append(f"{path.name}: {error}")
                job.report(len(lines) / len(paths))
            return lines

        if len(paths) > 1:
            self.start(check_all, self.files.addItems)
        else:
            super().open_files(paths)

    @Slot(int)
    def _open_row(self, row: int) -> None:
        if row >= 0:
            super().open_files([self._paths[row]])
