"""This module checks the numbers of a file that were not read as results, in case one was missed."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from gamesim_gui.grading.doubts import Problem
from gamesim_gui.grading.odds import Odds
from gamesim_gui.grading.reader.arithmetic import Arithmetic, Counts
from gamesim_gui.grading.reader.ledger import Ledger, Quantity
from gamesim_gui.grading.reader.lexicon import RIVALS
from gamesim_gui.grading.reader.runs import Run
from gamesim_gui.grading.reader.tokens import Number
from gamesim_gui.report.vocabulary import Outcome
from gamesim_gui.text.typed import quoted

_MOST_STRAY_LINES = 6
"""A file gets no verdict if more than this many lines have unexplained numbers beside no outcome.

A few may be a name, a course and settings. More are likely to be results.
"""


def not_worded_as_a_result(number: Number) -> str:
    """Return the error message for a number that is beside an outcome, but is not labelled as a result."""
    return f"{quoted(number.text)} is beside an outcome, but its words or its heading do not make it a result"


class ReadRun(NamedTuple):
    """This is one run of a program, with the counts that were read from it."""

    run: Run
    counts: Counts
    is_complete: bool
    """This is true if the run has every result that it could, so no unread number can be a missed one."""


class Leftovers:
    """This class checks each number of a file that was not read as a result.

    The number follows from the counts, or is harmless and ignored, or else keeps the file from getting a
    verdict.
    """

    def __init__(self, runs: Sequence[ReadRun], odds: Odds, ledger: Ledger) -> None:
        self._runs = runs
        self._odds = odds
        self._ledger = ledger
        self._starts = [each.run.first_line for each in runs]
        self._numbers_on = Counter(number.line for number in ledger.marks)
        self._lines_of_results = {count.line for each in runs for _, count in each.counts}
        self._widths_of_rows = {self._numbers_on[line] for line in self._lines_of_results} - {1}
        self._arithmetic = cache(self._work_out)

    def account(self, largest_unproved: float) -> None:
        """Mark each number not yet accounted for as confirmed, ignored or unexplained.

        `largest_unproved` is the largest count whose number of trials was assumed. A whole number that large
        may be the true total.
        """
        ledger = self._ledger
        quantities = {number: quantity for quantity in ledger.quantities for number in quantity.numbers}
        strays: dict[int, Number] = {}
        for number in [number for number, mark in ledger.marks.items() if not mark]:
            quantity = quantities.get(number) or Quantity(number, Outcome(), "plain")
            may_be_the_total = number.whole and 0 < largest_unproved <= number.value
            is_a_suspect = may_be_the_total or self._may_be_a_result(quantity)
            if (is_a_suspect or quantity.role != "plain") and (kind := self._kind_of(number, quantity)):
                ledger.mark([number], "confirmed", f"it is {kind}")
            elif is_a_suspect:
                cause = "is not understood, nor does it follow from the counts"
                ledger.refuse(number, f"{quoted(number.text)} {cause}")
            else:
                ledger.mark([number], "set aside", "it is beside no outcome")
                if not ledger.is_small(number):
                    strays[number.line] = number
        if len(strays) > _MOST_STRAY_LINES:
            ledger.refuse(
                strays[max(strays)], f"{len(strays):,} lines like this have numbers that are not understood"
            )
        self._check_theory()
        self._check_mentions()

    def _run_at(self, line: int) -> int:
        return max(0, bisect_right(self._starts, line) - 1)

    def _may_be_a_result(self, quantity: Quantity) -> bool:
        """Say whether an unused number might be a missed result, and so has to follow from the counts."""
        line = quantity.number.line
        run, counts, is_complete = self._runs[self._run_at(line)]
        is_a_preamble = line < self._starts[0] and not quantity.outcome
        if self._ledger.is_small(quantity.number) and (is_a_preamble or quantity.role == "remark"):
            return False  # as in `Your choice: 2`, or `team 8 does better than 7`
        if quantity.role == "remark":
            most_keys = max(len(its.keys) for its, _ in counts)
            if len(quantity.outcome.keys) > most_keys > 0:
                return False  # as in `most common: 2-8-7 (323 times)`, under the wins of each team
        if quantity.of and quantity.of.value == len(self._odds.game.measures.listed) and not quantity.outcome:
            return False  # it counts outcomes, as in `120 of 336 trifectas`
        is_named = quantity.outcome and not (quantity.role == "size" and quantity.outcome.is_only_a_stream)
        if is_named or quantity.of or quantity.role in ("hits", "misses", "sum"):
            return True
        if quantity.role == "size" and all(quantity.number.value >= count.hits for _, count in counts):
            return not any(self._ledger.marks[size.number] for size in run.sizes)  # it may be the true total
        is_shaped_like_a_row = self._numbers_on[line] in self._widths_of_rows
        if quantity.role == "plain" and line > self._starts[0] and is_shaped_like_a_row:
            return True
        # Where a run lacks some results, any number among its lines may be one of them.
        return not is_complete and run.first_line - 1 <= line <= run.last_line + 1

    def _kind_of(self, number: Number, quantity: Quantity) -> str:
        """Return the kind of value derived from the counts that a number matches, such as `a share`, or "".

        A number is checked against its run's counts and, unless it is an outcome's own, every run's.
        """
        at = self._run_at(number.line)
        is_a_summary = quantity.role in ("remark", "mean") or (quantity.role == "plain" and number.step < 1)
        is_its_own = (quantity.outcome.is_numbered or quantity.outcome.subject) and not is_a_summary
        runs = [at] if is_its_own and quantity.role != "share" else [at, None]
        outcome = quantity.outcome if is_its_own else Outcome()
        kinds = (self._arithmetic(run, outcome).kind_of(number, quantity) for run in runs)
        return next(filter(None, kinds), "")

    def _work_out(self, at: int | None, outcome: Outcome) -> Arithmetic:
        """Return the values that follow from an outcome's counts in run `at`, or in all runs for None."""
        counts = (each for run in (self._runs if at is None else [self._runs[at]]) for each in run.counts)
        ours = [(its, count) for its, count in counts if outcome.within(its) == its.within(outcome)]
        return Arithmetic(ours, self._odds, self._ledger.vocabulary.prizes)

    def _check_theory(self) -> None:
        """Note a problem if a number labelled as expected or exact is wrong, and has no result on its line.

        It may be a result that a stray word has mislabelled.
        """
        for quantity in self._ledger.theory:
            number = quantity.number
            is_beside_a_result = number.line in self._lines_of_results
            if not (is_beside_a_result or self._arithmetic(None, Outcome()).kind_of(number, quantity)):
                self._ledger.refuse(number, not_worded_as_a_result(number))

    def _check_mentions(self) -> None:
        """Note a problem if a file names an outcome but gives it no result, unless its run is complete."""
        counts = [each for run in self._runs for each in run.counts]
        streams = {None, *(count.measure.stream for _, count in counts)}
        read = {part for outcome, _ in counts for part in (outcome.subject, outcome.keys, outcome.name)}
        remarks = {
            each.outcome: each.number.line for each in self._ledger.quantities if each.role == "remark"
        }
        remarked = {
            named: line for named, line in remarks.items() if named.subject != RIVALS and not named.keys
        }
        for named, line in (remarked | self._ledger.mentions).items():
            strategy = named.subject if self._ledger.vocabulary.outcomes_have_own_trials else ""
            part = named.name or named.keys or strategy
            is_unread = bool(part) and part not in read
            if named.stream not in streams or (is_unread and not self._runs[self._run_at(line)].is_complete):
                self._ledger.problems.append(Problem.at(line, "an outcome is named here, but has no result"))
