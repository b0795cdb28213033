"""The file of a teacher's classes. Every window on one state folder shares it."""

import json
from pathlib import Path

from gamesim_gui.analysis.classes import Classes
from gamesim_gui.files.class_merge import from_json, merged, to_json
from gamesim_gui.files.disk import WriteError, make_folder, write_whole
from gamesim_gui.files.run_store import new_name

CLASSES_VERSION = 1


class ClassStore:
    def __init__(self, folder: Path) -> None:
        self.path = folder / "classes.json"
        self.problems: list[str] = []
        """What was found damaged, for the window to pass on."""
        self.saved: Classes = {}
        """The classes as this window last read or wrote them."""
        self._seen: bytes | None = None

    def read(self) -> Classes | None:
        """Return the classes in the file, or None if there is no file.

        Raises WriteError if it cannot be read now, since it must then not be written either.
        """
        try:
            data = self.path.read_bytes()
            if data != self._seen:
                self.saved, self._seen = self._parse(data), data
        except (FileNotFoundError, NotADirectoryError):
            return None
        except WriteError:
            raise
        except OSError as error:
            raise WriteError(f"Could not open {self.path}: {error.strerror}.") from None
        return self.saved

    def _parse(self, data: bytes) -> Classes:
        try:
            tree = json.loads(data)
            if tree["version"] > CLASSES_VERSION:
                raise WriteError(f"{self.path} comes from a newer GameSim, and is left as it is.")
            return from_json(tree["classes"])
        except (ValueError, KeyError, TypeError, RecursionError):
            aside = self.path.replace(self.path.with_name(f"{self.path.name}.{new_name()}.damaged"))
            self.problems.append(f"The file of classes is damaged. It is set aside as {aside}.")
            raise FileNotFoundError from None

    def save(self, classes: Classes) -> Classes:
        """Write what has changed here since `saved`, and return that joined with other windows' changes."""
        base, on_disk = self.saved, self.read()
        joined = merged(base, classes, base if on_disk is None else on_disk)
        if on_disk is None or list(joined.items()) != list(on_disk.items()):
            try:
                make_folder(self.path.parent)
                self._seen = write_classes(joined, self.path)
            except WriteError:
                # The next try must not take the other windows' changes for things that were deleted here.
                self.saved, self._seen = base, None
                raise
        self.saved = joined
        return joined


def write_classes(classes: Classes, path: Path) -> bytes:
    data = json.dumps({"version": CLASSES_VERSION, "classes": to_json(classes)}).encode()
    write_whole(path, data)
    return data
