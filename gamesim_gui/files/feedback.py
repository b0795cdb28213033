"""This module writes a folder with a feedback text for each student."""

import re
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from gamesim_gui.files.destinations import is_vacant
from gamesim_gui.files.disk import make_folder, read_text, write_whole
from gamesim_gui.grading.students import Student
from gamesim_gui.text.errors import InputError

_SIGNATURE = "\nChecked by GameSim against the exact odds.\n"
_LONGEST_NAME = 60


def _paths(students: Sequence[Student], folder: Path) -> list[Path]:
    """Return a feedback file's path for each student, valid on any system and unique even ignoring case."""
    paths: dict[str, Path] = {}
    for student in students:
        stem = re.sub(r'[<>:"/\\|?*\x00-\x1f]', "_", student.name)[:_LONGEST_NAME].strip(" .")
        names = (f"{stem}{f' {copy}' * (copy > 1)} feedback.txt" for copy in count(1))
        name = next(name for name in names if name.casefold() not in paths)
        paths[name.casefold()] = folder / name
    return list(paths.values())


def is_feedback(path: Path) -> bool:
    """Say whether a file is feedback that GameSim wrote, with nothing added at its end."""
    return path.name.endswith(" feedback.txt") and read_text(path).replace("\r", "").endswith(_SIGNATURE)


def save_feedback(students: Sequence[Student], folder: Path, force: bool = False) -> None:
    """Write a text for each student.

    Without `force`, raise InputError first if that would replace a person's own file.
    """
    paths = _paths(students, folder)
    for path in paths:
        if not (force or is_vacant(path) or is_feedback(path)):
            raise InputError(f"{path} is not feedback as GameSim wrote it, and this would replace it.")
    make_folder(folder)
    for student, path in zip(students, paths, strict=True):
        write_whole(path, (student.feedback + _SIGNATURE).encode())
