"""The verdicts on one person's work, in words."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from threading import Event
from typing import Any

from gamesim_gui.analysis.fit import Fit, corrected
from gamesim_gui.analysis.measures import Mean
from gamesim_gui.analysis.stats import LEVEL
from gamesim_gui.classroom.vocabulary.doubts import Hints
from gamesim_gui.engine.stopping import raise_if_stopped
from gamesim_gui.games.catalogue import game_type
from gamesim_gui.grading.clean_table import clean_table_in, rows_of
from gamesim_gui.grading.diagnosis import Diagnoser
from gamesim_gui.grading.examiner import Examined, Remedies, Spell, examine, refused
from gamesim_gui.grading.judgement import Judgement, unreadable
from gamesim_gui.grading.odds import Odds
from gamesim_gui.grading.power import BlindSpots
from gamesim_gui.grading.reading import Count, Reading
from gamesim_gui.grading.series import RunSeries
from gamesim_gui.grading.testing import sorted_counts
from gamesim_gui.grading.ways_in import Read, WaysIn
from gamesim_gui.report.game import Game
from gamesim_gui.text import words
from gamesim_gui.text.cells import Sheets, sheets_left_out
from gamesim_gui.text.errors import InputError, NoTraceError
from gamesim_gui.text.typed import quoted

_MOST_SPELLED_OUT = 9


class Grader:
    """Judges files, and keeps the odds of a game and its mistakes from one file to the next."""

    def __init__(self, game: Game, spell: Spell | None = None, stop: Event | None = None) -> None:
        """Prepare to judge a game's results.

        With `spell`, the message for an unclear file names the flags or arguments that would settle it.
        """
        self.game = game
        self._spell = spell
        self._stop = stop
        self.odds = Odds(game, stop)
        self.ways_in = WaysIn(game, self.odds)
        self.vocabulary = self.ways_in.titles.vocabulary
        self.grading = self.ways_in.grading
        self._diagnoser = Diagnoser(self.grading, self.vocabulary, self.odds, stop)

    def trace(self, text: str, with_blind_spots: bool = False) -> Judgement:
        """Judge the trace in a text. Raise NoTraceError if the text has none."""
        check_trace = self.grading.check_trace
        assert check_trace, "only a game with traces is asked to check one"
        if table := clean_table_in(text):
            text = table.around
        try:
            found = check_trace(text, self._stop)
        except NoTraceError:
            raise
        except InputError as error:
            return unreadable(error)
        line = found.fault.line if found.fault else None
        judgement = Judgement(found.verdict, str(found), line, trace=found, feedback=found.feedback)
        if with_blind_spots and not found.fault:
            return replace(judgement, blind_spots=self._diagnoser.blind_spots_of_trace(text))
        return judgement

    def _has_a_trace(self, text: str) -> bool:
        try:
            return bool(self.grading.check_trace and self.trace(text))
        except NoTraceError:
            return False

    def sheets(self, sheets: Sheets, hints: Hints) -> list[Judgement]:
        """Judge the counts on each sheet of one file, but for those that are hidden or have no results."""
        shown = {name: text for name, text in sheets.items() if text is not None}
        judged = self.judged(
            [(text, self.ways_in.hints_for_sheet(name, hints)) for name, text in shown.items()]
        )
        by_sheet = dict(zip(shown, judged, strict=True))
        used = {name: found for name, found in by_sheet.items() if found[0].has_results} or by_sheet
        left_out = sheets_left_out(sheets, used)
        return [
            replace(
                each, words=words.sentences(f"Sheet {quoted(name)}:" * (len(used) > 1), each.words, left_out)
            )
            for name, found in used.items()
            for each in found
        ]

    def mapping(self, counts: Mapping[Any, Any], column: str, hints: Hints) -> list[Judgement]:
        """Judge counts by their outcomes. `column` is the title of what was counted, if that is known."""
        read = self.ways_in.mapping(counts, column)
        return self._verdicts(self._examine(read, hints), read, 1)

    def judged(self, texts: Sequence[tuple[str, Hints]]) -> list[list[Judgement]]:
        """Judge the counts in each of one person's texts, correcting the p-values for the number of tests."""
        reads = [self.ways_in.text(text) for text, _ in texts]
        found = [self._examine(read, hints) for read, (_, hints) in zip(reads, texts, strict=True)]
        tables = sum(fit.p_value is not None for each in found for _, fit in each.tests)
        return [
            self._with_an_outcome_too_many(each, text) or self._verdicts(each, read, max(1, tables), text)
            for each, read, (text, _) in zip(found, reads, texts, strict=True)
        ]

    def _examine(self, read: Read, hints: Hints) -> Examined:
        """Read and test one file, but give no verdict on a failure that an unknown word may have caused.

        Raise TooLargeError if the exact odds are out of reach.
        """
        self.odds.table  # noqa: B018
        raise_if_stopped(self._stop)
        found = examine(read, hints, self.odds)
        word = found.reading.doubts.strange_word
        failing = [series for series, fit in found.tests if fit.verdict == "does not fit"]
        if word and not all(map(self._diagnoser.bears_out, failing)):
            return refused(
                found.reading, f"these would not fit, but the word {quoted(word)} is not understood"
            )
        return found

    def _verdicts(self, found: Examined, read: Read, tables: int, text: str = "") -> list[Judgement]:
        """Return a judgement for each group of runs tested, or one `unreadable` that says what to supply."""
        reading = found.reading
        problem = found.reading.problem
        if not problem:
            return [self._verdict(reading, series, fit, tables) for series, fit in found.tests]
        remedies = Remedies.of(found, partial(self._examine, read), self.game)
        remedy = remedies.advice(self._spell) if self._spell else ""
        # No table can stand for a trace, which is checked point by point.
        is_a_trace = reading.own_rows is None and self._has_a_trace(text)
        refusal = Judgement(
            "unreadable",
            words.sentences(f"{problem.words}.", remedy),
            problem.line,
            reading=reading,
            rows=() if is_a_trace else rows_of(reading, self.vocabulary, remedies.lacks_only_trials),
            choices=() if is_a_trace else list(remedies.choices()),
            feedback=f"This could not be read with certainty ({problem.words}).",
        )
        return [refusal]

    def _with_an_outcome_too_many(self, found: Examined, text: str) -> list[Judgement]:
        """Return a failing verdict if an unreadable text fits a game with more outcomes, such as more bins.

        No misprint would give such a fit. Return an empty list otherwise.
        """
        reading = found.reading
        numbered = self.vocabulary.numbered
        if not (reading.problem and reading.has_results and numbered):
            return []
        for name, odds in self._diagnoser.larger_games():
            assert isinstance(odds.game, Game)
            theirs = examine(WaysIn(odds.game, odds).text(text), reading.doubts.hints, odds)
            if [fit.verdict for _, fit in theirs.tests] == ["fits"]:
                outcomes = words.counted(
                    len(odds.game.measures.class_rates(0)), self.game.wording.outcome_noun
                )
                said = f"It has {outcomes}; it should have {numbered}. Likely mistake: {name}."
                return [Judgement("does not fit", said, theirs.reading.tallies[0].line, 0, feedback=said)]
        return []

    def _verdict(self, reading: Reading, series: RunSeries, fit: Fit, tables: int) -> Judgement:
        """Put one series's fit in words, once it is corrected for the person's number of `tables`."""
        fit = corrected(fit, tables, f"{tables} tables")
        largest = series.largest
        diagnoser = self._diagnoser
        assumed = _assumptions(reading, series)
        advice = ""
        if self._spell and f"the same {words.counted(largest.trials, self.game.noun)}." in assumed:
            advice = f"If they had separate trials, add {self._spell('trials', 'N')}."
        faults = ""
        blind_spots = BlindSpots()
        if fit.verdict != "does not fit" and largest.trials:
            blind_spots = diagnoser.blind_spots(largest, LEVEL / tables)
        elif fit.verdict == "does not fit" and not fit.flaw:
            faults = words.sentences(diagnoser.what_is_off(series, fit), diagnoser.likely_mistakes(series))
        said = [
            words.sentences(counts_in_words(largest.counts), assumed, advice),
            fit.words,
            faults,
            blind_spots.words(words.counted(largest.trials, self.game.noun)),
        ]
        plain = self._in_plain_words(fit)
        p_value = (
            f" ({words.p_value(fit.p_value)})" if fit.p_value is not None and ", p " in fit.evidence else ""
        )
        return Judgement(
            fit.verdict,
            "\n".join(filter(None, said)),
            series.runs[0].line,
            fit.p_value,
            counts=[count for tally in series.tested for count in tally.counts],
            fit=fit,
            reading=reading,
            rows=rows_of(reading, self.vocabulary),
            feedback=words.sentences(f"{plain}.", faults, fit.remark, assumed),
            brief=words.sentences(f"{plain}{p_value}.", faults, fit.remark, assumed),
            blind_spots=blind_spots,
            is_partial=bool(sorted_counts(largest, self.odds).left_out),
        )

    def _in_plain_words(self, fit: Fit) -> str:
        if fit.flaw:
            return fit.flaw.removesuffix(".")
        if fit.verdict == "too few":
            return f"There are too few {words.plural(self.game.noun)} to test"
        if fit.verdict == "fits":
            return "The results fit the exact odds"
        is_a_statistic = ", p " in fit.evidence
        return f"The results do not fit the exact odds{'' if is_a_statistic else f': {fit.evidence}'}"


