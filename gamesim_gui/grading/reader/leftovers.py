"""Checking the numbers of a file that were not read as results, in case one was missed."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from functools import cache

from gamesim_gui.classroom.vocabulary.lexicon import SET_ASIDE
from gamesim_gui.classroom.vocabulary.outcomes import Outcome
from gamesim_gui.classroom.vocabulary.tokens import Number
from gamesim_gui.grading.odds import Odds
from gamesim_gui.grading.reader.arithmetic import Derived, derived_from, follows
from gamesim_gui.grading.reader.ledger import Ledger, Quantity
from gamesim_gui.grading.reader.runs import PrintedRun
from gamesim_gui.grading.reading import Problem
from gamesim_gui.text.typed import quoted

_MOST_STRAY_LINES = 6
"""A few lines with stray numbers may be a name, a course and settings. More are likely to be results."""


class Leftovers:
    """Confirms each unused number by arithmetic, or sets it aside as harmless, or refuses it."""

    def __init__(self, runs: Sequence[PrintedRun], odds: Odds, ledger: Ledger) -> None:
        self._runs = runs
        self._odds = odds
        self._ledger = ledger
        self._starts = [each.first_line for each in runs]
        self._numbers_on = Counter(number.line for number in ledger.marks)
        self._lines_of_results = {count.line for each in runs for _, count in each.counts}
        self._widths_of_rows = {self._numbers_on[line] for line in self._lines_of_results} - {1}
        self._derived = cache(self._work_out)

    def account(self) -> None:
        """Mark each number that is not yet accounted for, and check that no outcome is left unread."""
        ledger = self._ledger
        quantities = {number: each for each in ledger.quantities for number in (each.number, each.of)}
        strays: set[int] = set()
        for number in [number for number, mark in ledger.marks.items() if not mark]:
            quantity = quantities.get(number) or Quantity(number, Outcome(), "plain")
            is_a_suspect = self._is_a_suspect(number, quantity)
            if not is_a_suspect and quantity.role in SET_ASIDE:
                ledger.mark([number], "set aside", "its words say that it is no result")
            elif (is_a_suspect or quantity.role != "plain") and self._follows(number, quantity):
                ledger.mark([number], "confirmed", "it follows from the counts")
            elif is_a_suspect or len(strays - {number.line}) >= _MOST_STRAY_LINES:
                cause = "is not understood, nor does it follow from the counts"
                ledger.refuse(number, f"{quoted(number.text)} {cause}")
            else:
                ledger.mark([number], "set aside", "it is beside no outcome")
                strays.add(number.line)
        self._check_mentions()

    def _run_at(self, line: int) -> int:
        return max(0, bisect_right(self._starts, line) - 1)

    def _is_a_suspect(self, number: Number, quantity: Quantity) -> bool:
        """Say whether an unused number might be a missed result or total, and so must be confirmed."""
        line, outcome, role = number.line, quantity.outcome, quantity.role
        run = self._runs[self._run_at(line)]
        if role in SET_ASIDE:  # a stray word such as `expected` must not hide a run
            is_small = quantity.number.is_up_to(self._ledger.vocabulary.largest_detail)
            return role == "theory" and bool(outcome) and not is_small and line not in self._lines_of_results
        if number.whole and 0 < self._ledger.largest_unproved <= number.value:
            return True
        is_worded_as_a_result = quantity.of or role in ("hits", "misses", "sum")
        if outcome or (is_worded_as_a_result and not run.is_listing):  # a listing may count its own rows
            return True
        if role == "size" and all(number.value >= count.hits for _, count in run.counts):
            return not any(self._ledger.marks[size.number] for size in run.sizes)  # it may be the true total
        if role == "plain" and line > self._starts[0] and self._numbers_on[line] in self._widths_of_rows:
            return True
        # Where a run lacks some results, any number among its lines may be one of them.
        return not run.is_complete and run.first_line - 1 <= line <= run.last_line + 1

    def _follows(self, number: Number, quantity: Quantity) -> bool:
        """Say whether a number follows from its run's counts or, unless it is an outcome's own, all runs'."""
        at = self._run_at(number.line)
        is_named = quantity.outcome.is_numbered or quantity.outcome.subject
        if is_named and quantity.role not in ("remark", "mean", "theory"):
            return follows(number, quantity, self._derived(at, quantity.outcome))
        return any(follows(number, quantity, self._derived(run, Outcome())) for run in (at, None))

    def _work_out(self, at: int | None, outcome: Outcome) -> Derived:
        """Return the values that follow from an outcome's counts in run `at`, or in all runs for None."""
        counts = (each for run in (self._runs if at is None else [self._runs[at]]) for each in run.counts)
        ours = [(its, count) for its, count in counts if outcome.within(its) == its.within(outcome)]
        return derived_from(ours, self._odds, self._ledger.vocabulary.prizes)

    def _check_mentions(self) -> None:
        """Note a problem if a file names an outcome but gives it no result, unless its run is complete."""
        counts = [each for run in self._runs for each in run.counts]
        streams = {None, *(count.measure.stream for _, count in counts)}
        read = {part for outcome, _ in counts for part in (outcome.subject, outcome.keys, outcome.name)}
        for named, line in self._ledger.mentions.items():
            strategy = named.subject if self._ledger.vocabulary.outcomes_have_own_trials else ""
            part = named.name or named.keys or strategy
            is_unread = bool(part) and part not in read
            if named.stream not in streams or (is_unread and not self._runs[self._run_at(line)].is_complete):
                self._ledger.problems.append(Problem.at(line, "an outcome is named here, but has no result"))
