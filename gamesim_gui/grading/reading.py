"""What is read from a person's file: its counts, what its numbers were taken for, and any problem."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, TypeAlias

from gamesim_gui.analysis.measures import Mean
from gamesim_gui.analysis.rates import Rate
from gamesim_gui.classroom.vocabulary.doubts import Doubts
from gamesim_gui.classroom.vocabulary.outcomes import Outcome
from gamesim_gui.classroom.vocabulary.tokens import FINEST_STEP, Number
from gamesim_gui.text.errors import InputError, LackError
from gamesim_gui.text.typed import read_cell_count

NumberState: TypeAlias = Literal["used", "confirmed", "set aside", "unexplained"]


class Count(NamedTuple):
    """One measure's result in a file, with its number of trials and its line."""

    measure: Rate | Mean
    hits: float
    """How often the outcome happened or, for a mean, the sum."""
    of: int
    line: int
    below: float = 0
    """How far the true count may be below `hits`, because the file's number is rounded."""
    above: float = 0
    """How far the true count may be above `hits`, because the file's number is rounded."""
    step: float = 0
    """The precision of the printed share or mean that gave the count, if any: 0.001 for `33.1%`."""

    @property
    def is_rounded(self) -> bool:
        return bool(self.below or self.above)

    def nearest(self, hits: float) -> float:
        """Return the value closest to `hits` that the file's rounded number allows."""
        return min(max(hits, self.hits - self.below), self.hits + self.above)


class RunCounts(NamedTuple):
    counts: Sequence[Count]
    is_listing: bool = False
    """True if the tally has only those outcomes whose counts beat the average."""

    @property
    def line(self) -> int:
        return min(count.line for count in self.counts)

    @property
    def trials(self) -> int:
        return max(count.of for count in self.counts)


class Problem(NamedTuple):
    """The reason why a file gets no verdict, in words, with the line at fault."""

    line: int | None
    words: str
    lacking: str = ""
    """The hint that might overcome the problem: `stream`, `trials` or `rate`, or "" for none."""

    @classmethod
    def at(cls, line: int, cause: str | InputError) -> "Problem":
        return cls(line, f"line {line}: {cause}", cause.lacking if isinstance(cause, LackError) else "")

    @classmethod
    def of(cls, error: InputError) -> "Problem":
        """Make a problem from an error, with the line number if its message starts like `line 3`."""
        line = re.match(r"line (\d+)", str(error))
        lacking = error.lacking if isinstance(error, LackError) else ""
        return cls(int(line[1]) if line else None, str(error), lacking)


@dataclass
class PrintedResult:
    """What a run says of one outcome: a count, a share or both, or else a sum and a mean."""

    outcome: Outcome
    numbers: list[Number]
    """The count and the share as the file has them. The first stands for the result."""
    count: Number | None
    share: Number | None
    """The share as a fraction of 1, or the mean."""
    is_money: bool = False
    measure: Rate | Mean | None = None
    of: int | None = None
    has_own_trials: bool = False
    """True if its number of trials is printed beside it, as in `stay 331 of 1000`."""

    def reach(self, share: Number, of: int) -> tuple[float, float]:
        """Return the least and most hits in `of` trials that would round or truncate to a share."""
        low, high = (share.value - share.step / 2) * of, (share.value + share.step) * of
        if isinstance(self.measure, Mean):
            return low - (self.count.step if self.count else 0), high
        return math.ceil(low - 1e-6), math.ceil(high - 1e-6) - 1

    def agrees_with(self, of: int) -> bool:
        """Say whether the result has a count and a share, and they agree on `of` trials."""
        low, high = self.reach(self.share, of) if self.share else (1, 0)
        return bool(self.count and low <= self.count.value <= high)

    def counted(self, measure: Rate | Mean, of: int) -> Count:
        """Return the result as a count out of `of`. Raise InputError if its numbers cannot all be true."""
        number = self.numbers[0]
        is_a_mean = isinstance(measure, Mean)
        if self.count and self.share and not self.agrees_with(of):
            raise InputError(f"{number.text} out of {of:,} is not {self.share.text}")
        if self.count and is_a_mean:
            return Count(measure, number.value, of, number.line, number.step / 2, number.step)
        share = None if self.count else self.share
        low, high = self.reach(share, of) if share else (read_cell_count(number.text),) * 2
        if low > high or (low > of and not is_a_mean):
            raise InputError(f"{number.text} cannot be out of {of:,}")
        if not share:
            return Count(measure, low, of, number.line)
        hits = share.value * of if is_a_mean else min(max(round(share.value * of), low), high)
        return Count(measure, hits, of, number.line, hits - low, high - hits, share.step)


def as_fraction(share: Number, is_a_per_cent: bool = False) -> Number:
    """Return a printed share as a fraction of 1, with the step of its last digit."""
    scale = 100 if share.percent or is_a_per_cent else 1
    is_exact = share.step == scale  # it is printed as 0 or 1
    step = FINEST_STEP if is_exact else max(share.step / scale, FINEST_STEP)
    return replace(share, value=share.value / scale, step=step)


class NumberMark(NamedTuple):
    """Whether a number in a file was used, confirmed, set aside or left unexplained, and why."""

    state: NumberState
    reason: str


class RunResults(NamedTuple):
    results: Sequence[PrintedResult]
    is_listing: bool


class Reading(NamedTuple):
    tallies: Sequence[RunCounts]
    doubts: Doubts
    problem: Problem | None = None
    """The first reason to give no verdict."""
    found: Sequence[RunResults] = ()
    """Each run's results, even those that could not be made into counts."""
    marks: Mapping[Number, NumberMark | None] = {}
    own_rows: Sequence[Sequence[str]] | None = None
    """The file's rows if it is a clean table, which says outright what its results are."""
    has_results: bool = True
    """True if anything in the file looks like a result."""
