"""The panel with the headline, and one page at a time."""

from dataclasses import replace

from PySide6.QtCore import Qt, Slot
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from gamesim_gui.report.page import PageContent, Shows, TooClose
from gamesim_gui.report.results import Results
from gamesim_gui.text.errors import InputError
from gamesim_gui.text.typed import read_count
from gamesim_gui.text.words import sentences
from gamesim_gui.ui.kit.text_block import Paragraph, TextBlock
from gamesim_gui.ui.kit.theme import HEADLINE_TEXT, TEXT
from gamesim_gui.ui.kit.widgets import (
    Card,
    Throttle,
    announce,
    as_tip,
    button,
    column,
    holding,
    row,
    timer,
    toggle,
)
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
        self._model.commands.commit_typing()  # since a click here leaves the keyboard in its box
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
        self.line = Paragraph(TEXT, tone="muted")
        self._headline = TextBlock(appearance, 3.1, self.answer, self.line)
        self.settle = button(
            "Settle it", model.commands.settle, "Run ten million, or ten times more", "primary"
        )
        self.page_bar = PageBar(model)
        self.page_view = PageView(model)
        self.invitation = button("Run", model.commands.run, role="invite")
        self.guess = button("Take the class's guess first", role="small")
        self._inviting = holding(
            column(row(None, self.invitation, None), row(None, self.guess, None), gap=14)
        )
        """The first things to do, which lie over a chart while it is empty."""
        pages = QGridLayout()
        pages.addWidget(self.page_view, 0, 0)
        pages.addWidget(self._inviting, 0, 0, Qt.AlignmentFlag.AlignCenter)
        self.fill(self.page_bar, row((self._headline, 1), self.settle), (pages, 1))
        self._announced = ""
        self._charted_page = ""
        self._is_waiting = False
        """True while the page has nothing but its question and its axes to show."""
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
            display.game_wanted,
            display.chart_alone,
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
        appearance.changed.connect(self._draw)
        model.playback.stepped.connect(self._show_invitation)
        self._invite()

    @Slot()
    def _invite(self) -> None:
        game = self._model.session.game
        try:
            goals = self._model.commands.goals_with(read_count(self._model.display.trials.value))
        except InputError:
            self.invitation.setText("Run")
            return
        self.invitation.setText(f"{game.wording.verb} {game.size(goals, per='from each')}")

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
        self._is_waiting = page.shows is Shows.RUN and not (page.study or has_begun)
        if self._is_waiting:  # the odds would give the answer away
            results = replace(results, odds=None)
        self.page_bar.catch_up()
        model.pages.study([page])
        self.page_view.show_page(page, results, is_waiting=self._is_waiting)
        self._charted_page = page.name
        self._show_invitation()
        self._show_headline(self.page_view.content, results)
        model.samples.follow(self.page_view.content.sample)

    @Slot()
    def _show_invitation(self) -> None:
        """Invite a run while the page waits for one, unless a trial is on its way to the chart."""
        is_wanted = self._is_waiting and not self._model.playback.focus
        if not is_wanted and self._inviting.isAncestorOf(self.focusWidget() or self):
            self.setFocus()  # or Qt would pass the keyboard to a button, which Space would then press
        self._inviting.setVisible(is_wanted)

    def _show_headline(self, content: PageContent, results: Results) -> None:
        """Write the headline and one line under it. The rest of what the page says is in a tooltip."""
        model = self._model
        odds = model.session.odds
        headline = model.pages.headline(content, results)
        answer, detail, exact = headline
        if not (exact or model.display.answers_hidden or self._is_waiting):
            exact = _FINDING_ODDS if odds.is_pending else odds.problem
        line = (detail or exact) if content.leads_with_detail else (exact or detail)
        if self.page_view.has_small_grid:
            line = content.hint or line
        self._headline.say(answer, line)
        self._headline.setToolTip(
            as_tip(content.chart.title if content.chart else "", detail, exact, content.method)
        )
        self.line.setAccessibleDescription(sentences(detail, exact, content.method))
        self.settle.setVisible(isinstance(headline, TooClose) and not model.session.computing)
        if results.settled and model.session.run.seconds and answer != self._announced:
            self._announced = answer
            announce(self, sentences(answer, detail))
