"""`gamesim check` and `gamesim fit`: verdicts on other people's output."""

import argparse
import json
import sys
import textwrap
from collections.abc import Callable
from functools import partial
from pathlib import Path

from gamesim_gui.cli import flags
from gamesim_gui.cli.flags import FORCE_ADVICE, Parser
from gamesim_gui.cli.status import BAD_INPUT, FAULT
from gamesim_gui.cli.text import table_lines, wrapped
from gamesim_gui.files.destinations import identity, is_vacant, own_titles
from gamesim_gui.files.disk import check_writable, read_stream
from gamesim_gui.files.spreadsheet import save_table
from gamesim_gui.files.workbook import read_sheets
from gamesim_gui.games import GAMES
from gamesim_gui.games.catalogue import game_type, game_types
from gamesim_gui.grading.doubts import WAYS, Hints
from gamesim_gui.grading.submissions import Submission, files_named, graded, submissions_table, summary
from gamesim_gui.grading.verdicts import Grader, Judgement
from gamesim_gui.report.game import Game
from gamesim_gui.report.pages.fit import fit_content
from gamesim_gui.text.errors import InputError
from gamesim_gui.text.typed import read_count

_FURTHEST_SHOWN = 5


def _sheets(name: str) -> dict[str, str]:
    return {"": read_stream(sys.stdin.buffer)} if name == "-" else read_sheets(Path(name))


def _add_flags(parser: Parser, kind: type[Game]) -> None:
    parser.add_argument(
        "files", nargs="+", metavar="FILE", help="Files, folders or wildcards; - is standard input."
    )
    parser.add_argument("--json", action="store_true", help="Print the verdicts as JSON.")
    parser.add_argument("--csv", type=Path, metavar="FILE", help="Write the verdicts as CSV.")
    flags.add_force_flag(parser)
    flags.add_rule_flags(parser, kind)


def check(arguments: list[str]) -> int:
    kind = next(kind for kind in game_types() if kind.has_traces)
    parser = Parser(
        "check", f"Replay {kind.name} traces under the rules, and find the first wrong line of each."
    )
    _add_flags(parser, kind)
    options = parser.parse_intermixed_args(arguments)
    grader = Grader(flags.game_from(options, kind))
    return _report(options, lambda text, _: [grader.trace(text)])


def fit(arguments: list[str]) -> int:
    parser = Parser("fit", "Test results against the exact odds. Name the game to see its flags.")
    parser.add_argument("game", metavar="GAME", help=", ".join(GAMES))
    kind = game_type(
        parser.parse_args(arguments).game if not arguments or arguments[0][:1] == "-" else arguments[0]
    )
    _add_flags(parser, kind)
    flags.add_stream_flag(parser, kind)
    parser.add_argument(
        "--trials",
        type=flags.typed(partial(read_count, least=1)),
        metavar="N",
        help="What the counts or shares are out of, where a file does not say.",
    )
    parser.add_argument(
        "--read-as",
        action="append",
        default=[],
        choices=list(WAYS),
        metavar="WAY",
        help=f"Settles a doubt: {', '.join(WAYS)}. May repeat.",
    )
    options = parser.parse_intermixed_args(arguments)
    game = flags.game_from(options, kind)
    return _report(
        options,
        Grader(game, Hints(flags.stream_from(options, game), options.trials, tuple(options.read_as))).counts,
    )


def _clear_of_output(names: list[str], output: Path, force: bool) -> list[str]:
    """Check that the verdicts may go to `output`, and return the files to judge without earlier verdicts."""
    check_writable(output)
    are_verdicts = own_titles(output) == [column.title for column in submissions_table([]).columns]
    others = [name for name in names if identity(Path(name)) != identity(output)]
    if others != names and not (are_verdicts and others):
        raise InputError(f"--csv {output} is one of the files to be judged. Write it elsewhere")
    if not (force or are_verdicts or is_vacant(output)):
        raise InputError(
            f"--csv {output} would replace a file that is not a table of verdicts. {FORCE_ADVICE}"
        )
    return others


def _report(options: argparse.Namespace, judge: Callable[[str, str], list[Judgement]]) -> int:
    names = list(dict.fromkeys(files_named(options.files)))
    if options.csv:
        names = _clear_of_output(names, options.csv, options.force)
    found = list(graded(names, _sheets, judge))
    if options.csv:
        save_table(submissions_table(found), options.csv)
    if options.json:
        print(json.dumps([each.json() for each in found]))
    else:
        for each in found:
            _print(each, alone=len(found) == 1)
        if len(found) > 1:
            print(f"\n{summary(found)}")
    verdicts = {each.judgement.verdict for each in found}
    return (
        BAD_INPUT
        if "unreadable" in verdicts
        else FAULT
        if verdicts & {"does not fit", "wrong", "incomplete"}
        else 0
    )


def _print(submission: Submission, alone: bool) -> None:
    name, found = submission.file, submission.judgement
    if found.verdict == "unreadable":
        print(
            f"gamesim: {'standard input' if name == '-' else name}: {found.words}",
            file=sys.stderr,
            flush=True,
        )
    elif found.trace:
        print(f"{name}: {found.words}", flush=True)
    elif not alone:
        print(f"{name}, line {found.line}: {found.verdict}", flush=True)
        print(textwrap.indent(wrapped(*found.words.splitlines()), "    "), flush=True)
    else:
        table = fit_content(found.fit, _FURTHEST_SHOWN).table if found.fit else None
        print("\n\n".join([wrapped(*found.words.splitlines()), *([table_lines(table)] if table else [])]))
