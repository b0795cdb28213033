"""The menu of a game's earlier runs, to restore or to compare."""

import textwrap
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal, Slot
from PySide6.QtWidgets import QMenu, QMessageBox, QWidget

from gamesim_gui.engine.tally import Run
from gamesim_gui.files.shelf import Shelf
from gamesim_gui.ui.dialogs.files import choose_files
from gamesim_gui.ui.session import Session


class RecentRuns(QMenu):
    compared = Signal(object)
    """A run to lay over the chart, or None."""
    opened = Signal(object)
    """The path of a run that is too old for the list."""
    forgot = Signal()

    def __init__(
        self, parent: QWidget, session: Session, shelf: Shelf, comparing: Callable[[], bool]
    ) -> None:
        super().__init__("Recent runs", parent)
        self._session, self._shelf, self._comparing = session, shelf, comparing
        self._parent = parent
        self.entries: list[QMenu] = []
        self.aboutToShow.connect(self.fill)

    @Slot()
    def fill(self) -> None:
        while self.entries:
            self.entries.pop().deleteLater()
        self.clear()
        runs = self._shelf.recent(self._session.game.name, but=self._session.name)
        for name, run in runs.items():
            rules = textwrap.shorten(run.game.settings.describe(), 150, placeholder="…")
            menu = QMenu(f"{run.game.size(run.trials)}, seed {run.seed}: {rules}", self)
            self.entries.append(menu)
            self.addMenu(menu)
            menu.addAction("Restore", partial(self._restore, run, name))
            menu.addAction("Overlay on the chart", partial(self.compared.emit, run))
        if not runs:
            self.addAction("Runs are kept here when you reset or change a setting").setEnabled(False)
        self.addSeparator()
        self.addAction("Remove the overlay", partial(self.compared.emit, None)).setEnabled(self._comparing())
        self.addAction("Older runs…", self._open_older).setEnabled(bool(runs))
        self.addAction("Forget these runs…", self._forget).setEnabled(bool(runs))

    def _restore(self, run: Run, name: str) -> None:
        self._session.adopt(run, name)

    def _open_older(self) -> None:
        for path in choose_files(
            self._parent, "Older runs", folder=str(self._shelf.folder / self._session.game.name)
        ):
            self.opened.emit(path)

    def _forget(self) -> None:
        game = self._session.game
        question = (
            f"Forget every earlier {game.title} run? The current run and the files that you have saved stay."
        )
        if QMessageBox.question(self._parent, "Forget runs", question) == QMessageBox.StandardButton.Yes:
            self._shelf.forget(game.name, but=self._session.name)
            self.forgot.emit()
