"""Holding one tab's run, growing it on a worker, and pacing what the charts show of it."""

from collections.abc import Sequence
from dataclasses import replace
from time import perf_counter
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal, Slot

from gamesim_gui.engine.carry_over import carried_over
from gamesim_gui.engine.checkpoints import between
from gamesim_gui.engine.run import Run
from gamesim_gui.engine.runner import extend, grow
from gamesim_gui.engine.settings import Settings
from gamesim_gui.engine.stream_constants import STREAM_VERSION
from gamesim_gui.engine.trial import Trial
from gamesim_gui.files.run_store import RunStore
from gamesim_gui.report.choices import Picks
from gamesim_gui.report.game import Game
from gamesim_gui.text.typed import MAX_TRIALS
from gamesim_gui.ui.kit.observable import Observable
from gamesim_gui.ui.kit.theme import Appearance
from gamesim_gui.ui.model.jobs import Job, Jobs, JobSlot
from gamesim_gui.ui.model.odds import ExactOdds

_LONGEST_FILL_SECONDS = 2.0
_FILL_SECONDS_A_CHECKPOINT = 0.12
_NOTICEABLE_SECONDS = 0.25
_FILL_FRAME_MS = 33
_LIVE_FRAME_MS = 200
"""While a run computes, the charts are redrawn at this interval, since drawing slows the workers down."""


class Fill(NamedTuple):
    """The timing of a fill: the charts' walk through the checkpoints of trials computed too fast to see."""

    began: float
    seconds: float

    @property
    def progress(self) -> float:
        return (perf_counter() - self.began) / self.seconds


class HeldRun(NamedTuple):
    """A run, its name in the store, whether its seed was typed, and the sizes that it aims for."""

    run: Run[Game]
    name: str
    seed_typed: bool = False
    goals: tuple[int, ...] | None = None


def without_tables(run: Run[Game]) -> Run[Game]:
    """Return a run with a fresh copy of its game, since a game that has been played holds large tables."""
    return replace(run, game=type(run.game)(run.game.settings))


