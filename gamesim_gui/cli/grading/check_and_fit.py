"""`gamesim check` and `gamesim fit` give verdicts on other people's output."""

import argparse
import json
import sys
import textwrap
from collections.abc import Callable, Sequence
from pathlib import Path

from gamesim_gui.cli import flags
from gamesim_gui.cli.flags import Parser
from gamesim_gui.cli.grading import shared_flags
from gamesim_gui.cli.output import write_chart
from gamesim_gui.cli.text import table_lines, wrapped
from gamesim_gui.files.destinations import identity, refuse_to_overwrite_a_run
from gamesim_gui.files.disk import check_writable, read_stream
from gamesim_gui.files.spreadsheet import table_bytes
from gamesim_gui.files.workbook import read_sheets
from gamesim_gui.games.catalogue import game_types
from gamesim_gui.grading.chart import results_chart
from gamesim_gui.grading.file_kinds import results_in
from gamesim_gui.grading.games.catalogue import grading_of
from gamesim_gui.grading.hand_ins import files_named
from gamesim_gui.grading.judgement import Judgement, unreadable, worst
from gamesim_gui.grading.submissions import Submission, judged_files, submissions_table, summary
from gamesim_gui.grading.verdicts import Grader
from gamesim_gui.report.page import PageContent
from gamesim_gui.report.pages.fit import furthest_off
from gamesim_gui.text.cells import Sheets
from gamesim_gui.text.errors import InputError, NoTraceError

_FURTHEST_SHOWN = 5
_FILES_HELP = "Files, folders or wildcards; - is standard input."


def _sheets(name: str) -> Sheets:
    if name == "-":
        return {"": read_stream(sys.stdin.buffer)}
    return results_in(name, lambda: read_sheets(Path(name)))


def check(arguments: list[str]) -> int:
    kind = next(kind for kind in game_types() if grading_of(kind()).check_trace)
    parser = Parser(
        "check", f"Replay {kind.name} traces under the rules, and find the first wrong line of each."
    )
    parser.add_argument("files", nargs="+", metavar="FILE", help=_FILES_HELP)
    shared_flags.add_flags(parser, kind)
    options = parser.parse_intermixed_args(arguments)
    grader = Grader(flags.game_from(options, kind))

    def judge(text: str) -> Judgement:
        try:
            return grader.trace(text)
        except NoTraceError as error:
            return unreadable(error)

    found = _judged(options, lambda sheets: [judge(text) for text in sheets.values() if text is not None])
    return _report(options, found)


def fit(arguments: list[str]) -> int:
    parser = Parser("fit", "Test results against the exact odds. Name the game to see its flags.")
    kind = shared_flags.add_game(parser, arguments)
    parser.add_argument("files", nargs="+", metavar="FILE", help=_FILES_HELP)
    shared_flags.add_flags(parser, kind)
    shared_flags.add_hint_flags(parser, kind)
    flags.add_chart_flag(parser, "Chart one file's results beside the exact odds, as .png, .svg or .pdf.")
    options = parser.parse_intermixed_args(arguments)
    grader = Grader(flags.game_from(options, kind), shared_flags.spelled_as_flag)
    hints = shared_flags.hints_from(options, grader.game)
    if options.chart:
        _check_chart(options)
    found = _judged(options, lambda sheets: grader.sheets(sheets, hints))
    status = _report(options, found)
    if options.chart and (charted := worst([each.judgement for each in found])).fit:
        caption = f"{Path(found[0].file).name}. {grader.game.title}: {grader.game.settings.describe()}"
        write_chart(PageContent(results_chart(charted, grader.odds)), caption, options.chart)
    elif options.chart:
        print("gamesim: no chart was written, since there are no counts to show", file=sys.stderr)
    return status


def _check_chart(options: argparse.Namespace) -> None:
    from gamesim_gui.system_libraries import require_libraries

    names = list(files_named(options.files))
    if len(names) > 1:
        raise InputError(f"--chart shows one file's results, and there are {len(names):,} files")
    if identity(options.chart) in [identity(path) for path in (Path(names[0]), options.csv) if path]:
        raise InputError(f"--chart {options.chart} is also another of the command's files")
    if not options.force:
        refuse_to_overwrite_a_run(options.chart)
    check_writable(options.chart)
    require_libraries(x11=False)


def _judged(options: argparse.Namespace, judge: Callable[[Sheets], Sequence[Judgement]]) -> list[Submission]:
    names = list(dict.fromkeys(files_named(options.files)))
    if options.csv:
        is_output = shared_flags.check_csv(options, [Path(name) for name in names], submissions_table([]))
        names = [name for name in names if not is_output(Path(name))]
    return list(judged_files(names, _sheets, judge))


def _report(options: argparse.Namespace, found: Sequence[Submission]) -> int:
    if options.csv:
        shared_flags.write_verdicts({options.csv: table_bytes(submissions_table(found))}, options.force)
    if options.json:
        print(json.dumps([each.json() for each in found]))
    else:
        for each in found:
            _print(each, alone=len(found) == 1)
        if len(found) > 1:
            print(f"\n{summary(found)}")
    return shared_flags.status_of([each.judgement.verdict for each in found])


def _print(submission: Submission, alone: bool) -> None:
    name, found = submission
    if found.verdict == "unreadable":
        print(
            f"gamesim: {'standard input' if name == '-' else name}: {found.words}",
            file=sys.stderr,
            flush=True,
        )
        if table := submission.best_guess:
            print("You can fill in the blanks of this table, and judge that:", file=sys.stderr, flush=True)
            print(table, end="", flush=True)
    elif found.trace:
        print(f"{name}: {found.words}", flush=True)
    elif not alone:
        print(f"{name}, line {found.line}: {found.verdict}", flush=True)
        print(textwrap.indent(wrapped(*found.words.splitlines()), "    "), flush=True)
    else:
        furthest = furthest_off(found.fit, _FURTHEST_SHOWN) if found.fit else None
        print(
            "\n\n".join([wrapped(*found.words.splitlines()), *([table_lines(furthest)] if furthest else [])])
        )
