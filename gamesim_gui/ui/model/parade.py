"""A parade shows a few of a run's own trials in the game's view, while the run computes or fills."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal, Slot

from gamesim_gui.engine.replay import replay
from gamesim_gui.engine.trial import Trial
from gamesim_gui.ui.kit.theme import Look
from gamesim_gui.ui.kit.widgets import timer
from gamesim_gui.ui.model.jobs import Job, Jobs
from gamesim_gui.ui.model.session import Session

_BEAT_MS = 180
_BEAT_MS_WHILE_COMPUTING = 500
"""While a run computes, each still stays up this long, since drawing slows the workers down."""
_MOMENTS = (0.5, 0.75, 1)
"""Each trial is shown as three stills, at these fractions of the way through its steps."""
_FETCHED_AT_ONCE = 16
"""This many trials are fetched together, since each fetch replays a whole block and must be rare."""


class Still(NamedTuple):
    """A still holds a trial, and the number of the step at which the parade briefly shows it."""

    trial: Trial
    step: int


class Parade(QObject):
    """A parade replays trials that the run has already counted. It never adds to the tally or the log."""

    moved = Signal()

    def __init__(self, session: Session, jobs: Jobs, look: Look, is_stage_free: Callable[[], bool]) -> None:
        super().__init__(session)
        self._session = session
        self._jobs = jobs
        self._look = look
        self._is_stage_free = is_stage_free
        self.still: Still | None = None
        self._coming: deque[Still] = deque()
        self._fetching: Job | None = None
        self._last_fetched = 0
        self._is_run_going = False
        self._timer = timer(self, _BEAT_MS, self._beat)
        session.progressed.connect(self._follow_run)

    @Slot()
    def stop(self) -> None:
        """Stop showing trials in the game's view, until more are added to the run."""
        self._timer.stop()
        if self._fetching:
            self._fetching.cancel()
        self._fetching = None
        self._last_fetched = 0
        self._coming.clear()
        if self.still:
            self.still = None
            self.moved.emit()

    @Slot()
    def _follow_run(self) -> None:
        was_going = self._is_run_going
        self._is_run_going = self._session.computing or self._session.filling
        if not (self._is_run_going and self._look.animate and self._is_stage_free()):
            self.stop()
        elif not was_going:
            self._timer.start(_BEAT_MS)

    @Slot()
    def _beat(self) -> None:
        self._timer.setInterval(_BEAT_MS_WHILE_COMPUTING if self._session.computing else _BEAT_MS)
        if self._coming:
            self.still = self._coming.popleft()
            self.moved.emit()
        elif not self._fetching:
            self._fetch()

    def _fetch(self) -> None:
        """Start replaying the next few trials to show, from near the point that the charts have reached."""
        run = self._session.run
        before = self._session.origin.trials
        stream = max(range(len(before)), key=lambda each: run.trials[each] - before[each])
        # Only counted trials are asked for, since the run has already made the tables that they need.
        reached = min(self._session.charted.trials[stream], run.trials[stream] - _FETCHED_AT_ONCE)
        first = max(before[stream], self._last_fetched, reached) + 1
        numbers = range(first, run.trials[stream] + 1)[:_FETCHED_AT_ONCE]
        if numbers:
            self._last_fetched = numbers[-1]
            self._fetching = self._jobs.start(
                lambda job: replay(run.game, run.seed, stream, numbers, job.stop), self._line_up
            )

    def _line_up(self, trials: list[Trial]) -> None:
        self._fetching = None
        self._coming.extend(
            Still(trial, round(part * (len(trial.steps) - 1))) for trial in trials for part in _MOMENTS
        )
        self._timer.start()
        self._beat()
