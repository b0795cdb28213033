"""This module reads and writes `classes.json`, and the files in which a second window leaves its changes."""

import json
from pathlib import Path
from typing import NamedTuple

from pydantic import ValidationError

from gamesim_gui.analysis.classes import Classes
from gamesim_gui.files.class_merge import from_json, to_json
from gamesim_gui.files.disk import make_folder, write_whole
from gamesim_gui.files.run_store import new_name
from gamesim_gui.text.errors import InputError

CLASSES_VERSION = 1
CLASSES_FILE = "classes.json"
CHANGES_FILES = "classes-changed-*.json"


class DamagedError(InputError):
    """A file of classes was damaged, and has been renamed to end in `.damaged`."""


class ClassFile(NamedTuple):
    classes: Classes
    base: Classes | None = None
    """In a second window's file, these are the classes as they were before that window changed them."""


def read_classes(path: Path) -> ClassFile | None:
    """Return the classes that a file holds, or None if there is no such file.

    Raise InputError if the file cannot be opened or comes from a newer GameSim. If it is damaged, set it
    aside and raise DamagedError.
    """
    try:
        try:
            return _parse(path)
        except (json.JSONDecodeError, UnicodeError, ValidationError, KeyError, TypeError, RecursionError):
            aside = path.replace(path.with_name(f"{path.name}.{new_name()}.damaged"))
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise InputError(f"Could not open {path}: {error.strerror}. It is left as it is.") from None
    raise DamagedError(f"A file of classes is damaged. It is set aside as {aside}.")


def _parse(path: Path) -> ClassFile:
    tree = json.loads(path.read_bytes())
    if tree["version"] > CLASSES_VERSION:
        raise InputError(f"{path} comes from a newer GameSim, and is left as it is.")
    return ClassFile(from_json(tree["classes"]), from_json(tree["base"]) if "base" in tree else None)


def write_classes(held: ClassFile, path: Path) -> None:
    tree = {"version": CLASSES_VERSION, "classes": to_json(held.classes)}
    if held.base is not None:
        tree["base"] = to_json(held.base)
    make_folder(path.parent)
    write_whole(path, json.dumps(tree).encode())
