"""A tab's model, which joins the parts in `ui.model`, restores them, and routes a page's changes."""

from collections.abc import Callable
from typing import assert_never

from PySide6.QtCore import QObject, Signal, Slot
from PySide6.QtGui import QGuiApplication

from gamesim_gui.classroom.handout_question import with_own_questions
from gamesim_gui.engine.run import Run
from gamesim_gui.engine.runner import OLD_STREAM
from gamesim_gui.engine.stream_constants import STREAM_VERSION
from gamesim_gui.files.run_store import UNPLAYED, RunStore
from gamesim_gui.files.saved_run import SavedFile
from gamesim_gui.files.window_state import TabState
from gamesim_gui.report import change as changes
from gamesim_gui.report.change import Change
from gamesim_gui.report.game import Game
from gamesim_gui.report.results import Results
from gamesim_gui.text.errors import InputError
from gamesim_gui.text.typed import MAX_TRIALS, fresh_seed
from gamesim_gui.text.words import sentences
from gamesim_gui.ui.classroom.editor import ClassEditor
from gamesim_gui.ui.classroom.roster import ClassRoster
from gamesim_gui.ui.kit.notice import Messages
from gamesim_gui.ui.kit.theme import Appearance
from gamesim_gui.ui.model.commands import TabCommands
from gamesim_gui.ui.model.display import Display
from gamesim_gui.ui.model.finder import Finder
from gamesim_gui.ui.model.history import History
from gamesim_gui.ui.model.jobs import Jobs
from gamesim_gui.ui.model.page_choices import PageChoices
from gamesim_gui.ui.model.pages import ShownPages
from gamesim_gui.ui.model.playback import Playback, Tempo
from gamesim_gui.ui.model.run_changes import RunChanges
from gamesim_gui.ui.model.sample_player import SamplePlayer
from gamesim_gui.ui.model.session import HeldRun, Session
from gamesim_gui.ui.model.studies import Studies


