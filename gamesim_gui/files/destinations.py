"""Checks on where output is to go, so that one file does not cost another."""

import os
import sys
from collections.abc import Hashable
from contextlib import suppress
from itertools import count
from pathlib import Path

from gamesim_gui.files.saved_run import FORMAT, SUFFIX
from gamesim_gui.text.errors import InputError


def identity(path: Path) -> Hashable:
    """Equal for all the names of one file, whether or not it exists yet."""
    path = Path(os.path.realpath(path))
    with suppress(OSError):
        found = path.stat()
        return found.st_dev, found.st_ino
    name = path.name if sys.platform == "linux" else path.name.casefold()
    return (identity(path.parent), name) if name else path


def spare_saved_run(path: Path) -> None:
    """Raises InputError if a table, a picture or a log written here would replace a run."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as stream:
                if f'"format": "{FORMAT}"'.encode() in stream.read(100) or path.suffix.lower() == SUFFIX:
                    raise InputError(f"{path} is a saved run, which this would replace. Choose another name.")


def unused_path(folder: Path, stem: str, suffix: str = "") -> Path:
    paths = (folder / (f"{stem}-{copy}{suffix}" if copy > 1 else stem + suffix) for copy in count(1))
    return next(path for path in paths if not os.path.lexists(path))
