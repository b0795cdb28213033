"""`gamesim check` and `gamesim fit`: verdicts on other people's output."""

import sys
from pathlib import Path

from gamesim_gui.cli import flags
from gamesim_gui.cli.flags import Parser
from gamesim_gui.cli.status import BAD_INPUT, FAULT
from gamesim_gui.cli.text import table_lines, wrapped
from gamesim_gui.files.disk import read_stream, read_text
from gamesim_gui.games import GAMES
from gamesim_gui.games.catalogue import game_type
from gamesim_gui.games.jai_alai.game import JaiAlai
from gamesim_gui.games.jai_alai.traces.checker import check_trace
from gamesim_gui.grading.verdicts import fit_counts
from gamesim_gui.report.pages.fit import fit_content
from gamesim_gui.text.errors import InputError

_FURTHEST_SHOWN = 5


def _text(name: str) -> str:
    return read_stream(sys.stdin.buffer) if name == "-" else read_text(Path(name))


def _called(name: str) -> str:
    return "standard input" if name == "-" else name


def check(arguments: list[str]) -> int:
    parser = Parser("check", "Replay jai-alai traces under the rules, and find the first wrong line of each.")
    parser.add_argument("files", nargs="+", metavar="FILE", help="A program's output; - is standard input.")
    flags.add_rule_flags(parser, JaiAlai)
    options = parser.parse_intermixed_args(arguments)
    settings, status = flags.game_from(options, JaiAlai).settings, 0
    for name in options.files:
        try:
            verdict = check_trace(_text(name), settings)
        except InputError as error:
            print(f"gamesim: {_called(name)}: {error}", file=sys.stderr)
            status = BAD_INPUT
        else:
            print(f"{name}: {verdict}", flush=True)
            status = max(status, FAULT if verdict.fault else 0)
    return status


def fit(arguments: list[str]) -> int:
    parser = Parser("fit", "Test a table of counts against the exact odds. Name the game to see its flags.")
    parser.add_argument("game", metavar="GAME", help=", ".join(GAMES))
    parser.add_argument("file", metavar="FILE", help="Outcomes and their counts; - is standard input.")
    kind = game_type(
        parser.parse_args(arguments).game if not arguments or arguments[0][:1] == "-" else arguments[0]
    )
    flags.add_stream_flag(parser, kind)
    flags.add_rule_flags(parser, kind)
    options = parser.parse_args(arguments)
    game = flags.game_from(options, kind)
    stream = flags.stream_from(options, game)
    try:
        result = fit_counts(_text(options.file), game, game.exact(), stream)
    except InputError as error:
        raise InputError(f"{_called(options.file)}: {error}") from None
    table = fit_content(result, _FURTHEST_SHOWN).table
    assert table
    print(f"{wrapped(result.words)}\n\n{table_lines(table)}")
    return FAULT if result.verdict == "does not fit" else 0
