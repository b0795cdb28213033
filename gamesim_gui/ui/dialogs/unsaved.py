"""The question on quitting with runs that autosave could not keep."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget

from gamesim_gui.engine import words
from gamesim_gui.engine.tally import Run
from gamesim_gui.files.destinations import unused_path
from gamesim_gui.files.disk import WriteError
from gamesim_gui.files.saved_run import SUFFIX, save_run
from gamesim_gui.ui.dialogs.files import choose_folder

_LISTED_RUNS = 6


def may_quit(parent: QWidget, runs: Sequence[Run], problem: str) -> bool:
    """Asks until the runs are saved or given up, or the user would rather stay."""
    left = list(runs)
    while left:
        choice = _ask(parent, left, problem)
        if choice != QMessageBox.ButtonRole.AcceptRole:
            return choice == QMessageBox.ButtonRole.DestructiveRole
        folder = choose_folder(parent, "Save the runs in")
        try:
            while folder and left:
                save_run(left[0], unused_path(folder, f"{left[0].game.name}-seed-{left[0].seed}", SUFFIX))
                del left[0]
        except WriteError as error:
            problem = str(error)
    return True


def _ask(parent: QWidget, runs: Sequence[Run], problem: str) -> QMessageBox.ButtonRole:
    listed = [f"{run.game.title}: {run.game.size(run.trials)}, seed {run.seed}" for run in runs]
    if len(listed) > _LISTED_RUNS:
        listed[_LISTED_RUNS:] = ["…"]
    text = "\n".join(
        [f"Quitting now would lose {words.counted(len(runs), 'run')}.", "", *listed, "", problem]
    )
    box = QMessageBox(QMessageBox.Icon.Warning, "GameSim", text, QMessageBox.StandardButton.Cancel, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setDefaultButton(box.addButton("&Save elsewhere…", QMessageBox.ButtonRole.AcceptRole))
    box.addButton("&Quit anyway", QMessageBox.ButtonRole.DestructiveRole)
    box.exec()
    box.deleteLater()
    return box.buttonRole(box.clickedButton())
