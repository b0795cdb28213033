"""Keys: a second one for each function key, which a Mac laptop lacks, and whose Ctrl+Z is in a field."""

import sys
from collections.abc import Iterable

from PySide6.QtCore import QEvent, QObject, Slot
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit, QWidget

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


class MenuKeys(QObject):
    """Passes Export on to the menu from a field, and Undo and Redo when it has no typing to undo or redo.

    Qt would give these keys to the field. On Linux, it takes Ctrl+E for the end of the line.
    """

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        fields: Iterable[QLineEdit] = parent.findChildren(QLineEdit)
        # A spin box hears the keys for the field inside it.
        self._fields: dict[QObject, QLineEdit] = {field.focusProxy() or field: field for field in fields}
        for listener in self._fields:
            listener.installEventFilter(self)

    @Slot()
    def forget_typing(self) -> None:
        """Clear each field's own Undo, once what was typed has been acted on."""
        for field in self._fields.values():
            if field.isUndoAvailable() or field.isRedoAvailable():
                field.setText(field.text())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            if event.matches(QKeySequence.StandardKey.Undo):
                return not self._fields[watched].isUndoAvailable()
            if event.matches(QKeySequence.StandardKey.Redo):
                return not self._fields[watched].isRedoAvailable()
            return QKeySequence(event.keyCombination()) == QKeySequence("Ctrl+E")
        return False
