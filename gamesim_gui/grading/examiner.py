"""Testing a file's reading, unless the verdict would rest on a doubt or a guess."""

from collections.abc import Sequence
from typing import NamedTuple

from gamesim_gui.analysis.fit import Fit
from gamesim_gui.analysis.stats import LEVEL
from gamesim_gui.classroom.vocabulary.doubts import Doubt, Hints
from gamesim_gui.classroom.vocabulary.outcomes import Way
from gamesim_gui.grading.odds import Odds
from gamesim_gui.grading.reading import Problem, Reading
from gamesim_gui.grading.series import RunSeries, check_alike, fit_series, series_of
from gamesim_gui.grading.ways_in import Read
from gamesim_gui.text.errors import InputError

_WORTH_ASKING = 1e-6
"""A failing file gets no verdict if another way to read it has a p-value that is higher, and above this."""


class Examined(NamedTuple):
    """What was read from a file, and the result of each test of its counts.

    The p-values are not yet corrected for the same person's other tests.
    """

    reading: Reading
    """If the reading has a problem, there are no tests."""
    tests: Sequence[tuple[RunSeries, Fit]] = ()
    ways: Sequence[Way] = ()
    """The ways to read the file that would each overcome the reading's problem."""

    @property
    def least_p_value(self) -> float:
        return min((fit.p_value for _, fit in self.tests if fit.p_value is not None), default=1)


def examine(read: Read, hints: Hints, odds: Odds) -> Examined:
    """Read a file and test its counts, or refuse it if the verdict would rest on a doubt or a guess."""
    reading = read(hints)
    if reading.problem:
        ways = [way for way in reading.doubts.noted if not read(hints.read(way)).problem]
        if len(ways) != 1 or reading.problem.lacking:
            return Examined(reading, ways=ways)
        # The usual way breaks the file's own arithmetic, and just one other does not.
        reading = read(hints.read(ways[0]))
        reading.doubts.guess(ways[0].meaning)
    found = _tested(reading, odds)
    if not found.tests:
        return found
    for doubt in reading.doubts.noted.values():
        if refusal := _refusal_for(doubt, found, read, odds):
            return refusal
    if found.least_p_value < LEVEL and reading.doubts.guessed:
        return refused(
            reading, f"these would not fit, but it is only a guess that {reading.doubts.guessed[0]}"
        )
    return found


def _tested(reading: Reading, odds: Odds) -> Examined:
    """Test each series of a reading. An InputError on the way becomes the reading's problem."""
    if reading.problem:
        return Examined(reading)
    try:
        tests = [
            (each, fit_series(each, odds)) for each in series_of(reading.tallies, odds, reading.doubts.hints)
        ]
        for series, fit in tests:
            if fit.verdict == "does not fit" and reading.own_rows is None:
                check_alike(series, odds)
    except InputError as error:
        return Examined(reading._replace(problem=Problem.of(error)))
    return Examined(reading, sorted(tests, key=lambda test: test[0].runs[0].line))


def _refusal_for(doubt: Doubt, found: Examined, read: Read, odds: Odds) -> Examined | None:
    """Return a refusal to judge if reading the file the doubt's other way could change the verdict, or None.

    That is so for a failure that the other way might pass, or a pass that an equally likely way would fail.
    """
    fails = found.least_p_value < LEVEL
    if not (fails or doubt.even):
        return None
    other = _tested(read(found.reading.doubts.hints.read(doubt.other)), odds)
    if other.tests and fails and other.least_p_value > max(found.least_p_value, _WORTH_ASKING):
        good, bad = doubt.other, doubt.taken
    elif other.tests and not fails and other.least_p_value < LEVEL:
        good, bad = doubt.taken, doubt.other
    else:
        return None
    fit = "fit" if max(found.least_p_value, other.least_p_value) >= LEVEL else "nearly fit"
    return refused(found.reading, f"these {fit} if {good.meaning}, and not if {bad.meaning}", [good, bad])


def refused(reading: Reading, cause: str, ways: Sequence[Way] = ()) -> Examined:
    """Return a result with no tests and no verdict, which reports `cause` at the line of the first counts."""
    return Examined(reading._replace(problem=Problem.at(reading.tallies[0].line, cause)), ways=ways)
