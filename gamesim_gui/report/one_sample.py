"""Records that let the game's view and the Samples page show the same sample, as it is played."""

from collections.abc import Callable
from typing import NamedTuple

from gamesim_gui.engine.arrays import Counts
from gamesim_gui.engine.run import Tally


class SampleScore(NamedTuple):
    """What a sample measures, and its figure, as in `Switching wins` and `17 of 25`."""

    label: str
    figure: str


class SampleProgress(NamedTuple):
    """How far the game's view has got with playing the newest sample."""

    number: int
    so_far: Tally | None = None
    fallen: float | None = None
    """How far the sample's dot has fallen, from 0 to 1. None until the trials are over."""


class ShownSample(NamedTuple):
    """The one sample that a page has picked out, for the game's view to show."""

    number: int
    stream: int
    trials: range
    """The numbers of the sample's trials in its stream, from 1."""
    counts: Counts
    score: Callable[[Tally], SampleScore]
    """Returns the score of the sample, or of as much of it as has been played."""

    def played(self, playing: SampleProgress | None) -> Tally:
        """Return the tally of as much of the sample as the game's view has played, which is usually all."""
        if playing and playing.number == self.number:
            return playing.so_far or Tally(0, self.counts * 0)
        return Tally(len(self.trials), self.counts)
