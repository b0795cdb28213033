"""The question, on quitting, of what to do with runs or classes that autosave could not keep."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget

from gamesim_gui.files.destinations import unused_path
from gamesim_gui.files.disk import WriteError
from gamesim_gui.files.saved_run import SUFFIX, SavedFile, save_file
from gamesim_gui.text import words
from gamesim_gui.ui.kit.prompts import choose_folder

_LISTED_RUNS = 6


def may_quit(parent: QWidget, unsaved: Sequence[SavedFile], problem: str) -> bool:
    """Say whether to quit, after asking until all is saved or given up, or the user would rather stay."""
    left = list(unsaved)
    while left:
        choice = _ask(parent, left, problem)
        if choice != QMessageBox.ButtonRole.AcceptRole:
            return choice == QMessageBox.ButtonRole.DestructiveRole
        if not (folder := choose_folder(parent, "Save in")):
            continue
        try:
            while left:
                run = left[0].run
                kind = "classes" if left[0].classes else f"seed-{run.seed}"
                save_file(left[0], unused_path(folder, f"{run.game.name}-{kind}", SUFFIX))
                del left[0]
        except WriteError as error:
            problem = str(error)
    return True


def _ask(parent: QWidget, unsaved: Sequence[SavedFile], problem: str) -> QMessageBox.ButtonRole:
    runs = [each.run for each in unsaved if not each.classes]
    listed = [f"{run.game.title}: {run.game.size(run.trials)}, seed {run.seed}" for run in runs]
    if len(listed) > _LISTED_RUNS:
        listed[_LISTED_RUNS:] = ["…"]
    lost = [words.counted(len(runs), "run")] if runs else []
    if len(runs) < len(unsaved):
        lost.append("the latest changes to your classes")
    text = "\n\n".join(
        filter(None, [f"Quitting now would lose {words.listed(lost)}.", "\n".join(listed), problem])
    )
    box = QMessageBox(QMessageBox.Icon.Warning, "GameSim", text, QMessageBox.StandardButton.Cancel, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setDefaultButton(box.addButton("&Save elsewhere…", QMessageBox.ButtonRole.AcceptRole))
    box.addButton("&Quit anyway", QMessageBox.ButtonRole.DestructiveRole)
    box.exec()
    box.deleteLater()
    return box.buttonRole(box.clickedButton())
