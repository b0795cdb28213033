"""This module has the slim bar of presentation mode, with all that a lesson needs."""

from collections.abc import Sequence

from PySide6.QtCore import Signal, Slot
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QSizePolicy, QWidget

from gamesim_gui.ui.kit.keys import with_key
from gamesim_gui.ui.kit.widgets import button, label, narrow, row, toggle
from gamesim_gui.ui.model.tab_model import TabModel
from gamesim_gui.ui.panels.rules.presets import PresetBox
from gamesim_gui.ui.panels.transport import run_title

_CLICKER = (
    "A clicker's Page Down steps. Its blank-screen button (B) hides the answers, then runs, then reveals"
)


class PresenterBar(QWidget):
    game_chosen = Signal(int)
    left = Signal()

    def __init__(self, model: TabModel, games: Sequence[str]) -> None:
        super().__init__()
        self._model = model
        look = model.look
        self.game = narrow(QComboBox())
        self.preset = PresetBox(model)
        self.page = narrow(QComboBox())
        self.game.addItems(games)
        self.game.activated.connect(self.game_chosen)
        self.page.activated.connect(lambda: model.open_page(self.page.currentData()))
        self.page.setMaxVisibleItems(20)
        self.rules = toggle("Rules", "Show the settings")
        self.step = button("Step", model.step, "One step (Page Down)", "small")
        self.watch = button("Watch", model.watch, with_key("Play trials as an animation", "watch"), "small")
        self.run = button("Run", model.run, with_key("Add trials at full speed", "run"), "primary")
        self.tenfold = button("×10", model.tenfold, "Make the run ten times as large", "small")
        self.reset = button("Reset", model.reset, "Start again", "small")
        self.reveal = button("", model.display.toggle_answers, _CLICKER, "small")
        self.count = label(role="note", wrap=False)
        self.count.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.leave = button("Leave", self.left.emit, "Leave presentation mode (Esc)", "small")
        for box, name in ((self.game, "Game"), (self.page, "Page")):
            box.setAccessibleName(name)
        for widget, width in (
            (self.game, 100),
            (self.preset, 150),
            (self.page, 120),
            (self.watch, 56),
            (self.run, 76),
            (self.reveal, 60),
        ):
            look.hold_width(widget, width)
        playing = (self.step, self.watch, self.run, self.tenfold, self.reset)
        self.setLayout(
            row(
                self.game,
                self.preset,
                self.rules,
                *playing,
                (self.count, 1),
                self.page,
                self.reveal,
                self.leave,
                gap=4,
            )
        )
        for changed in (model.session.progressed, model.display.changed, model.playback.watching_changed):
            changed.connect(self._catch_up)

    def showEvent(self, event: QShowEvent) -> None:
        self._catch_up()

    @Slot()
    def _catch_up(self) -> None:
        model = self._model
        session = self._model.session
        if not self.isVisible():
            return
        self.game.setCurrentText(session.game.title)
        if [page.name for page in model.pages] != [self.page.itemData(at) for at in range(self.page.count())]:
            self.page.clear()
            for page in model.pages:
                self.page.addItem(page.title, page.name)
            self.page.view().setMinimumWidth(model.look.px(200))
        self.page.setCurrentIndex(self.page.findData(model.page.name))
        self.watch.setText("Pause" if model.playback.watching else "Watch")
        self.run.setText(run_title(session))
        self.count.setText(session.game.size(session.charted.trials))
        self.reveal.setText("Reveal" if model.display.answers_hidden else "Hide")
