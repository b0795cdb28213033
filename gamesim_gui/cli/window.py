"""Opens the window, after checking for what Qt would abort without."""

import ctypes
import os
import signal
import sys
from pathlib import Path

from gamesim_gui.games import GAMES
from gamesim_gui.system_libraries import install_line, missing_packages
from gamesim_gui.text.errors import InputError


def require_libraries(x11: bool) -> None:
    if missing := missing_packages(x11):
        raise OSError(
            f"Qt needs system libraries that are missing. On Debian or Ubuntu: {install_line(missing)}"
        )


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


def open_window(arguments: list[str]) -> int:
    opened = None
    if arguments:
        path = Path(arguments[0])
        if not (path.suffix or path.exists()):
            commands = ", ".join([*GAMES, "report", "check", "fit"])
            raise InputError(f"{arguments[0]!r} is neither a saved run nor a command ({commands})")
        if len(arguments) > 1:
            raise InputError(
                f"the window opens one file and takes no options, but was also given {arguments[1]!r}"
            )
        from gamesim_gui.files.saved_run import load_run

        opened = load_run(path), path
    _require_display()
    from gamesim_gui.ui.shell.app import launch

    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Qt's event loop would never let Python see it
    return launch(opened)
