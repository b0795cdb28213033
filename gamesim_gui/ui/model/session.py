"""One tab's run: grows it on a worker, and paces what the charts show of it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from time import perf_counter
from typing import NamedTuple, TypeAlias

from PySide6.QtCore import QObject, QTimer, Signal, Slot

from gamesim_gui.engine.arrays import Floats
from gamesim_gui.engine.carry_over import carried_over
from gamesim_gui.engine.checkpoints import between
from gamesim_gui.engine.run import Run
from gamesim_gui.engine.runner import OLD_STREAM, grow
from gamesim_gui.engine.settings import Settings
from gamesim_gui.engine.stream_constants import STREAM_VERSION
from gamesim_gui.engine.trial import Trial
from gamesim_gui.files.run_store import UNPLAYED, RunStore, fingerprint, new_name
from gamesim_gui.report.game import Game
from gamesim_gui.text.typed import MAX_TRIALS, fresh_seed
from gamesim_gui.ui.kit.observable import Observable
from gamesim_gui.ui.kit.theme import Look
from gamesim_gui.ui.model.classroom import ClassStep
from gamesim_gui.ui.model.jobs import Job, Jobs

_FILL_SECONDS, _FILL_SECONDS_A_CHECKPOINT = 2.0, 0.12
_NOTICEABLE_SECONDS = 0.25
_FILL_FRAME_MS = 33
_LIVE_FRAME_MS = 125
"""Drawing holds the interpreter, so frames are fewer while the workers need it."""


class Fill(NamedTuple):
    """The charts' walk through the checkpoints of trials that were computed too fast to see."""

    began: float
    seconds: float


class Earlier(NamedTuple):
    """A run that was replaced, as Undo brings it back."""

    run: Run[Game]
    name: str
    seed_typed: bool
    goals: tuple[int, ...] | None


Undoable: TypeAlias = Earlier | Settings | ClassStep
"""A step of Undo. Settings stand for a change of prizes, which kept the run."""


