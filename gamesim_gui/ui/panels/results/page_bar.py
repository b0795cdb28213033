"""The page bar has a button for each step of the lesson, and a menu of the other pages."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QWidget

from gamesim_gui.ui.kit.keys import with_key
from gamesim_gui.ui.kit.widgets import row, toggle
from gamesim_gui.ui.model.tab_model import TabModel


class PageBar(QWidget):
    def __init__(self, model: TabModel) -> None:
        super().__init__()
        self._model = model
        self.buttons = {
            page.name: toggle(page.title, role="page") for page in model.session.game.pages.with_buttons
        }
        for name, each in self.buttons.items():
            each.clicked.connect(lambda _, name=name: self._open(name))
        self.more = toggle("", with_key("Other pages. This key turns through them", "page"), "page")
        self._menu = QMenu(self)
        self.more.setMenu(self._menu)
        self.more.setMinimumWidth(1)
        self.others = {
            page.name: self._menu.addAction(page.title, partial(self._open, page.name))
            for page in model.session.game.pages
            if page.name not in self.buttons
        }
        self.setLayout(row(*self.buttons.values(), self.more, None, gap=0))

    def _open(self, name: str) -> None:
        self._model.open_page(name)
        self.catch_up()  # a second click must not uncheck it

    def catch_up(self) -> None:
        """Show the pages that apply under the present rules, and mark the one that is open."""
        names = {page.name for page in self._model.pages}
        page = self._model.page
        for name, each in self.buttons.items():
            each.setVisible(name in names)
            each.setChecked(name == page.name)
        for name, action in self.others.items():
            action.setVisible(name in names)
        self.more.setChecked(page.name in self.others)
        title = page.title if page.name in self.others else "More"
        taken = sum(each.sizeHint().width() for name, each in self.buttons.items() if name in names)
        room = self.width() - taken - self._model.look.px(36)
        self.more.setAccessibleName(f"More pages: {title}" if page.name in self.others else "More pages")
        self.more.setText(self.more.fontMetrics().elidedText(title, Qt.TextElideMode.ElideRight, room))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.catch_up()
