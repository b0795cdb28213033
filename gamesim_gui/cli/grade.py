"""`gamesim grade` gives one mark to each student of a class."""

import json
import textwrap
from pathlib import Path

from gamesim_gui.cli import flags, judging
from gamesim_gui.cli.flags import FORCE_ADVICE, Parser
from gamesim_gui.cli.marking import marked
from gamesim_gui.cli.text import wrapped
from gamesim_gui.files.feedback import is_feedback, save_feedback
from gamesim_gui.files.hand_ins import expanded, files_named, papers_in
from gamesim_gui.files.spreadsheet import save_table
from gamesim_gui.grading.students import Student, class_summary, gradebook
from gamesim_gui.text.errors import InputError


def grade(arguments: list[str]) -> int:
    parser = Parser(
        "grade", "Give each student one mark, from all their files. Name the game to see its flags."
    )
    kind = judging.add_game(parser, arguments)
    parser.add_argument(
        "paths", nargs="+", metavar="PATH", help="A folder or a zip, as Moodle or Canvas gives it."
    )
    parser.add_argument(
        "--feedback", type=Path, metavar="FOLDER", help="Write a text to send to each student."
    )
    judging.add_flags(parser, kind)
    judging.add_hint_flags(parser, kind)
    options = parser.parse_intermixed_args(arguments)
    game = flags.game_from(options, kind)
    hints = judging.hints_from(options, game)
    is_csv = options.csv and judging.check_csv(
        options, [*map(Path, files_named(options.paths))], gradebook([])
    )
    paths = dict.fromkeys(map(Path, expanded(options.paths)))
    papers = papers_in(paths, lambda path: is_feedback(path) or bool(is_csv and is_csv(path)))
    if not (students := marked(papers, game, hints)):
        raise InputError(f"there are no files in {', '.join(options.paths)}")
    if options.feedback:
        try:
            save_feedback(students, options.feedback, options.force)
        except InputError as error:
            raise InputError(f"{error} {FORCE_ADVICE}") from None
    if options.csv:
        save_table(gradebook(students), options.csv)
    if options.json:
        print(json.dumps([student.json() for student in students]))
    else:
        print("\n".join(map(_lines, students)), wrapped(class_summary(students)), sep="\n\n")
    return judging.status_of([student.verdict for student in students])


def _lines(student: Student) -> str:
    said = [
        f"{file}: {found.words if found.verdict == 'unreadable' else found.feedback}"
        for file, found in student.findings
    ]
    details = wrapped(*dict.fromkeys(said or ["No results were found."]), student.skipped_words)
    return f"{student.name}: {student.verdict}\n{textwrap.indent(details, '    ')}"
