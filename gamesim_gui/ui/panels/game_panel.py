"""The middle of a tab: the game's view, its narration and its log."""

from functools import partial

from PySide6.QtCore import QSizeF, Qt, Slot
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QPainter
from PySide6.QtWidgets import QMenu, QPushButton

from gamesim_gui.engine.arrays import Floats
from gamesim_gui.engine.trial import Trial
from gamesim_gui.ui.export.figures import Figure, picture_figure
from gamesim_gui.ui.kit.notice import Notice
from gamesim_gui.ui.kit.theme import LOG_HEIGHT
from gamesim_gui.ui.kit.widgets import Card, button, check_box, column, holding, label, row, splitter
from gamesim_gui.ui.model.jobs import Job
from gamesim_gui.ui.model.tab_model import TabModel
from gamesim_gui.ui.panels.frame import Frame, Playhead
from gamesim_gui.ui.panels.game_view import GameView
from gamesim_gui.ui.panels.log import MARKS, LogView


class GamePanel(Card):
    def __init__(self, model: TabModel, view: GameView) -> None:
        super().__init__()
        session, playback, look = self._session, self._playback, self._look = (
            model.session,
            model.playback,
            model.look,
        )
        self._model = model
        self.view = view
        self._odds: tuple[Trial, int, Floats] | None = None
        self._odds_job: Job | None = None
        self._asked: tuple[Trial, int] | None = None
        self._narrated: object = None

        self.notice = Notice(model.trial_messages)
        self.caption = label(view.hint, "caption")
        self.caption.setAccessibleName("Narration")
        self._what_if_title = label("What if:", "note", wrap=False)
        self.what_ifs: list[QPushButton] = []
        self.log = LogView(playback, look)
        self.live_odds = check_box("Live odds", "Show the exact chances from each step")
        model.display.live_odds.bind(self.live_odds.setChecked, self.live_odds.toggled)
        model.display.live_odds.changed.connect(self._follow_step)
        options, menu = button("Show ▾", tip="More to see in the game", role="small"), QMenu(self)
        menu.addActions(list(view.options.values()))
        options.setMenu(menu)
        self.copy_log = button("Copy log", self.log.copy, role="small")
        self._below = holding(row((self.log, 1), column(self.live_odds, self.copy_log, options, None, gap=4)))
        options.setVisible(bool(view.options))
        self._narration = narration = row((self.caption, 1), self._what_if_title, gap=4)
        above = holding(column((view, 1), self.notice, narration, gap=4))
        split = splitter(Qt.Orientation.Vertical, above, self._below)
        split.setStretchFactor(0, 1)
        split.setSizes([10 * LOG_HEIGHT, LOG_HEIGHT])
        self.fill(split)

        playback.moved.connect(self._draw)
        playback.stepped.connect(self._follow_step)
        session.progressed.connect(self._draw)
        model.display.selected_stream.changed.connect(self._draw)
        session.replaced.connect(self._start_afresh)
        view.said.connect(self._say)
        view.said.connect(playback.hold)
        look.changed.connect(self._restyle)
        self._restyle()

    def figure(self) -> Figure:
        painter_at, run = self.view.painter(), self.view.frame.run

        def draw(surface: QPainter, size: QSizeF) -> None:
            painter = painter_at(size)
            pencil = painter.pencil(surface)
            painter.paint_backdrop(pencil)
            painter.paint_action(pencil)

        narration = self.caption.text() if self._playback.focus else ""
        return picture_figure(
            f"{run.game.title}: the game", f"{narration} {run.game.caption(run)}".strip(), draw
        )

    @Slot()
    def _restyle(self) -> None:
        self._below.setVisible(not self._look.presenting)
        self.caption.ensurePolished()
        # Room for two lines, so that the view keeps its size as the narration changes.
        self.caption.setMinimumHeight(2 * self.caption.fontMetrics().lineSpacing() + 2)
        self._follow_step()

    @Slot()
    def _start_afresh(self) -> None:
        self._model.trial_messages.clear()
        self._narrated = None
        self._follow_step()

    @Slot()
    def _draw(self) -> None:
        playback, focus = self._playback, self._playback.focus
        trials = tuple(
            Playhead(shown.trial, shown.at if self._look.animate else shown.step)
            for shown in playback.on_show
        )
        known = self._odds and focus and self._odds[0] is focus.trial and self._odds[1] == focus.step
        odds = self._odds[2] if self._odds and known and self.live_odds.isChecked() else None
        self.view.show_frame(
            Frame(
                self._session.shown,
                trials,
                odds,
                self._model.display.selected_stream.value,
                self._session.grown,
                self.live_odds.isChecked(),
            )
        )

    @Slot()
    def _follow_step(self) -> None:
        focus = self._playback.focus
        options = (
            focus.narration.options
            if focus and not (self._playback.watching or self._look.presenting)
            else ()
        )
        self._what_if_title.setVisible(bool(options))
        while len(self.what_ifs) < len(options):
            self.what_ifs.append(button("", partial(self._what_if, len(self.what_ifs)), role="small"))
            self._narration.addWidget(self.what_ifs[-1])
        for side, what_if in enumerate(self.what_ifs):
            what_if.setVisible(side < len(options))
            what_if.setText(options[side][0] if side < len(options) else "")
        self.copy_log.setEnabled(bool(self._playback.journal))
        if (now := (focus, focus and focus.step)) != self._narrated:
            self._narrated = now
            self.view.give_way()
            mark = f" ({MARKS[focus.kind]}, not counted)" if focus and MARKS[focus.kind] else ""
            self._say(focus.narration.caption + mark if focus else self.view.hint)
        self._find_odds()
        self._draw()

    @Slot(str)
    def _say(self, text: str) -> None:
        self.caption.setText(text)
        if QAccessible.isActive() and not self._playback.watching:
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self.view, text))

    def _what_if(self, side: int) -> None:
        if (focus := self._playback.focus) and side < len(focus.narration.options):
            self._playback.what_if(focus.narration.options[side][1])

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
            self._model.trial_messages.say(f"No live odds from this step. {problem}")

        self._odds_job = self._model.jobs.start(
            lambda job: game.live_odds(trial, step, job.stop), keep, explain
        )
