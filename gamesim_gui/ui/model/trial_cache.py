"""Trials fetched ahead and kept ready to show, so that watching never waits."""

from collections.abc import Callable

from PySide6.QtCore import QObject

from gamesim_gui.engine.replay import replay
from gamesim_gui.engine.stream_constants import MEDIUM_RUN
from gamesim_gui.engine.trial import Trial
from gamesim_gui.text.typed import MAX_TRIALS
from gamesim_gui.ui.model.jobs import Jobs, JobSlot
from gamesim_gui.ui.model.session import Session

_FETCHED_AHEAD = 48


class TrialCache(QObject):
    def __init__(self, session: Session, jobs: Jobs) -> None:
        super().__init__(session)
        self._session = session
        self._ready: dict[int, dict[int, Trial]] = {}
        self._waiting: list[Callable[[], object]] = []
        self._fetching = JobSlot(jobs)
        self._game = session.game
        self._seed = session.run.seed

    def _stream(self, stream: int) -> dict[int, Trial]:
        if self._game is not self._session.game or self._seed != self._session.run.seed:
            self._fetching.cancel()
            self._game = self._session.game
            self._seed = self._session.run.seed
            self._ready = {}
        return self._ready.setdefault(stream, {})

    def soon(self, stream: int, number: int, again: Callable[[], object]) -> Trial | None:
        """Return a trial if it can be had quickly. Otherwise fetch it, and call `again` when it is ready."""
        # Past the first trials, a replay may have to make tables.
        if number <= MEDIUM_RUN:
            ready = self._stream(stream).pop(number, None)
            return ready or replay(self._game, self._seed, stream, range(number, number + 1))[0]
        if not (trial := self.if_ready(stream, number)):
            self._waiting.append(again)
        return trial

    def stop_waiting(self) -> None:
        self._waiting.clear()

    def if_ready(self, stream: int, number: int) -> Trial | None:
        """Return a trial if it has been fetched, and see that those after it are on their way."""
        ready = self._stream(stream)
        trial = ready.pop(number, None)
        first = max(ready, default=number) + 1 if trial else number
        if not self._fetching.is_busy and first - number <= _FETCHED_AHEAD // 2:
            game = self._game
            seed = self._seed
            numbers = range(first, min(first + _FETCHED_AHEAD, MAX_TRIALS + 1))

            def keep(trials: list[Trial]) -> None:
                still_ahead = {at: each for at, each in ready.items() if number <= at < first}
                self._ready[stream] = still_ahead | {each.number: each for each in trials}
                waiting, self._waiting = self._waiting, []
                for again in waiting:
                    again()

            self._fetching.start(lambda job: replay(game, seed, stream, numbers, job.stop), keep)
        return trial
