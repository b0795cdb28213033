"""`gamesim grade` gives one mark to each student of a class."""

import json
import textwrap
from pathlib import Path

from gamesim_gui.cli import flags
from gamesim_gui.cli.flags import Parser
from gamesim_gui.cli.grading import shared_flags
from gamesim_gui.cli.grading.marking import marked
from gamesim_gui.cli.text import wrapped
from gamesim_gui.files.spreadsheet import table_bytes
from gamesim_gui.grading.feedback import feedback_files, is_feedback
from gamesim_gui.grading.gradebook import as_json, class_summary, coverage, gradebook, rules_of, skipped_words
from gamesim_gui.grading.hand_ins import expanded, files_named, papers_in
from gamesim_gui.grading.students import Student
from gamesim_gui.report.game import Game
from gamesim_gui.text.errors import InputError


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
