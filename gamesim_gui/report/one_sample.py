"""These records let the game's view and the Samples page show the same sample, as it is played."""

from collections.abc import Callable
from typing import NamedTuple

from gamesim_gui.engine.arrays import Counts
from gamesim_gui.engine.run import Tally


class Score(NamedTuple):
    """A score says what a sample measures, and gives its figure, as in `Switching wins` and `17 of 25`."""

    label: str
    figure: str


class Playing(NamedTuple):
    """This says how far the game's view has got with playing the newest sample."""

    number: int
    so_far: Tally | None = None
    fallen: float | None = None
    """This says how far the sample's dot has fallen, from 0 to 1. It is None until the trials are over."""


class ShownSample(NamedTuple):
    """This is the one sample that a page has picked out, for the game's view to show."""

    number: int
    stream: int
    trials: range
    """The sample is these trials of the stream, by their numbers from 1."""
    counts: Counts
    score: Callable[[Tally], Score]
    """This function gives the score of the sample, or of as much of it as has been played."""

    def played(self, playing: Playing | None) -> Tally:
        """Return the tally of as much of the sample as the game's view has played, which is usually all."""
        if playing and playing.number == self.number:
            return playing.so_far or Tally(0, self.counts * 0)
        return Tally(len(self.trials), self.counts)
