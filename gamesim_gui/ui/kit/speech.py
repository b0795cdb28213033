"""What screen readers are told, beyond the names of things."""

from collections.abc import Iterable

from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QComboBox, QLabel, QWidget


def announce(widget: QWidget, text: str) -> None:
    if text and QAccessible.isActive():
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget.window(), text))


def name_boxes(parent: QWidget) -> None:
    """On Linux a combo box is named only by a label beside it, so each gets one that is never shown."""
    boxes: Iterable[QComboBox] = parent.findChildren(QComboBox)
    for box in boxes:
        if not box.property("named"):
            box.setProperty("named", True)
            label = QLabel(box.accessibleName(), box.parentWidget())
            label.setBuddy(box)
            label.hide()
