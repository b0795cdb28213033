"""A Mac hands a double-clicked file to a program as an event, and not as an argument."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QEventLoop, QObject, QTimer
from PySide6.QtGui import QFileOpenEvent

_WAIT_MS = 500


class FinderFiles(QObject):
    """A filter of the application's events, which passes each file from the Finder to `take`."""

    def __init__(self, parent: QObject, take: Callable[[Path], None]) -> None:
        super().__init__(parent)
        self._take = take

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QFileOpenEvent):
            return False
        self._take(Path(event.file()))
        return True


def await_finder_files(app: QObject) -> list[Path]:
    """Return the files that the program was launched with, which arrive only while an event loop runs."""
    paths: list[Path] = []
    loop = QEventLoop()
    finder = FinderFiles(loop, paths.append)
    app.installEventFilter(finder)
    QTimer.singleShot(_WAIT_MS, loop.quit)
    loop.exec()
    app.removeEventFilter(finder)
    return paths
