"""Autosave keeps the store on disk a couple of seconds behind the window, or says why it cannot."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal, Slot

from gamesim_gui.files.run_store import RunStore, Written
from gamesim_gui.files.window_state import WindowState
from gamesim_gui.ui.kit.widgets import timer
from gamesim_gui.ui.model.jobs import Jobs
from gamesim_gui.ui.shell.class_keeper import ClassKeeper
from gamesim_gui.ui.shell.folder_lock import FolderLock

_DELAY_MS = 2000
_SHARED = (
    "Another GameSim window is open, but did not answer. This one's runs and classes will join that one's "
    "at the next launch, but its settings will not be kept."
)


class Autosave(QObject):
    changed = Signal()
    """This signal is sent after each write, when the warning may have changed."""

    def __init__(
        self,
        parent: QObject,
        store: RunStore,
        classes: ClassKeeper,
        lock: FolderLock,
        state: Callable[[], WindowState],
    ) -> None:
        super().__init__(parent)
        self._store = store
        self._lock = lock
        self._state = state
        self._classes = classes
        self._class_problem = ""
        self.problem = ""
        """This says why the latest write failed, and is empty if it did not."""
        self._shared = False
        self._jobs = Jobs(self)
        self._timer = timer(self, _DELAY_MS, self._write, once=True)
        self._claim()

    @property
    def warning(self) -> str:
        if self.problem:
            return f"Autosave is failing, so save any run that you want to keep. {self.problem}"
        return _SHARED if self._shared else ""

    @Slot()
    def touch(self) -> None:
        """Note that something has changed, so that a write follows soon."""
        if not self._timer.isActive():
            self._timer.start()

    def flush(self) -> None:
        """Write everything now, and wait until it is written."""
        self._jobs.cancel_all()
        self._claim()
        self._class_problem = self._classes.save(owns_folder=not self._shared)
        self._note(self._store.write(dict(self._store.unwritten), self._state()))

    def close(self) -> None:
        self._timer.timeout.disconnect(self._write)
        self._jobs.close()
        self._classes.close()
        self._lock.release()

    def _claim(self) -> None:
        """Claim the state folder, or become a guest in it if another window owns it.

        This is tried before every write, since a full disk may have had no room for the lock until now.
        """
        if not (self._shared or self._lock.claim()):
            self._shared = True
            self._store.become_guest()

    @Slot()
    def _write(self) -> None:
        if not self._jobs.idle:
            self.touch()
            return
        self._claim()
        self._class_problem = self._classes.save(owns_folder=not self._shared)
        runs = dict(self._store.unwritten)
        state = self._state()
        self._jobs.start(
            lambda _: self._store.write(runs, state),
            self._note,
            lambda problem: self._note(Written({}, problem)),
        )

    def _note(self, written: Written) -> None:
        self._store.mark_written(written.runs)
        self.problem = self._class_problem or written.problem
        if self.problem:
            self.touch()
        self.changed.emit()
