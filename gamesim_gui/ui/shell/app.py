"""Starting the application, and catching the errors that nothing else does."""

import gc
import logging
import os
import sys
import traceback
from collections.abc import Callable, Iterable
from contextlib import suppress
from importlib.resources import files
from logging.handlers import RotatingFileHandler
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QEvent, QEventLoop, QObject, QStandardPaths, QTimer
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication, QMessageBox

from gamesim_gui.analysis.stats import load_scipy
from gamesim_gui.games import GAMES
from gamesim_gui.text.errors import InputError
from gamesim_gui.ui.kit.prompts import warn
from gamesim_gui.ui.model.jobs import log
from gamesim_gui.ui.shell.folder_lock import FolderLock
from gamesim_gui.ui.shell.warm_up import WarmUp
from gamesim_gui.ui.shell.window import Window

_NO_ANSWER = (
    "GameSim is already open, here or on another computer, but that window does not answer.\n\n"
    "Only one window can keep your runs and classes. Another can show them, and will offer to save its own "
    "work elsewhere when you quit."
)
_WAIT_MS = 500


def state_folder() -> Path:
    usual = Path(
        QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation), "GameSim"
    )
    return Path(os.environ.get("GAMESIM_HOME") or usual)


def catch_errors(window: Window, log_file: Path) -> None:
    """Have each unexpected error logged and shown, so that the window carries on with its runs."""
    with suppress(OSError):  # the autosave says so when the folder cannot be written
        log_file.parent.mkdir(parents=True, exist_ok=True)
        log.addHandler(RotatingFileHandler(log_file, maxBytes=2**20, backupCount=1, encoding="utf-8"))
        log.handlers[-1].setFormatter(logging.Formatter("%(asctime)s %(message)s"))

    def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        log.error("Unexpected error", exc_info=(kind, error, trace))
        # An error in drawing comes back with every frame, and one dialog is enough.
        boxes: Iterable[QMessageBox] = window.findChildren(QMessageBox)
        if not any(box.isVisible() for box in boxes):
            text = f"Something went wrong ({kind.__name__}: {error}).\n\n"
            text += f"Your runs are safe. The details are in {log_file}."
            warn(window, text, "".join(traceback.format_exception(error)))

    sys.excepthook = report


def launch(path: Path | None, game: str = "", warning: str = "") -> int:
    """Open the window, or hand the file to one that is already open, and return the exit status."""
    gc.disable()
    app = QApplication(["gamesim"])
    app.setApplicationName("GameSim")
    app.setDesktopFileName("gamesim")
    app.setStyle("Fusion")
    app.setWindowIcon(QIcon(str(files("gamesim_gui.resources").joinpath("gamesim.svg"))))
    lock = FolderLock(state_folder())
    paths = [path] if path else []
    if sys.platform == "darwin" and not lock.claim():
        paths += await_finder_files(app)
    if not _opens_here(lock, paths):
        return 0
    window = Window(state_folder(), lock)
    catch_errors(window, state_folder() / "errors.log")
    if game:
        window.tabs.setCurrentIndex(list(GAMES).index(game))
    if sys.platform == "darwin":  # elsewhere it would only slow every event
        app.installEventFilter(FinderFiles(window, window.open_file))
    _show(window, paths, [warning] if warning else [])
    WarmUp(window)
    status = app.exec()
    sys.excepthook = sys.__excepthook__
    return status


def _opens_here(lock: FolderLock, paths: list[Path]) -> bool:
    """Say whether this launch opens a window. It hands its files to one that is open, if that answers."""
    while not lock.hand_over(paths):
        if lock.claim():
            return True
        box = QMessageBox(QMessageBox.Icon.Question, "GameSim", _NO_ANSWER, QMessageBox.StandardButton.Cancel)
        again = box.addButton("&Try again", QMessageBox.ButtonRole.AcceptRole)
        unsaved = box.addButton("&Open without autosave", QMessageBox.ButtonRole.AcceptRole)
        box.setDefaultButton(again)
        box.exec()
        if box.clickedButton() is not again:
            return box.clickedButton() is unsaved
    return False


def _show(window: Window, paths: list[Path], warnings: list[str]) -> None:
    """Open saved runs and then show the window, in that order so that it never freezes on show."""
    opened = {}
    for path in paths:
        try:
            opened[path] = window.open_run(path)
        except InputError as error:
            warnings = [*warnings, str(error)]
    if window.tab.session.run.total:
        load_scipy()  # the run's page may need it at once
    window.show()
    for path, saved in opened.items():
        window.offer_classes(saved, path)
    for warning in warnings:
        warn(window, warning)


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
