"""A game's page of explanation."""

from importlib.resources import files
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QDialog, QTextBrowser

from gamesim_gui.ui.theme import MARGIN
from gamesim_gui.ui.widgets import button, column, row

if TYPE_CHECKING:
    from gamesim_gui.ui.tab import GameTab


class ExplainDialog(QDialog):
    def __init__(self, tab: "GameTab") -> None:
        super().__init__(tab)
        game = tab.session.game
        self.setWindowTitle(f"About {game.title}")
        self.resize(760, 600)
        self.page = QTextBrowser()
        self.page.setAccessibleName(self.windowTitle())
        self.page.document().setDocumentMargin(2 * MARGIN)
        self.page.setMarkdown(files("gamesim_gui.resources").joinpath(f"{game.name}.md").read_text("utf-8"))
        self.setLayout(column((self.page, 1), row(None, button("Close", self.accept)), margin=MARGIN))