class TabModel(QObject):
    touched = Signal()
    """Emitted when something has changed which should be there at the next launch."""
    class_met = Signal()
    """Emitted when nothing that the last class played may stay on show."""
    reverted = Signal()
    """Emitted after Undo or Redo."""

    def __init__(
        self,
        parent: QObject,
        kind: type[Game],
        state: TabState,
        store: RunStore,
        roster: ClassRoster,
        appearance: Appearance,
        tempo: Tempo,
    ) -> None:
        super().__init__(parent)
        self.store = store
        self.appearance = appearance
        self.jobs = Jobs(self)
        self.messages = Messages(self)
        self.history = History()
        self.display = Display(self, state)
        stored = store.get(kind.name, state.run)
        held = HeldRun(Run.empty(kind(), fresh_seed()), UNPLAYED)
        if stored:
            held = HeldRun(stored, state.run, state.seed_typed)
        self.session = Session(self, held, store, self.jobs, appearance)
        self.runs = RunChanges(self.session, self.history, store, self.messages)
        self.choices = PageChoices(self.session, self.display)
        self.studies = Studies(self.session, self.jobs, self.messages)
        self.playback = Playback(self.session, self.runs, self.display, self.jobs, appearance, tempo)
        self.samples = SamplePlayer(self.session, self.playback, self.jobs, appearance, tempo.pours)
        self.finder = Finder(self.session, self.playback, self.jobs, self.messages)
        self.pages = ShownPages(
            self.session, self.display, self.studies, self.samples, self.messages, self.results
        )
        self.commands = TabCommands(
            self.session, self.runs, self.playback, self.display, self.choices, self.pages, self.messages
        )
        self.classes = ClassEditor(roster, self.session, self.display, self.history)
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
                self.display.game_wanted.set(False)

    def _connect_parts(self) -> None:
        session = self.session
        display = self.display
        self.finder.sample_opened.connect(lambda: display.log.set(True))
        self.jobs.failed.connect(self.messages.complain)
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

    def results(self, run: Run[Game] | None = None) -> Results:
        """Gather what the pages are built from, for a state of the run or else the one that is charted."""
        session = self.session
        return Results(
            run or session.charted,
            session.odds.value,
            picks=self.display.picks.value,
            memories=self.display.memories.value,
            settled=not (session.computing or session.filling or self.playback.watching),
            classes=self.classes.roster.classes,
            present_class=self.classes.roster.present,
            threads=session.threads.value,
            playing=self.samples.playing,
        )

    @Slot(object)
    def apply(self, change: Change) -> None:
        """Carry out a change that a page has asked for."""
        match change:
            case changes.Choose(choice, text):
                self.messages.clear_alarm()
                self.choices.choose(choice, text)
            case changes.Remember(memory, value):
                self.display.memories.set(self.display.memories.value | memory.stored(value))
            case changes.OpenPage(name):
                self.pages.open(name)
                self.commands.commit_typing()
            case changes.EditSettings(values):
                self.commands.edit(values)
            case changes.SetClassWork(work):
                self.classes.set_work(work)
            case changes.KeepRun():
                self.commands.keep_run()
            case changes.ForgetKeptRun():
                self.session.skip_fill()
                self.session.compare_with(None)
            case changes.FindTrial(rate):
                self.finder.find(rate)
            case changes.OpenTrials(stream, numbers, description):
                self.finder.open_sample(stream, numbers, description)
            case changes.AddSamples(more):
                self.commands.add_samples(lambda _: more)
            case changes.RunTo(trials):
                self.commands.run_to(trials)
            case changes.StartStudy():
                self.pages.study_afresh()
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

    def meet_class(self, last: str) -> None:
        """Hide the answers, put the `last` class's run aside, and bring back the present class's."""
        display = self.display
        roster = self.classes.roster
        runs = dict(display.class_runs.value)
        own = runs.pop(roster.present, "")
        runs[last] = self.runs.set_aside()
        display.class_runs.set({each: run for each, run in runs.items() if run and each in roster.classes})
        display.show_answers.set(False)
        display.exploring.set(False)
        self.messages.clear()
        self.runs.take_up(own)
        self.class_met.emit()
        settings = self.session.game.settings
        if not (own or settings.plays_like(type(settings)())):
            self.messages.say(f"{roster.present} has no run yet, and the rules are as {last} left them.")

    @property
    def saved_file(self) -> SavedFile:
        roster = self.classes.roster
        return SavedFile(self.session.run, roster.classes, roster.present, self.display.page_state)

    def open_saved(self, saved: SavedFile) -> None:
        """Show a saved run as it was left, without its classes."""
        self.commands.finish_typing()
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
        self.choices.chart_stream(self.choices.charted_stream)
        self.display.exploring.set(False)
        is_old = self.session.run.stream_version != STREAM_VERSION
        if said := sentences(OLD_STREAM if is_old else "", replaced):
            self.messages.say(said)

    # Commands

    def undo(self) -> None:
        self._revert(self.history.undo, "There is nothing to undo.", "Undid")

    def redo(self) -> None:
        self._revert(self.history.redo, "There is nothing to redo.", "Redid")

    def _revert(self, act: Callable[[], bool], if_nothing: str, did: str) -> None:
        """Undo or redo a step, and tell the user if it changed a class and the page does not show that."""
        roster = self.classes.roster
        grid = self.pages.grid
        classes, present = roster.classes, roster.present
        self.messages.clear()
        try:
            acted = act()
        except InputError as error:
            self.messages.complain(f"Not changed: {error}.")
            return
        self.reverted.emit()
        if roster.present != present:
            roster.turn()
        if not acted:
            self.messages.mention(if_nothing)
        elif roster.classes != classes and (grid and grid.rows) == (self.pages.grid and self.pages.grid.rows):
            self.messages.mention(f"{did} a change to your classes.")
