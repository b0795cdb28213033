"""One value that widgets can follow and set, without knowing each other."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, Signal, SignalInstance

T = TypeVar("T")


class Observable(QObject, Generic[T]):
    changed = Signal()

    def __init__(self, parent: QObject, value: T) -> None:
        super().__init__(parent)
        self.value = value

    def set(self, value: T) -> None:
        if value != self.value:
            self.value = value
            self.changed.emit()

    def follow(self, show: Callable[[T], object]) -> None:
        """Call `show` with the value now, and again at each change."""
        self.changed.connect(lambda: show(self.value))
        show(self.value)

    def bind(self, show: Callable[[T], object], edited: SignalInstance) -> None:
        """Keep a widget and this value alike: `show` sets the widget, and `edited` sets the value."""
        self.follow(show)
        edited.connect(self.set)
