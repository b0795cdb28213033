"""The flags and exit statuses that `check`, `fit` and `grade` share."""

import argparse
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from pathlib import Path

from gamesim_gui.classroom.vocabulary.catalogue import vocabulary_of
from gamesim_gui.classroom.vocabulary.doubts import Hints, way_names
from gamesim_gui.cli import flags
from gamesim_gui.cli.flags import FORCE_ADVICE, Parser
from gamesim_gui.cli.status import BAD_INPUT, FAULT
from gamesim_gui.files.destinations import changed_by, identity, is_vacant, own_titles
from gamesim_gui.files.disk import check_writable, write_files
from gamesim_gui.games import GAMES
from gamesim_gui.games.catalogue import game_type
from gamesim_gui.grading.judgement import FAULTS
from gamesim_gui.report.game import Game
from gamesim_gui.report.tables import Table
from gamesim_gui.text import words
from gamesim_gui.text.errors import InputError
from gamesim_gui.text.typed import read_count


def add_game(parser: Parser, arguments: Sequence[str]) -> type[Game]:
    """Add the GAME argument to the parser, and return the class of the game that `arguments` name."""
    parser.add_argument("game", metavar="GAME", help=", ".join(GAMES))
    is_first = arguments and not arguments[0].startswith("-")
    return game_type(arguments[0] if is_first else parser.parse_args(arguments).game)


def add_flags(parser: Parser, kind: type[Game]) -> None:
    parser.add_argument("--json", action="store_true", help="Print the verdicts as JSON.")
    parser.add_argument("--csv", type=Path, metavar="FILE", help="Write the verdicts as CSV.")
    flags.add_force_flag(parser)
    flags.add_rule_flags(parser, kind)


def add_hint_flags(parser: Parser, kind: type[Game]) -> None:
    flags.add_stream_flag(parser, kind)
    parser.add_argument(
        "--trials",
        type=flags.typed(partial(read_count, least=1)),
        metavar="N",
        help="What the counts or shares are out of, where a file does not say.",
    )
    parser.add_argument(
        "--rate", metavar="NAME", help="The outcome that figures belong to, where a file names none."
    )
    ways = way_names(vocabulary_of(kind()))
    parser.add_argument(
        "--read-as",
        action="append",
        default=[],
        choices=ways,
        metavar="WAY",
        help=f"Settles a doubt: {', '.join(ways)}. May repeat.",
    )


def hints_from(options: argparse.Namespace, game: Game) -> Hints:
    rate = game.measures.find(options.rate).name if options.rate else ""
    return Hints(flags.stream_from(options, game), options.trials, rate, tuple(options.read_as))


def spelled_as_flag(name: str, value: str) -> str:
    return f"--{name} {value}"


def check_csv(options: argparse.Namespace, inputs: Sequence[Path], empty: Table) -> Callable[[Path], bool]:
    """Raise InputError unless the verdicts may be written to the `--csv` file.

    Return a function that says whether a path is that file. It may be among the `inputs` only if it is an
    earlier table of verdicts, which starts with the titles of `empty`, and is then not to be judged.
    """
    output = options.csv
    its_identity = identity(output)
    check_writable(output)
    are_verdicts = own_titles(output)[:3] == [column.title for column in empty.columns[:3]]
    others = [path for path in inputs if identity(path) != its_identity]
    if len(others) < len(inputs) and not (are_verdicts and others):
        raise InputError(f"--csv {output} is one of the files to be judged. Write it elsewhere")
    if not (options.force or are_verdicts or is_vacant(output)):
        raise InputError(
            f"--csv {output} would replace a file that is not a table of verdicts. {FORCE_ADVICE}"
        )
    return lambda path: identity(path) == its_identity


def write_verdicts(files: Mapping[Path, bytes], force: bool) -> None:
    """Write tables and feedback, or none of them if that would change a file, which may have been edited."""
    if not force and (changed := changed_by(files)):
        listed = words.some([str(path) for path in changed], 3)
        raise InputError(f"this would replace {listed} with something else. {FORCE_ADVICE}")
    write_files(files)


def status_of(verdicts: Collection[str]) -> int:
    if "unreadable" in verdicts:
        return BAD_INPUT
    return 0 if {"fails", *FAULTS}.isdisjoint(verdicts) else FAULT
