"""Telling screen readers what they need beyond the names of things."""

from collections.abc import Iterable

from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QComboBox, QLabel, QWidget


def announce(widget: QWidget, text: str) -> None:
    if text and QAccessible.isActive():
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget.window(), text))


def name_boxes(parent: QWidget) -> None:
    """Give each combo box in a widget a hidden label, without which it has no spoken name on Linux."""
    boxes: Iterable[QComboBox] = parent.findChildren(QComboBox)
    for box in boxes:
        if not box.property("named"):
            box.setProperty("named", True)
            label = QLabel(box.accessibleName(), box.parentWidget())
            label.setBuddy(box)
            label.hide()
