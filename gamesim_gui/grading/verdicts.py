"""Judges each table of a file under every fair reading, and names a likely bug."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from html import escape
from threading import Event
from typing import TypeAlias

from gamesim_gui.analysis.fit import Fit
from gamesim_gui.analysis.measures import Mean, exact_value
from gamesim_gui.analysis.rates import Rate, Rates
from gamesim_gui.engine.arrays import Floats
from gamesim_gui.engine.stopping import raise_if_stopped
from gamesim_gui.grading.class_table.titles import TitleReader
from gamesim_gui.grading.class_table.totals import class_table_in, reading_of_class
from gamesim_gui.grading.doubts import Doubts, Hints
from gamesim_gui.grading.figures import Namer
from gamesim_gui.grading.power import blind_spots
from gamesim_gui.grading.readings import Reading, reading_of
from gamesim_gui.grading.tallies import tables_in
from gamesim_gui.grading.testing import fit_reading, samples_of
from gamesim_gui.report.game import Game
from gamesim_gui.report.pages.fit import fit_content
from gamesim_gui.report.verdict import Verdict
from gamesim_gui.text.errors import InputError, TooLargeError
from gamesim_gui.text.words import counted, p_value, sentences

_Read: TypeAlias = Callable[[Doubts], Reading]
"""Reads one table of a file, under the hints in its doubts."""


@dataclass(frozen=True)
class Judgement:
    """Of one table of counts, or one trace."""

    verdict: str
    words: str
    line: int | None = None
    """Where the table starts, or the fault is."""
    p_value: float | None = None
    reading: Reading | None = None
    fit: Fit | None = None
    trace: Verdict | None = None

    def __repr__(self) -> str:
        return f"<Judgement: {self.verdict}{'' if self.p_value is None else f', {p_value(self.p_value)}'}>"

    def _repr_html_(self) -> str:
        table = fit_content(self.fit, 5).table if self.fit else None
        return "".join(f"<p>{escape(line)}</p>" for line in self.words.splitlines()) + (
            table._repr_html_() if table else ""
        )

    @classmethod
    def unreadable(cls, error: InputError) -> "Judgement":
        line = re.match(r"line (\d+)", str(error))
        return cls("unreadable", str(error), int(line[1]) if line else None)

    @property
    def read(self) -> dict[str, tuple[float, int]]:
        """Each outcome's count, and what it is out of."""
        return {
            each.measure.name: (each.hits, each.of) for each in (self.reading.counts if self.reading else [])
        }


