"""Loading the window's classes from its state folder, and writing them back."""

from PySide6.QtCore import QObject

from gamesim_gui.analysis.classes import Classes
from gamesim_gui.files.class_store import CLASSES_FILE, DamagedError, read_classes, write_classes
from gamesim_gui.files.disk import WriteError
from gamesim_gui.files.old_classes import OldClasses
from gamesim_gui.files.run_store import RunStore
from gamesim_gui.files.saved_run import with_scores_by_rules
from gamesim_gui.files.window_state import WindowState
from gamesim_gui.text import words
from gamesim_gui.text.errors import InputError
from gamesim_gui.ui.model.classroom import NO_CLASSES, Classroom


class ClassKeeper:
    """The link between the classroom and `classes.json`. Its problems join those of the store of runs."""

    def __init__(self, parent: QObject, store: RunStore) -> None:
        self.room = Classroom(parent)
        self._store = store
        self._path = store.folder / CLASSES_FILE
        self._old = OldClasses(store.folder)
        self._on_disk: Classes = {}
        self.saved: Classes = {}
        """The classes as they last were in files, which may be those of an earlier release."""
        self._why_unread = ""

    def load(self, state: WindowState) -> None:
        """Read the classes, and add any that an earlier release left elsewhere in the folder."""
        try:
            self._on_disk = read_classes(self._path)
        except DamagedError as error:
            self._store.set_aside(self._path, str(error))
        except InputError as error:
            self._why_unread = str(error)
            self._store.problems.append(self._why_unread)
        self.saved = with_scores_by_rules(self._old.gather(self._on_disk, state))
        self._store.problems += self._old.problems
        if self._on_disk and (added := [name for name in self.saved if name not in self._on_disk]):
            self._store.problems.append(
                f"An earlier release left results in: {words.some(added)}. They may repeat rows of "
                "your other classes, so compare them before you pool your classes."
            )
        self.room.show(self.saved, state.present_class)

    def save(self) -> str:
        """Write the classes if they have changed, and return the problem if that fails."""
        classes = {} if self.room.classes == NO_CLASSES else self.room.classes
        if classes != self._on_disk:
            if self._why_unread:
                return self._why_unread
            try:
                write_classes(classes, self._path)
            except WriteError as error:
                return str(error)
        self._on_disk = self.saved = classes
        self._old.remove()
        return ""
