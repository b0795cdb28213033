"""Replays of trials that are already counted, such as the few that pass by while a run grows."""

from collections import deque
from collections.abc import Callable

from PySide6.QtCore import QObject, Signal, Slot

from gamesim_gui.engine.replay import replay
from gamesim_gui.engine.trial import Playhead, Trial
from gamesim_gui.ui.kit.theme import Appearance
from gamesim_gui.ui.kit.widgets import timer
from gamesim_gui.ui.model.jobs import Jobs, JobSlot
from gamesim_gui.ui.model.session import Session

_BEAT_MS = 180
_BEAT_MS_WHILE_COMPUTING = 500
"""Longer, since drawing slows the workers down."""
_STILLS = (0.5, 0.75, 1)
"""The fractions of the way through its steps at which a passing trial is shown."""
_FETCHED_AT_ONCE = 16
"""Each fetch replays a whole block, so fetches must be rare."""


class Replayer(QObject):
    """Fetches counted trials and shows them in the game's view. It never adds to the run or the log."""

    moved = Signal()
    """Emitted when the game's view has something new to draw."""

    def __init__(self, session: Session, jobs: Jobs, appearance: Appearance, interval_ms: int) -> None:
        super().__init__(session)
        self._session = session
        self._appearance = appearance
        self.on_show: list[Playhead] = []
        self._fetching = JobSlot(jobs)
        self._timer = timer(self, interval_ms, self._advance)

    def _fetch(self, stream: int, numbers: range, then: Callable[[list[Trial]], None]) -> None:
        run = self._session.run
        self._fetching.start(lambda job: replay(run.game, run.seed, stream, numbers, job.stop), then)

    def _advance(self) -> None:
        raise NotImplementedError

    def _show(self, playheads: list[Playhead]) -> None:
        self.on_show = playheads
        self.moved.emit()

    def _halt(self) -> None:
        self._fetching.cancel()
        self._timer.stop()


class PassingTrials(Replayer):
    """Shows stills of a few of a run's own trials, while the run computes or fills."""

    def __init__(
        self, session: Session, jobs: Jobs, appearance: Appearance, is_stage_free: Callable[[], bool]
    ) -> None:
        super().__init__(session, jobs, appearance, _BEAT_MS)
        self._is_stage_free = is_stage_free
        self._coming: deque[Playhead] = deque()
        self._last_fetched = 0
        self._is_run_going = False
        session.progressed.connect(self._follow_run)

    @Slot()
    def stop(self) -> None:
        """Stop showing trials in the game's view, until more are added to the run."""
        self._halt()
        self._last_fetched = 0
        self._coming.clear()
        if self.on_show:
            self._show([])

    @Slot()
    def _follow_run(self) -> None:
        was_going = self._is_run_going
        self._is_run_going = self._session.computing or self._session.filling
        if not (self._is_run_going and self._appearance.animate and self._is_stage_free()):
            self.stop()
        elif not was_going:
            self._timer.start(_BEAT_MS)

    def _advance(self) -> None:
        self._timer.setInterval(_BEAT_MS_WHILE_COMPUTING if self._session.computing else _BEAT_MS)
        if self._coming:
            self._show([self._coming.popleft()])
        elif not self._fetching.is_busy:
            self._fetch_more()

    def _fetch_more(self) -> None:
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
            self._fetch(stream, numbers, self._line_up)

    def _line_up(self, trials: list[Trial]) -> None:
        self._coming.extend(
            Playhead(trial, round(part * (len(trial.steps) - 1))) for trial in trials for part in _STILLS
        )
        self._timer.start()
        self._advance()
