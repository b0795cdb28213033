"""The right of a tab: the headline, and one page of results at a time."""

from PySide6.QtCore import Qt, Signal, Slot
from PySide6.QtGui import QAction, QShowEvent
from PySide6.QtWidgets import QMenu, QPushButton, QStackedWidget

from gamesim_gui.engine.charts import Bars, Chart
from gamesim_gui.engine.report import Headline, Page, Results, Sheet, overlaid
from gamesim_gui.engine.tally import Run
from gamesim_gui.ui.playback import Playback
from gamesim_gui.ui.session import Session
from gamesim_gui.ui.sheet_view import SheetView
from gamesim_gui.ui.theme import MARGIN, Look
from gamesim_gui.ui.widgets import (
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

_PAGES_IN_SIGHT = 2
_MOST_CHOICES = 2
_FINDING_ODDS = "Working out the exact odds… To cancel, turn off Show exact."
_WATCHING_FRAME_MS = 200


class ResultsPanel(Card):
    touched = Signal()

    def __init__(self, session: Session, playback: Playback, look: Look) -> None:
        super().__init__()
        self._session, self._playback, self._look = session, playback, look
        game = session.game
        self.page_name = ""
        """Until the user picks one, the game does."""
        self.choices: dict[str, str] = {}
        self.tables: dict[str, bool] = {}
        """Whether each page's table is open, where the user has said."""
        self.show_headline = True
        self.compared: Run | None = None
        self._drawn: tuple[object, ...] = ()

        self.question = label(game.question, "headline")
        self.invitation = button("Run", role="invite")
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
        self.choice_boxes = [ChoiceBox() for _ in range(_MOST_CHOICES)]
        for box in self.choice_boxes:
            box.chosen.connect(self.choose)
        self.show_exact = check_box("Show exact", "Show the exact values beside the simulated ones")
        self.show_exact.setChecked(True)
        self.show_exact.toggled.connect(session.want_odds)
        self.show_exact.toggled.connect(self.refresh)
        self.sheet = SheetView(look)
        self.sheet.footer.insertWidget(self.sheet.footer.count() - 1, self.show_exact)
        self.sheet.table_button.clicked.connect(self._remember_table)
        self._pages = holding(
            row(*self.page_buttons, self.more, None, *((box, 100) for box in self.choice_boxes), gap=4)
        )
        self._pages.setContentsMargins(0, 6, 0, 4)
        full = column(self.answer, self.detail, self.exact_line, self._pages, (self.sheet, 1), gap=4)

        self._stack = QStackedWidget()
        self._stack.addWidget(holding(empty))
        self._stack.addWidget(holding(full))
        self.fill(self._stack)
        self._throttle = Throttle(self, self.refresh, _WATCHING_FRAME_MS)
        session.changed.connect(self._follow)
        playback.stepped.connect(self._follow)
        look.changed.connect(self._restyle)
        self._restyle()

    def _page_button(self, page: Page) -> QPushButton:
        made = button(page.title, lambda: self.open_page(page.name), role="small")
        made.setCheckable(True)
        return made

    @property
    def page(self) -> Page:
        session = self._session
        picked = next((page for page in session.game.pages if page.name == self.page_name), None)
        return picked or session.game.main_page(session.goals or session.run.trials)

    def results(self, run: Run | None = None) -> Results:
        session = self._session
        settled = not (session.computing or session.filling or self._playback.watching)
        return Results(
            run or session.shown,
            session.odds if self.show_exact.isChecked() else None,
            dict(self.choices),
            settled,
        )

    def build(self, page: Page, results: Results) -> Sheet:
        """With the compared run laid over it."""
        sheet = page.build(results)
        if other := self.compared:
            earlier = other.game.page(page.name).build(Results(other, None, results.choices)).chart
            name = other.game.settings.contrast(results.run.game.settings) or other.game.size(other.trials)
            return sheet._replace(chart=overlaid(sheet.chart, earlier, f"Earlier: {name}"))
        return sheet

    def caption(self, run: Run) -> str:
        earlier = f" Earlier run: {self.compared.game.caption(self.compared)}" if self.compared else ""
        return run.game.caption(run) + earlier

    def open_page(self, name: str) -> None:
        self.page_name = name
        self._drawn = ()
        self.refresh()

    @Slot(QAction)
    def _use_action(self, action: QAction) -> None:
        self.open_page(action.data())

    @Slot(str, str)
    def choose(self, name: str, key: str) -> None:
        if name == self._session.game.stream_noun and key != self.choices.get(name):
            self.choices.pop("rate", None)  # which was another stream's
        self.choices[name] = key
        self.refresh()

    def turn_page(self) -> None:
        names = [page.name for page in self._session.game.pages]
        self.open_page(names[(names.index(self.page.name) + 1) % len(names)])

    def toggle_headline(self) -> None:
        self.show_headline = not self.show_headline
        self.refresh()

    def toggle_answers(self) -> None:
        """The headline and the exact values together, for a class that has yet to guess."""
        self.show_headline = not (self.show_headline and self.show_exact.isChecked())
        self.show_exact.setChecked(self.show_headline)
        self.refresh()

    @Slot(object)
    def compare(self, run: Run | None) -> None:
        self.compared = run
        self.refresh()

    @Slot(bool)
    def _remember_table(self, shown: bool) -> None:
        self.tables[self.page.name] = shown
        self.touched.emit()

    @Slot()
    def _restyle(self) -> None:
        self._pages.setVisible(not self._look.presenting)
        self._drawn = ()
        self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    @Slot()
    def _follow(self) -> None:
        if self._playback.watching:
            self._throttle.request()
        else:
            self.refresh()

    @Slot()
    def refresh(self) -> None:
        """Draws only what is in sight and has changed."""
        session, results, page = self._session, self.results(), self.page
        run, no_odds = results.run, _FINDING_ODDS if session.finding_odds else session.odds_problem
        counts = (run.game, run.seed, run.trials, results.odds is None, results.settled, session.filling)
        layout = (page.name, results.choices, self.compared, self.show_headline, no_odds)
        if (counts, layout) == self._drawn or not self.isVisible():
            return
        steady = not results.settled and layout in self._drawn
        self._drawn = (counts, layout)
        self.touched.emit()
        begun = bool(session.run.total or session.computing)
        self._stack.setCurrentIndex(begun)
        if not begun:
            self.question.setText(session.game.question)
            return
        headline = session.game.headline(results) if self.show_headline else Headline(session.game.question)
        self.answer.say(headline.answer or "Running…", steady)
        self.detail.say(headline.detail, steady)
        self.exact_line.say(headline.exact or no_odds, steady)
        self._show_page_controls(page, results)
        sheet = self.build(page, results)
        sheet = sheet if self.show_headline else sheet._replace(note="")
        whole: Chart | None = None
        if session.filling and isinstance(sheet.chart, Bars):
            whole = page.build(self.results(session.run)).chart
        self.sheet.show_sheet(sheet, self.caption(results.run), steady, session.grown, whole)

    def _show_page_controls(self, page: Page, results: Results) -> None:
        in_sight = [each.name for each in self._session.game.pages[:_PAGES_IN_SIGHT]]
        for name, page_button in zip(in_sight, self.page_buttons, strict=True):
            page_button.setChecked(name == page.name)
        self.more.setChecked(page.name not in in_sight)
        for index, box in enumerate(self.choice_boxes):
            choice = page.choices[index] if index < len(page.choices) else None
            box.setVisible(bool(choice and len(choice.options) > 1))
            if choice:
                box.offer(choice, results.chosen(choice))
        self.sheet.table_button.setChecked(self.tables.get(page.name, page.show_table))
