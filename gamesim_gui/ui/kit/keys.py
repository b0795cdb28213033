"""A second key for each command that has a function key, which a Mac laptop lacks. Both work everywhere."""

import sys

from PySide6.QtGui import QKeySequence

_KEYS = {
    "run": ("F5", "Ctrl+Return"),
    "tenfold": ("Shift+F5", "Ctrl+0"),
    "watch": ("F6", "Ctrl+Shift+Return"),
    "back": ("F7", "Ctrl+["),
    "step": ("F8", "Ctrl+]"),
    "end": ("Shift+F8", "Ctrl+Shift+E"),
    "page": ("F9", "Ctrl+Shift+P"),
    "reveal": ("F4", "Ctrl+Shift+A"),
    "present": ("F11", "Ctrl+Meta+F"),
    "explain": ("F1", "Ctrl+/"),
}
"""Each command's two keys. Qt's Ctrl is a Mac's Command, and its Meta a Mac's Control."""


def keys_of(command: str) -> list[QKeySequence]:
    """Return a command's keys, with the one that menus and tooltips show first.

    Text that names no command is taken as a key itself.
    """
    keys = _KEYS.get(command, (command,))
    return [QKeySequence(key) for key in (keys[::-1] if sys.platform == "darwin" else keys)]


def with_key(tip: str, command: str) -> str:
    """Return a tooltip with the command's key after it, in brackets."""
    return f"{tip} ({keys_of(command)[0].toString(QKeySequence.SequenceFormat.NativeText)})"
