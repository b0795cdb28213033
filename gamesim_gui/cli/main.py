"""The `gamesim` command: finds the subcommand, and turns every early end into a line and a status."""

import errno
import io
import os
import sys
from collections.abc import Sequence
from typing import TextIO

from gamesim_gui import __version__

USAGE = """\
usage: gamesim [FILE.gamesim]        open the window
       gamesim jai-alai   [options]  run in the terminal
       gamesim plinko     [options]
       gamesim monty-hall [options]
       gamesim report FILE.gamesim   print a saved run
       gamesim check FILE...         check jai-alai traces
       gamesim fit GAME FILE         test a table of counts against the exact odds

Add --help to any of these for its options. --version prints the version."""

FAULT, BAD_INPUT, INTERRUPTED, PIPE_CLOSED = 1, 2, 130, 141


def main(arguments: Sequence[str] | None = None) -> int:
    # No arithmetic here gains from OpenBLAS's threads, which take a while to start and then spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    from gamesim_gui.engine.errors import InputError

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


def is_closed_pipe(error: Exception) -> bool:
    on_windows = sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL
    return isinstance(error, BrokenPipeError) or on_windows


def silence(stream: TextIO) -> None:
    """For a stream that has failed. Python flushes once more on the way out, which would fail again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _dispatch(arguments: list[str]) -> int:
    command, rest = arguments[0].lower() if arguments else "", arguments[1:]
    if command in ("-h", "--help", "--version"):
        print(f"GameSim {__version__}" if command == "--version" else USAGE)
        return 0
    from gamesim_gui.games import GAMES

    if command in GAMES:
        from gamesim_gui.cli.play import play

        return play(command, rest)
    if command == "report":
        from gamesim_gui.cli.play import report

        return report(rest)
    if command in ("check", "fit"):
        from gamesim_gui.cli.judge import check, fit

        return check(rest) if command == "check" else fit(rest)
    from gamesim_gui.cli.window import open_window

    return open_window(arguments)
