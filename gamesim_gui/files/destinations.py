"""Checks on where output is to go, so that one file does not cost another."""

import codecs
import os
import sys
import zipfile
from collections.abc import Hashable, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path

from gamesim_gui.analysis.classes import Classes
from gamesim_gui.files.saved_run import FORMAT, SUFFIX, load_file
from gamesim_gui.report.game import Game
from gamesim_gui.text.errors import InputError


def identity(path: Path) -> Hashable:
    """Equal for all the names of one file, whether or not it exists yet."""
    path = Path(os.path.realpath(path))
    with suppress(OSError):
        found = path.stat()
        return found.st_dev, found.st_ino
    name = path.name if sys.platform == "linux" else path.name.casefold()
    return (identity(path.parent), name) if name else path


def is_vacant(path: Path) -> bool:
    """Say whether writing here would replace nothing. A pipe, a device and an empty file hold nothing."""
    return not (path.is_file() and path.stat().st_size)


def _opening(path: Path) -> bytes:
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as stream:
                return stream.read(4000).removeprefix(codecs.BOM_UTF8)
    return b""


def starts_with_titles(path: Path, titles: Sequence[str]) -> bool:
    """Say whether a file is a CSV with just these columns."""
    return _opening(path).splitlines()[:1] == [",".join(titles).encode()]


def spare_saved_run(path: Path) -> None:
    """Raises InputError if a table, a picture or a log written here would replace a run."""
    if f'"format": "{FORMAT}"'.encode() in _opening(path) or (
        path.suffix.lower() == SUFFIX and path.is_file()
    ):
        raise InputError(f"{path} is a saved run, which this would replace.")


def spare_work(path: Path, classes: Classes) -> None:
    """Raise InputError if a run saved here would replace anything but a run, or classes other than these."""
    if is_vacant(path):
        return
    try:
        held = load_file(path).classes
    except InputError:
        raise InputError(f"{path} is not a run that GameSim can open, and this would replace it.") from None
    if held and held != classes:
        raise InputError(f"{path} holds a class's results, which this would replace.")


def spare_class_table(path: Path, game: Game) -> None:
    """Raise InputError if a CSV written here would replace a workbook, or a class's table."""
    if is_vacant(path):
        return
    if zipfile.is_zipfile(path):
        raise InputError(f"{path} is a workbook or an archive, which this would replace.")
    from gamesim_gui.grading.class_table.titles import TitleReader
    from gamesim_gui.grading.class_table.totals import has_a_column_for_each_outcome

    if has_a_column_for_each_outcome(_opening(path).decode(errors="replace"), TitleReader(game)):
        raise InputError(f"{path} holds a class's results, which this would replace.")


def unused_path(folder: Path, stem: str, suffix: str = "") -> Path:
    paths = (folder / (f"{stem}-{copy}{suffix}" if copy > 1 else stem + suffix) for copy in count(1))
    return next(path for path in paths if not os.path.lexists(path))
