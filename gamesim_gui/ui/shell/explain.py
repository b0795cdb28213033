"""The dialog with a game's page of explanation."""

from importlib.resources import files

from PySide6.QtWidgets import QDialog, QTextBrowser, QWidget

from gamesim_gui.ui.kit.theme import MARGIN
from gamesim_gui.ui.kit.widgets import button, column, row
from gamesim_gui.ui.tab_model import TabModel


class ExplainDialog(QDialog):
    def __init__(self, parent: QWidget, model: TabModel) -> None:
        super().__init__(parent)
        game = model.session.game
        self.setWindowTitle(f"About {game.title}")
        self.resize(760, 600)
        self.page = QTextBrowser()
        self.page.setAccessibleName(self.windowTitle())
        self.page.document().setDocumentMargin(2 * MARGIN)
        written = files("gamesim_gui.resources").joinpath(f"{game.name}.md")
        plain = f"# {game.title}\n\n{game.wording.question}\n\n## The rules\n\n{game.settings.describe()}"
        self.page.setMarkdown(written.read_text("utf-8") if written.is_file() else plain)
        self.setLayout(column((self.page, 1), row(None, button("Close", self.accept)), margin=MARGIN))
