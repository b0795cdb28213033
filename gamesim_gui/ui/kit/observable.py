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
        """Calls `show` now, and at each change."""
        self.changed.connect(lambda: show(self.value))
        show(self.value)

    def bind(self, show: Callable[[T], object], edited: SignalInstance) -> None:
        """Keeps a widget and this value alike."""
        self.follow(show)
        edited.connect(self.set)
