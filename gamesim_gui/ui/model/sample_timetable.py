"""What is on show at each moment while a sample is played."""

import math
from bisect import bisect_right
from collections.abc import Sequence

from gamesim_gui.engine.trial import Playhead, Trial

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
