"""This module turns the labelled numbers found in a file into counts for each run of the program."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from gamesim_gui.analysis.measures import Mean
from gamesim_gui.grading.counts import Count, Tally
from gamesim_gui.grading.doubts import Doubts, Problem
from gamesim_gui.grading.odds import Odds
from gamesim_gui.grading.reader.ledger import Ledger, Mark
from gamesim_gui.grading.reader.leftovers import Leftovers, ReadRun, not_worded_as_a_result
from gamesim_gui.grading.reader.numbering import renumber
from gamesim_gui.grading.reader.results import Result, results_of
from gamesim_gui.grading.reader.runs import Run, runs_of
from gamesim_gui.grading.reader.tokens import Number
from gamesim_gui.grading.reader.totals import TotalFinder
from gamesim_gui.report.vocabulary import Outcome
from gamesim_gui.text.errors import InputError, LackError

_TELLING_ROLES = ("hits", "misses", "share")


class Reading(NamedTuple):
    """A reading is what was read from a person's file: its tallies, its doubts and any problem."""

    tallies: Sequence[Tally]
    doubts: Doubts
    problem: Problem | None = None
    """This is the first reason to give no verdict."""
    found: Sequence[tuple[Run, Sequence[Result]]] = ()
    """These are each run's results, even those that could not be made into counts."""
    marks: Mapping[Number, Mark | None] = {}
    is_confirmed: bool = False
    """This is true if the file is an `outcome,count,of` table, which says outright what its results are."""
    has_results: bool = True
    """This is true if anything in the file looks like a result."""


def reading_of(ledger: Ledger, odds: Odds) -> Reading:
    """Turn a ledger's quantities into a tally for each run, and account for its other numbers."""
    renumber(ledger)
    rate = ledger.doubts.hints.rate
    if rate and not any(quantity.outcome for quantity in ledger.quantities):
        named = {role: Outcome(name=rate) for role in _TELLING_ROLES}
        ledger.quantities = [
            each._replace(outcome=named.get(each.role, Outcome())) for each in ledger.quantities
        ]
    found = []
    for run in runs_of(ledger):
        if results := list(results_of(run, ledger)):
            found.append((run, results))
    if not found:
        return _without_results(ledger)
    totals = TotalFinder(
        odds, ledger, sum(each.count.value for _, results in found for each in results if each.count)
    )
    read = []
    for run, results in found:
        totals.find(run, results)
        counts = _counts(results, odds, ledger)
        is_complete = totals.check_complete({count.measure.name: count for _, count in counts})
        read.append(ReadRun(run, counts, is_complete or run.is_listing))
    if not ledger.problems:
        Leftovers(read, odds, ledger).account(totals.largest_unproved)
    _note_strange_word([count.line for each in read for _, count in each.counts], ledger)
    tallies = [
        Tally([count for _, count in each.counts], each.run.is_listing) for each in read if each.counts
    ]
    return Reading(tallies, ledger.doubts, next(iter(ledger.problems), None), found, ledger.marks)


def _counts(results: Sequence[Result], odds: Odds, ledger: Ledger) -> list[tuple[Outcome, Count]]:
    """Return each measure's count, and mark the numbers that give it."""
    counts: dict[str, tuple[Outcome, Count]] = {}
    for result in results:
        if not result.measure or result.of is None:
            continue
        try:
            count = result.counted(result.measure, result.of)
        except InputError as error:
            ledger.refuse(result.number, error)
            continue
        _, first_count = counts.setdefault(count.measure.name, (result.outcome, count))
        if first_count.hits != count.hits:
            ledger.refuse(result.number, f"{count.measure.name} already has another result")
            continue
        ledger.mark(filter(None, [result.printed_share]), "confirmed", "it follows from the count")
        ledger.mark([result.number], "used", count.measure.name)
        _note_if_unlikely(result, count, odds, ledger)
    return list(counts.values())


def _note_if_unlikely(result: Result, count: Count, odds: Odds, ledger: Ledger) -> None:
    """Record that reading a number as a result is only a guess, if it is unlabelled and its value is odd.

    That means winnings far from the expected, or a count that equals its number of trials.
    """
    if isinstance(count.measure, Mean):
        is_marked = result.number.money or result.outcome.name
        if not is_marked and not 0.5 < count.hits / (count.of * odds.exact(count.measure) or 1) < 2:
            ledger.doubts.guess(f"line {count.line} gives winnings")
    elif count.hits == count.of and not result.share:
        said = ledger.words_on.get(count.line, [])
        if ledger.lexicon.label(said).role != "hits":
            ledger.doubts.guess(f"the {result.number.text} on line {count.line} is not a number of trials")


def _note_strange_word(lines: Sequence[int], ledger: Ledger) -> None:
    """Record the first unknown word beside a result, or on the line above a result that has no label."""
    above = {line: before for before, line in pairwise(ledger.words_on)}
    for line in dict.fromkeys(lines):
        said = ledger.words_on.get(line, [])
        if line in above and ledger.lexicon.label(said).role == "plain":
            said = [*said, *ledger.words_on[above[line]]]
        if strange := [word for word in said if not ledger.lexicon.knows(word)]:
            ledger.doubts.strange_word = strange[0]
            return


def _without_results(ledger: Ledger) -> Reading:
    """Return the reading of a file in which no result was found, with the likeliest cause."""
    for quantity in (*ledger.quantities, *ledger.theory):
        if quantity.outcome and quantity.role != "size":
            ledger.refuse(quantity.number, not_worded_as_a_result(quantity.number))
        elif quantity.role in _TELLING_ROLES:
            ledger.refuse(
                quantity.number, LackError("this looks like a result, but names no outcome", "rate")
            )
    has_results = (
        bool(ledger.problems) or len(ledger.quantities) > 2 or any(each.outcome for each in ledger.quantities)
    )
    nothing = "no counts were found"
    line = min(ledger.mentions.values(), default=0)
    problem = next(iter(ledger.problems), Problem.at(line, nothing) if line else Problem(None, nothing))
    return Reading([], ledger.doubts, problem, marks=ledger.marks, has_results=has_results)
