"""Reading and writing `classes.json`, in which the window keeps a teacher's classes."""

import json
from functools import cache
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from gamesim_gui.analysis.classes import Classes
from gamesim_gui.files.disk import make_folder, write_whole
from gamesim_gui.text.errors import InputError

CLASSES_VERSION = 1
CLASSES_FILE = "classes.json"


class DamagedError(InputError):
    """A file does not hold classes as GameSim writes them."""


@cache
def _adapter() -> TypeAdapter[Classes]:
    return TypeAdapter(Classes)


def read_classes(path: Path, field: str = "classes") -> Classes:
    """Return the classes in one field of a file, or none if there is no such file.

    Raise InputError if the file cannot be opened or comes from a newer GameSim, and DamagedError if it is
    damaged.
    """
    try:
        tree = json.loads(path.read_bytes())
        if tree["version"] > CLASSES_VERSION:
            raise InputError(f"{path} comes from a newer GameSim, and is left as it is.")
        return _adapter().validate_python(tree[field])
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except OSError as error:
        raise InputError(f"Could not open {path}: {error.strerror}. It is left as it is.") from None
    except (json.JSONDecodeError, UnicodeError, ValidationError, KeyError, TypeError, RecursionError):
        raise DamagedError("A file of classes is damaged.") from None


def write_classes(classes: Classes, path: Path) -> None:
    plain = _adapter().dump_python(classes, mode="json", exclude_defaults=True)
    make_folder(path.parent)
    write_whole(path, json.dumps({"version": CLASSES_VERSION, "classes": plain}).encode())
