"""The middle of a tab: the game's view, its narration and its log."""

from functools import partial

from PySide6.QtCore import QSizeF, Qt, Slot
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QPainter
from PySide6.QtWidgets import QMenu

from gamesim_gui.engine.arrays import Floats
from gamesim_gui.engine.trial import Trial
from gamesim_gui.ui.export import Figure, picture_figure
from gamesim_gui.ui.jobs import Job, Jobs
from gamesim_gui.ui.log_view import MARKS, LogView
from gamesim_gui.ui.playback import Playback
from gamesim_gui.ui.session import Session
from gamesim_gui.ui.theme import LOG_HEIGHT, Look
from gamesim_gui.ui.views.base import GameView, Moment, Showing
from gamesim_gui.ui.widgets import Card, Notice, button, check_box, column, holding, label, row, splitter


class Stage(Card):
    def __init__(self, session: Session, playback: Playback, jobs: Jobs, look: Look, view: GameView) -> None:
        super().__init__()
        self._session, self._playback, self._jobs, self._look = session, playback, jobs, look
        self.view = view
        self._odds: tuple[Trial, int, Floats] | None = None
        self._odds_job: Job | None = None
        self._asked: tuple[Trial, int] | None = None
        self._narrated: object = None

        self.notice = Notice()
        self.caption = label(view.hint, "caption")
        self.caption.setAccessibleName("Narration")
        self._what_if_title = label("What if:", "note", wrap=False)
        self.what_ifs = [button("", partial(self._what_if, side), role="small") for side in (0, 1)]
        self.log = LogView(playback, look)
        self.live_odds = check_box("Live odds", "Show the exact chances from each step")
        self.live_odds.toggled.connect(self._follow_step)
        options, menu = button("Show ▾", tip="More to see in the game", role="small"), QMenu(self)
        menu.addActions(list(view.options.values()))
        options.setMenu(menu)
        self.copy_log = button("Copy log", self.log.copy, role="small")
        self._below = holding(row((self.log, 1), column(self.live_odds, self.copy_log, options, None, gap=4)))
        options.setVisible(bool(view.options))
        narration = row((self.caption, 1), self._what_if_title, *self.what_ifs, gap=4)
        above = holding(column((view, 1), self.notice, narration, gap=4))
        split = splitter(Qt.Orientation.Vertical, above, self._below)
        split.setStretchFactor(0, 1)
        split.setSizes([10 * LOG_HEIGHT, LOG_HEIGHT])
        self.fill(split)

        playback.moved.connect(self._draw)
        playback.stepped.connect(self._follow_step)
        session.changed.connect(self._draw)
        session.replaced.connect(self._start_afresh)
        view.said.connect(self._say)
        look.changed.connect(self._restyle)
        self._restyle()

    def figure(self) -> Figure:
        art, run = self.view.art(), self.view.moment.run

        def draw(painter: QPainter, size: QSizeF) -> None:
            picture = art(size)
            pencil = picture.pencil(painter)
            picture.paint_backdrop(pencil)
            picture.paint_action(pencil)

        narration = self.caption.text() if self._playback.focus else ""
        return picture_figure(
            f"{run.game.title}: the game", f"{narration} {run.game.caption(run)}".strip(), draw
        )

    @Slot()
    def _restyle(self) -> None:
        self._below.setVisible(not self._look.presenting)
        self.view.animate = self._look.animate
        self.caption.ensurePolished()
        # Room for two lines, so that the view keeps its size as the narration changes.
        self.caption.setMinimumHeight(2 * self.caption.fontMetrics().lineSpacing() + 2)
        self._follow_step()

    @Slot()
    def _start_afresh(self) -> None:
        self.notice.hide()
        self._narrated = None
        self._follow_step()

    @Slot()
    def _draw(self) -> None:
        playback, focus = self._playback, self._playback.focus
        trials = tuple(
            Showing(flight.trial, flight.at if self._look.animate else flight.step)
            for flight in playback.on_show
        )
        known = self._odds and focus and self._odds[0] is focus.trial and self._odds[1] == focus.step
        odds = self._odds[2] if self._odds and known and self.live_odds.isChecked() else None
        self.view.show_moment(
            Moment(
                self._session.shown,
                trials,
                odds,
                playback.aim,
                self._session.grown,
                self.live_odds.isChecked(),
            )
        )

    @Slot()
    def _follow_step(self) -> None:
        focus = self._playback.focus
        options = (
            focus.picture.options if focus and not (self._playback.watching or self._look.presenting) else ()
        )
        self._what_if_title.setVisible(bool(options))
        for side, what_if in enumerate(self.what_ifs):
            what_if.setVisible(bool(options))
            if options:
                what_if.setText(options[side][0])
        self.copy_log.setEnabled(bool(self._playback.journal))
        if (now := (focus, focus and focus.step)) != self._narrated:
            self._narrated = now
            self.view.yield_stage()
            mark = f" ({MARKS[focus.kind]}, not counted)" if focus and MARKS[focus.kind] else ""
            self._say(focus.picture.caption + mark if focus else self.view.hint)
        self._find_odds()
        self._draw()

    @Slot(str)
    def _say(self, text: str) -> None:
        self.caption.setText(text)
        if QAccessible.isActive() and not self._playback.watching:
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self.view, text))

    def _what_if(self, side: int) -> None:
        if (focus := self._playback.focus) and focus.picture.options:
            self._playback.what_if(focus.picture.options[side][1])

    def _find_odds(self) -> None:
        focus, game = self._playback.focus, self._session.game
        if not (focus and self.live_odds.isChecked()) or (
            self._asked and self._asked[0] is focus.trial and self._asked[1] == focus.step
        ):
            return
        if self._odds_job:
            self._odds_job.cancel()
        trial, step = self._asked = focus.trial, focus.step

        def keep(odds: Floats) -> None:
            self._odds = (trial, step, odds)
            self._draw()

        def explain(problem: str) -> None:
            self.notice.say(f"No live odds from this step. {problem}")

        self._odds_job = self._jobs.start(lambda job: game.live_odds(trial, step, job.stop), keep, explain)
