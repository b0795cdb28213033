"""The panel with the headline, and one page at a time."""

from PySide6.QtCore import Slot
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from gamesim_gui.report.page import Page, PageContent, Shows
from gamesim_gui.report.results import Results
from gamesim_gui.report.views import with_views
from gamesim_gui.text.errors import InputError
from gamesim_gui.text.typed import read_count
from gamesim_gui.text.words import sentences
from gamesim_gui.ui.kit.text_block import Paragraph, TextBlock
from gamesim_gui.ui.kit.theme import HEADLINE_TEXT, TEXT
from gamesim_gui.ui.kit.widgets import Card, Throttle, announce, button, column, holding, row, timer, toggle
from gamesim_gui.ui.panels.results.controls import PageControls
from gamesim_gui.ui.panels.results.page_view import PageView
from gamesim_gui.ui.tab_model import TabModel

_FINDING_ODDS = "Working out the exact odds…"
_WATCHING_FRAME_MS = 200
_WAIT_FOR_ODDS_MS = 200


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


class ResultsPanel(Card):
    def __init__(self, model: TabModel) -> None:
        super().__init__()
        self._model = model
        session = model.session
        display = model.display
        appearance = model.appearance
        self.answer = Paragraph(HEADLINE_TEXT, bold=True)
        self.detail = Paragraph(TEXT - 1)
        self.exact_line = Paragraph(TEXT - 1, tone="muted")
        self._headline = TextBlock(appearance, 4.2, self.answer, self.detail, self.exact_line)
        self.page_bar = PageBar(model)
        self.page_view = PageView(model)
        self.invitation = button("Run", model.commands.run, role="invite")
        self.guess = button("Take the class's guess first", role="small")
        self.views = PageControls(model)
        """The row of views that stands over the invitation, in place of the page's own controls."""
        buttons = column(None, row(None, self.invitation, None), row(None, self.guess, None), None, gap=14)
        self._inviting = holding(column(self.views, (holding(buttons), 1)))
        self._stack = QStackedWidget()
        self._stack.addWidget(self._inviting)
        self._stack.addWidget(self.page_view)
        self.fill(self.page_bar, self._headline, (self._stack, 1))

        self._announced = ""
        self._charted_page = ""
        self._throttle = Throttle(self, self._draw, _WATCHING_FRAME_MS)
        self._waiting = timer(self, _WAIT_FOR_ODDS_MS, self._draw, once=True)
        session.progressed.connect(self._follow_run)
        for part in (
            display.page,
            display.picks,
            display.memories,
            display.tables,
            display.layers,
            display.exploring,
            display.show_answers,
        ):
            part.changed.connect(self.refresh)
        for changed in (
            session.odds.changed,
            session.annotated,
            session.revalued,
            session.threads.changed,
            model.studies.changed,
            model.samples.advanced,
            model.playback.watching_changed,
        ):
            changed.connect(self.refresh)
        for changed in (display.trials.changed, display.selected_stream.changed, session.replaced):
            changed.connect(self._invite)
        appearance.changed.connect(self._restyle)
        self._invite()
        self._restyle()

    @Slot()
    def _invite(self) -> None:
        game = self._model.session.game
        try:
            goals = self._model.commands.goals_with(read_count(self._model.display.trials.value))
        except InputError:
            self.invitation.setText("Run")
            return
        self.invitation.setText(f"{game.wording.verb} {game.size(goals, per='from each')}")

    @property
    def _is_cramped(self) -> bool:
        """True in a short window, unless the headline must be read from the back of a room."""
        return self._model.appearance.short and not self._model.appearance.presenting

    @Slot()
    def _restyle(self) -> None:
        self._headline.lines = 2.6 if self._is_cramped else 4.2
        self._headline.arrange()
        self._draw()

    def rehearse(self) -> None:
        """Lay out a restored run's page while it is still hidden, since the first time is the slowest."""
        if self._model.session.run.total and not self.isVisible():
            self.page_view.show_page(self._model.pages.current, self._model.results())

    def showEvent(self, event: QShowEvent) -> None:
        self._draw()

    @Slot()
    def _follow_run(self) -> None:
        if self._model.playback.watching:
            self._throttle.request()
        else:
            self.refresh()

    @Slot()
    def refresh(self) -> None:
        """Draw the panel again. If a slider has moved, keep the chart a moment, until the new odds are in."""
        model = self._model
        awaits_odds = model.session.odds.is_pending and model.display.exploring.value
        is_same_page = self._charted_page == model.pages.current.name
        if not (awaits_odds and is_same_page and not model.session.run.total):
            self._draw()
            return
        # The last curve stays until the next is known, so that the chart never blinks.
        self.page_bar.catch_up()
        self.page_view.show_page(model.pages.current, model.results(), keeps_chart=True)
        if not self._waiting.isActive():
            self._waiting.start()

    @Slot()
    def _draw(self) -> None:
        self._waiting.stop()
        self._charted_page = ""
        if not self.isVisible():
            return
        model = self._model
        session = model.session
        page = model.pages.current
        results = model.results()
        has_begun = session.run.total or session.computing or model.display.exploring.value
        self.page_bar.catch_up()
        model.pages.study([page])
        if page.shows is Shows.RUN and not (page.study or has_begun):
            self._ask_question(page, results)
            return
        if self._inviting.isAncestorOf(self.focusWidget() or self):
            self.setFocus()  # or Qt would pass the keyboard to a button, which Space would then press
        self._stack.setCurrentWidget(self.page_view)
        self.page_view.show_page(page, results)
        self._charted_page = page.name
        answer, detail, exact = model.pages.headline(self.page_view.content, results)
        if not (exact or model.display.answers_hidden):
            exact = _FINDING_ODDS if session.odds.is_pending else session.odds.problem
        if results.settled and session.run.seconds and answer != self._announced:
            self._announced = answer
            announce(self, sentences(answer, detail))
        self._headline.say(answer, "" if self._is_cramped and exact else detail, exact)
        model.samples.follow(self.page_view.content.sample)

    def _ask_question(self, page: Page, results: Results) -> None:
        """Ask a page's question and invite a run, so that a class can guess before it sees any answer."""
        model = self._model
        content = PageContent(None)
        views = []
        if model.display.page.value:  # until a page is picked, the first screen has just the game's question
            content = content._replace(question=model.pages.content(page, results).question)
            own_views = [results.picker(page.views)] if page.views else []
            views = with_views(page, model.pages.offered, own_views)
        self.views.offer(views)
        self._stack.setCurrentWidget(self._inviting)
        answer, detail, _ = model.pages.headline(content, results)
        self._headline.say(answer, detail, "")
        model.samples.follow(None)
