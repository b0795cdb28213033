"""A tab lays out one game's panels around one model. It is the same class for every game."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from PySide6.QtCore import QSize, Qt, Slot
from PySide6.QtWidgets import QDialog, QInputDialog, QWidget

from gamesim_gui.files.run_store import RunStore
from gamesim_gui.files.window_state import TabState
from gamesim_gui.report.game import Game
from gamesim_gui.text.errors import InputError
from gamesim_gui.text.typed import MAX_TRIALS, read_count
from gamesim_gui.ui.dialogs.columns import ColumnsDialog
from gamesim_gui.ui.games.lookup import view_type_of
from gamesim_gui.ui.kit.notice import Notice
from gamesim_gui.ui.kit.prompts import Question, ask, choose_files, warn
from gamesim_gui.ui.kit.speech import name_boxes
from gamesim_gui.ui.kit.theme import GAP, Look
from gamesim_gui.ui.kit.undo_keys import UndoKeys
from gamesim_gui.ui.kit.widgets import column, row, splitter
from gamesim_gui.ui.model.class_intake import DoubtfulTable
from gamesim_gui.ui.model.classroom import Classroom
from gamesim_gui.ui.model.tab_model import TabModel
from gamesim_gui.ui.panels.game.panel import GamePanel
from gamesim_gui.ui.panels.recent_runs import RecentRuns
from gamesim_gui.ui.panels.results.panel import ResultsPanel
from gamesim_gui.ui.panels.rules.panel import SettingsPanel
from gamesim_gui.ui.panels.transport import Transport

D = TypeVar("D", bound=QDialog)

_SENTENCES_SHOWN = 8


class GameTab(QWidget):
    def __init__(
        self,
        kind: type[Game],
        state: TabState,
        store: RunStore,
        room: Classroom,
        look: Look,
    ) -> None:
        super().__init__()
        view_type = view_type_of(kind)
        model = TabModel(self, kind, state, store, room, look, view_type.pours)
        self.model = model
        self.session = model.session
        self.playback = model.playback
        self.display = model.display
        self._dialogs: dict[object, Any] = {}

        self.recent_runs = RecentRuns(self, model)
        self.settings = SettingsPanel(model)
        self.game_panel = GamePanel(model, view_type(model))
        self.results = ResultsPanel(model)
        self.notice = Notice(model.messages, look)
        """The window gives this a place beside its tabs, where it covers nothing."""
        self.transport = Transport(model)

        split = splitter(Qt.Orientation.Horizontal, self.game_panel, self.results)
        split.setHandleWidth(GAP - 2)
        split.setSizes([4300, 5700])
        self.setLayout(
            column(
                (row(self.settings, (split, 1), gap=GAP - 2), 1),
                self.transport,
                gap=GAP - 2,
                margin=GAP - 2,
            )
        )
        name_boxes(self)
        keys = UndoKeys(self)
        for acted_on in (self.session.replaced, self.session.revalued, self.transport.trials.returnPressed):
            acted_on.connect(keys.forget_typing)
        self.transport.rules.toggled.connect(self._restyle)
        self.settings.refused.connect(lambda: self.transport.rules.setChecked(look.presenting))
        model.intake.doubted.connect(self._ask_about_columns)
        model.intake.asked.connect(self._ask)
        model.intake.reported.connect(self._report_on_intake)
        self.results.page_view.open_results.clicked.connect(self.open_class_results)
        look.changed.connect(self._restyle)
        model.display.chart_alone.changed.connect(self._restyle)
        self._restyle()

    def rehearsal(self, size: QSize) -> Iterator[None]:
        """Lay out and draw the tab unseen, since the first time is the slowest, and yield after each step."""
        self.results.page_view.chart.ensurePolished()
        yield
        self.results.rehearse()
        yield
        if not self.isVisible():
            self.resize(size)
            self.grab()
            yield

    def open_class_results(self) -> None:
        self.model.intake.open_files(choose_files(self, "Open class results", several=True))

    @Slot(object)
    def _ask_about_columns(self, table: DoubtfulTable) -> None:
        ColumnsDialog(self, self.model, table).open()

    @Slot(object)
    def _ask(self, question: Question) -> None:
        ask(self, question)

    @Slot(list)
    def _report_on_intake(self, sentences: list[str]) -> None:
        first, rest = sentences[:_SENTENCES_SHOWN], sentences[_SENTENCES_SHOWN:]
        more = [f"The details have {len(rest):,} more."] if rest else []
        warn(self, "\n".join([*first, *more]), "\n".join(rest))

    def go_to_trial(self) -> None:
        game = self.session.game
        stream = self.display.selected_stream.value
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

    def open_dialog(self, kind: Callable[[QWidget, TabModel], D]) -> D:
        self.model.commit_typing()
        if kind not in self._dialogs:
            self._dialogs[kind] = kind(self, self.model)
        dialog: D = self._dialogs[kind]
        dialog.open()
        return dialog

    @Slot()
    def _restyle(self) -> None:
        presenting = self.model.look.presenting
        self.settings.setVisible(not presenting or self.transport.rules.isChecked())
        self.game_panel.setHidden(presenting and self.display.chart_alone.value)
