"""Opening the window from the command, after checking for what Qt would abort without."""

import ctypes
import os
import signal
import sys
from pathlib import Path

from gamesim_gui.games import GAMES
from gamesim_gui.system_libraries import require_libraries
from gamesim_gui.text.errors import InputError


def _x11_answers() -> bool:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    answers = not xcb.xcb_connection_has_error(connection)
    xcb.xcb_disconnect(connection)
    return answers


def _require_display() -> None:
    platform = os.environ.get("QT_QPA_PLATFORM") or (
        "wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb"
    )
    x11 = sys.platform == "linux" and platform == "xcb"
    advice = "Run it from a desktop, or try the terminal: gamesim --help"
    if x11 and not os.environ.get("DISPLAY"):
        raise OSError(f"there is no display to open the window on. {advice}")
    require_libraries(x11)
    if x11 and not _x11_answers():
        raise OSError(f"the display {os.environ['DISPLAY']} does not answer. {advice}")


def _mistake(arguments: list[str]) -> str:
    """Say what is wrong if the arguments are a mistyped command, or more than one saved run's name."""
    path = Path(arguments[0])
    if not (path.suffix or path.exists()):
        commands = ", ".join([*GAMES, "report", "check", "fit", "grade"])
        return f"{arguments[0]!r} is neither a saved run nor a command ({commands})"
    extra = f"the window opens one file and takes no options, but was also given {arguments[-1]!r}"
    return extra if len(arguments) > 1 else ""


def open_window(arguments: list[str], has_terminal: bool = True) -> int:
    """Open the window on the file that the arguments name, if any, and return the exit status.

    With no terminal, a game's name opens its tab, and a mistake is shown in the window.
    """
    game = arguments[0].lower() if arguments and arguments[0].lower() in GAMES else ""
    mistake = _mistake(arguments) if arguments else ""
    if mistake and has_terminal:
        raise InputError(mistake)
    path = Path(arguments[0]) if arguments and not mistake else None
    try:
        _require_display()
    except OSError:
        if path:
            from gamesim_gui.files.saved_run import load_file

            load_file(path)  # with no window to say that it is damaged, the terminal must
        raise
    from gamesim_gui.ui.shell.app import launch

    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Qt's event loop would never let Python see it
    advice = f"This program only opens the window. For {' '.join(arguments)!r}, run gamesim in a terminal."
    return launch(path, game, advice if mistake and arguments != [game] else "")
