"""The way in to the reader: from a program's output, or from a mapping, to the counts of each run."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from numbers import Real
from typing import Any

from gamesim_gui.analysis.measures import Mean
from gamesim_gui.classroom.vocabulary.doubts import Doubts, Hints
from gamesim_gui.classroom.vocabulary.lexicon import Label, Lexicon
from gamesim_gui.classroom.vocabulary.outcomes import Outcome
from gamesim_gui.classroom.vocabulary.tokens import Number, numbers_in, tokens_of
from gamesim_gui.grading.games.parts import Grading
from gamesim_gui.grading.odds import Odds
from gamesim_gui.grading.reader.ledger import Ledger, Quantity
from gamesim_gui.grading.reader.leftovers import Leftovers
from gamesim_gui.grading.reader.naming import parts_of
from gamesim_gui.grading.reader.numbering import renumber
from gamesim_gui.grading.reader.phrases import Phrase
from gamesim_gui.grading.reader.recognisers import recognise
from gamesim_gui.grading.reader.runs import PrintedRun, results_of, runs_of
from gamesim_gui.grading.reader.totals import find_totals
from gamesim_gui.grading.reading import (
    Count,
    PrintedResult,
    Problem,
    Reading,
    RunCounts,
    RunResults,
)
from gamesim_gui.text.errors import InputError, LackError
from gamesim_gui.text.typed import quoted, write_number

_TELLING_ROLES = ("hits", "misses", "share")


def reading_of_output(text: str, grading: Grading, lexicon: Lexicon, odds: Odds, hints: Hints) -> Reading:
    ledger = Ledger(lexicon, Doubts(hints))
    try:
        recognise(text, grading, ledger)
    except InputError as error:
        return Reading([], ledger.doubts, Problem.of(error))
    return _reading_of(ledger, odds)


def reading_of_mapping(
    counts: Mapping[Any, Any], column: str, lexicon: Lexicon, odds: Odds, hints: Hints
) -> Reading:
    """Read counts that Python hands over. `column` may name what was counted."""
    ledger = Ledger(lexicon, Doubts(hints))
    enter_mapping(counts, column, ledger)
    return _reading_of(ledger, odds)


def _reading_of(ledger: Ledger, odds: Odds) -> Reading:
    """Turn a ledger's quantities into a tally for each run, and account for its other numbers."""
    renumber(ledger)
    if ledger.doubts.hints.rate and not any(each.outcome for each in ledger.quantities):
        named = dict.fromkeys(_TELLING_ROLES, Outcome(name=ledger.doubts.hints.rate))
        ledger.quantities = [it._replace(outcome=named.get(it.role, Outcome())) for it in ledger.quantities]
    found = [(run, results) for run in runs_of(ledger) if (results := list(results_of(run, ledger)))]
    if not found:
        return _without_results(ledger)
    for run, results in found:
        find_totals(run, results, odds, ledger)
        run.counts = _counts(results, odds, ledger)
        run.is_complete = _check_sums(run, odds, ledger) or run.is_listing
    runs = [run for run, _ in found]
    if not ledger.problems:
        Leftovers(runs, odds, ledger).account()
    _note_strange_word([count.line for run in runs for _, count in run.counts], ledger)
    tallies = [RunCounts([count for _, count in run.counts], run.is_listing) for run in runs if run.counts]
    printed = [RunResults(results, run.is_listing) for run, results in found]
    return Reading(tallies, ledger.doubts, next(iter(ledger.problems), None), printed, ledger.marks)


def _counts(results: Sequence[PrintedResult], odds: Odds, ledger: Ledger) -> list[tuple[Outcome, Count]]:
    """Return each measure's count, and mark the numbers that give it."""
    counts: dict[str, tuple[Outcome, Count]] = {}
    for result in results:
        number, *confirmed = result.numbers
        if not result.measure or result.of is None:
            continue
        try:
            count = result.counted(result.measure, result.of)
            if counts.setdefault(count.measure.name, (result.outcome, count))[1].hits != count.hits:
                raise InputError(f"{count.measure.name} already has another result")
        except InputError as error:
            ledger.refuse(number, error)
            continue
        ledger.mark([number], "used", count.measure.name)
        ledger.mark(confirmed, "confirmed", "it follows from the count")
        said = ledger.words_on.get(count.line, [])
        if isinstance(count.measure, Mean):
            is_likely = 0.5 < count.hits / (count.of * odds.exact(count.measure) or 1) < 2
            if not (is_likely or number.money or result.outcome.name):
                ledger.doubts.guess(f"line {count.line} gives winnings")
        elif count.hits == count.of and ledger.lexicon.label(said).role != "hits":
            ledger.doubts.guess(f"the {number.text} on line {count.line} is not a number of trials")
    return list(counts.values())


