"""Everything that a tab holds and can be told to do. Its widgets know only this."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, Signal, Slot

from gamesim_gui.engine.run import Run
from gamesim_gui.engine.runner import goals_after
from gamesim_gui.files.run_store import UNPLAYED, RunStore
from gamesim_gui.files.window_state import TabState
from gamesim_gui.report.game import Game
from gamesim_gui.report.overlay import overlaid
from gamesim_gui.report.page import Page, PageContent, Results
from gamesim_gui.text.errors import InputError
from gamesim_gui.text.typed import MAX_TRIALS, fresh_seed, read_count
from gamesim_gui.ui.kit.notice import Messages
from gamesim_gui.ui.kit.theme import Look
from gamesim_gui.ui.model.display import Display
from gamesim_gui.ui.model.finder import Finder
from gamesim_gui.ui.model.jobs import Jobs
from gamesim_gui.ui.model.playback import Playback
from gamesim_gui.ui.model.session import Session


class TabModel(QObject):
    touched = Signal()
    """Something has changed that should be there at the next launch."""

    def __init__(
        self, parent: QObject, kind: type[Game], state: TabState, store: RunStore, look: Look, pours: bool
    ) -> None:
        super().__init__(parent)
        self.store, self.look = store, look
        self.jobs, self.messages, self.trial_messages = Jobs(self), Messages(self), Messages(self)
        kept = store.get(kind.name, state.run)
        run = kept or Run.empty(kind(), fresh_seed())
        self.session = Session(self, run, state.run if kept else UNPLAYED, store, self.jobs, look)
        self.display = display = Display(self, state)
        self.playback = Playback(self.session, display, self.jobs, look, pours)
        self.finder = Finder(self.session, self.playback, self.jobs, self.trial_messages)
        self.commit_typing: Callable[[], bool] = lambda: True
        """Applies settings that are typed and not yet entered. False if one is wrong."""
        self._streams = run.game.stream_names

        if (display.selected_stream.value or 0) >= len(run.trials):
            display.selected_stream.set(None)
        self.session.threads.set(state.threads)
        if kept:
            self.session.seed_typed = state.seed_typed
            self.session.offer_resume(state.goals or ())
            if state.trial and state.trial[0] < len(run.trials) and 1 <= state.trial[1] <= MAX_TRIALS:
                self.playback.resume_at(*state.trial)

        self.jobs.failed.connect(self.messages.complain)
        self.session.noticed.connect(self.messages.say)
        self.session.replaced.connect(self._follow_streams)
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
    def page(self) -> Page:
        session = self.session
        picked = next((page for page in session.game.pages if page.name == self.display.page.value), None)
        return picked or session.game.main_page(session.goals or session.run.trials)

    @property
    def charted_stream(self) -> int:
        return self.session.game.usual_stream(self.session.run.trials, self.display.choices.value)

    def results(self, run: Run[Game] | None = None) -> Results:
        session = self.session
        settled = not (session.computing or session.filling or self.playback.watching)
        odds = session.odds if self.display.show_exact.value else None
        return Results(run or session.shown, odds, self.display.choices.value, settled)

    def content(self, page: Page, results: Results) -> PageContent:
        """With the compared run laid over it."""
        content = page.build(results)
        if other := self.display.compared.value:
            earlier = other.game.page(page.name).build(Results(other, None, results.choices)).chart
            name = other.game.settings.contrast(results.run.game.settings) or other.game.size(other.trials)
            return content._replace(chart=overlaid(content.chart, earlier, f"Earlier: {name}"))
        return content

    def caption(self) -> str:
        other = self.display.compared.value
        earlier = f" Earlier run: {other.game.caption(other)}" if other else ""
        return self.session.game.caption(self.session.shown) + earlier

    @Slot(str, str)
    def choose(self, name: str, key: str) -> None:
        choices = dict(self.display.choices.value)
        if name == self.session.game.stream_noun and key != choices.get(name):
            choices.pop("rate", None)  # which was another stream's
        self.display.choices.set(choices | {name: key})

    def chart_stream(self, stream: int) -> None:
        if noun := self.session.game.stream_noun:
            self.choose(noun, self.session.game.stream_names[stream])

    def turn_page(self) -> None:
        names = [page.name for page in self.session.game.pages]
        self.display.page.set(names[(names.index(self.page.name) + 1) % len(names)])

    @Slot()
    def _chart_selected_stream(self) -> None:
        if (stream := self.display.selected_stream.value) is not None:
            self.chart_stream(stream)

    @Slot()
    def _follow_streams(self) -> None:
        if self._streams != self.session.game.stream_names:
            self._streams = self.session.game.stream_names
            self.display.selected_stream.set(None)

    # Commands

    def _ready(self) -> bool:
        """Settings that are typed come first. While one is wrong, nothing runs under the old ones."""
        self.session.skip_fill()
        self.messages.clear()
        ready = self.commit_typing()
        if not ready and self.look.presenting:
            self.messages.complain("A setting needs fixing. Press Esc to see it.")
        return ready

    def _launch(self, goals: Callable[[], tuple[int, ...]]) -> None:
        if self._ready():
            self.session.make_continuable()
            self.playback.finish_open()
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

    def run_experiment(self) -> None:
        experiment = self.session.game.experiment
        assert experiment
        if self._ready():
            self.reset()
            self.display.page.set(experiment.name)
            self.session.run_to(
                goals_after(self.session.run.trials, experiment.trials(experiment.default_limit))
            )

    def step(self) -> None:
        if self._ready():
            self.playback.step()

    def back(self) -> None:
        self.session.skip_fill()
        self.playback.back()

    def to_end(self) -> None:
        if self._ready():
            self.playback.to_end()

    def watch(self) -> None:
        """Watch or pause."""
        if self.playback.watching:
            self.playback.hold()
        elif self._ready():
            self.playback.watch()

    @Slot(int)
    def drop(self, stream: int) -> None:
        if self._ready() and stream < len(self.session.run.trials):
            if self.display.selected_stream.value not in (None, stream):
                self.display.selected_stream.set(stream)
            self.chart_stream(stream)
            self.playback.drop(stream)

    def reset(self) -> None:
        self.messages.clear()
        self.commit_typing()
        self.session.restart()

    def undo(self) -> None:
        self.messages.clear()
        if not self.session.undo():
            self.messages.mention("There is nothing to undo.")

    def redo(self) -> None:
        self.messages.clear()
        if not self.session.redo():
            self.messages.mention("There is nothing to redo.")

    @Slot(object)
    def edit(self, changes: dict[str, Any]) -> None:
        try:
            self.session.configure(self.session.game.settings.changed(**changes))
        except InputError as error:
            self.messages.complain(f"Not changed: {error}.")
