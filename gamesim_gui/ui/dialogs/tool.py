"""What the tool dialogs share: work in the background, with progress and cancel."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Slot
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QDialog, QWidget

from gamesim_gui.ui.kit.theme import MARGIN
from gamesim_gui.ui.kit.widgets import Part, ProgressBar, button, column, label, row, timer
from gamesim_gui.ui.model.jobs import Job
from gamesim_gui.ui.model.tab_model import TabModel


class ToolDialog(QDialog):
    """A tab keeps its dialogs, so what was typed in one is still there when it is opened again."""

    def __init__(self, parent: QWidget, model: TabModel, title: str, intro: str) -> None:
        super().__init__(parent)
        self.model = model
        self.setWindowTitle(title)
        self.resize(860, 580)
        self._intro = intro
        self._heading = label(role="detail")
        self.problem = label(role="problem")
        self._progress = ProgressBar()
        self.cancel_button = button("Cancel", self.cancel)
        self._job: Job | None = None
        self._timer = timer(self, 100, self._show_progress)

    def fill(self, *parts: Part, buttons: tuple[Part, ...] = ()) -> None:
        footer = row((self._progress, 1), self.cancel_button, None, *buttons, button("Close", self.reject))
        self.setLayout(column(self._heading, *parts, self.problem, footer, margin=MARGIN))
        self._end()

    def start(self, work: Callable[[Job], Any], done: Callable[[Any], object]) -> None:
        """The job may report the fraction that it has done."""

        def finish(result: Any) -> None:
            self._end()
            done(result)

        self.cancel()
        self._job = self.model.jobs.start(work, finish, self.refuse)
        self._progress.setValue(0)
        self._timer.start()

    def cancel(self) -> None:
        if self._job:
            self._job.cancel()
        self._end()

    def refuse(self, problem: str) -> None:
        self.cancel()
        self.problem.setText(f"{problem[:1].upper()}{problem[1:].rstrip('.')}.")
        self.problem.show()

    def _end(self) -> None:
        self._job = None
        self._timer.stop()
        for widget in (self._progress, self.cancel_button, self.problem):
            widget.hide()

    @Slot()
    def _show_progress(self) -> None:
        self._progress.show_fraction((self._job.latest if self._job else None) or 0)
        self._progress.show()
        self.cancel_button.show()

    def showEvent(self, event: QShowEvent) -> None:
        self._heading.setText(f"{self._intro}\nCurrent rules: {self.model.session.game.settings.describe()}")
        super().showEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.cancel()
        super().hideEvent(event)
