"""Deciding whether Ctrl+Z in a field undoes the typing or goes to the Edit menu."""

from collections.abc import Iterable

from PySide6.QtCore import QEvent, QObject, Slot
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit, QWidget


class UndoKeys(QObject):
    """Passes Undo and Redo on to the menu when a field has no typing to undo or redo.

    Qt would give these keys to the field even then.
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
        return False
