"""The question on quitting with runs that autosave could not keep."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget

from gamesim_gui.engine.run import Run
from gamesim_gui.files.destinations import unused_path
from gamesim_gui.files.disk import WriteError
from gamesim_gui.files.saved_run import SUFFIX, save_run
from gamesim_gui.files.window_state import WindowState, save_state
from gamesim_gui.report.game import Game
from gamesim_gui.text import words
from gamesim_gui.ui.kit.prompts import choose_folder

_LISTED_RUNS = 6


def may_quit(parent: QWidget, runs: Sequence[Run[Game]], scored: WindowState | None, problem: str) -> bool:
    """Asks until all is saved or given up, or the user would rather stay. `scored` has unsaved scores."""
    left = list(runs)
    while left or scored:
        choice = _ask(parent, left, scored is not None, problem)
        if choice != QMessageBox.ButtonRole.AcceptRole:
            return choice == QMessageBox.ButtonRole.DestructiveRole
        if not (folder := choose_folder(parent, "Save in")):
            continue
        try:
            while left:
                save_run(left[0], unused_path(folder, f"{left[0].game.name}-seed-{left[0].seed}", SUFFIX))
                del left[0]
            if scored:
                save_state(scored, unused_path(folder, "window", ".json"))
                scored = None
        except WriteError as error:
            problem = str(error)
    return True


def _ask(parent: QWidget, runs: Sequence[Run[Game]], scores: bool, problem: str) -> QMessageBox.ButtonRole:
    listed = [f"{run.game.title}: {run.game.size(run.trials)}, seed {run.seed}" for run in runs]
    if len(listed) > _LISTED_RUNS:
        listed[_LISTED_RUNS:] = ["…"]
    lost = [words.counted(len(runs), "run")] * bool(runs) + ["your latest hand-played games"] * scores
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
