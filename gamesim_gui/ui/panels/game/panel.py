"""The panel with the game's view, its narration and its log."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSizeF, Qt, Slot
from PySide6.QtGui import QAction, QPainter
from PySide6.QtWidgets import QMenu, QPushButton, QSizePolicy

from gamesim_gui.engine.arrays import Floats
from gamesim_gui.engine.run import Run, Track
from gamesim_gui.engine.trial import Playhead, Trial
from gamesim_gui.report.game import caption_of
from gamesim_gui.report.one_sample import ShownSample
from gamesim_gui.text.words import counted, plural, sentences
from gamesim_gui.ui.export.figures import Figure, picture_figure
from gamesim_gui.ui.kit.text_block import Paragraph, TextBlock
from gamesim_gui.ui.kit.theme import NIGHT, PAPER, TITLE_TEXT, Tones
from gamesim_gui.ui.kit.widgets import Card, announce, button, holding, label, row, splitter, toggle
from gamesim_gui.ui.model.jobs import JobSlot
from gamesim_gui.ui.model.playback import StagedTrial
from gamesim_gui.ui.model.replayer import PassingTrials
from gamesim_gui.ui.panels.game.log import MARKS, LogView
from gamesim_gui.ui.panels.game.view import Frame, GameView
from gamesim_gui.ui.tab_model import TabModel


class GamePanel(Card):
    def __init__(self, model: TabModel, view: GameView) -> None:
        super().__init__()
        self._model = model
        self._playback = model.playback
        self.view = view
        session = model.session
        display = model.display
        self._odds: tuple[Trial, int, Floats] | None = None
        self._odds_job = JobSlot(model.jobs)
        self._asked: tuple[Trial, int] | None = None
        self._narrated: object = None
        self._passing = PassingTrials(session, model.jobs, model.appearance, self._is_stage_free)

        self.caption = Paragraph(TITLE_TEXT)
        self._caption = TextBlock(model.appearance, 2.2, self.caption, centred=True)
        self.log = LogView(model)
        self._what_if_title = label("What if:", "note", wrap=False)
        self.what_ifs: list[QPushButton] = []
        self.live_odds = QAction("Live odds", self)
        self.live_odds.setCheckable(True)
        display.live_odds.bind(self.live_odds.setChecked, self.live_odds.toggled)
        options = button("Show", tip="More to see in the game", role="small")
        menu = QMenu(self)
        menu.addActions([self.live_odds, *view.options.values()])
        options.setMenu(menu)
        self.log_button = toggle("Log", "Show each step as a line of text")
        self.log_button.clicked.connect(display.log.set)
        self._what_ifs = row(self._what_if_title, gap=4)
        self._buttons = holding(row(self._what_ifs, None, options, self.log_button, gap=4))
        self._buttons.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._split = splitter(Qt.Orientation.Vertical, view, self.log)
        self._split.setSizes([4000, 1000])
        self.fill((self._split, 1), self._caption, self._buttons)

        for changed in (
            model.playback.moved,
            session.progressed,
            display.selected_stream.changed,
            model.choices.changed,
        ):
            changed.connect(self._draw)
        for changed in (model.playback.stepped, display.live_odds.changed, display.show_answers.changed):
            changed.connect(self._follow_step)
        session.replaced.connect(self._start_afresh)
        model.playback.rested.connect(self._start_afresh)
        self._passing.moved.connect(self._follow_passing_trials)
        model.samples.moved.connect(self._follow_sample)
        view.said.connect(model.samples.dismiss)
        view.said.connect(self._passing.stop)
        view.said.connect(self._say)
        view.said.connect(model.playback.hold)
        model.appearance.changed.connect(self._restyle)
        display.log.changed.connect(self._restyle)
        self._restyle()

    def figure(self, answers: bool = True, tones: Tones = NIGHT) -> Figure:
        """Return the game's picture as a figure to export: as it is now, or unplayed if without answers."""
        frame = replace(self.view.frame, tones=tones)
        if not answers:
            empty = Run.empty(frame.run.game, frame.run.seed)
            frame = Frame(empty, stream=frame.stream, hidden=True, tones=tones, unplayed=True)
        painter_at = self.view.painter(frame)
        run = frame.run

        def draw(surface: QPainter, size: QSizeF) -> None:
            painter = painter_at(size)
            pencil = painter.pencil(surface)
            painter.paint_backdrop(pencil)
            painter.paint_front(pencil)

        if tones is PAPER:  # for a handout, which has its own words
            return Figure(run.game.title, lambda surface, size, *_: draw(surface, size))
        narration = self.caption.text() if self._playback.focus or self._model.samples.sample else ""
        source = (
            "" if self._model.commands.stage_taken.value else caption_of(run)
        )  # a mystery has other rules
        return picture_figure(f"{run.game.title}: the game", sentences(narration, source), draw)

    @Slot()
    def _restyle(self) -> None:
        self.log_button.setChecked(bool(self._model.display.log.value))
        self._follow_step()

    @Slot()
    def _start_afresh(self) -> None:
        self._narrated = None
        self._follow_step()

    def _is_stage_free(self) -> bool:
        """Say whether the view would stand idle while a run grows."""
        return not (self.view.draws_counts or self._playback.focus or self._model.commands.stage_taken.value)

    @Slot()
    def _follow_passing_trials(self) -> None:
        if not self._passing.on_show:
            if not self._playback.focus:
                self._caption.say(self._idle_words)
        elif not self.view.frame.passing:
            self.view.give_way()
            self._caption.say(f"These are a few of the run's {plural(self._model.session.game.noun)}.")
        self._draw()

    @Slot()
    def _follow_sample(self) -> None:
        if not self._playback.focus:
            self.view.give_way()
            self._caption.say(self._idle_words)
        self._draw()

    @property
    def _idle_words(self) -> str:
        """The caption while no single trial is being narrated."""
        player = self._model.samples
        if not (sample := player.sample):
            return self.view.hint
        size = counted(len(sample.trials), self._model.session.game.noun)
        label, figure = sample.score(player.tally)
        so_far = " so far" if player.tally.trials < len(sample.trials) else ""
        score = f"{label}{so_far}: {figure}." if self.view.draws_counts and player.tally.trials else ""
        return sentences(f"Sample {sample.number:,} has {size}.", score)

    def _with_sample(self, frame: Frame, sample: ShownSample) -> Frame:
        """Return a frame that shows a sample, as far as it has been played, in place of the run."""
        player = self._model.samples
        run = Run.empty(frame.run.game, frame.run.seed).with_track(sample.stream, Track(player.tally))
        frame = replace(frame, run=run, stream=sample.stream, grown=1)
        focus = self._playback.focus
        if focus and focus.step < focus.last:
            return frame  # the score would cover some of the trial that is being stepped through
        frame = replace(frame, score=sample.score(player.tally))
        if not player.on_show:
            return frame
        return replace(frame, trials=tuple(player.on_show), passing=True)

    @property
    def _odds_wanted(self) -> bool:
        return self._model.display.live_odds.value and self._model.display.show_answers.value

    @Slot()
    def _draw(self) -> None:
        model = self._model
        focus = self._playback.focus
        trials = tuple(
            Playhead(entry.trial, entry.at if model.appearance.animate else entry.step)
            for entry in self._playback.on_show
        )
        passing = () if focus else tuple(self._passing.on_show)
        known = self._odds and focus and self._odds[0] is focus.trial and self._odds[1] == focus.step
        frame = Frame(
            model.session.charted,
            passing or trials,
            self._odds[2] if self._odds and known and self._odds_wanted else None,
            model.choices.charted_stream,
            model.session.grown,
            self._odds_wanted,
            hidden=not model.display.show_answers.value,
            passing=bool(passing),
        )
        sample = model.samples.sample
        self.view.show_frame(self._with_sample(frame, sample) if sample else frame)

    @Slot()
    def _follow_step(self) -> None:
        focus = self._playback.focus
        hidden = not self._model.display.show_answers.value
        options = focus.narration.options if focus and not self._playback.watching else ()
        self._what_if_title.setVisible(bool(options))
        # A presenter sees the log only for the trials of a sample.
        listing = bool(focus and focus.kind == "replay" and len(self._playback.journal) > 1)
        self.log.setVisible(
            bool(self._model.display.log.value) and (listing or not self._model.appearance.presenting)
        )
        self._buttons.setVisible(not self._model.appearance.presenting or not self.log.isHidden())
        while len(self.what_ifs) < len(options):
            self.what_ifs.append(button("", partial(self._what_if, len(self.what_ifs)), role="small"))
            self._what_ifs.addWidget(self.what_ifs[-1])
        for side, what_if in enumerate(self.what_ifs):
            what_if.setVisible(side < len(options))
            what_if.setText(options[side][0] if side < len(options) else "")
        now = (focus, focus.step, hidden) if focus else (None, None, None)
        if now != self._narrated:
            self._narrated = now
            self.view.give_way()
            self._say(_told(focus, hidden, self._model.session.odds.value) if focus else self._idle_words)
        self._find_odds()
        self._draw()

    @Slot(str)
    def _say(self, text: str) -> None:
        self._caption.say(text)
        # While a disk falls by itself, only its landing is news.
        focus = self._playback.focus
        falling = self._playback.rolling and focus and focus.step < focus.last
        if not (self._playback.watching or falling or text == self.view.hint):
            announce(self, text)

    def _what_if(self, side: int) -> None:
        if (focus := self._playback.focus) and side < len(focus.narration.options):
            self._playback.what_if(focus.narration.options[side][1])

    def _find_odds(self) -> None:
        """Start finding the live odds from the step on show, if they are wanted and not yet asked for."""
        focus = self._playback.focus
        game = self._model.session.game
        if not (focus and self._odds_wanted):
            return
        if self._asked and self._asked[0] is focus.trial and self._asked[1] == focus.step:
            return
        trial = focus.trial
        step = focus.step
        self._asked = (trial, step)

        def keep(odds: Floats) -> None:
            self._odds = (trial, step, odds)
            self._draw()

        def explain(problem: str) -> None:
            self._model.messages.say(f"No live odds from this step. {problem}")

        self._odds_job.start(lambda job: game.live_odds(trial, step, job.stop), keep, explain)


def _told(entry: StagedTrial, hidden: bool, odds: Floats | None) -> str:
    """Return the caption of the step that a trial is at, with no secret given away if `hidden`."""
    narration = entry.narration
    mark = MARKS[entry.kind]
    text = narration.caption
    if hidden and narration.secret:
        text = f"{narration.secret}."
    elif not hidden and narration.with_odds and odds is not None:
        text = narration.with_odds(odds)
    return f"{text} ({mark}, not counted)" if mark else text
