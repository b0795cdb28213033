"""Reading and writing `classes.json`, in which the window keeps a teacher's classes."""

import json
from functools import cache
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from gamesim_gui.classroom.classes import Classes
from gamesim_gui.files.disk import make_folder, write_whole
from gamesim_gui.text.errors import InputError, NewerFileError

CLASSES_VERSION = 1
CLASSES_FILE = "classes.json"


@cache
def _adapter() -> TypeAdapter[Classes]:
    return TypeAdapter(Classes)


def read_classes(path: Path, field: str = "classes") -> Classes:
    """Return the classes in one field of a file. Raise InputError if it is damaged or too new."""
    try:
        tree = json.loads(path.read_bytes())
        if tree["version"] > CLASSES_VERSION:
            raise NewerFileError(f"{path} comes from a newer GameSim, and is left as it is.")
        return _adapter().validate_python(tree[field])
    except (json.JSONDecodeError, UnicodeError, ValidationError, KeyError, TypeError, RecursionError):
        raise InputError("A file of classes is damaged.") from None


def write_classes(classes: Classes, path: Path) -> None:
    plain = _adapter().dump_python(classes, mode="json", exclude_defaults=True)
    make_folder(path.parent)
    write_whole(path, json.dumps({"version": CLASSES_VERSION, "classes": plain}).encode())
