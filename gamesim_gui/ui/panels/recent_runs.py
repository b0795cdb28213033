"""The menu of a game's earlier runs, to restore or to compare."""

import textwrap
from functools import partial

from PySide6.QtCore import Signal, Slot
from PySide6.QtWidgets import QMenu, QMessageBox, QWidget

from gamesim_gui.engine.run import Run
from gamesim_gui.report.game import Game
from gamesim_gui.report.pages.compare import COMPARE_VIEW
from gamesim_gui.ui.kit.prompts import choose_files
from gamesim_gui.ui.tab_model import TabModel


class RecentRuns(QMenu):
    opened = Signal(object)
    """Emitted with the path of a run to open, which is too old for the list."""
    forgot = Signal()

    def __init__(self, parent: QWidget, model: TabModel) -> None:
        super().__init__("Recent runs", parent)
        self._model = model
        self._session = model.session
        self._store = model.store
        self._parent = parent
        self.entries: list[QMenu] = []
        self.aboutToShow.connect(self.fill)
        self.addAction("No runs yet").setEnabled(False)  # macOS hides a menu that is empty

    @Slot()
    def fill(self) -> None:
        while self.entries:
            self.entries.pop().deleteLater()
        self.clear()
        runs = self._store.recent(self._session.game.name, but=self._session.name)
        for name, run in runs.items():
            rules = textwrap.shorten(run.game.settings.describe(), 150, placeholder="…")
            menu = QMenu(f"{run.game.size(run.trials)}, seed {run.seed}: {rules}", self)
            self.entries.append(menu)
            self.addMenu(menu)
            menu.addAction("Restore", partial(self._restore, run, name))
            menu.addAction("Compare with this run", partial(self._compare, run))
        if not runs:
            self.addAction("Runs are kept here when you reset or change a setting").setEnabled(False)
        self.addSeparator()
        self.addAction("Older runs…", self._open_older)
        self.addAction("Forget these runs…", self._forget).setEnabled(bool(runs))

    def _restore(self, run: Run[Game], name: str) -> None:
        self._model.runs.adopt(run, name)

    def _compare(self, run: Run[Game]) -> None:
        self._session.compare_with(run)
        self._model.choices.choose(COMPARE_VIEW, "runs")
        self._model.pages.open(COMPARE_VIEW.page)

    def _open_older(self) -> None:
        for path in choose_files(
            self._parent, "Older runs", folder=str(self._store.folder / self._session.game.name)
        ):
            self.opened.emit(path)

    def _forget(self) -> None:
        game = self._session.game
        question = (
            f"Forget every earlier {game.title} run? Your classes, the current run and your saved files stay."
        )
        if QMessageBox.question(self._parent, "Forget runs", question) == QMessageBox.StandardButton.Yes:
            self._store.forget(game.name, but=self._session.name)
            self.forgot.emit()
