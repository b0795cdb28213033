"""Keeps the shelf on disk a couple of seconds behind the window, at most."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal, Slot

from gamesim_gui.files.disk import WriteError
from gamesim_gui.files.shelf import Shelf, WindowState
from gamesim_gui.ui.jobs import Jobs, log
from gamesim_gui.ui.widgets import timer

_DELAY_MS = 2000


class Autosave(QObject):
    failed = Signal(str)

    def __init__(self, parent: QObject, shelf: Shelf, state: Callable[[], WindowState]) -> None:
        super().__init__(parent)
        self._shelf, self._state = shelf, state
        self._jobs = Jobs(self)
        self._warned = False
        self._timer = timer(self, _DELAY_MS, self._write, once=True)

    @Slot()
    def touch(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    @Slot()
    def _write(self) -> None:
        if not self._jobs.idle:
            self.touch()
            return
        runs, state = dict(self._shelf.unwritten), self._state()
        self._jobs.start(
            lambda _: self._shelf.write(runs, state), lambda _: self._shelf.mark_written(runs), self._warn
        )

    def _warn(self, problem: str) -> None:
        if not self._warned:
            self._warned = True
            self.failed.emit(f"{problem} Runs will not come back at the next launch unless you save them.")

    def close(self) -> None:
        self._timer.stop()
        self._jobs.close()
        try:
            self._shelf.write(self._shelf.unwritten, self._state())
        except WriteError as error:
            log.warning("%s", error)
