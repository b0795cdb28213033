"""Checkpoints are the sizes at which a run keeps its counts, so that it can show how it grew."""

from bisect import bisect_right
from collections.abc import Sequence

from gamesim_gui.text.typed import MAX_TRIALS

_DECADE = (100, 112, 125, 140, 160, 180, 200, 224, 250, 280, 315, 355, 400, 450, 500, 560, 630, 710, 800, 900)
CHECKPOINTS = tuple(
    sorted({step * 10**power // 100 for power in range(12) for step in _DECADE} | {MAX_TRIALS})
)
"""Twenty checkpoints to a decade, about evenly spaced on a log axis."""


def between(checkpoints: Sequence[int], first: int, end: int) -> Sequence[int]:
    """Return the checkpoints that a count passes in going from `first` to `end`."""
    return checkpoints[bisect_right(checkpoints, first) : bisect_right(checkpoints, end)]
