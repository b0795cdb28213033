"""Marking a large class in several processes, since threads cannot share out the reading of text."""

import signal
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial

from gamesim_gui.classroom.vocabulary.doubts import Hints
from gamesim_gui.cli.grading.shared_flags import spelled_as_flag
from gamesim_gui.cli.start_up import skip_needless_work
from gamesim_gui.engine.runner import available_cores
from gamesim_gui.grading.archives import refuse
from gamesim_gui.grading.students import Paper, Sheet, Student, by_student, graded
from gamesim_gui.grading.verdicts import kept_grader
from gamesim_gui.report.game import Game
from gamesim_gui.text.errors import InputError

_STUDENTS_FOR_A_WORKER = 30
"""A worker process that has fewer students than this costs more time than it saves."""
_STUDENTS_AT_ONCE = 5


def marked(papers: Sequence[Paper], game: Game, hints: Hints) -> list[Student]:
    mark = partial(_marked, game.name, game.settings.model_dump_json(), hints)
    students = by_student(papers).values()
    if (workers := min(available_cores(), len(students) // _STUDENTS_FOR_A_WORKER)) < 2:
        return list(map(mark, students))
    pool = ProcessPoolExecutor(workers, initializer=_start_worker)
    try:
        return list(
            pool.map(mark, ([*map(_in_memory, own)] for own in students), chunksize=_STUDENTS_AT_ONCE)
        )
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the command itself answers Ctrl+C
    skip_needless_work()


def _in_memory(paper: Paper) -> Paper:
    """Read a student's file now, and return a copy that can be sent to a worker process without its zip."""
    try:
        return paper._replace(read=partial(dict, paper.read()))
    except InputError as error:
        return paper._replace(read=partial(refuse, error))


def _marked(game: str, settings: str, hints: Hints, papers: Sequence[Paper]) -> Student:
    """Mark one student, and keep only what the command prints."""
    student = graded(papers, kept_grader(game, settings, spelled_as_flag), hints)
    sheets = [
        Sheet(
            student.name, sheet.name, "", [replace(each, reading=None, fit=None) for each in sheet.judgements]
        )
        for sheet in student.sheets
    ]
    return student._replace(sheets=sheets)
