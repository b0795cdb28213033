"""A dialog that judges text which is pasted, typed or opened."""

from pathlib import Path

from PySide6.QtCore import Slot
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from gamesim_gui.files.disk import MAX_BYTES, read_text
from gamesim_gui.text.errors import InputError
from gamesim_gui.ui.dialogs.tool import ToolDialog
from gamesim_gui.ui.kit.prompts import choose_files
from gamesim_gui.ui.kit.widgets import button, timer
from gamesim_gui.ui.model.tab_model import TabModel

_PAUSE_IN_TYPING_MS = 300


class PastedDialog(ToolDialog):
    opens_several = False

    def __init__(self, parent: QWidget, model: TabModel, title: str, intro: str, example: str) -> None:
        super().__init__(parent, model, title, intro)
        self.text = QPlainTextEdit()
        self.text.setPlaceholderText(f"Paste or type here, like this:  {example}")
        self.text.setTabChangesFocus(True)
        self.text.setAccessibleName(title)
        self.open_button = button("Open…", self._choose)
        self._pause = timer(self, _PAUSE_IN_TYPING_MS, self._reconsider, once=True)
        self.text.textChanged.connect(self._pause.start)

    def forget(self) -> None:
        """Take down the verdict."""
        raise NotImplementedError

    def judge(self, text: str) -> None:
        raise NotImplementedError

    @Slot()
    def _reconsider(self) -> None:
        self.cancel()
        self.forget()
        if len(text := self.text.toPlainText()) > MAX_BYTES:
            self.refuse(f"this is more than the limit of {MAX_BYTES // 2**20} MB")
        elif text.strip():
            self.judge(text)

    def _choose(self) -> None:
        if paths := choose_files(self, self.windowTitle(), several=self.opens_several):
            self.open_files(paths)

    def open_files(self, paths: list[Path]) -> None:
        try:
            self.text.setPlainText(read_text(paths[0]))
        except InputError as error:
            self.refuse(f"could not open {paths[0]}: {error}")

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.text.setFocus()
        self._reconsider()  # the rules may have changed
