"""Everything that a tab holds and can be told to do. Its widgets know only this."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from PySide6.QtCore import QObject, Signal, Slot
from PySide6.QtGui import QGuiApplication

from gamesim_gui.engine.run import Run
from gamesim_gui.engine.runner import OLD_STREAM, goals_after
from gamesim_gui.engine.settings import Settings, Trait
from gamesim_gui.engine.stream_constants import STREAM_VERSION
from gamesim_gui.files.run_store import UNPLAYED, RunStore
from gamesim_gui.files.saved_run import SavedFile
from gamesim_gui.files.window_state import TabState
from gamesim_gui.report.change import Change
from gamesim_gui.report.game import Game
from gamesim_gui.report.grid import Grid
from gamesim_gui.report.page import Page, Results
from gamesim_gui.report.pages.class_choice import CLASS_NAME, CLASSES, ONE
from gamesim_gui.report.pages.classroom import CLASS_VIEW
from gamesim_gui.report.pages.speed_up import THREADS
from gamesim_gui.text import words
from gamesim_gui.text.errors import InputError
from gamesim_gui.text.typed import MAX_TRIALS, fresh_seed, read_count
from gamesim_gui.text.words import sentences
from gamesim_gui.ui.kit.notice import Messages
from gamesim_gui.ui.kit.theme import Look
from gamesim_gui.ui.model.class_desk import ClassDesk
from gamesim_gui.ui.model.class_intake import ClassIntake
from gamesim_gui.ui.model.classroom import Classroom
from gamesim_gui.ui.model.display import Display
from gamesim_gui.ui.model.finder import Finder
from gamesim_gui.ui.model.jobs import Jobs
from gamesim_gui.ui.model.playback import Playback
from gamesim_gui.ui.model.session import Session
from gamesim_gui.ui.model.snapshot import Snapshot
from gamesim_gui.ui.model.studies import Studies


class TabModel(QObject):
    touched = Signal()
    """Something has changed that should be there at the next launch."""
    typing_must_end = Signal()
    """A cell that is being typed in must be entered now."""
    reverted = Signal()
    """Undo or Redo has acted."""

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
        self.store, self.look = store, look
        self.jobs, self.messages = Jobs(self), Messages(self)
        kept = store.get(kind.name, state.run)
        run = kept or Run.empty(kind(), fresh_seed())
        self.session = Session(self, run, state.run if kept else UNPLAYED, store, self.jobs, look)
        self.display = display = Display(self, state)
        # First, so that it has forgotten a replaced run before anything else causes a redraw.
        self.studies = Studies(self.session, self.jobs, self.messages)
        self.playback = Playback(self.session, display, self.jobs, look, pours)
        self.finder = Finder(self.session, self.playback, self.jobs, self.messages)
        self.classes = ClassDesk(room, self.session)
        self.intake = ClassIntake(self, self.classes, self.session, lambda: self.charted_stream)
        self.intake.added.connect(self._show_added_rows)
        self.commit_typing: Callable[[], bool] = lambda: True
        """Applies settings that are typed and not yet entered. False if one is wrong."""
        self.stage_taken = False
        """Whether the view is playing a game of its own, which a trial of the run must not replace."""
        self._streams = run.game.stream_names

        if (display.selected_stream.value or 0) >= len(run.trials):
            display.selected_stream.set(None)
        self.session.threads.set(state.threads)
        if kept:
            self.session.seed_typed = state.seed_typed
            self.session.offer_resume(state.goals or ())
            if state.trial and state.trial[0] < len(run.trials) and 1 <= state.trial[1] <= MAX_TRIALS:
                self.playback.resume_at(*state.trial)

        self.finder.run_opened.connect(lambda: display.log.set(True))
        self.jobs.failed.connect(self.messages.complain)
        self.session.noticed.connect(self.messages.say)
        self.session.replaced.connect(self._follow_run)
        display.choices.set({**run.choices, **state.choices})
        display.choices.follow(self._save_choices)
        display.selected_stream.changed.connect(self._chart_selected_stream)
        display.show_exact.follow(self.session.want_odds)
        for changed in (
            self.session.stored,
            self.session.threads.changed,
            self.playback.stepped,
            display.changed,
        ):
            changed.connect(self.touched)

    def state(self) -> TabState:
        session, focus = self.session, self.playback.focus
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
        return picked or session.game.main_page(session.goals or session.run.trials)

    @property
    def charted_stream(self) -> int:
        return self.session.game.usual_stream(self.session.run.trials, self.display.choices.value)

    def snapshot(self, run: Run[Game] | None = None) -> Snapshot:
        session, display, run = self.session, self.display, run or self.session.shown
        settled = not (session.computing or session.filling or self.playback.watching)
        room = self.classes.room
        choices = display.choices.value | {THREADS: str(session.threads.value), CLASS_NAME.name: room.present}
        results = Results(run, session.odds, choices, settled, classes=room.classes)
        shown = (display.show_exact.value, display.show_headline.value)
        return Snapshot(run, results, dict(self.studies.found), display.layers.value, *shown)

    @property
    def grid(self) -> Grid | None:
        """The grid of the page on show, as it is at this moment."""
        page = self.page
        return self.snapshot().content(page).grid if page.has_entries else None

    def study(self, pages: Sequence[Page], then: Callable[[Snapshot], None] | None = None) -> None:
        """Has the pages' studies carried out, and `then` hands over this moment with what they found."""
        moment = self.snapshot()
        studies = {page.name: study for page in pages if page.study and (study := page.study(moment.results))}

        def hand_over() -> None:
            assert then
            then(moment._replace(studied=dict(self.studies.found)))

        self.studies.ask(studies, hand_over if then else None)

    def open_page(self, name: str) -> None:
        if (message := self.messages.value) and message.alarm and name != self.page.name:
            self.messages.clear()
        self.display.page.set(name)
        self.display.exploring.set(self.display.exploring.value or not self.page.of_lesson)

    @Slot(str, str)
    def choose(self, name: str, key: str) -> None:
        if name == THREADS:
            self.session.threads.set(int(key) if key.isdecimal() else None)
            return
        choices = dict(self.display.choices.value)
        if name == self.session.game.stream_noun and key != choices.get(name):
            choices.pop("rate", None)  # which was another stream's
        if name in ("rate", "size") and key != choices.get(name):
            choices.pop("tail", None)  # which was on another scale
        self.display.choices.set(choices | {name: key})

    @Slot(object)
    def apply(self, change: Change) -> None:
        """Carries out what a page has asked for."""
        if change.settings:
            self.edit(change.settings)
        for name, key in change.choices.items():
            self.choose(name, key)
        if change.work is not None:
            self.classes.set_work(change.work)
        if change.keep is not None:
            self.session.skip_fill()
            self.session.compare_with(self.session.run if change.keep else None)
        if change.keep:  # the next run is then of the same size
            self.display.trials.set(f"{max(self.session.run.trials):,}")
        if change.find:
            self.finder.find(change.find)
        if change.trials:
            self.finder.open_run(*change.trials)
        if change.run_to:
            self._launch(lambda: (change.run_to,) * len(self.session.run.trials))
        if change.copy:
            self.session.skip_fill()
            QGuiApplication.clipboard().setText(change.copy())
            self.messages.mention("Copied.")
        if change.draw:
            self.choose(change.draw, secrets.token_hex(8))

    def finish_typing(self) -> None:
        self.typing_must_end.emit()

    def show_class(self, name: str) -> None:
        self.choose(CLASSES.name, ONE)
        self.classes.room.show(self.classes.room.classes, name)

    @Slot(int, str)
    def _show_added_rows(self, stream: int, account: str) -> None:
        self.apply(Change(choices={CLASS_VIEW.name: "results", CLASSES.name: ONE}))
        self.chart_stream(stream)
        self.open_page("class")
        self.messages.say(account)

    @property
    def saved_file(self) -> SavedFile:
        room, view = self.classes.room, self.display.page_state
        return SavedFile(self.session.run, room.classes, room.present, view)

    def open_saved(self, saved: SavedFile, source: str) -> None:
        """Show a saved run as it was left. `source` is the name of its file."""
        self.finish_typing()
        self.messages.clear()
        run = saved.run
        # The seed counts as typed, so that a class that was handed the file keeps its games after a reset.
        self.session.adopt(run, self.store.name_of(run), seed_typed=True)
        if saved.view:
            self.display.restore(saved.view)
        self.chart_stream(
            run.game.usual_stream(run.trials, saved.view.choices if saved.view else run.choices)
        )
        self.display.exploring.set(bool(saved.view and saved.view.page) and not self.page.of_lesson)
        new_classes = self.classes.open_classes(saved, source)
        said = f"Added to your classes: {words.some(new_classes)}." if new_classes else ""
        if said := sentences(said, OLD_STREAM if self.session.run.stream_version != STREAM_VERSION else ""):
            self.messages.say(said)

    def chart_stream(self, stream: int) -> None:
        if noun := self.session.game.stream_noun:
            self.choose(noun, self.session.game.stream_names[stream])

    def turn_page(self) -> None:
        names = [page.name for page in self.pages]
        self.open_page(names[(names.index(self.page.name) + 1) % len(names)])

    @property
    def _lesson_choices(self) -> set[str]:
        return {choice.name for page in self.session.game.pages if page.of_lesson for choice in page.choices}

    def _save_choices(self, choices: Mapping[str, str]) -> None:
        own = {name: choices[name] for name in sorted(self._lesson_choices & choices.keys())}
        self.session.keep_choices(own)

    @Slot()
    def _chart_selected_stream(self) -> None:
        if (stream := self.display.selected_stream.value) is not None:
            self.chart_stream(stream)

    @Slot()
    def _follow_run(self) -> None:
        own, choices = self._lesson_choices, self.display.choices.value
        others = {name: pick for name, pick in choices.items() if name not in own}
        self.display.choices.set(others | dict(self.session.run.choices))
        if self._streams != self.session.game.stream_names:
            self._streams = self.session.game.stream_names
            self.display.selected_stream.set(None)

    # Commands

    def _ready(self) -> bool:
        """Settings that are typed come first. While one is wrong, nothing runs under the old ones."""
        self.session.skip_fill()
        self.messages.clear()
        self.finish_typing()
        return self.commit_typing()

    def _launch(self, goals: Callable[[], tuple[int, ...]]) -> None:
        if self._ready():
            self.session.make_continuable()
            self.playback.finish_open()
            self.playback.rest()
            try:
                self.session.run_to(goals())
            except InputError as error:
                self.messages.complain(f"Trials: {str(error).rstrip('.')}.")

    def goals_with(self, trials: int) -> tuple[int, ...]:
        """On top of any run in progress."""
        session = self.session
        base = session.goals if session.computing and session.goals else session.run.trials
        stream = self.display.selected_stream.value
        return goals_after(base, trials, None if stream is None else [stream])

    def add(self, trials: int) -> None:
        self._launch(lambda: self.goals_with(trials))

    @Slot()
    def run(self) -> None:
        """Run, pause or resume."""
        if self.session.running:
            self.session.pause()
        else:
            self._launch(lambda: self.session.goals or self.goals_with(read_count(self.display.trials.value)))

    def tenfold(self) -> None:
        def goals() -> tuple[int, ...]:
            self.session.pause()
            counts, stream = self.session.run.trials, self.display.selected_stream.value
            return self.goals_with(9 * (max(counts) if stream is None else counts[stream]) or 10)

        self._launch(goals)

    def _may_show_a_trial(self) -> bool:
        if self.stage_taken:
            self.messages.mention("Play this game by hand, or turn to another page.")
        return not self.stage_taken and self._ready()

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
        """Watch or pause."""
        if self.playback.watching:
            self.playback.hold()
        elif self._may_show_a_trial():
            self.playback.watch()

    @Slot(int)
    def drop(self, stream: int) -> None:
        if self._ready() and stream < len(self.session.run.trials):
            if self.display.selected_stream.value not in (None, stream):
                self.display.selected_stream.set(stream)
            self.chart_stream(stream)
            self.playback.drop(stream)

    def use_form(self, settings: Settings, sliding: bool) -> None:
        """Use the settings in the form, with any entries that were set aside and now have room again."""
        self.finish_typing()
        entries = self.session.game.settings.entries(self.display.entries.value)
        self.display.entries.set(entries)
        self.session.configure(settings.with_entries(entries), sliding=sliding)

    def use_rules(self, settings: Settings, keep_copy: bool = False) -> None:
        """Use a whole set of rules, such as a preset. What is the person's own stays as it is.

        New rules are a new question, so their answer waits.
        """
        self.finish_typing()
        entries, own = (
            self.session.game.settings.entries(self.display.entries.value),
            settings.fields_with(Trait.OWN),
        )
        self.display.entries.set({name: entered for name, entered in entries.items() if name in own})
        self.display.exploring.set(False)
        self.session.configure(settings.with_entries(self.display.entries.value), keep_copy=keep_copy)

    def advance_lesson(self) -> None:
        """For a clicker's one spare button: hide the answers, run while they are hidden, and reveal them."""
        if self.display.answers_hidden and not (self.session.run.seconds or self.session.computing):
            self.run()
        else:
            self.display.toggle_answers()

    def reset(self) -> None:
        self.display.exploring.set(False)
        self.messages.clear()
        self.commit_typing()
        self.session.restart()

    def undo(self) -> None:
        self._revert(self.session.undo, "There is nothing to undo.", "Undid")

    def redo(self) -> None:
        self._revert(self.session.redo, "There is nothing to redo.", "Redid")

    def _revert(self, act: Callable[[], bool], if_nothing: str, did: str) -> None:
        """Undo or redo a step. A change to a class that the page does not show is spoken of."""
        room, grid = self.classes.room, self.grid
        classes = room.classes
        self.messages.clear()
        acted = act()
        self.reverted.emit()
        if not acted:
            self.messages.mention(if_nothing)
        elif room.classes != classes and (grid and grid.rows) == (self.grid and self.grid.rows):
            self.messages.mention(f"{did} a change to your classes.")

    @Slot(object)
    def edit(self, changes: Mapping[str, Any]) -> None:
        try:
            self.session.configure(self.session.game.settings.changed(**changes))
        except InputError as error:
            self.messages.complain(f"Not changed: {error}.")
