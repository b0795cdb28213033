"""What is read from a file: counts, in tallies."""

from collections.abc import Sequence
from typing import NamedTuple

from gamesim_gui.analysis.measures import Mean
from gamesim_gui.analysis.rates import Rate


class Count(NamedTuple):
    measure: Rate | Mean
    hits: float
    """How often it happened or, for a mean, the sum."""
    of: int
    line: int
    below: float = 0
    above: float = 0
    """How far under and over `hits` the truth may be, because the file's figure is rounded."""
    step: float = 0
    """One in the last digit of the share or mean that it was worked out from."""

    @property
    def is_rounded(self) -> bool:
        return bool(self.below or self.above)

    def nearest(self, hits: float) -> float:
        """Return the value closest to `hits` that the file's figure allows."""
        return min(max(hits, self.hits - self.below), self.hits + self.above)


class Tally(NamedTuple):
    """The counts from one run of a program."""

    counts: Sequence[Count]
    is_listing: bool = False
    """Whether it has only those outcomes whose counts beat the average."""

    @property
    def line(self) -> int:
        return min(count.line for count in self.counts)

    @property
    def trials(self) -> int:
        return max(count.of for count in self.counts)
