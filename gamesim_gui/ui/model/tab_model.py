"""A tab's model joins all that the tab holds, and has its commands. The tab's widgets know only this."""

import math
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, assert_never

from PySide6.QtCore import QObject, Signal, Slot
from PySide6.QtGui import QGuiApplication

from gamesim_gui.analysis.classes import ClassWork, work_of
from gamesim_gui.analysis.studies import Study
from gamesim_gui.engine.run import Run
from gamesim_gui.engine.runner import OLD_STREAM, goals_after
from gamesim_gui.engine.settings import Settings, Trait
from gamesim_gui.engine.stream_constants import STREAM_VERSION
from gamesim_gui.files.run_store import UNPLAYED, RunStore
from gamesim_gui.files.saved_run import SavedFile
from gamesim_gui.files.window_state import TabState
from gamesim_gui.report import change as changes
from gamesim_gui.report.change import Change
from gamesim_gui.report.game import Game
from gamesim_gui.report.grid import Grid
from gamesim_gui.report.handout_question import with_own_questions
from gamesim_gui.report.page import Page
from gamesim_gui.report.pages.classroom import CLASS_PAGE, CLASS_VIEW
from gamesim_gui.report.results import Results
from gamesim_gui.report.shared_choices import CLASSES, ONE, charted_stream, stream_choice
from gamesim_gui.report.views import present_view, views_of
from gamesim_gui.text.errors import InputError
from gamesim_gui.text.typed import MAX_TRIALS, fresh_seed, read_count
from gamesim_gui.text.words import sentences
from gamesim_gui.ui.kit.notice import Messages
from gamesim_gui.ui.kit.observable import Observable
from gamesim_gui.ui.kit.theme import Look
from gamesim_gui.ui.model.class_desk import ClassDesk
from gamesim_gui.ui.model.class_intake import ClassIntake
from gamesim_gui.ui.model.classroom import Classroom
from gamesim_gui.ui.model.display import Display
from gamesim_gui.ui.model.finder import Finder
from gamesim_gui.ui.model.history import History
from gamesim_gui.ui.model.jobs import Jobs
from gamesim_gui.ui.model.page_choices import PageChoices
from gamesim_gui.ui.model.playback import Playback
from gamesim_gui.ui.model.run_changes import RunChanges
from gamesim_gui.ui.model.sample_player import SamplePlayer
from gamesim_gui.ui.model.session import HeldRun, Session
from gamesim_gui.ui.model.snapshot import Snapshot
from gamesim_gui.ui.model.studies import Studies


