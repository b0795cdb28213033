"""Testing a reading unless the verdict would rest on a doubt, and finding the hints that would settle one."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

from gamesim_gui.analysis.fit import Fit
from gamesim_gui.analysis.stats import LEVEL
from gamesim_gui.classroom.vocabulary.doubts import Doubt, Hints
from gamesim_gui.classroom.vocabulary.outcomes import Way
from gamesim_gui.grading.judgement import Alternative
from gamesim_gui.grading.odds import Odds
from gamesim_gui.grading.reading import Problem, Reading
from gamesim_gui.grading.series import RunSeries, check_alike, fit_series, series_of
from gamesim_gui.grading.ways_in import Read
from gamesim_gui.report.game import Game
from gamesim_gui.text import words
from gamesim_gui.text.errors import InputError

_WORTH_ASKING = 1e-6
"""A failing file gets no verdict if another way to read it has a p-value that is higher, and above this."""
Spell: TypeAlias = Callable[[str, str], str]
"""A function that writes a hint's name and value as a person gives them: `--trials N`."""

_TRIALS_TRIED = (1000, 10**9)
"""Numbers of trials to try on a file that gives none: a usual one, and one that fits any printed share."""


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


class Remedies(NamedTuple):
    """What a person could say about a refused file, so that it gets a verdict."""

    game: Game
    hints: Hints
    """The hints under which the file was refused."""
    working: Sequence[Hints]
    """Those hints with what the file lacks filled in, in each way that gives a verdict."""
    ways: Sequence[Way]

    @classmethod
    def of(cls, refused: Examined, examine: Callable[[Hints], Examined], game: Game) -> "Remedies":
        hints = refused.reading.doubts.hints
        ways = [way for way in refused.ways if not examine(hints.read(way)).reading.problem]
        return cls(game, hints, list(_working(refused, examine, game)), ways)

    def values(self, hint: str) -> list[Any]:
        """Return the values that would do for `stream`, `rate` or `trials`, or none if it is not lacking."""
        found = dict.fromkeys(getattr(each, hint) for each in self.working)
        return [value for value in found if value != getattr(self.hints, hint)]

    @property
    def lacks_only_trials(self) -> bool:
        return bool(self.values("trials")) and not (self.values("stream") or self.values("rate"))

    def choices(self) -> Iterator[Alternative]:
        """Yield the answers that the window offers. None gives the trials, which are typed in the table."""
        game = self.game
        yield from (Alternative(way.meaning.capitalize(), self.hints.read(way)) for way in self.ways)
        for stream in self.values("stream"):
            meaning = f"They are from {game.stream_noun} {game.stream_names[stream]}"
            yield Alternative(meaning, self.hints._replace(stream=stream))
        if self.values("stream"):
            return
        for name in self.values("rate"):
            yield Alternative(
                f"They are for: {game.measures.rates[name].label}", self.hints._replace(rate=name)
            )

    def advice(self, spell: Spell) -> str:
        """Say which hints to give, in the terminal's or Python's own spelling."""
        game = self.game
        streams = [game.stream_names[stream] for stream in self.values("stream")]
        if len(streams) == len(game.rules):
            streams = ["NAME"]
        options = {
            game.stream_noun: streams,
            "rate": self.values("rate"),
            "trials": ["N"] * bool(self.values("trials")),
        }
        needed = [
            " or ".join(spell(hint, each) for each in values) for hint, values in options.items() if values
        ]
        return words.sentences(
            f"Add {', and '.join(needed)}." if needed else "",
            *(f"If {way.meaning}, add {spell('read-as', way.name)}." for way in self.ways),
        )


def _working(found: Examined, examine: Callable[[Hints], Examined], game: Game) -> Iterator[Hints]:
    """Yield the hints under which a file gets a verdict, by trying each value for whatever it lacks."""
    hints = found.reading.doubts.hints
    problem = found.reading.problem
    if not problem:
        yield hints
    elif problem.lacking and getattr(hints, problem.lacking) in (None, ""):
        tried: dict[str, Sequence[Any]] = {
            "stream": range(len(game.rules)),
            "trials": _TRIALS_TRIED,
            "rate": _rates(game, hints),
        }
        for value in tried[problem.lacking]:
            yield from _working(examine(hints._replace(**{problem.lacking: value})), examine, game)


def _rates(game: Game, hints: Hints) -> list[str]:
    """Return the rates that a count with no name is likeliest to be of."""
    stream = game.middle_stream if hints.stream is None else hints.stream
    key_rate = game.measures.key_rate(stream)
    if game.measures.class_counts_trials or key_rate not in game.measures.rates:
        return [rate.name for rate in game.measures.class_rates(stream).values()]
    return [key_rate]
