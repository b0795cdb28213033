"""One game's tab. It is the same class for every game: it lays out the panels around one model."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import Qt, Slot
from PySide6.QtWidgets import QDialog, QInputDialog, QMenu, QWidget

from gamesim_gui.files.run_store import RunStore
from gamesim_gui.files.window_state import TabState
from gamesim_gui.report.game import Game
from gamesim_gui.text.errors import InputError
from gamesim_gui.text.typed import MAX_TRIALS, read_count
from gamesim_gui.ui.dialogs.fit import FitDialog
from gamesim_gui.ui.dialogs.studies import RepeatDialog, SweepDialog
from gamesim_gui.ui.games.lookup import view_type_of
from gamesim_gui.ui.kit.notice import Notice
from gamesim_gui.ui.kit.theme import GAP, Look
from gamesim_gui.ui.kit.undo_keys import UndoKeys
from gamesim_gui.ui.kit.widgets import button, column, row, splitter
from gamesim_gui.ui.model.tab_model import TabModel
from gamesim_gui.ui.panels.game_panel import GamePanel
from gamesim_gui.ui.panels.game_view import Tool
from gamesim_gui.ui.panels.recent_runs import RecentRuns
from gamesim_gui.ui.panels.results import ResultsPanel
from gamesim_gui.ui.panels.settings import SettingsPanel
from gamesim_gui.ui.panels.transport import Transport

SHARED_TOOLS = {
    "Repeat this experiment…": RepeatDialog,
    "Sweep a setting…": SweepDialog,
    "Test my counts…": FitDialog,
}


class GameTab(QWidget):
    def __init__(self, kind: type[Game], state: TabState, store: RunStore, look: Look) -> None:
        super().__init__()
        view_type = view_type_of(kind)
        self.model = model = TabModel(self, kind, state, store, look, view_type.pours)
        self.session, self.playback, self.display = model.session, model.playback, model.display
        self._dialogs: dict[Tool, QDialog] = {}

        self.notice = Notice(model.messages)
        self.recent_runs = RecentRuns(self, model)
        self.settings = SettingsPanel(model, self.recent_runs)
        self.game_panel = GamePanel(model, view_type(model))
        self.results = ResultsPanel(model)
        self.transport = Transport(model)
        self.tools: dict[str, Callable[[], None]] = {}
        self._add_tools(view_type.tools)

        split = splitter(Qt.Orientation.Horizontal, self.game_panel, self.results)
        split.setHandleWidth(GAP)
        split.setSizes([5400, 4600])
        self.setLayout(column(self.notice, (row(self.settings, (split, 1)), 1), self.transport, margin=GAP))
        keys = UndoKeys(self)
        for acted_on in (self.session.replaced, self.session.revalued, self.transport.trials.returnPressed):
            acted_on.connect(keys.forget_typing)
        look.changed.connect(self._restyle)
        self._restyle()

    def _add_tools(self, own: Mapping[str, Tool]) -> None:
        """A game's own tools get a button each. The shared ones wait in a menu."""
        if experiment := self.session.game.experiment:
            self.tools[experiment.title] = self.model.run_experiment
        for title, dialog in {**own, **SHARED_TOOLS}.items():
            self.tools[title] = partial(self.open_dialog, dialog)
        more, menu = button("Tools ▾", tip="Repeat, sweep and test", role="small"), QMenu(self)
        more.setMenu(menu)
        for title, use in self.tools.items():
            if title in SHARED_TOOLS:
                menu.addAction(title, use)
            else:
                self.settings.add_button(button(title, use, role="small"))
        self.settings.add_button(more)

    def go_to_trial(self) -> None:
        game, stream = self.session.game, self.display.selected_stream.value
        stream = self.model.charted_stream if stream is None else stream
        where = f" of {game.stream_noun} {game.stream_names[stream]}" if game.stream_noun else ""
        typed, accepted = QInputDialog.getText(
            self, "Go to trial", f"Show which {game.noun}{where}? From 1 to 1e12:"
        )
        try:
            if accepted:
                self.model.finder.go_to(stream, read_count(typed, MAX_TRIALS, 1))
        except InputError as error:
            self.model.messages.complain(f"Go to trial: {error}.")

    def open_dialog(self, kind: Tool) -> None:
        self.model.commit_typing()
        if kind not in self._dialogs:
            self._dialogs[kind] = kind(self, self.model)
        self._dialogs[kind].open()

    @Slot()
    def _restyle(self) -> None:
        self.settings.setVisible(not self.model.look.presenting)
        self.transport.setVisible(not self.model.look.presenting)