class TabModel(QObject):
    touched = Signal()
    """This signal says that something has changed which should be there at the next launch."""
    typing_must_end = Signal()
    """This signal says that a cell which is being typed in must be entered now."""
    text_wanted = Signal(object)
    """This signal carries an `AskFor`, for a widget to put to the user."""
    reverted = Signal()
    """This signal says that Undo or Redo has acted."""

    def __init__(
        self,
        parent: QObject,
        kind: type[Game],
        state: TabState,
        store: RunStore,
        room: Classroom,
        look: Look,
        pours: bool,
    ) -> None:
        super().__init__(parent)
        self.store = store
        self.look = look
        self.jobs = Jobs(self)
        self.messages = Messages(self)
        self.history = History()
        self.display = Display(self, state)
        stored = store.get(kind.name, state.run)
        held = HeldRun(Run.empty(kind(), fresh_seed()), UNPLAYED)
        if stored:
            held = HeldRun(stored, state.run, state.seed_typed)
        self.session = Session(self, held, store, self.jobs, look)
        self.runs = RunChanges(self.session, self.history, store, self.messages)
        self.choices = PageChoices(self.session, self.display)
        self.studies = Studies(self.session, self.jobs, self.messages)
        self.playback = Playback(self.session, self.runs, self.display, self.jobs, look, pours)
        self.samples = SamplePlayer(self.session, self.playback, self.jobs, look, pours)
        self.finder = Finder(self.session, self.playback, self.jobs, self.messages)
        self.classes = ClassDesk(room, self.session, self.history)
        self.intake = ClassIntake(self, self.classes, self.session, lambda: self.charted_stream)
        self.commit_typing: Callable[[], bool] = lambda: True
        """This function applies settings that are typed and not yet entered, and says if all were right."""
        self.stage_taken = Observable(self, False)
        """This is true while the view plays a game of its own, which a trial of the run must not replace."""
        self._asked_for: Study[Any] | None = None
        self._last_opened: dict[str, str] = {}
        self._stream_names = self.session.game.stream_names
        self._restore(state, has_its_run=stored is not None)
        self._connect_parts()

    def _restore(self, state: TabState, has_its_run: bool) -> None:
        """Take up where the last launch left off, as far as the run that was found allows."""
        streams = len(self.session.run.trials)
        if (state.selected_stream or 0) >= streams:
            self.display.selected_stream.set(None)
        self.session.threads.set(state.threads)
        self.choices.restore(state.picks)
        if has_its_run:
            self.session.offer_resume(state.goals or ())
            if state.trial and state.trial[0] < streams and 1 <= state.trial[1] <= MAX_TRIALS:
                self.playback.resume_at(*state.trial)

    def _connect_parts(self) -> None:
        session = self.session
        display = self.display
        self.intake.added.connect(self._show_added_rows)
        self.finder.sample_opened.connect(lambda: display.log.set(True))
        self.jobs.failed.connect(self.messages.complain)
        session.replaced.connect(self._follow_streams)
        display.selected_stream.changed.connect(self._chart_selected_stream)
        display.show_answers.follow(session.odds.set_wanted)
        for changed in (session.stored, session.threads.changed, self.playback.stepped, display.changed):
            changed.connect(self.touched)

    def state(self) -> TabState:
        """Return all that the next launch needs, apart from the run itself."""
        session = self.session
        focus = self.playback.focus
        seeded = focus and focus.kind in ("run", "replay")
        return TabState(
            run=session.name,
            seed_typed=session.seed_typed,
            goals=list(session.goals) if session.goals else None,
            threads=session.threads.value,
            trial=(focus.trial.stream, focus.trial.number, focus.step) if focus and seeded else None,
            **self.display.saved(),
        )

    # What is on show

    @property
    def pages(self) -> list[Page]:
        return [page for page in self.session.game.pages if page.applies]

    @property
    def page(self) -> Page:
        session = self.session
        picked = next((page for page in self.pages if page.name == self.display.page.value), None)
        return picked or session.game.pages.opening(session.goals or session.run.trials)

    @property
    def charted_stream(self) -> int:
        return charted_stream(self.session.game, self.session.run.trials, self.choices.picks)

    def snapshot(self, run: Run[Game] | None = None) -> Snapshot:
        """Freeze what the pages are built from, for a state of the run or else the one that is charted."""
        session = self.session
        display = self.display
        run = run or session.charted
        results = Results(
            run,
            session.odds.value,
            picks=display.picks.value,
            memories=display.memories.value,
            settled=not (session.computing or session.filling or self.playback.watching),
            classes=self.classes.room.classes,
            present_class=self.classes.room.present,
            threads=session.threads.value,
            playing=self.samples.playing,
        )
        return Snapshot(
            run,
            results,
            self.studies.findings,
            display.layers.value,
            display.show_answers.value,
        )

    @property
    def grid(self) -> Grid | None:
        """This is the grid of the page on show as it is at this moment, if that page has one."""
        page = self.page
        return self.snapshot().content(page).grid if page.has_entries else None

    def study(self, pages: Sequence[Page], then: Callable[[Snapshot], None] | None = None) -> None:
        """Start these pages' studies. When they end, call `then` with a snapshot that has their findings."""
        moment = self.snapshot()
        studies = {}
        for page in pages:
            study = page.study(moment.results) if page.study else None
            if study and (study == self._asked_for or not page.waits_to_be_asked):
                studies[page.name] = study

        def hand_over() -> None:
            assert then
            then(moment._replace(findings=self.studies.findings))

        self.studies.ask(studies, hand_over if then else None, are_slow=any(page.slow for page in pages))

    def open_page(self, name: str) -> None:
        if name != self.page.name:
            self._drop_alarm()
            self.samples.finish()
        self._asked_for = None
        self.display.page.set(name)
        self._last_opened[self.page.button_title] = name

    @Slot(object)
    def apply(self, change: Change) -> None:
        """Carry out a change that a page has asked for."""
        match change:
            case changes.Choose(choice, text):
                self._drop_alarm()
                self.choices.choose(choice, text)
            case changes.AskFor():
                self.text_wanted.emit(change)
            case changes.Remember(memory, value):
                self.display.memories.set(self.display.memories.value | memory.stored(value))
            case changes.OpenPage(name):
                self.open_page(name)
            case changes.EditSettings(values):
                self.edit(values)
            case changes.SetClassWork(work):
                self._set_class_work(work)
            case changes.KeepRun():
                self._keep_run()
            case changes.ForgetKeptRun():
                self.session.skip_fill()
                self.session.compare_with(None)
            case changes.FindTrial(rate):
                self.finder.find(rate)
            case changes.OpenTrials(stream, numbers, description):
                self.finder.open_sample(stream, numbers, description)
            case changes.PlaySample(number):
                self.samples.expect(number)
            case changes.RunTo(trials):
                self._launch(lambda: (trials,) * len(self.session.run.trials))
            case changes.StartStudy():
                self._start_study()
            case changes.UseThreads(threads):
                self.session.threads.set(threads)
            case changes.CopyText(write):
                self.session.skip_fill()
                QGuiApplication.clipboard().setText(write())
                self.messages.mention("Copied.")
            case changes.InOrder(parts):
                for part in parts:
                    self.apply(part)
            case _:
                assert_never(change)

    def _set_class_work(self, work: ClassWork) -> None:
        """Replace the present class's guesses and rows, and hide the answers when its first guess is in."""
        before = work_of(self.classes.room.classes[self.classes.room.present], self.session.game)
        if any(work.guesses.values()) and not any(before.guesses.values()):
            self.display.show_answers.set(False)
        self.classes.set_work(work)

    def _start_study(self) -> None:
        self.session.skip_fill()
        page = self.page
        self._asked_for = page.study(self.snapshot().results) if page.study else None
        self.studies.forget(page.name)
        self.study([page])

    def _keep_run(self) -> None:
        """Set the run aside to compare with, and make the next run the same size."""
        self.session.skip_fill()
        self.session.compare_with(self.session.run)
        size = max(self.session.run.trials)
        with suppress(InputError):
            # A few stepped trials must not turn a round number beside Run into one such as 1,000,002.
            if math.isclose(read_count(self.display.trials.value), size, rel_tol=0.01):
                return
        self.display.trials.set(f"{size:,}")

    def finish_typing(self) -> None:
        self.typing_must_end.emit()

    def show_class(self, name: str) -> None:
        self.choices.choose(CLASSES, ONE)
        self.classes.room.show(self.classes.room.classes, name)

    @Slot(int, str)
    def _show_added_rows(self, stream: int, account: str) -> None:
        self.choices.choose(CLASS_VIEW, "results")
        self.choices.choose(CLASSES, ONE)
        self.chart_stream(stream)
        self.open_page(CLASS_PAGE)
        self.messages.say(account)

    @property
    def saved_file(self) -> SavedFile:
        room = self.classes.room
        return SavedFile(self.session.run, room.classes, room.present, self.display.page_state)

    def open_saved(self, saved: SavedFile) -> None:
        """Show a saved run as it was left, without its classes."""
        self.finish_typing()
        self.messages.clear()
        run = saved.run
        # The seed counts as typed, so that a class that was handed the file keeps its games after a reset.
        self.runs.adopt(run, self.store.name_of(run), seed_typed=True)
        replaced = ""
        if saved.view:
            memories, replaced = with_own_questions(
                run.game, self.display.memories.value, saved.view.memories
            )
            self.display.restore(saved.view.model_copy(update={"memories": memories}))
            self.choices.restore(saved.view.picks)
        self.chart_stream(self.charted_stream)
        self.display.exploring.set(False)
        is_old = self.session.run.stream_version != STREAM_VERSION
        if said := sentences(OLD_STREAM if is_old else "", replaced):
            self.messages.say(said)

    def chart_stream(self, stream: int) -> None:
        game = self.session.game
        if game.stream_noun:
            self.choices.choose(stream_choice(game), game.stream_names[stream])

    def _drop_alarm(self) -> None:
        if (message := self.messages.value) and message.alarm:
            self.messages.clear()

    def open_topic(self, title: str) -> None:
        """Turn to the page that was last open under a topic, or else to its first."""
        names = [page.name for page in self.pages if page.button_title == title]
        if names:  # the button may be a frame behind rules under which its pages no longer apply
            self.open_page(self._last_opened[title] if self._last_opened.get(title) in names else names[0])

    def turn_page(self) -> None:
        """Turn to the next view of the topic on show, or else to the next topic."""
        page = self.page
        views = views_of(self.pages)
        keys = list(views)
        # A page may show another view than its choice's default, as Class does once it has rows.
        controls = self.snapshot().content(page).controls if page.views else None
        at = keys.index(present_view(page, controls or ()))
        self.apply(views[keys[(at + 1) % len(keys)]].opening)

    @Slot()
    def _chart_selected_stream(self) -> None:
        if (stream := self.display.selected_stream.value) is not None:
            self.chart_stream(stream)

    @Slot()
    def _follow_streams(self) -> None:
        if self._stream_names != self.session.game.stream_names:
            self._stream_names = self.session.game.stream_names
            self.display.selected_stream.set(None)

    # Commands

    def _ready(self) -> bool:
        """Enter whatever is being typed, and say whether every setting is right, so that trials may start."""
        self.session.skip_fill()
        self.messages.clear()
        self.finish_typing()
        return self.commit_typing()

    def _launch(self, goals: Callable[[], tuple[int, ...]]) -> None:
        if self._is_stage_free() and self._ready():
            self.runs.make_continuable()
            self.playback.finish_open()
            self.playback.rest()
            try:
                self.session.run_to(goals())
            except InputError as error:
                self.messages.complain(f"Trials: {str(error).rstrip('.')}.")

    def goals_with(self, trials: int) -> tuple[int, ...]:
        """Return each stream's size once some trials are added, on top of any run that is in progress."""
        session = self.session
        base = session.goals if session.computing and session.goals else session.run.trials
        stream = self.display.selected_stream.value
        return goals_after(base, trials, None if stream is None else [stream])

    @Slot()
    def run(self) -> None:
        """Pause a run that is going. Otherwise resume it, or add as many trials as are typed beside Run."""
        if self.session.running:
            self.session.pause()
        else:
            self._launch(lambda: self.session.goals or self.goals_with(read_count(self.display.trials.value)))

    def tenfold(self) -> None:
        """Make the run ten times as large, or start it with ten trials."""

        def goals() -> tuple[int, ...]:
            self.session.pause()
            counts = self.session.run.trials
            stream = self.display.selected_stream.value
            return self.goals_with(9 * (max(counts) if stream is None else counts[stream]) or 10)

        self._launch(goals)

    def _is_stage_free(self) -> bool:
        """Say whether the run's trials may be played, and tell the user if they may not."""
        if self.stage_taken.value:
            self.messages.mention("Play this game by hand, or turn to another page.")
        return not self.stage_taken.value

    def _may_show_a_trial(self) -> bool:
        if not self._is_stage_free():
            return False
        self.display.chart_alone.set(False)
        return self._ready()

    def step(self) -> None:
        if self._may_show_a_trial():
            self.playback.step()
            if self.display.log.value is None:
                self.display.log.set(True)

    def back(self) -> None:
        self.session.skip_fill()
        self.playback.back()

    def to_end(self) -> None:
        if self._may_show_a_trial():
            self.playback.to_end()

    def watch(self) -> None:
        """Start to play trials one after another in the game's view, or pause if that is happening."""
        if self.playback.watching:
            self.playback.hold()
        elif self._may_show_a_trial():
            self.playback.watch()

    @Slot(int)
    def drop(self, stream: int) -> None:
        """Play one trial of a stream in the game's view, and chart that stream."""
        if self._ready() and stream < len(self.session.run.trials):
            if self.display.selected_stream.value not in (None, stream):
                self.display.selected_stream.set(stream)
            self.chart_stream(stream)
            self.playback.drop(stream)

    def use_form(self, settings: Settings, sliding: bool) -> None:
        """Apply the form's settings, and bring back entries that fit again, such as a removed team's name."""
        self.finish_typing()
        entries = self.session.game.settings.entries(self.display.entries.value)
        self.display.entries.set(entries)
        self.runs.configure(settings.with_entries(entries), sliding=sliding)

    def use_rules(self, settings: Settings, is_a_preset: bool = False, keep_copy: bool = False) -> None:
        """Apply a whole set of rules, but keep the user's own entries, such as names.

        Only a preset also keeps those that change how trials go, such as skills. The results wait for trials
        again, so that the new rules' answer is not given away.
        """
        self.finish_typing()
        entries = self.session.game.settings.entries(self.display.entries.value)
        own = settings.fields_with(Trait.OWN)
        if not is_a_preset:
            own &= settings.fields_with(Trait.REVALUES)
        self.display.entries.set({name: entered for name, entered in entries.items() if name in own})
        self.display.exploring.set(False)
        self.runs.configure(settings.with_entries(self.display.entries.value), keep_copy=keep_copy)

    def advance_lesson(self) -> None:
        """Take the next of three steps for a clicker's button: hide the answers, run, and reveal them."""
        has_run = self.session.run.seconds or self.session.computing
        if self.display.answers_hidden and not (has_run or self.stage_taken.value):
            self.run()
        else:
            self.display.toggle_answers()

    def reset(self) -> None:
        self.display.exploring.set(False)
        self.messages.clear()
        self.commit_typing()
        self.runs.restart()

    def undo(self) -> None:
        self._revert(self.history.undo, "There is nothing to undo.", "Undid")

    def redo(self) -> None:
        self._revert(self.history.redo, "There is nothing to redo.", "Redid")

    def _revert(self, act: Callable[[], bool], if_nothing: str, did: str) -> None:
        """Undo or redo a step, and tell the user if it changed a class and the page does not show that."""
        room = self.classes.room
        grid = self.grid
        classes = room.classes
        self.messages.clear()
        try:
            acted = act()
        except InputError as error:
            self.messages.complain(f"Not changed: {error}.")
            return
        self.reverted.emit()
        if not acted:
            self.messages.mention(if_nothing)
        elif room.classes != classes and (grid and grid.rows) == (self.grid and self.grid.rows):
            self.messages.mention(f"{did} a change to your classes.")

    @Slot(object)
    def edit(self, values: Mapping[str, Any]) -> None:
        """Give some settings new values, or say why they cannot have them."""
        try:
            self.runs.configure(self.session.game.settings.changed(**values))
        except InputError as error:
            self.messages.complain(f"Not changed: {error}.")
