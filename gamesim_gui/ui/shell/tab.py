"""One game's panels, laid out around one model. It is the same class for every game."""

from collections.abc import Iterator
from functools import cached_property, partial

from PySide6.QtCore import QSize, Qt, Slot
from PySide6.QtWidgets import QInputDialog, QStackedWidget, QWidget

from gamesim_gui.classroom.pages.chosen_class import CLASS_NAME
from gamesim_gui.classroom.pages.results import CLASS_PAGE, CLASS_VIEW
from gamesim_gui.files.run_store import RunStore
from gamesim_gui.files.window_state import TabState
from gamesim_gui.grading.program_rows import program_rows
from gamesim_gui.report.game import Game
from gamesim_gui.report.page import Page
from gamesim_gui.report.results import Results
from gamesim_gui.text.errors import InputError
from gamesim_gui.text.typed import MAX_TRIALS, read_count
from gamesim_gui.ui.classroom.columns_dialog import ColumnsDialog
from gamesim_gui.ui.classroom.handout import HandoutDialog
from gamesim_gui.ui.classroom.importer import ClassImporter, DoubtfulTable
from gamesim_gui.ui.classroom.menu import ClassMenu
from gamesim_gui.ui.classroom.roster import ClassRoster
from gamesim_gui.ui.games.catalogue import view_type_of
from gamesim_gui.ui.grading.dialog import CheckDialog
from gamesim_gui.ui.kit.keys import MenuKeys
from gamesim_gui.ui.kit.notice import Notice
from gamesim_gui.ui.kit.prompts import Question, ask, choose_files, warn
from gamesim_gui.ui.kit.theme import GAP, PAPER, Appearance
from gamesim_gui.ui.kit.widgets import column, name_boxes, row, splitter
from gamesim_gui.ui.panels.game.panel import GamePanel
from gamesim_gui.ui.panels.recent_runs import RecentRuns
from gamesim_gui.ui.panels.results.panel import ResultsPanel
from gamesim_gui.ui.panels.rules.panel import SettingsPanel
from gamesim_gui.ui.panels.transport import Transport
from gamesim_gui.ui.shell.explain import ExplainDialog
from gamesim_gui.ui.tab_model import TabModel

_SENTENCES_SHOWN = 8


