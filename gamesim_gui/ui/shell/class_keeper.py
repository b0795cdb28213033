"""Keeps the window's classes and their file alike, whichever windows are changing them."""

from pathlib import Path

from PySide6.QtCore import QLockFile, QObject

from gamesim_gui.analysis.classes import Classes
from gamesim_gui.files.class_store import ClassStore
from gamesim_gui.files.disk import WriteError
from gamesim_gui.files.old_classes import gather_classes
from gamesim_gui.files.window_state import WindowState
from gamesim_gui.ui.model.classroom import NO_CLASSES, Classroom

_PATIENCE_MS = 500


class ClassKeeper:
    """The file is written on the window's thread, so that no edit can fall between reading and merging."""

    def __init__(self, parent: QObject, folder: Path) -> None:
        self._folder = folder
        self.store = ClassStore(folder)
        self.room = Classroom(parent)

    def load(self, state: WindowState) -> None:
        try:
            classes = self.store.read()
        except WriteError as error:
            self.store.problems.append(str(error))
        else:
            self.room.show(
                gather_classes(self._folder, state) if classes is None else classes, state.present_class
            )

    @property
    def _classes(self) -> Classes:
        return {} if self.room.classes == NO_CLASSES else self.room.classes

    @property
    def unsaved(self) -> Classes | None:
        """The classes, if they have changed since they were last written."""
        return self._classes if self._classes and self._classes != self.store.saved else None

    def save(self) -> str:
        """Write this window's changes and take in other windows'. Return the problem, if there is one."""
        lock = QLockFile(str(self._folder / "classes.lock"))
        if not lock.tryLock(_PATIENCE_MS) and lock.error() == QLockFile.LockError.LockFailedError:
            return f"Another window is writing {self.store.path}."
        try:
            self.room.show(self.store.save(self._classes))
        except WriteError as error:
            return str(error)
        finally:
            lock.unlock()
        return ""
