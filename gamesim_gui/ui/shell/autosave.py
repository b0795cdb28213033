"""Keeping the store on disk a couple of seconds behind the window, and asking on quitting if that fails."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QObject, Qt, Signal, Slot
from PySide6.QtWidgets import QMessageBox, QWidget

from gamesim_gui.files.destinations import unused_path
from gamesim_gui.files.disk import WriteError
from gamesim_gui.files.run_store import RunStore, Written
from gamesim_gui.files.saved_run import SUFFIX, SavedFile, save_file
from gamesim_gui.files.window_state import WindowState
from gamesim_gui.text import words
from gamesim_gui.ui.kit.prompts import choose_folder
from gamesim_gui.ui.kit.widgets import timer
from gamesim_gui.ui.model.jobs import Jobs
from gamesim_gui.ui.shell.folder_lock import FolderLock

_DELAY_MS = 2000
_NOT_THE_OWNER = "Another GameSim window has the folder in which everything is kept."
_LISTED_RUNS = 6


class Autosave(QObject):
    changed = Signal()
    """Emitted after each write, when the warning may have changed."""

    def __init__(
        self,
        parent: QObject,
        store: RunStore,
        lock: FolderLock,
        state: Callable[[], WindowState],
        save_classes: Callable[[], str],
    ) -> None:
        """Start saving. Calling `save_classes` writes the classes, and returns any problem."""
        super().__init__(parent)
        self._store = store
        self._lock = lock
        self._state = state
        self._save_classes = save_classes
        self.problem = ""
        """Why the latest write failed, or "" if it did not."""
        self._jobs = Jobs(self)
        self._timer = timer(self, _DELAY_MS, self._write, once=True)
        if not self._owns_folder():
            self.problem = _NOT_THE_OWNER

    @property
    def warning(self) -> str:
        return (
            self.problem and f"Nothing is being autosaved, so save whatever you want to keep. {self.problem}"
        )

    @Slot()
    def touch(self) -> None:
        """Note that something has changed, so that a write follows soon."""
        if not self._timer.isActive():
            self._timer.start()

    def flush(self) -> None:
        """Write everything now, and wait until it is written."""
        self._jobs.cancel_all()
        if self._are_classes_saved():
            self._note(self._store.write(dict(self._store.unwritten), self._state()))

    def close(self) -> None:
        self._timer.timeout.disconnect(self._write)
        self._jobs.close()
        self._lock.release()

    def _owns_folder(self) -> bool:
        """Claim the state folder, and say whether this window may write in it.

        A full disk may have had no room for the lock until now. Once another window has had the folder, this
        one never writes, since what it read there is out of date.
        """
        self._store.is_read_only = self._store.is_read_only or not self._lock.claim()
        return not self._store.is_read_only

    def _are_classes_saved(self) -> bool:
        """Write the classes, and say whether the rest may follow. An old run may hold their only copy."""
        problem = self._save_classes() if self._owns_folder() else _NOT_THE_OWNER
        if problem:
            self._note(Written({}, problem))
        return not problem

    @Slot()
    def _write(self) -> None:
        if not self._jobs.idle:
            self.touch()
            return
        if not self._are_classes_saved():
            return
        runs = dict(self._store.unwritten)
        state = self._state()
        self._jobs.start(
            lambda _: self._store.write(runs, state),
            self._note,
            lambda problem: self._note(Written({}, problem)),
        )

    def _note(self, written: Written) -> None:
        self._store.mark_written(written.runs)
        self.problem = written.problem
        if self.problem:
            self.touch()
        self.changed.emit()


def may_quit(parent: QWidget, unsaved: Sequence[SavedFile], problem: str) -> bool:
    """Say whether to quit, after asking until all is saved or given up, or the user would rather stay."""
    left = list(unsaved)
    while left:
        choice = _ask(parent, left, problem)
        if choice != QMessageBox.ButtonRole.AcceptRole:
            return choice == QMessageBox.ButtonRole.DestructiveRole
        if not (folder := choose_folder(parent, "Save in")):
            continue
        try:
            while left:
                run = left[0].run
                kind = "classes" if left[0].classes else f"seed-{run.seed}"
                save_file(left[0], unused_path(folder, f"{run.game.name}-{kind}", SUFFIX))
                del left[0]
        except WriteError as error:
            problem = str(error)
    return True


def _ask(parent: QWidget, unsaved: Sequence[SavedFile], problem: str) -> QMessageBox.ButtonRole:
    runs = [each.run for each in unsaved if not each.classes]
    listed = [f"{run.game.title}: {run.game.size(run.trials)}, seed {run.seed}" for run in runs]
    if len(listed) > _LISTED_RUNS:
        listed[_LISTED_RUNS:] = ["…"]
    lost = [words.counted(len(runs), "run")] if runs else []
    if len(runs) < len(unsaved):
        lost.append("the latest changes to your classes")
    text = "\n\n".join(
        filter(None, [f"Quitting now would lose {words.listed(lost)}.", "\n".join(listed), problem])
    )
    box = QMessageBox(QMessageBox.Icon.Warning, "GameSim", text, QMessageBox.StandardButton.Cancel, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setDefaultButton(box.addButton("&Save elsewhere…", QMessageBox.ButtonRole.AcceptRole))
    box.addButton("&Quit anyway", QMessageBox.ButtonRole.DestructiveRole)
    box.exec()
    box.deleteLater()
    return box.buttonRole(box.clickedButton())
