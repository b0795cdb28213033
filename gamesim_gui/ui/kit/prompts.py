"""Dialogs that put a question, ask where files are, or say what went wrong."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from gamesim_gui.files.destinations import refuse_to_overwrite_a_run
from gamesim_gui.files.disk import WriteError
from gamesim_gui.files.saved_run import SUFFIX
from gamesim_gui.text.errors import InputError


def warn(parent: QWidget | None, text: str, details: str = "") -> None:
    box = QMessageBox(QMessageBox.Icon.Warning, "GameSim", "", QMessageBox.StandardButton.Ok, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    box.setDetailedText(details)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()


class Question(NamedTuple):
    text: str
    answers: Mapping[str, Callable[[], object]]
    """What each button does, by its title. Cancel is always offered too."""
    default: str = ""
    """The title of the answer that Enter gives, if that is not Cancel."""
    cancelled: Callable[[], object] = lambda: None


def ask(parent: QWidget, question: Question) -> None:
    box = QMessageBox(QMessageBox.Icon.Question, "GameSim", "", QMessageBox.StandardButton.Cancel, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(question.text)
    box.setDefaultButton(QMessageBox.StandardButton.Cancel)
    acts: dict[object, Callable[[], object]] = {}
    for title, act in question.answers.items():
        button = box.addButton(title, QMessageBox.ButtonRole.AcceptRole)
        acts[button] = act
        if title == question.default:
            box.setDefaultButton(button)
    box.finished.connect(lambda: acts.get(box.clickedButton(), question.cancelled)())
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()


def _chosen(dialog: QFileDialog) -> list[Path]:
    paths = [Path(name) for name in dialog.selectedFiles()] if dialog.exec() else []
    if paths:
        # Qt starts the next dialog in the folder last shown, which a typed path does not change.
        dialog.setDirectory(str(paths[0] if paths[0].is_dir() else paths[0].parent))
    dialog.deleteLater()
    return paths


def choose_files(
    parent: QWidget, title: str, kinds: str = "", several: bool = False, folder: str = ""
) -> list[Path]:
    dialog = QFileDialog(parent, title, folder, ";;".join(filter(None, [kinds, "All files (*)"])))
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles if several else QFileDialog.FileMode.ExistingFile)
    return _chosen(dialog)


def choose_folder(parent: QWidget, title: str) -> Path | None:
    dialog = QFileDialog(parent, title)
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    return next(iter(_chosen(dialog)), None)


def save_as(parent: QWidget, title: str, name: str, write: Callable[[Path], None]) -> Path | None:
    """Ask for a file of the same kind as `name`, `write` it, and return its path if it was written."""
    suffix = Path(name).suffix
    dialog = QFileDialog(parent, title, "", f"{suffix[1:].upper()} files (*{suffix})")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile(name)
    for path in _chosen(dialog):
        try:
            if suffix != SUFFIX:
                refuse_to_overwrite_a_run(path)
            write(path)
        except (WriteError, InputError) as error:
            warn(parent, str(error))
        else:
            return path
    return None


def dropped_paths(event: QDropEvent) -> list[Path]:
    return [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
