"""This module keeps the window's classes on disk, whether or not the window owns its state folder."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject

from gamesim_gui.analysis.classes import Classes
from gamesim_gui.files.class_merge import with_second_window
from gamesim_gui.files.class_store import (
    CHANGES_FILES,
    CLASSES_FILE,
    ClassFile,
    DamagedError,
    read_classes,
    write_classes,
)
from gamesim_gui.files.disk import WriteError
from gamesim_gui.files.old_classes import gather_classes
from gamesim_gui.files.run_store import new_name
from gamesim_gui.files.window_state import WindowState
from gamesim_gui.text.errors import InputError
from gamesim_gui.ui.model.classroom import NO_CLASSES, Classroom


class ClassKeeper:
    """A class keeper reads the window's classes from the state folder, and writes them back.

    The folder's owner writes its file of classes, and any other window writes a file of its own changes.
    Those are merged in at a launch, and never sooner, so that no row moves while someone is typing.
    """

    def __init__(self, parent: QObject, folder: Path) -> None:
        self.room = Classroom(parent)
        self.problems: list[str] = []
        """These sentences say what could not be read or merged, for the window to pass on."""
        self._folder = folder
        self._own_changes = folder / CHANGES_FILES.replace("*", new_name())
        self._locks: dict[Path, QLockFile] = {}
        """A lock on a file of changes tells other windows to leave it alone."""
        self._merged_in: list[Path] = []
        self._base: Classes = {}
        """These are the folder's classes as the launch found them."""
        self._saved: Classes | None = None
        self._could_read = True

    def load(self, state: WindowState) -> None:
        try:
            held = read_classes(self._folder / CLASSES_FILE)
            self._base = held.classes if held else gather_classes(self._folder, state)
            self._saved = self._base if held else None
        except InputError as error:
            self.problems.append(str(error))
            self._could_read = isinstance(error, DamagedError)
        classes = self._base
        for path in sorted(self._folder.glob(CHANGES_FILES)) if self._could_read else ():
            try:
                if self._lock(path) and (changes := read_classes(path)):
                    classes, added = with_second_window(changes.base or {}, changes.classes, classes)
                    self.problems += [
                        f"Two windows changed one class. One version is now {each}." for each in added
                    ]
                    self._merged_in.append(path)
            except InputError as error:
                self.problems.append(str(error))
        self.room.show(classes, state.present_class)

    def _lock(self, path: Path) -> bool:
        lock = self._locks.setdefault(path, QLockFile(f"{path}.lock"))
        return lock.isLocked() or lock.tryLock(0)

    @property
    def _classes(self) -> Classes:
        return {} if self.room.classes == NO_CLASSES else self.room.classes

    @property
    def unsaved(self) -> Classes | None:
        """These are the classes if they have changed since they were last written, or else None."""
        return self._classes if self._classes and self._classes != self._saved else None

    def save(self, owns_folder: bool) -> str:
        """Write the classes if they have changed, and return the problem if that fails.

        The window that `owns_folder` writes the shared file. Any other writes a file of its own changes.
        """
        classes = self._classes
        if classes == self._saved and not self._merged_in:
            return ""
        try:
            if owns_folder and self._could_read:
                write_classes(ClassFile(classes), self._folder / CLASSES_FILE)
            elif classes != self._base or self._own_changes in self._locks:
                self._lock(self._own_changes)
                write_classes(ClassFile(classes, self._base), self._own_changes)
        except WriteError as error:
            return str(error)
        self._saved = classes
        while self._merged_in:
            with suppress(OSError):
                self._merged_in.pop().unlink()
        return ""

    def close(self) -> None:
        for lock in self._locks.values():
            lock.unlock()
