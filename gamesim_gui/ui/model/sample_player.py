"""Showing one sample in the game's view, and playing a new one before its dot falls."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from time import perf_counter

import numpy as np
from PySide6.QtCore import Signal, Slot

from gamesim_gui.engine.run import Tally
from gamesim_gui.engine.trial import Playhead, Trial
from gamesim_gui.report.one_sample import SampleProgress, ShownSample
from gamesim_gui.ui.kit.theme import Appearance
from gamesim_gui.ui.model.jobs import Jobs
from gamesim_gui.ui.model.playback import Playback
from gamesim_gui.ui.model.replayer import Replayer
from gamesim_gui.ui.model.session import Session

# These are all in seconds.
_ONE_TRIAL = 1.1
_LONGEST_GAP_IN_A_POUR = 0.12
_LONGEST_POUR = 1.5
_LONGEST_SERIES = 2.4
_SHORTEST_ANIMATED = 0.5
"""A trial that gets less time than this is shown only at its end, since its steps would be a blur."""
_SHORTEST_STILL = 0.15
_REST = 0.6
_FALL = 0.6
_FRAME_MS = 25
_MOST_PLAYED = 200
"""The most of a sample's trials that are animated. The rest are added when those have ended."""


class Timetable:
    """A sample's timing: its trials play, together if the view `pours`, and after a rest its dot falls."""

    def __init__(self, trials: Sequence[Trial], pours: bool) -> None:
        self._trials = trials
        self._length = _ONE_TRIAL if pours else min(_ONE_TRIAL, _LONGEST_SERIES / len(trials))
        gap = min(_LONGEST_GAP_IN_A_POUR, _LONGEST_POUR / len(trials)) if pours else self._length
        self._ends = [place * gap + self._length for place in range(len(trials))]

    def ended(self, seconds: float) -> Sequence[Trial]:
        return self._trials[: bisect_right(self._ends, seconds)]

    def on_show(self, seconds: float) -> list[Playhead]:
        """Return the trials to draw, each with its position in its steps."""
        if seconds >= self._ends[-1]:
            return []
        if self._length < _SHORTEST_ANIMATED:
            latest = self._trials[len(self.ended(math.floor(seconds / _SHORTEST_STILL) * _SHORTEST_STILL))]
            return [Playhead(latest, len(latest.steps) - 1)]
        parts = (
            (trial, 1 - (end - seconds) / self._length)
            for trial, end in zip(self._trials, self._ends, strict=True)
        )
        return [Playhead(trial, part * (len(trial.steps) - 1)) for trial, part in parts if 0 <= part < 1]

    def fallen(self, seconds: float) -> float | None:
        """Return how far the dot has fallen, from 0 to 1, or None while the trials are still being played."""
        if seconds < self._ends[-1]:
            return None
        return min(1, max(0, (seconds - self._ends[-1] - _REST) / _FALL))


class SamplePlayer(Replayer):
    """Replays trials that a page has already counted. It never adds to the run."""

    advanced = Signal()
    """Emitted when `playing` has changed, so that the page must be drawn again."""

    def __init__(
        self, session: Session, playback: Playback, jobs: Jobs, appearance: Appearance, pours: bool
    ) -> None:
        super().__init__(session, jobs, appearance, _FRAME_MS)
        self._playback = playback
        self._pours = pours
        self.sample: ShownSample | None = None
        """The sample that the game's view shows in place of the run."""
        self.playing: SampleProgress | None = None
        self._followed: object = None
        self._timetable: Timetable | None = None
        self._began = 0.0
        session.progressed.connect(self.dismiss)
        playback.stepped.connect(self._give_way_to_the_run)

    @property
    def tally(self) -> Tally:
        """As much of the sample as has been played."""
        assert self.sample
        return self.sample.played(self.playing)

    def expect(self, number: int) -> None:
        """Get ready to play the sample of this number, as soon as the page has it."""
        self.finish()
        self._playback.hold()
        if self._appearance.animate:
            self.playing = SampleProgress(number)

    def follow(self, sample: ShownSample | None) -> None:
        """Show the sample that the page has picked out, unless the view has since turned from it."""
        identity = sample and (self._session.edition, sample.stream, sample.trials)
        if identity == self._followed:
            if self.sample and sample and self.sample.score(self.tally) != sample.score(self.tally):
                self.sample = sample
                self.moved.emit()
            return
        self._followed = identity
        has_begun = self._fetching.is_busy or self._timer.isActive()
        is_awaited = self.playing and not has_begun and (not sample or sample.number <= self.playing.number)
        if not is_awaited:
            self.finish()
        if sample and not self._playback.watching:
            self._playback.rest()
        self.sample = sample
        if sample and self.playing and self.playing.number == sample.number:
            self._fetch(sample.stream, sample.trials[:_MOST_PLAYED], self._begin)
        self.moved.emit()

    @Slot()
    def finish(self) -> None:
        """Skip to the end of any sample that is being played."""
        self._halt()
        if self.playing:
            self.playing = None
            self._show([])
            self.advanced.emit()

    @Slot()
    def dismiss(self) -> None:
        """Give the game's view back to the run, until the page picks out another sample."""
        self.finish()
        if self.sample:
            self.sample = None
            self.moved.emit()

    @Slot()
    def _give_way_to_the_run(self) -> None:
        focus = self._playback.focus
        if focus and not (
            self.sample and focus.kind == "replay" and focus.trial.number in self.sample.trials
        ):
            self.dismiss()

    def _begin(self, trials: list[Trial]) -> None:
        self._timetable = Timetable(trials, self._pours)
        self._began = perf_counter()
        self._timer.start()

    def _advance(self) -> None:
        assert self._timetable and self.sample and self.playing  # noqa: PT018
        seconds = perf_counter() - self._began
        fallen = self._timetable.fallen(seconds)
        if fallen == 1:
            self.finish()
            return
        so_far = Tally(len(self.sample.trials), self.sample.counts)
        if fallen is None:
            ended = self._timetable.ended(seconds)
            cells = np.array([cell for trial in ended for cell in trial.cells], np.intp)
            so_far = Tally(len(ended), np.bincount(cells, minlength=len(self.sample.counts)))
        has_advanced = (so_far.trials, fallen) != (self.tally.trials, self.playing.fallen)
        self.playing = SampleProgress(self.sample.number, so_far, fallen)
        self._show(self._timetable.on_show(seconds))
        if has_advanced:
            self.advanced.emit()
