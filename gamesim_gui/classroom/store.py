"""Loading the window's classes from its state folder, and writing them back."""

from gamesim_gui.classroom.classes import NO_CLASSES, Classes
from gamesim_gui.classroom.classes_file import CLASSES_FILE, read_classes, write_classes
from gamesim_gui.files.disk import WriteError
from gamesim_gui.files.migrations.saved_classes import with_scores_by_rules
from gamesim_gui.files.migrations.stray_classes import OldClasses
from gamesim_gui.files.run_store import RunStore
from gamesim_gui.files.window_state import WindowState
from gamesim_gui.text import words


class ClassStore:
    """The link between the classroom and `classes.json`. Its problems join those of the store of runs."""

    def __init__(self, store: RunStore) -> None:
        self._store = store
        self._path = store.folder / CLASSES_FILE
        self._old = OldClasses(store.folder)
        self._on_disk: Classes = {}
        self.saved: Classes = {}
        """The classes as they last were in files, which may be those of an earlier release."""

    def load(self, state: WindowState) -> Classes:
        """Read the classes, and add any that an earlier release left elsewhere in the folder."""
        self._on_disk = self._store.read(self._path, read_classes) or {}
        self.saved = with_scores_by_rules(self._old.gather(self._on_disk, state))
        self._store.problems += self._old.problems
        if self._on_disk and (added := [name for name in self.saved if name not in self._on_disk]):
            self._store.problems.append(
                f"An earlier release left results in: {words.some(added)}. They may repeat rows of "
                "your other classes, so compare them before you pool your classes."
            )
        return self.saved

    def save(self, classes: Classes) -> str:
        """Write the classes if they have changed, and return the problem if that fails."""
        classes = {} if classes == NO_CLASSES else classes
        if classes != self._on_disk:
            if self._path in self._store.unread:
                return self._store.unread[self._path]
            try:
                write_classes(classes, self._path)
            except WriteError as error:
                return str(error)
        self._on_disk = self.saved = classes
        self._old.remove()
        return ""
