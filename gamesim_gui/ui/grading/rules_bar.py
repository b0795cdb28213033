"""The rules by which Check results grades, and the paragraph that asks students to follow them."""

from PySide6.QtCore import Slot
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from gamesim_gui.engine.presets import presets
from gamesim_gui.engine.settings import Settings
from gamesim_gui.ui.grading.checking import Checking
from gamesim_gui.ui.kit.prompts import Question, ask
from gamesim_gui.ui.kit.widgets import ComboBox, button, label, labelled, row
from gamesim_gui.ui.tab_model import TabModel


class RulesBar(QWidget):
    def __init__(self, model: TabModel, checking: Checking) -> None:
        super().__init__()
        self._model = model
        self._checking = checking
        self._offered: list[Settings] = []
        self.box = ComboBox()
        self.box.setPlaceholderText("Custom")
        self.box.setSizeAdjustPolicy(ComboBox.SizeAdjustPolicy.AdjustToContents)
        self.box.setToolTip("For other rules, set them in the tab, and they will be listed here")
        self.box.activated.connect(self._use)
        self.description = label(role="detail")
        self.stream = ComboBox()
        self.stream.setAccessibleName(f"The {model.session.game.stream_noun} of results that name none")
        self.stream.activated.connect(lambda at: checking.use_stream(at - 1 if at else None))
        self.assignment = button("Assignment…", self._show_assignment, "What to ask students to print")
        self.setLayout(
            row(*labelled("Grade by", self.box), (self.description, 1), self.stream, self.assignment)
        )

    def catch_up(self) -> None:
        """List the presets and any other rules that the tab has, and show the rules that are in use."""
        game = self._checking.grader.game
        offered = {each.title: game.settings.read(each.values) for each in presets(game.name).values()}
        if (in_the_tab := self._model.session.game.settings) not in offered.values():
            offered["The tab's rules"] = in_the_tab
        self._offered = list(offered.values())
        self.box.clear()
        self.box.addItems(list(offered))
        self.box.setCurrentIndex(self._offered.index(game.settings) if game.settings in self._offered else -1)
        self.description.setText(game.settings.describe())
        noun = game.stream_noun
        stream = self._checking.hints.stream
        self.stream.clear()
        self.stream.addItems([f"No {noun} assumed", *(f"Assume {noun} {name}" for name in game.stream_names)])
        self.stream.setCurrentIndex(0 if stream is None else stream + 1)
        self.stream.setVisible(len(game.rules) > 1)

    @Slot(int)
    def _use(self, at: int) -> None:
        self._checking.use_rules(self._offered[at])
        self.catch_up()

    def _show_assignment(self) -> None:
        paragraph = self._checking.grader.grading.assignment
        copy = {"C&opy": lambda: QGuiApplication.clipboard().setText(paragraph)}
        ask(self, Question(paragraph, copy, default="C&opy"))
