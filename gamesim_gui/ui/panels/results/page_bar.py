"""The bar with a button for each topic that applies."""

from PySide6.QtWidgets import QWidget

from gamesim_gui.ui.kit.widgets import row, toggle
from gamesim_gui.ui.tab_model import TabModel


class PageBar(QWidget):
    def __init__(self, model: TabModel) -> None:
        super().__init__()
        self._model = model
        self.buttons = {topic: toggle(topic, role="page") for topic in model.session.game.pages.topics}
        for topic, each in self.buttons.items():
            each.clicked.connect(lambda _, topic=topic: self._open(topic))
        self.setLayout(row(*self.buttons.values(), None, gap=0))

    def _open(self, topic: str) -> None:
        self._model.pages.open_topic(topic)
        self.catch_up()  # a second click must not uncheck it

    def catch_up(self) -> None:
        """Show the topics that apply under the present rules, and mark the one that is open."""
        topics = {page.button_title for page in self._model.pages.offered}
        present = self._model.pages.current.button_title
        for topic, each in self.buttons.items():
            each.setVisible(topic in topics)
            each.setChecked(topic == present)
