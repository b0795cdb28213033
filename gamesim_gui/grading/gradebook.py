"""Writing up a class's marks: the gradebook, and a text of feedback for each student."""

import itertools
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from gamesim_gui.analysis.stats import LEVEL
from gamesim_gui.files.disk import read_text
from gamesim_gui.grading.games.catalogue import grading_of
from gamesim_gui.grading.judgement import FAULTS, Judgement
from gamesim_gui.grading.students import Student
from gamesim_gui.grading.submissions import Submission
from gamesim_gui.report.game import Game
from gamesim_gui.report.tables import Column, Table
from gamesim_gui.text import words
from gamesim_gui.text.errors import InputError

_OPENINGS = {
    "passes": "Your results pass.",
    "unchecked": "No fault was found, but there is too little here to catch most of the usual mistakes.",
    "fails": "Your results show a fault.",
    "unreadable": "Your results could not all be read.",
}
_SIGNATURE = "Checked by GameSim against the exact odds."
_LONGEST_NAME = 60


def rules_of(game: Game) -> str:
    return f"{game.title}: {game.settings.describe()}"


def coverage(student: Student, game: Game) -> str:
    """Say what was checked and what that could have missed, for a student in whom no fault was found."""
    if student.own_verdict not in ("passes", "unchecked"):
        return ""
    found = [each.judgement for each in student.findings]
    traced = sum(each.trace.games for each in found if each.trace)
    checked = [words.counted(traced, f"traced {game.noun}") if traced else "", _counted(found, game)]
    listed = words.listed([*filter(None, checked)] or ["nothing"])
    return words.sentences(f"Checked: {listed}.", student.blind_spots.words("That"))


def _counted(found: Sequence[Judgement], game: Game) -> str:
    """Say how many trials were counted: for each strategy, or else in all, and from which streams."""
    trials = Counter[int | str]()
    for counts in {tuple(each.read.items()): each.counts for each in found}.values():  # a copy adds none
        own = Counter[int | str]()
        for count in counts:
            group = count.measure.name if game.measures.class_counts_trials else count.measure.stream
            own[group] = max(own[group], count.of)
        trials += own
    noun = f"counted {game.noun}"
    if not trials:
        return ""
    if game.measures.class_counts_trials:
        return words.some([f"{words.counted(size, noun)} for {name}" for name, size in trials.items()])
    streams = [name for at, name in enumerate(game.stream_names) if at in trials]
    where = (
        f", from only {game.stream_noun} {words.listed(streams)}" if len(streams) < len(game.rules) else ""
    )
    return words.counted(trials.total(), noun) + where


def skipped_words(student: Student) -> str:
    named = [f"{name} ({reason})" for name, reason in student.skipped.items()]
    return f"Skipped: {words.some(named, 10)}." if named else ""


def _by_hand(student: Student) -> str:
    done = [*student.by_hand]
    if student.verdict_by_hand:
        done.insert(0, f"the verdict was set to {student.verdict}, in place of {student.own_verdict}")
    return f"By hand, {'; '.join(done)}." if done else ""


def _told(findings: Sequence[Submission]) -> list[str]:
    """Return each finding's feedback after the name of its file, without repeats."""
    return list(dict.fromkeys(f"{each.file}: {each.judgement.feedback}" for each in findings))


def details(student: Student, game: Game) -> str:
    """Tell the findings that decide a student's verdict."""
    deciding = {"fails": FAULTS, "unreadable": {"unreadable"}}.get(student.own_verdict)
    said = _told([each for each in student.findings if not deciding or each.judgement.verdict in deciding])
    nothing = ["No results were found.", skipped_words(student)]
    return words.sentences(_by_hand(student), *(said or nothing), coverage(student, game))


def feedback(student: Student, game: Game) -> str:
    """Return a short text to send back to a student. One who could not be read is told what to print."""
    parts = [
        f"{student.name}\n{_OPENINGS[student.verdict]}",
        _by_hand(student),
        *_told(student.findings),
        coverage(student, game),
        skipped_words(student),
        grading_of(game).assignment if student.verdict == "unreadable" else "",
        f"Rules for {rules_of(game)}",
    ]
    return "\n\n".join(filter(None, parts)) + "\n"


def as_json(student: Student, game: Game) -> dict[str, Any]:
    return {
        "student": student.name,
        "id": student.id or None,
        "verdict": student.verdict,
        "words": details(student, game),
        "findings": [each.json() for each in student.findings],
        "skipped": [{"file": name, "reason": reason} for name, reason in student.skipped.items()],
    }


def gradebook(students: Sequence[Student], game: Game) -> Table:
    return Table(
        [
            Column("Student", [student.name for student in students]),
            Column("Verdict", [student.verdict for student in students]),
            Column("Details", [details(student, game) for student in students], is_prose=True),
            Column("ID", [student.id for student in students]),
            Column("By hand", ["yes" if _by_hand(student) else "" for student in students]),
            Column("Rules", [rules_of(game)] * len(students)),
        ]
    )


def class_summary(students: Sequence[Student]) -> str:
    verdicts = Counter(student.verdict for student in students)
    counted = ", ".join(f"{verdict} ({count:,})" for verdict, count in verdicts.most_common())
    tested = sum(any(each.judgement.p_value is not None for each in student.findings) for student in students)
    unlucky = int(tested * LEVEL + 0.5)
    return words.sentences(
        f"{words.counted(len(students), 'student')}: {counted}.",
        f"About {unlucky:,} of {tested:,} correct programs may fail by luck." if unlucky else "",
    )


def feedback_files(students: Sequence[Student], game: Game, folder: Path) -> dict[Path, bytes]:
    """Return each student's feedback by its path, which is valid on any system and unique in any case."""
    files = {}
    taken = set()
    for student in students:
        stem = re.sub(r'[<>:"/\\|?*\x00-\x1f]', "_", student.name)[:_LONGEST_NAME].strip(" .")
        names = (f"{stem}{f' {copy}' * (copy > 1)} feedback.txt" for copy in itertools.count(1))
        name = next(name for name in names if name.casefold() not in taken)
        taken.add(name.casefold())
        files[folder / name] = f"{feedback(student, game)}\n{_SIGNATURE}\n".encode(errors="replace")
    return files


def is_feedback(path: Path) -> bool:
    """Say whether a file is feedback that GameSim wrote, even if a teacher has added to it."""
    with suppress(InputError):
        return path.name.endswith(" feedback.txt") and _SIGNATURE in read_text(path)
    return False