class GameTab(QWidget):
    def __init__(
        self,
        kind: type[Game],
        state: TabState,
        store: RunStore,
        roster: ClassRoster,
        appearance: Appearance,
    ) -> None:
        super().__init__()
        view_type = view_type_of(kind)
        model = TabModel(self, kind, state, store, roster, appearance, view_type.tempo)
        self.model = model
        self.session = model.session
        self.playback = model.playback
        self.display = model.display
        self.importer = ClassImporter(model.classes, model.choices, program_rows)

        self.recent_runs = RecentRuns(self, model)
        self.settings = SettingsPanel(model)
        self.game_panel = GamePanel(model, view_type(model))
        self.results = ResultsPanel(model)
        model.commands.commit_typing = self._commit_typing
        self.notice = Notice(model.messages, appearance)
        """The strip for messages, which the window puts beside its tabs, where it covers nothing."""
        self.transport = Transport(model)

        self._stage = QStackedWidget()
        """The game's place, which a page's table or grid may take."""
        self._stage.addWidget(self.game_panel)
        self._stage.addWidget(self.results.page_view.rows)
        self.results.page_view.place_wanted.connect(self._stage.setCurrentIndex)
        split = splitter(Qt.Orientation.Horizontal, self._stage, self.results)
        split.setHandleWidth(GAP - 2)
        split.setSizes([4400, 5600])
        layout = column((row(self.settings, (split, 1), gap=GAP - 2), 1), self.transport, gap=4)
        layout.setContentsMargins(GAP - 2, 2, GAP - 2, 2)
        self.setLayout(layout)
        name_boxes(self)
        keys = MenuKeys(self)
        for acted_on in (self.session.replaced, self.session.revalued, self.transport.trials.returnPressed):
            acted_on.connect(keys.forget_typing)
        self.transport.rules.toggled.connect(self._restyle)
        self.settings.refused.connect(lambda: self.transport.rules.setChecked(appearance.presenting))
        self._add_the_classroom()
        appearance.changed.connect(self._restyle)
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

    def go_to_trial(self) -> None:
        game = self.session.game
        stream = self.display.selected_stream.value
        stream = self.model.choices.charted_stream if stream is None else stream
        where = f" of {game.stream_noun} {game.stream_names[stream]}" if game.stream_noun else ""
        typed, accepted = QInputDialog.getText(
            self, "Go to trial", f"Show which {game.noun}{where}? From 1 to 1e12:"
        )
        try:
            if accepted:
                self.model.finder.go_to(stream, read_count(typed, MAX_TRIALS, 1))
        except InputError as error:
            self.model.messages.complain(f"Go to trial: {error}.")

    def _commit_typing(self) -> bool:
        page_view = self.results.page_view
        return page_view.controls.commit() and page_view.footer_controls.commit() and self.settings.commit()

    def explain(self) -> None:
        self.model.commands.commit_typing()
        self._explanation.open()

    @cached_property
    def _explanation(self) -> ExplainDialog:
        return ExplainDialog(self, self.model)

    def check_results(self) -> CheckDialog:
        self.model.commands.commit_typing()
        self._check_dialog.open()
        return self._check_dialog

    @cached_property
    def _check_dialog(self) -> CheckDialog:
        return CheckDialog(self, self.model, self.importer)

    @Slot()
    def _restyle(self) -> None:
        presenting = self.model.appearance.presenting
        self.settings.setVisible(not presenting or self.transport.rules.isChecked())
        self._stage.setHidden(presenting and self.display.chart_alone.value)

    # The classroom

    def _add_the_classroom(self) -> None:
        model = self.model
        page_view = self.results.page_view
        self.class_menu = ClassMenu(model.classes, model.choices, model.commands, model.appearance)
        page_view.controls.use_widget(CLASS_NAME, self.class_menu)
        page_view.open_results.clicked.connect(self.open_class_results)
        page_view.grid.takes_table = self.importer.takes_paste
        self.results.guess.clicked.connect(self._take_guess)
        model.classes.roster.changed.connect(self.results.refresh)
        self.importer.added.connect(self._show_added_rows)
        self.importer.doubted.connect(self._ask_about_columns)
        self.importer.asked.connect(self._ask)
        self.importer.reported.connect(self._report_on_import)

    @Slot()
    def _take_guess(self) -> None:
        self.model.choices.choose(CLASS_VIEW, "guess")
        self.display.show_answers.set(False)
        self.model.pages.open(CLASS_PAGE)

    def export_handout(self) -> None:
        def offer(pages: list[Page], results: Results) -> None:
            picture = partial(self.game_panel.figure, tones=PAPER)
            dialog = HandoutDialog(self, self.model.pages, pages, results, picture, self.model.apply)
            dialog.saved.connect(self.model.messages.say)
            dialog.open()

        self.model.pages.study_for_export(offer)

    @Slot(str)
    def _show_added_rows(self, summary: str) -> None:
        self.model.pages.open(CLASS_PAGE)
        self.model.messages.say(summary)
        self.results.page_view.grid.move_past_rows()

    def open_class_results(self) -> None:
        self.importer.open_files(choose_files(self, "Open class results", several=True))

    @Slot(object)
    def _ask_about_columns(self, table: DoubtfulTable) -> None:
        ColumnsDialog(self, self.importer, self.model.appearance, table).open()

    @Slot(object)
    def _ask(self, question: Question) -> None:
        ask(self, question)

    @Slot(list)
    def _report_on_import(self, sentences: list[str]) -> None:
        first, rest = sentences[:_SENTENCES_SHOWN], sentences[_SENTENCES_SHOWN:]
        more = [f"The details have {len(rest):,} more."] if rest else []
        warn(self, "\n".join([*first, *more]), "\n".join(rest))