def _check_sums(run: PrintedRun, odds: Odds, ledger: Ledger) -> bool:
    """Say whether a run has all the counts that it should, and note a problem if they miss its total."""
    counts = {count.measure.name: count for _, count in run.counts}
    if ledger.vocabulary.outcomes_have_own_trials:
        return len(counts) >= len(odds.game.measures.class_rates(0))
    found = len({count.measure.stream for count in counts.values()}) == len(odds.game.rules) > 1
    for _, rates in odds.rivals_among(counts):
        ours = [counts[rate.name] for rate in rates if rate.name in counts]
        trials = ours[0].of
        totals = dict.fromkeys(f"{count.of:,}" for count in ours)
        is_complete = len(ours) == len(rates)
        least = sum(count.hits - count.below for count in ours)
        most = sum(count.hits + count.above for count in ours)
        if least > trials or (is_complete and most < trials) or len(totals) > 1:
            cause = f"the counts add up to {least:,.0f}, but are out of {' and '.join(totals)}"
            ledger.problems.append(Problem.at(ours[0].line, cause))
        found |= most >= trials and (is_complete or not ledger.largest_unproved)
    return found


def _note_strange_word(lines: Sequence[int], ledger: Ledger) -> None:
    """Record the first unknown word beside a result. Above a bare one, a word for losses counts too."""
    lexicon = ledger.lexicon
    above = {line: ledger.words_on[before] for before, line in pairwise(ledger.words_on)}
    for line in dict.fromkeys(lines):
        said = ledger.words_on.get(line, [])
        over = above.get(line, []) if lexicon.label(said).role == "plain" else []
        losses = [word for word in over if lexicon.label([word]).role == "misses"]
        if strange := [word for word in (*said, *over) if not lexicon.knows(word)] + losses:
            ledger.doubts.strange_word = strange[0]
            return


def _without_results(ledger: Ledger) -> Reading:
    """Return the reading of a file in which no result was found, with the likeliest cause."""
    quantities = [each for each in ledger.quantities if each.role != "aside"]
    for number, outcome, role, *_ in quantities:
        if outcome and role != "size":
            ledger.refuse(number, f"{quoted(number.text)} is beside an outcome, but not worded as its result")
        elif role in _TELLING_ROLES:
            ledger.refuse(number, LackError("this looks like a result, but names no outcome", "rate"))
    has_results = bool(ledger.problems) or len(quantities) > 2 or any(each.outcome for each in quantities)
    line = next((line for named, line in ledger.mentions.items() if named), 0)
    nothing = Problem.at(line, "no counts were found") if line else Problem(None, "no counts were found")
    problem = next(iter(ledger.problems), nothing)
    return Reading([], ledger.doubts, problem, marks=ledger.marks, has_results=has_results)


def enter_mapping(counts: Mapping[Any, Any], column: str, ledger: Ledger) -> None:
    """Add a mapping of outcomes to counts to the ledger. `column` says what the keys are, as in `prize`."""
    template = ledger.vocabulary.trial_columns.get(column)
    for place, (key, count) in enumerate(counts.items(), 1):
        keys = key if isinstance(key, tuple) else (key,)
        if not template and all(isinstance(each, Real) and float(each).is_integer() for each in keys):
            outcome = Outcome(keys=tuple(map(int, keys)))
        else:
            outcome = _outcome((template or "{}").format(" ".join(map(str, keys))), ledger)
        if outcome and isinstance(count, Real):
            number = Number(place, 0, write_number(float(count)), float(count), 1e-9)
            ledger.enter([number])
            ledger.quantities.append(Quantity(number, outcome, Label(outcome, "hits").role_of(number)))
        else:
            ledger.problems.append(Problem(None, f"{key!r}: {count!r} is not an outcome with its count"))


def _outcome(name: str, ledger: Ledger) -> Outcome:
    """Return the outcome that a name such as `Team 3` means, or an empty one if it has a stray number."""
    tokens = tokens_of(name)
    numbers = numbers_in(tokens)
    parts = parts_of(tokens, ledger, numbers if len(numbers) == 1 else ())
    outcome = Phrase(parts).label(Ledger(ledger.lexicon, ledger.doubts)).outcome
    return Outcome() if numbers_in(parts) else outcome
