"""Checks on where output is to go, so that writing it does not overwrite a person's work."""

import codecs
import csv
import io
import os
import re
import sys
from collections.abc import Hashable, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path

from gamesim_gui.files.saved_run import FORMAT, SUFFIX, SavedFile, load_file
from gamesim_gui.text.errors import InputError

_OPENING = 2**17
"""How many bytes of a file are looked at to tell what it is."""
_LOW_END_OF_AN_INTERVAL = re.compile(r"[\d.]+% low")
_OWN_TITLES = [
    *({title} for title in ("Exact", "Off by (SD)", "Break-even", "Final bankroll", "Speed-up")),
    *({title} for title in ("Unfairness", "The worst host", "Big money", "car_door", "Simulated class")),
    {"name", "hits", "of"},
    {"game", "win", "place", "show"},
    {"disk", "bin"},
    {"disk", "right"},
    {"Team", "First", "Second", "Third"},
    {"Team", "Skill", "Points won"},
    {"Disks", "Result"},
    {"Trials", "Estimate"},
    {"Guess", "Hands"},
]
"""Titles that mark a table as GameSim's own, which scripts may replace with any other, without `--force`.

A new page needs no entry, since a page may replace its own table, unless it takes a study to make that.
"""


def identity(path: Path) -> Hashable:
    """Return a value that is equal for all the names of one file, whether or not it exists yet."""
    path = Path(os.path.realpath(path))
    with suppress(OSError):
        found = path.stat()
        return found.st_dev, found.st_ino
    name = path.name if sys.platform == "linux" else path.name.casefold()
    return (identity(path.parent), name) if name else path


def is_vacant(path: Path) -> bool:
    """Say whether writing here would replace nothing. A pipe, a device and an empty file hold nothing."""
    return not (path.is_file() and path.stat().st_size)


def changed_by(files: Mapping[Path, bytes]) -> list[Path]:
    """Return the paths that hold something, and would hold something else once these files were written."""
    return [path for path, data in files.items() if not is_vacant(path) and path.read_bytes() != data]


def _opening(path: Path) -> bytes:
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as stream:
                return stream.read(_OPENING).removeprefix(codecs.BOM_UTF8)
    return b""


def own_titles(path: Path) -> list[str]:
    """Return a file's titles if it is laid out as GameSim writes a table, and otherwise none.

    That is with commas, Windows's line ends, a title over every column, and rows of one length.
    """
    opening = _opening(path)
    if len(opening) > _OPENING // 2:  # its last line may be cut short
        opening = opening[: opening.rfind(b"\n") + 1]
    if not opening.endswith(b"\n") or opening.count(b"\n") != opening.count(b"\r\n"):
        return []
    try:
        titles, *rows = csv.reader(io.StringIO(opening.decode(errors="replace"), newline=""))
    except csv.Error:
        return []
    is_whole = len(titles) > 1 and all(titles) and all(len(row) == len(titles) for row in rows)
    return titles if is_whole else []


def refuse_to_overwrite_a_run(path: Path) -> None:
    """Raise InputError if a table, a picture or a log written to this path would replace a saved run."""
    starts_like_a_run = f'"format": "{FORMAT}"'.encode() in _opening(path)[:100]
    if starts_like_a_run or (path.suffix.lower() == SUFFIX and path.is_file()):
        raise InputError(f"{path} is a saved run, which this would replace.")


def refuse_to_overwrite(path: Path, saved: SavedFile | None = None) -> None:
    """Raise InputError if saving a run here would replace another kind of file, or lose a class's results.

    A saved run may be replaced if it holds no classes, or exactly those of the one that is to be `saved`.
    """
    if is_vacant(path):
        return
    try:
        held = load_file(path).classes
    except InputError:
        raise InputError(f"{path} is not a run that GameSim can open, and this would replace it.") from None
    if held and not (saved and saved.classes == held):
        raise InputError(f"{path} holds a class's results, which this would replace.")


def is_a_persons_table(path: Path) -> bool:
    """Say whether a file holds anything but one of the tables that any `--csv` or `--each` may replace."""
    titles = set(own_titles(path))
    has_intervals = any(_LOW_END_OF_AN_INTERVAL.fullmatch(title) for title in titles)
    return not (is_vacant(path) or has_intervals or any(marks <= titles for marks in _OWN_TITLES))


def unused_path(folder: Path, stem: str, suffix: str = "") -> Path:
    """Return a path in the folder that nothing has yet, with `-2`, `-3` and so on if need be."""
    paths = (folder / (f"{stem}-{copy}{suffix}" if copy > 1 else stem + suffix) for copy in count(1))
    return next(path for path in paths if not os.path.lexists(path))
