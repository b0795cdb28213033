"""The command's entry: it runs the subcommand, and turns errors into one line and an exit status."""

import io
import sys
from collections.abc import Sequence

from gamesim_gui import __version__
from gamesim_gui.cli.start_up import skip_needless_work
from gamesim_gui.cli.status import BAD_INPUT, FAULT, INTERRUPTED, PIPE_CLOSED, is_closed_pipe, silence
from gamesim_gui.games import GAMES
from gamesim_gui.text.errors import InputError

USAGE = f"""\
usage: gamesim [FILE.gamesim]        open the window
       gamesim GAME [options]        run in the terminal: {", ".join(GAMES)}
       gamesim report FILE.gamesim   print a saved run
       gamesim check FILE...         check the games that a program printed
       gamesim fit GAME FILE...      test results against the exact odds
       gamesim grade GAME PATH...    give each student of a class one mark

Add --help to any of these for its options. --version prints the version."""


def main(arguments: Sequence[str] | None = None) -> int:
    skip_needless_work()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write redirected output in a code page that has no χ.
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace")

    try:
        status = _dispatch(list(sys.argv[1:] if arguments is None else arguments))
        if sys.stdout:
            sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except (InputError, OSError) as error:
        if is_closed_pipe(error):
            silence(sys.stdout)
            return PIPE_CLOSED
        print(f"gamesim: {error}", file=sys.stderr)
        return BAD_INPUT if isinstance(error, InputError) else FAULT
    return status


def _dispatch(arguments: list[str]) -> int:
    command = arguments[0].lower() if arguments else ""
    rest = arguments[1:]
    if sys.stdout is None:  # Windows's launcher for windows has no terminal
        from gamesim_gui.cli.window import open_window

        return open_window(arguments, has_terminal=False)
    if command in ("-h", "--help", "--version"):
        print(f"GameSim {__version__}" if command == "--version" else USAGE)
        return 0
    if command in GAMES:
        from gamesim_gui.cli.play import play

        return play(command, rest)
    if command == "report":
        from gamesim_gui.cli.play import report

        return report(rest)
    if command in ("check", "fit"):
        from gamesim_gui.cli.grading.check_and_fit import check, fit

        return check(rest) if command == "check" else fit(rest)
    if command == "grade":
        from gamesim_gui.cli.grading.grade import grade

        return grade(rest)
    from gamesim_gui.cli.window import open_window

    return open_window(arguments)