class Grader:
    """Keeps a game's odds, and those of its mistakes, from one file to the next."""

    def __init__(self, game: Game, hints: Hints | None = None, stop: Event | None = None) -> None:
        self.game, self._hints, self._stop = game, hints or Hints(), stop
        self._vocabulary = game.vocabulary_type(game)
        self._namer = Namer(self._vocabulary)
        self._titles = TitleReader(game)

    @cached_property
    def _odds(self) -> Floats:
        return self.game.exact(self._stop)

    @cached_property
    def _mistakes(self) -> dict[str, "Grader"]:
        found = {}
        for name, game in self._vocabulary.mistakes().items():
            assert isinstance(game, Game)
            with suppress(TooLargeError):
                grader = Grader(game, self._hints, self._stop)
                grader._odds  # noqa: B018 (or it is too large)
                found[name] = grader
        return found

    def trace(self, text: str) -> Judgement:
        try:
            found = self.game.check_trace(text, self._stop)
        except InputError as error:
            return Judgement.unreadable(error)
        return Judgement(found.verdict, str(found), found.fault.line if found.fault else None, trace=found)

    def counts(self, text: str, sheet: str = "") -> list[Judgement]:
        """Judge a file, or one named sheet of it. Raises TooLargeError if the exact odds are out of reach."""
        self._odds  # noqa: B018
        if (stream := self._titles.stream_headed(sheet)) is not None:
            return Grader(self.game, self._hints._replace(stream=stream), self._stop).counts(text)
        try:
            tables = self._tables(text)
        except InputError as error:
            return [self._under_other_rules(text) or Judgement.unreadable(error)]
        judged: list[Judgement] = []
        for read, line in tables:
            raise_if_stopped(self._stop)
            try:
                found = self._judge(read, line)
            except InputError as error:
                found = (len(tables) == 1 and self._under_other_rules(text)) or Judgement.unreadable(error)
            if not (judged and _restates(found, judged[-1])):
                judged.append(found)
        return judged

    def _tables(self, text: str) -> list[tuple[_Read, int]]:
        """Find the tables in a file, each with its first line. A class's table is read by its columns."""
        if (table := class_table_in(text, self._titles)) and table.heading:
            return [(partial(reading_of_class, table, self._titles), table.heading.number)]
        return [
            (partial(reading_of, tallies, self._vocabulary), tallies[0].first_line)
            for tallies in tables_in(text, self._namer, self._hints.stream)
        ]

    def readings(self, text: str) -> Iterator[list[Reading]]:
        """For each table, its usual reading and then the others. None is tested."""
        for read, _ in self._tables(text):
            doubts, found = Doubts(self._hints), []
            try:
                found.append(read(doubts))
            except InputError:
                if not any(self._fit(read, doubt.other.hints) for doubt in doubts.noted.values()):
                    raise
            others = (self._fit(read, doubt.other.hints) for doubt in doubts.noted.values())
            yield found + [other[0] for other in others if other]

    def _fit(self, read: _Read, hints: Hints) -> tuple[Reading, Fit] | None:
        try:
            reading = read(Doubts(hints))
            return reading, fit_reading(reading, self.game, self._odds)
        except InputError:
            return None

    def _judge(self, read: _Read, line: int) -> Judgement:
        doubts = Doubts(self._hints)
        try:
            reading = read(doubts)
            fit = fit_reading(reading, self.game, self._odds)
        except InputError as error:
            ways = [doubt.other for doubt in doubts.noted.values() if self._fit(read, doubt.other.hints)]
            raise InputError(
                f"{error}" + "".join(f". Or, if {way.meaning}, add {way.flag}" for way in ways)
            ) from None
        taken = []
        for doubt in doubts.noted.values():
            other = self._fit(read, doubt.other.hints)
            if (
                other
                and other[1].verdict != fit.verdict
                and "does not fit" in (fit.verdict, other[1].verdict)
            ):
                good, bad = (
                    (doubt.other, doubt.taken)
                    if fit.verdict == "does not fit"
                    else (doubt.taken, doubt.other)
                )
                if doubt.even or fit.verdict == "does not fit":
                    both = (
                        f"these fit if {good.meaning}, and not if {bad.meaning}. Say which, with {good.flag}"
                        f" or {bad.flag}"
                    )
                    return Judgement("unreadable", f"line {line}: {both}", line)
                taken.append(
                    f"This takes it that {good.meaning}. They would not fit if {bad.meaning} ({bad.flag})."
                )
        after = (
            self._likely_bug(reading)
            if fit.verdict == "does not fit"
            else self._blind_spots(reading)
            if fit.verdict == "fits"
            else ""
        )
        return Judgement(
            fit.verdict,
            "\n".join(filter(None, [sentences(reading.said(), *doubts.assumed, *taken), fit.words, after])),
            line,
            fit.p_value,
            reading,
            fit,
        )

    def _likely_bug(self, reading: Reading) -> str:
        p_values = {}
        for name, other in self._mistakes.items():
            measures = [other._own(count.measure, self.game) for count in reading.counts]
            kept = [
                replace(count, measure=measure)
                for count, measure in zip(reading.counts, measures, strict=True)
                if measure
            ]
            if len(kept) == len(reading.counts):
                with suppress(InputError):
                    if (
                        fit := fit_reading(reading._replace(counts=kept), other.game, other._odds)
                    ).verdict == "fits":
                        p_values[name] = fit.p_value or 0
        likely = sorted(p_values, key=p_values.__getitem__, reverse=True)[:2]
        return f"Likely mistake: {'; or '.join(likely)}. The counts would fit that." if likely else ""

    def _own(self, measure: Rate | Mean, origin: Game) -> Rate | Mean | None:
        """Another game's measure, as this game has it."""
        own = self.game.measures.get(measure.name)
        if isinstance(own, Rate | Mean):
            return own
        return measure if origin.rules[0].cells == self.game.rules[0].cells else None

    def _blind_spots(self, reading: Reading) -> str:
        def chance(other: Grader, measure: Rate | Mean) -> float:
            return other._exact_values.get(measure.name) or (
                exact_value(own, other._odds) if (own := other._own(measure, self.game)) else 0
            )

        samples = samples_of(reading, self.game, self._odds)
        measures = [
            *(rate for rates, _ in samples.rivals for rate in rates),
            *(count.measure for count in reading.counts),
        ]
        mistakes = {
            name: partial(chance, other)
            for name, other in self._mistakes.items()
            if any(other._own(measure, self.game) for measure in measures)
        }
        return blind_spots(
            samples, self._odds, mistakes, max(count.of for count in reading.counts), self.game.noun
        )

    @cached_property
    def _exact_values(self) -> dict[str, float]:
        rates = Rates(self.game.rates.values())
        return dict(zip(rates.names, rates.exact(self._odds).tolist(), strict=True))

    def _under_other_rules(self, text: str) -> Judgement | None:
        """Counts for another number of bins are no misprint, if they fit a board with that number."""
        for name, other in self._mistakes.items():
            if other._vocabulary.numbered != self._vocabulary.numbered:
                with suppress(InputError):
                    (read, line), *more = other._tables(text)
                    found = other._fit(read, self._hints)
                    if found and not more and found[1].verdict == "fits":
                        outcomes = counted(other._vocabulary.numbered, self.game.outcome_noun)
                        said = (
                            f"{found[0].said()}\nNot consistent with these rules, since it has"
                            f" {outcomes}.\nLikely mistake: {name}. The counts would fit that."
                        )
                        return Judgement("does not fit", said, line, 0, found[0])
        return None


def _restates(found: Judgement, before: Judgement) -> bool:
    """Whether a table only says again what the one before it said, as a summary or a second layout does."""
    if not (found.reading and before.reading):
        return False
    earlier = before.read
    return all(
        (old := earlier.get(count.measure.name))
        and old[1] == count.of
        and abs(old[0] - count.hits) <= count.slack + 0.5
        for count in found.reading.counts
    )
