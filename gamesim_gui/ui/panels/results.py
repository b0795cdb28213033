"""The right of a tab: the headline, and one page of results at a time."""

from functools import partial

from PySide6.QtCore import Qt, Slot
from PySide6.QtGui import QAction, QShowEvent
from PySide6.QtWidgets import QMenu, QPushButton, QStackedWidget

from gamesim_gui.report.charts import Bars, Chart
from gamesim_gui.report.page import Headline, Page, Results
from gamesim_gui.text.errors import InputError
from gamesim_gui.text.typed import read_count
from gamesim_gui.ui.kit.theme import MARGIN
from gamesim_gui.ui.kit.widgets import (
    Card,
    ChoiceBox,
    SteadyLabel,
    Throttle,
    button,
    check_box,
    column,
    holding,
    label,
    row,
)
from gamesim_gui.ui.model.tab_model import TabModel
from gamesim_gui.ui.panels.page_view import PageView

_PAGES_IN_SIGHT = 2
_FINDING_ODDS = "Working out the exact odds… To cancel, turn off Show exact."
_WATCHING_FRAME_MS = 200


class ResultsPanel(Card):
    def __init__(self, model: TabModel) -> None:
        super().__init__()
        self._model, self._display = model, model.display
        session, game, look = model.session, model.session.game, model.look

        self.question = label(game.question, "headline")
        self.invitation = button("Run", model.run, role="invite")
        self._hint = label("The answer appears here.", "note")
        for text in (self.question, self._hint):
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        empty = column(
            None, self.question, row(None, self.invitation, None), self._hint, None, gap=20, margin=2 * MARGIN
        )

        self.answer, self.detail, self.exact_line = (
            SteadyLabel("headline"),
            SteadyLabel("detail"),
            SteadyLabel("note"),
        )
        self.page_buttons = [self._page_button(page) for page in game.pages[:_PAGES_IN_SIGHT]]
        self.more, menu = button("More ▾", role="small"), QMenu(self)
        self.more.setCheckable(True)
        self.more.setMenu(menu)
        for page in game.pages[_PAGES_IN_SIGHT:]:
            menu.addAction(page.title).setData(page.name)
        menu.triggered.connect(self._use_action)
        self.choice_boxes: list[ChoiceBox] = []
        self.show_exact = check_box("Show exact", "Show the exact values beside the simulated ones")
        self._display.show_exact.bind(self.show_exact.setChecked, self.show_exact.toggled)
        self.page_view = PageView(look)
        self.page_view.footer.insertWidget(self.page_view.footer.count() - 1, self.show_exact)
        self.page_view.table_button.clicked.connect(self._remember_table)
        self.page_view.picked.connect(model.finder.find)
        self.page_view.table.figures.edited.connect(model.edit)
        self.page_view.table.figures.refused.connect(model.messages.complain)
        self._controls = row(*self.page_buttons, self.more, None, gap=4)
        self._pages = holding(self._controls)
        self._pages.setContentsMargins(0, 6, 0, 4)
        full = column(self.answer, self.detail, self.exact_line, self._pages, (self.page_view, 1), gap=4)

        self._stack = QStackedWidget()
        self._stack.addWidget(holding(empty))
        self._stack.addWidget(holding(full))
        self.fill(self._stack)
        self._throttle = Throttle(self, partial(self.refresh, steady=True), _WATCHING_FRAME_MS)
        session.progressed.connect(self._follow_run)
        display = self._display
        for shown in (
            display.page,
            display.choices,
            display.compared,
            display.show_exact,
            display.show_headline,
        ):
            shown.changed.connect(self.refresh)
        for changed in (session.odds_changed, model.playback.watching_changed):
            changed.connect(self.refresh)
        for changed in (display.trials.changed, display.selected_stream.changed, session.replaced):
            changed.connect(self._invite)
        look.changed.connect(self._restyle)
        self._invite()
        self._restyle()

    def _page_button(self, page: Page) -> QPushButton:
        made = button(page.title, lambda: self._open_page(page.name), role="small")
        made.setCheckable(True)
        return made

    def _open_page(self, name: str) -> None:
        self._display.page.set(name)
        self._show_page_controls(
            self._model.page, self._model.results()
        )  # a second click must not uncheck it

    @Slot(QAction)
    def _use_action(self, action: QAction) -> None:
        self._open_page(action.data())

    @Slot(bool)
    def _remember_table(self, shown: bool) -> None:
        self._display.tables.set(self._display.tables.value | {self._model.page.name: shown})

    @Slot()
    def _invite(self) -> None:
        try:
            size = self._model.session.game.size(
                self._model.goals_with(read_count(self._display.trials.value))
            )
        except InputError:
            size = ""
        self.invitation.setText(f"Run {size}".strip())

    @Slot()
    def _restyle(self) -> None:
        self._pages.setVisible(not self._model.look.presenting)
        self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    @Slot()
    def _follow_run(self) -> None:
        if self._model.playback.watching:
            self._throttle.request()
        else:
            self.refresh(steady=not self._model.results().settled)

    def refresh(self, steady: bool = False) -> None:
        """While only the counts move, labels stay `steady` in height, so that the chart does not shake."""
        model, session = self._model, self._model.session
        if not self.isVisible():
            return
        begun = bool(session.run.total or session.computing)
        self._stack.setCurrentIndex(begun)
        self.question.setText(session.game.question)
        if not begun:
            return
        results, page, told = model.results(), model.page, self._display.show_headline.value
        headline = session.game.headline(results) if told else Headline(session.game.question)
        self.answer.say(headline.answer or "Running…", steady)
        self.detail.say(headline.detail, steady)
        self.exact_line.say(
            headline.exact or (_FINDING_ODDS if session.finding_odds else session.odds_problem), steady
        )
        self._show_page_controls(page, results)
        content = model.content(page, results)
        content = content if told else content._replace(note="")
        whole: Chart | None = None
        if session.filling and isinstance(content.chart, Bars):
            whole = page.build(model.results(session.run)).chart
        self.page_view.show_content(content, model.caption(), steady, session.grown, whole)

    def _show_page_controls(self, page: Page, results: Results) -> None:
        in_sight = [each.name for each in self._model.session.game.pages[:_PAGES_IN_SIGHT]]
        for name, page_button in zip(in_sight, self.page_buttons, strict=True):
            page_button.setChecked(name == page.name)
        self.more.setChecked(page.name not in in_sight)
        while len(self.choice_boxes) < len(page.choices):
            self.choice_boxes.append(box := ChoiceBox())
            box.chosen.connect(self._model.choose)
            self._controls.addWidget(box, 100)
        for index, box in enumerate(self.choice_boxes):
            choice = page.choices[index] if index < len(page.choices) else None
            box.setVisible(bool(choice and len(choice.options) > 1))
            if choice:
                box.offer(choice, results.chosen(choice))
        self.page_view.table_button.setChecked(self._display.tables.value.get(page.name, page.show_table))