class Session(QObject):
    """The only holder of a tab's run. It hands each state of that run to the store."""

    progressed = Signal()
    """Emitted when the counts on show have changed, or counting has started or stopped."""
    stored = Signal()
    """Emitted when the store has a newer state of the run."""
    replaced = Signal()
    """Emitted when the session holds another run, with other trials."""
    revalued = Signal()
    """Emitted when the run has the same trials, with other prizes or payoffs."""
    annotated = Signal()
    """Emitted when the run's picks, or the run that it is compared with, have changed."""

    def __init__(
        self, parent: QObject, held: HeldRun, store: RunStore, jobs: Jobs, appearance: Appearance
    ) -> None:
        super().__init__(parent)
        self._store = store
        self._jobs = jobs
        self._appearance = appearance
        self.run = carried_over(held.run)
        self.charted = self.run
        """The state of the run that the charts show, which lags behind it during a fill."""
        self.origin = self.run
        """The run as it was when the latest command to add trials was given."""
        self.name = held.name
        self.seed_typed = held.seed_typed
        self.goals = held.goals
        """How many trials each stream is to reach, or None once all have."""
        self.edition = 0
        """Goes up whenever the run is replaced or revalued, before any signal says so."""
        self.odds = ExactOdds(self, jobs, self.game)
        self.threads: Observable[int | None] = Observable(self, None)
        """How many threads runs are played on, or None for all the cores."""
        self.threads.changed.connect(self._use_threads)
        self._worker = JobSlot(jobs)
        self._fill: Fill | None = None
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._tick)
        self._set_run(self.run)

    @property
    def game(self) -> Game:
        return self.run.game

    @property
    def computing(self) -> bool:
        return self._worker.is_busy

    @property
    def paused(self) -> bool:
        return self.goals is not None and not self.computing

    @property
    def filling(self) -> bool:
        return self._fill is not None

    @property
    def running(self) -> bool:
        """True while trials are being computed.

        Unless they took almost no time, it stays true until the charts have caught up.
        """
        was_noticeable = self.run.seconds - self.origin.seconds > _NOTICEABLE_SECONDS
        return self.computing or (self.filling and was_noticeable)

    @property
    def grown(self) -> float:
        """The fraction of the run so far that the charts show."""
        return self.charted.total / self.run.total if self.run.total else 1

    # Adding trials

    def run_to(self, goals: tuple[int, ...], with_kept: bool = False) -> None:
        """Start playing trials on a worker, until each stream has the number that is its goal.

        With `with_kept`, any run that is kept to compare with then grows to the same size.
        """
        self.pause()
        origin = self.run
        threads = self.threads.value
        goals = tuple(map(max, goals, origin.trials))
        self.origin = origin
        self.goals = goals

        def work(job: Job) -> Run[Game] | None:
            for run in grow(origin, goals, threads, job.stop):
                job.report(run)
            kept = origin.kept and carried_over(origin.kept)
            if not (with_kept and kept and kept.stream_version == STREAM_VERSION):
                return None
            sizes = [trials and max(trials, *goals) for trials in kept.trials]
            return extend(kept, sizes, threads, job.stop)

        self._worker.start(work, self._finish, self._fail)
        passed = max(
            len(between(self.game.checkpoints, *span)) for span in zip(origin.trials, goals, strict=True)
        )
        if self._appearance.animate and passed > 1:
            self._fill = Fill(perf_counter(), min(_LONGEST_FILL_SECONDS, passed * _FILL_SECONDS_A_CHECKPOINT))
        self._timer.start(_LIVE_FRAME_MS)
        self.progressed.emit()

    def pause(self) -> None:
        """Stop the worker and the charts' animation at once. Trials that finish later are dropped."""
        if self.computing or self.filling:
            self._halt()

    def _halt(self) -> None:
        self._pull()
        self._worker.cancel()
        self._fill = None
        self._chart(self.run)

    def skip_fill(self) -> None:
        """Bring the charts up to all that has been counted."""
        if self._fill:
            self._fill = None
            self._tick()

    def offer_resume(self, goals: Sequence[int]) -> None:
        """Treat the run as paused on its way to `goals` trials in each stream, unless those are invalid."""
        if len(goals) == len(self.run.trials) and max(goals) <= MAX_TRIALS:
            self.goals = tuple(goals)
            self._set_run(self.run)
            self.progressed.emit()

    @Slot()
    def give_up_goals(self) -> None:
        if self.paused:
            self.goals = None
            self.stored.emit()
            self.progressed.emit()

    def count(self, trial: Trial) -> None:
        """Add a trial that was watched to its end. It must be the next of its stream."""
        assert trial.number == self.run.trials[trial.stream] + 1
        self._set_run(self.run.with_trial(trial.stream, trial.cells))
        self.origin = self.run
        self._chart(self.run)

    # Changing the run. `RunChanges` decides when, and makes each change a step of Undo.

    def swap(self, new: HeldRun) -> HeldRun:
        """Hold another run, and return the one that was held until now."""
        self.pause()
        old = HeldRun(without_tables(self.run), self.name, self.seed_typed, self.goals)
        self.name = new.name
        self.seed_typed = new.seed_typed
        self.goals = new.goals
        self._begin_edition(new.run)
        self.origin = new.run
        self.replaced.emit()
        self.progressed.emit()
        return old

    def revalue(self, settings: Settings) -> None:
        """Give the run's trials other prizes or payoffs. A run in progress goes on."""
        going_on = self.goals if self.computing else None
        self.pause()
        self._begin_edition(replace(self.run, game=type(self.game)(settings)))
        self.revalued.emit()
        self._chart(self.run)
        if going_on:
            self.run_to(going_on)

    def _begin_edition(self, run: Run[Game]) -> None:
        self.edition += 1
        self.odds.follow(run.game)
        self.charted = run
        self._set_run(run)

    def keep_picks(self, picks: Picks) -> None:
        if picks != self.run.picks:
            self._annotate(picks, self.run.kept)

    def compare_with(self, run: Run[Game] | None) -> None:
        """Keep another run beside this one, or with None, forget the one that is kept."""
        self._annotate(self.run.picks, replace(without_tables(run), picks={}, kept=None) if run else None)

    def _annotate(self, picks: Picks, kept: Run[Game] | None) -> None:
        self.charted = replace(self.charted, picks=picks, kept=kept)
        self._set_run(replace(self.run, picks=picks, kept=kept))
        self.annotated.emit()

    # Following the worker

    @Slot()
    def _use_threads(self) -> None:
        if self.computing and self.goals:
            self.run_to(self.goals)

    def _finish(self, kept: Run[Game] | None) -> None:
        self._pull()
        self._worker.cancel()  # so that its counts are not pulled again
        if kept and self.run.kept is self.origin.kept:
            self.compare_with(kept)
        self._timer.setInterval(_FILL_FRAME_MS)
        self._tick()

    def _fail(self, problem: str) -> None:
        self._halt()
        self._jobs.failed.emit(problem)

    def _pull(self) -> None:
        """Take the worker's latest counts, and keep the picks and the kept run that were set meanwhile."""
        if latest := self._worker.latest:
            self._set_run(replace(latest, picks=self.run.picks, kept=self.run.kept))

    def _set_run(self, run: Run[Game]) -> None:
        self.run = run
        self.name = self._store.put(self.name, run)
        self.stored.emit()
        if self.goals and all(done >= goal for done, goal in zip(run.trials, self.goals, strict=True)):
            self.goals = None

    @Slot()
    def _tick(self) -> None:
        self._pull()
        progress = self._fill.progress if self._fill else 1
        if progress < 1:
            self._chart(self.run.part_way_from(self.origin, progress**2))
        else:
            self._fill = None
            self._chart(self.run)

    def _chart(self, run: Run[Game]) -> None:
        self.charted = run
        if not (self.computing or self.filling):
            self._timer.stop()
        self.progressed.emit()
