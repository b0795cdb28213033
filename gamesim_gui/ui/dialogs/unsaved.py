"""This module asks, on quitting, what to do with runs or classes that autosave could not keep."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget

from gamesim_gui.analysis.classes import Classes
from gamesim_gui.engine.run import Run
from gamesim_gui.files.class_store import ClassFile, write_classes
from gamesim_gui.files.destinations import unused_path
from gamesim_gui.files.disk import WriteError
from gamesim_gui.files.saved_run import SUFFIX, SavedFile, save_file
from gamesim_gui.report.game import Game
from gamesim_gui.text import words
from gamesim_gui.ui.kit.prompts import choose_folder

_LISTED_RUNS = 6


def may_quit(parent: QWidget, runs: Sequence[Run[Game]], classes: Classes | None, problem: str) -> bool:
    """Say whether to quit, after asking until all is saved or given up, or the user would rather stay.

    `classes` are given only if they are unsaved.
    """
    left = list(runs)
    while left or classes:
        choice = _ask(parent, left, classes is not None, problem)
        if choice != QMessageBox.ButtonRole.AcceptRole:
            return choice == QMessageBox.ButtonRole.DestructiveRole
        if not (folder := choose_folder(parent, "Save in")):
            continue
        try:
            while left:
                save_file(
                    SavedFile(left[0]),
                    unused_path(folder, f"{left[0].game.name}-seed-{left[0].seed}", SUFFIX),
                )
                del left[0]
            if classes:
                write_classes(ClassFile(classes), unused_path(folder, "classes", ".json"))
                classes = None
        except WriteError as error:
            problem = str(error)
    return True


def _ask(parent: QWidget, runs: Sequence[Run[Game]], classes: bool, problem: str) -> QMessageBox.ButtonRole:
    listed = [f"{run.game.title}: {run.game.size(run.trials)}, seed {run.seed}" for run in runs]
    if len(listed) > _LISTED_RUNS:
        listed[_LISTED_RUNS:] = ["…"]
    lost = [words.counted(len(runs), "run")] * bool(runs) + ["the latest changes to your classes"] * classes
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
