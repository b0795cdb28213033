"""Finding which of the libraries that Qt needs on Linux are missing.

It uses only the standard library, because the set-up script reads it too, perhaps on an old Python.
"""

from __future__ import annotations

import ctypes
import sys

_ALWAYS = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libfontconfig.so.1": "libfontconfig1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libxkbcommon.so.0": "libxkbcommon0",
}
_X11 = {
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libSM.so.6": "libsm6",
}


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def missing_packages(x11: bool = True) -> list[str]:
    """Return the Debian and Ubuntu names of the packages that Qt needs and this computer lacks."""
    if sys.platform != "linux":
        return []
    wanted = {**_ALWAYS, **_X11} if x11 else _ALWAYS
    missing = [package for library, package in wanted.items() if not _loads(library)]
    # A machine with no font library has no fonts either.
    return [*missing, "fonts-dejavu-core"] if "libfontconfig1" in missing else missing


def require_libraries(x11: bool) -> None:
    """Raise OSError, with the command to install them, if libraries that Qt needs are missing."""
    if missing := missing_packages(x11):
        command = f"sudo apt-get install {' '.join(missing)}"
        raise OSError(f"Qt needs system libraries that are missing. On Debian or Ubuntu: {command}")