class Session(QObject):
    progressed = Signal()
    """The counts on show have changed, or counting has started or stopped."""
    odds_changed = Signal()
    stored = Signal()
    """The store has a newer state of the run."""
    replaced = Signal()
    """It is another run now, with other trials."""
    revalued = Signal()
    """It has the same trials, with other prizes or payoffs."""
    annotated = Signal()
    """The choices of its lesson's pages, or the run that it is compared with, have changed."""
    noticed = Signal(str)

    def __init__(
        self, parent: QObject, run: Run[Game], name: str, store: RunStore, jobs: Jobs, look: Look
    ) -> None:
        super().__init__(parent)
        self._store, self._jobs, self._look = store, jobs, look
        self.name = name
        """In the store."""
        self.run = self.shown = self.origin = run = carried_over(run)
        """All that is counted; what the charts show of it; and where the latest command found it."""
        self.goals: tuple[int, ...] | None = None
        """Until they are reached."""
        self.seed_typed = False
        self.threads: Observable[int | None] = Observable(self, None)
        """None is all the cores."""
        self.threads.changed.connect(self._use_threads)
        self.odds: Floats | None = None
        self.odds_problem = ""
        self._worker: Job | None = None
        self._odds_job: Job | None = None
        self._fill: Fill | None = None
        self._undoable: list[Undoable] = []
        self._redoable: list[Undoable] = []
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._tick)
        self._set_run(run)
        self._find_odds()

    @property
    def game(self) -> Game:
        return self.run.game

    @property
    def computing(self) -> bool:
        return self._worker is not None

    @property
    def paused(self) -> bool:
        return self.goals is not None and not self.computing

    @property
    def filling(self) -> bool:
        return self._fill is not None

    @property
    def running(self) -> bool:
        """As the user sees it: a run that took a noticeable time is not over until its bars have filled."""
        return self.computing or (
            self.filling and self.run.seconds - self.origin.seconds > _NOTICEABLE_SECONDS
        )

    @property
    def grown(self) -> float:
        """The part of the run that the charts show so far."""
        return self.shown.total / self.run.total if self.run.total else 1

    # Adding trials

    def run_to(self, goals: tuple[int, ...]) -> None:
        self.make_continuable()
        self.pause()
        origin, threads = self.run, self.threads.value
        self.origin, self.goals = origin, tuple(map(max, goals, origin.trials))
        goals = self.goals

        def work(job: Job) -> None:
            for run in grow(origin, goals, threads, job.stop):
                job.report(run)

        self._worker = self._jobs.start(work, self._finish, self._fail)
        passed = max(
            len(between(self.game.checkpoints, *span)) for span in zip(origin.trials, goals, strict=True)
        )
        if self._look.animate and passed > 1:
            self._fill = Fill(perf_counter(), min(_FILL_SECONDS, passed * _FILL_SECONDS_A_CHECKPOINT))
        self._timer.start(_LIVE_FRAME_MS)
        self.progressed.emit()

    def pause(self) -> None:
        """Takes effect at once: whatever the worker finishes afterwards is dropped. Ends the fill too."""
        if self._worker or self._fill:
            self._pull()
            if self._worker:
                self._worker.cancel()
            self._worker = self._fill = None
            self._show(self.run)

    def skip_fill(self) -> None:
        if self._fill:
            self._fill = None
            self._tick()

    @Slot()
    def _use_threads(self) -> None:
        if self.computing and self.goals:
            self.run_to(self.goals)

    def offer_resume(self, goals: Sequence[int]) -> None:
        """Offer to resume a run that was cut short."""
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
        """A trial that was watched to its end, which is the next of its stream."""
        assert trial.number == self.run.trials[trial.stream] + 1
        self._set_run(self.run.with_trial(trial.stream, trial.cells))
        self.origin = self.run
        self._show(self.run)

    def make_continuable(self) -> None:
        if self.run.stream_version != STREAM_VERSION:
            self.restart()
            self.noticed.emit(f"{OLD_STREAM} The old one is under Recent runs.")

    # Changing runs

    def restart(self, game: Game | None = None, seed: int | None = None) -> None:
        kept = self.run.seed if self.seed_typed else fresh_seed()
        self.adopt(self._fresh(game or self.game, kept if seed is None else seed))

    def reseed(self, typed: int | None) -> None:
        self.adopt(
            self._fresh(self.game, fresh_seed() if typed is None else typed), seed_typed=typed is not None
        )

    def _fresh(self, game: Game, seed: int) -> Run[Game]:
        spent = ("tail", "runs") if game is self.game else ("tail",)
        choices = {name: pick for name, pick in self.run.choices.items() if name not in spent}
        return replace(Run.empty(game, seed), choices=choices, kept=self.run.kept)

    def configure(self, settings: Settings, keep_copy: bool = False, sliding: bool = False) -> None:
        """With `keep_copy`, a run that is only revalued also stays under Recent runs as it was.

        The values that a slider passes while it is `sliding` are one step of Undo, and share a seed.
        """
        if settings.plays_like(self.game.settings):
            if settings != self.game.settings:
                self.name = UNPLAYED if keep_copy else self.name
                self.record(self._revalue(settings))
        elif sliding and not self.run.total:
            self._replace(
                Earlier(
                    self._fresh(type(self.game)(settings), self.run.seed), UNPLAYED, self.seed_typed, None
                )
            )
        else:
            self.restart(type(self.game)(settings))

    def adopt(self, run: Run[Game], name: str = UNPLAYED, seed_typed: bool | None = None) -> None:
        """The run that it replaces stays in the store, and Undo brings it back."""
        typed = self.seed_typed if seed_typed is None else seed_typed
        if self.name == UNPLAYED and self.game.settings.own_entries not in (
            {},
            run.game.settings.own_entries,
        ):
            self._store.put(
                new_name(), self.run
            )  # or the next run with no trials would replace what was typed
        earlier = self._replace(Earlier(carried_over(run), name, typed, None))
        if fingerprint(earlier.run) != fingerprint(run):
            self.record(earlier)

    def keep_choices(self, choices: Mapping[str, str]) -> None:
        if choices != self.run.choices:
            self._annotate(choices, self.run.kept)

    def compare_with(self, run: Run[Game] | None) -> None:
        # A fresh game, since one that has been played holds large tables.
        bare = replace(run, game=type(run.game)(run.game.settings), choices={}, kept=None) if run else None
        self._annotate(self.run.choices, bare)

    def _annotate(self, choices: Mapping[str, str], kept: Run[Game] | None) -> None:
        self.shown = replace(self.shown, choices=choices, kept=kept)
        self._set_run(replace(self.run, choices=choices, kept=kept))
        self.annotated.emit()

    def undo(self) -> bool:
        """Whether there was anything to undo."""
        return self._revert(self._undoable, self._redoable)

    def redo(self) -> bool:
        return self._revert(self._redoable, self._undoable)

    def record(self, change: Undoable) -> None:
        self._undoable.append(change)
        self._redoable.clear()

    def _revert(self, changes: list[Undoable], opposites: list[Undoable]) -> bool:
        if not changes:
            return False
        change = changes.pop()
        if isinstance(change, ClassStep):
            opposites.append(change.revert())
            return True
        if isinstance(change, Settings):
            opposites.append(self._revalue(change))
            return True
        self.pause()
        # The run may have been restored and continued since, and must not lose those trials.
        kept = self._store.get(self.game.name, change.name) if change.run.total else None
        if kept and kept.total > change.run.total:
            change = change._replace(run=replace(kept, game=change.run.game))
        opposites.append(self._replace(change))
        return True

    def _revalue(self, settings: Settings) -> Settings:
        before: Settings = self.game.settings
        going_on = self.goals if self.computing else None
        self.pause()
        self._set_run(replace(self.run, game=type(self.game)(settings)))
        self.shown = self.run
        self.revalued.emit()
        self._show(self.run)
        if going_on:
            self.run_to(going_on)
        return before

    def _replace(self, new: Earlier) -> Earlier:
        self.pause()
        settings = self.game.settings
        # A fresh game, since one that has been played holds large tables.
        old = Earlier(
            replace(self.run, game=type(self.game)(settings)), self.name, self.seed_typed, self.goals
        )
        self.name, self.seed_typed, self.goals = new.name, new.seed_typed, new.goals
        self.origin = self.shown = new.run
        self._set_run(new.run)
        if not new.run.game.settings.plays_like(settings):
            self._find_odds()
        self.replaced.emit()
        self.progressed.emit()
        return old

    # The workers

    @property
    def finding_odds(self) -> bool:
        return self._odds_job is not None

    @Slot(bool)
    def want_odds(self, wanted: bool) -> None:
        """Cancels the work on odds that are not wanted, and starts it again when they are."""
        if not wanted and self._odds_job:
            self._odds_job.cancel()
            self._odds_job = None
        elif wanted and self.odds is None and not (self._odds_job or self.odds_problem):
            self._find_odds()

    def _find_odds(self) -> None:
        if self._odds_job:
            self._odds_job.cancel()
        game, self.odds, self.odds_problem = self.game, None, ""
        self._odds_job = self._jobs.start(lambda job: game.exact(job.stop), self._know_odds, self._lack_odds)

    def _know_odds(self, odds: Floats) -> None:
        self.odds, self._odds_job = odds, None
        self.odds_changed.emit()

    def _lack_odds(self, problem: str) -> None:
        self.odds_problem, self._odds_job = f"{problem} The simulation stands alone.", None
        self.odds_changed.emit()

    def _finish(self, _: None) -> None:
        self._pull()
        self._worker = None
        self._timer.setInterval(_FILL_FRAME_MS)
        self._tick()

    def _fail(self, problem: str) -> None:
        self.pause()
        self._jobs.failed.emit(problem)

    def _pull(self) -> None:
        if self._worker:
            self._set_run(
                replace(self._worker.latest or self.run, choices=self.run.choices, kept=self.run.kept)
            )

    def _set_run(self, run: Run[Game]) -> None:
        self.run = run
        self.name = self._store.put(self.name, run)
        self.stored.emit()
        if self.goals and all(done >= goal for done, goal in zip(run.trials, self.goals, strict=True)):
            self.goals = None

    @Slot()
    def _tick(self) -> None:
        self._pull()
        if self._fill and (elapsed := (perf_counter() - self._fill.began) / self._fill.seconds) < 1:
            self._show(self.run.part_way_from(self.origin, elapsed**2))
        else:
            self._fill = None
            self._show(self.run)

    def _show(self, run: Run[Game]) -> None:
        self.shown = run
        if not (self._worker or self._fill):
            self._timer.stop()
        self.progressed.emit()
