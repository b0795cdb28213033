"""Controls that the mouse wheel changes only while they have the keyboard, and not as it passes over them."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QComboBox, QSlider, QSpinBox


class ComboBox(QComboBox):
    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)  # or the wheel itself would bring the keyboard

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()
        if self.hasFocus():
            super().wheelEvent(event)


class SpinBox(QSpinBox):
    def __init__(self, least: int, most: int) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setRange(least, most)
        self.setKeyboardTracking(False)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()
        if self.hasFocus():
            super().wheelEvent(event)


class Slider(QSlider):
    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()
        if self.hasFocus():
            super().wheelEvent(event)
