"""`gamesim grade` gives one mark to each student of a class."""

import json
import signal
import textwrap
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

from gamesim_gui.classroom.vocabulary.doubts import Hints
from gamesim_gui.cli import flags
from gamesim_gui.cli.flags import Parser
from gamesim_gui.cli.grading import shared_flags
from gamesim_gui.cli.grading.shared_flags import spelled_as_flag
from gamesim_gui.cli.start_up import skip_needless_work
from gamesim_gui.cli.text import wrapped
from gamesim_gui.engine.runner import available_cores
from gamesim_gui.files.spreadsheet import table_bytes
from gamesim_gui.grading.archives import refuse
from gamesim_gui.grading.gradebook import (
    as_json,
    class_summary,
    coverage,
    feedback_files,
    gradebook,
    is_feedback,
    rules_of,
    skipped_words,
)
from gamesim_gui.grading.hand_ins import expanded, files_named, papers_in
from gamesim_gui.grading.students import Paper, Sheet, Student, by_student, graded
from gamesim_gui.grading.verdicts import kept_grader
from gamesim_gui.report.game import Game
from gamesim_gui.text.errors import InputError

_STUDENTS_FOR_A_WORKER = 30
"""A worker process that has fewer students than this costs more time than it saves."""
_STUDENTS_AT_ONCE = 5


def grade(arguments: list[str]) -> int:
    parser = Parser(
        "grade", "Give each student one mark, from all their files. Name the game to see its flags."
    )
    kind = shared_flags.add_game(parser, arguments)
    parser.add_argument(
        "paths", nargs="+", metavar="PATH", help="A class's folder or zip, as it was downloaded."
    )
    parser.add_argument(
        "--feedback", type=Path, metavar="FOLDER", help="Write a text to send to each student."
    )
    shared_flags.add_flags(parser, kind)
    shared_flags.add_hint_flags(parser, kind)
    options = parser.parse_intermixed_args(arguments)
    game = flags.game_from(options, kind)
    hints = shared_flags.hints_from(options, game)
    is_csv = options.csv and shared_flags.check_csv(
        options, [*map(Path, files_named(options.paths))], gradebook([], game)
    )
    paths = dict.fromkeys(map(Path, expanded(options.paths)))
    papers = papers_in(paths, lambda path: is_feedback(path) or bool(is_csv and is_csv(path)))
    if not (students := marked(papers, game, hints)):
        raise InputError(f"there are no files in {', '.join(options.paths)}")
    files = {options.csv: table_bytes(gradebook(students, game))} if options.csv else {}
    if options.feedback:
        files |= feedback_files(students, game, options.feedback)
    shared_flags.write_verdicts(files, options.force)
    if options.json:
        print(json.dumps([as_json(student, game) for student in students]))
    else:
        print("\n".join(_lines(student, game) for student in students))
        print(f"\n{wrapped(f'Rules for {rules_of(game)}', class_summary(students))}")
    return shared_flags.status_of([student.verdict for student in students])


def _lines(student: Student, game: Game) -> str:
    said = [
        f"{file}: {found.words if found.verdict == 'unreadable' else found.feedback}"
        for file, found in student.findings
    ]
    lines = [
        *dict.fromkeys(said or ["No results were found."]),
        coverage(student, game),
        skipped_words(student),
    ]
    return f"{student.name}: {student.verdict}\n{textwrap.indent(wrapped(*lines), '    ')}"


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