def _assumptions(reading: Reading, series: RunSeries) -> str:
    """Say all that a verdict takes for granted about its file."""
    doubts = reading.doubts
    taken = [*(doubt.taken.meaning for doubt in doubts.noted.values()), *doubts.guessed]
    is_rounded = any(
        count.is_rounded and not isinstance(count.measure, Mean) for count in series.largest.counts
    )
    return words.sentences(
        series.remark,
        doubts.renumbered,
        f"It is taken that {words.some(taken, 3)}." if taken else "",
        *doubts.assumed,
        "Rounded figures were tested at their most favourable value." if is_rounded else "",
    )


@lru_cache(maxsize=8)
def kept_grader(game: str, settings: str, spell: Spell) -> Grader:
    """Return a grader for a game's name and its settings as JSON, which is kept for the rest of the class."""
    kind = game_type(game)
    return Grader(kind(kind.settings_type.model_validate_json(settings)), spell)


def counts_in_words(counts: Sequence[Count]) -> str:
    def one(count: Count) -> str:
        measure = count.measure
        if isinstance(measure, Mean):
            mean = words.figure(count.hits / max(1, count.of), measure.unit)
            return f"{measure.name} {mean} over {count.of:,}"
        name = measure.name if measure.name[-1].isalpha() else f"{measure.label.removeprefix('Exactly ')}:"
        return f"{name} {count.hits:,} of {count.of:,}"

    if len(counts) > _MOST_SPELLED_OUT:
        return f"Read: {'; '.join(map(one, counts[:3]))}; and {len(counts) - 3:,} more counts."
    return f"Read: {'; '.join(map(one, counts))}."
