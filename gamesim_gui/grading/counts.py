"""This module holds what is read from a file: counts, in tallies."""

from collections.abc import Sequence
from typing import NamedTuple

from gamesim_gui.analysis.measures import Mean
from gamesim_gui.analysis.rates import Rate


class Count(NamedTuple):
    """A count is one measure's result in a file, with its number of trials and its line."""

    measure: Rate | Mean
    hits: float
    """This is how often the outcome happened or, for a mean, the sum."""
    of: int
    line: int
    below: float = 0
    """The true count may be up to this much less than `hits`, because the file's number is rounded."""
    above: float = 0
    """The true count may be up to this much more than `hits`, because the file's number is rounded."""
    step: float = 0
    """This is the precision of the printed share or mean that gave the count, if any: 0.001 for `33.1%`."""

    @property
    def is_rounded(self) -> bool:
        return bool(self.below or self.above)

    def nearest(self, hits: float) -> float:
        """Return the value closest to `hits` that the file's rounded number allows."""
        return min(max(hits, self.hits - self.below), self.hits + self.above)


class Tally(NamedTuple):
    """A tally holds the counts from one run of a program."""

    counts: Sequence[Count]
    is_listing: bool = False
    """This is true if the tally has only those outcomes whose counts beat the average."""

    @property
    def line(self) -> int:
        return min(count.line for count in self.counts)

    @property
    def trials(self) -> int:
        return max(count.of for count in self.counts)
