"""A folder with a feedback text for each student."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path

from gamesim_gui.files.disk import read_text
from gamesim_gui.grading.gradebook import feedback
from gamesim_gui.grading.students import Student
from gamesim_gui.report.game import Game
from gamesim_gui.text.errors import InputError

_SIGNATURE = "Checked by GameSim against the exact odds."
_LONGEST_NAME = 60


def feedback_files(students: Sequence[Student], game: Game, folder: Path) -> dict[Path, bytes]:
    """Return each student's feedback by its path, which is valid on any system and unique in any case."""
    files = {}
    taken = set()
    for student in students:
        stem = re.sub(r'[<>:"/\\|?*\x00-\x1f]', "_", student.name)[:_LONGEST_NAME].strip(" .")
        names = (f"{stem}{f' {copy}' * (copy > 1)} feedback.txt" for copy in count(1))
        name = next(name for name in names if name.casefold() not in taken)
        taken.add(name.casefold())
        files[folder / name] = f"{feedback(student, game)}\n{_SIGNATURE}\n".encode(errors="replace")
    return files


def is_feedback(path: Path) -> bool:
    """Say whether a file is feedback that GameSim wrote, even if a teacher has added to it."""
    with suppress(InputError):
        return path.name.endswith(" feedback.txt") and _SIGNATURE in read_text(path)
    return False
