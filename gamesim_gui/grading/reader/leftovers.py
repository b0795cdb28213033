"""Accounts for the numbers that no count has used: by arithmetic if it can, or else for a stated reason."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from gamesim_gui.grading.doubts import Problem
from gamesim_gui.grading.odds import Odds
from gamesim_gui.grading.reader.arithmetic import Arithmetic, Counts
from gamesim_gui.grading.reader.ledger import Figure, Ledger
from gamesim_gui.grading.reader.lexicon import RIVALS
from gamesim_gui.grading.reader.runs import Run
from gamesim_gui.grading.reader.tokens import Number
from gamesim_gui.report.vocabulary import Outcome
from gamesim_gui.text.typed import quoted

_MOST_STRAY_LINES = 6
"""A name, a course and a few settings need no more lines than this. More are likely to be results."""


def not_worded_as_a_result(number: Number) -> str:
    return f"{quoted(number.text)} is beside an outcome, but its words or its heading do not make it a result"


class ReadRun(NamedTuple):
    run: Run
    counts: Counts
    is_complete: bool
    """A complete run has every result that a run can have, so no other number can be a lost one."""


class Leftovers:
    def __init__(self, runs: Sequence[ReadRun], odds: Odds, ledger: Ledger) -> None:
        self._runs, self._odds, self._ledger = runs, odds, ledger
        self._starts = [each.run.first_line for each in runs]
        self._numbers_on = Counter(number.line for number in ledger.marks)
        self._lines_of_results = {count.line for each in runs for _, count in each.counts}
        self._widths_of_rows = {self._numbers_on[line] for line in self._lines_of_results} - {1}
        self._arithmetic = cache(self._work_out)

    def account(self, largest_unproved: float) -> None:
        """Mark every number that is left. `largest_unproved` is the largest count whose total is assumed."""
        ledger = self._ledger
        figures = {number: figure for figure in ledger.figures for number in figure.numbers}
        strays: dict[int, Number] = {}
        for number in [number for number, mark in ledger.marks.items() if not mark]:
            figure = figures.get(number) or Figure(number, Outcome(), "plain")
            may_be_the_total = number.whole and 0 < largest_unproved <= number.value
            is_a_suspect = may_be_the_total or self._may_be_a_result(figure)
            if (is_a_suspect or figure.role != "plain") and (kind := self._kind_of(number, figure)):
                ledger.mark([number], "confirmed", f"it is {kind}")
            elif is_a_suspect:
                cause = "is not understood, nor does it follow from the counts"
                ledger.refuse(number, f"{quoted(number.text)} {cause}")
            else:
                ledger.mark([number], "set aside", "it is beside no outcome")
                strays |= {} if ledger.is_small(number) else {number.line: number}
        if len(strays) > _MOST_STRAY_LINES:
            ledger.refuse(
                strays[max(strays)], f"{len(strays):,} lines like this have numbers that are not understood"
            )
        self._check_theory()
        self._check_mentions()

    def _run_at(self, line: int) -> int:
        return max(0, bisect_right(self._starts, line) - 1)

    def _may_be_a_result(self, figure: Figure) -> bool:
        """Say whether arithmetic must confirm a figure, or else the file be refused."""
        line = figure.number.line
        run, counts, is_complete = self._runs[self._run_at(line)]
        is_a_preamble = line < self._starts[0] and not figure.outcome
        if self._ledger.is_small(figure.number) and (is_a_preamble or figure.role == "remark"):
            return False  # as in `Your choice: 2`, or `team 8 does better than 7`
        if figure.role == "remark" and len(figure.outcome.keys) > max(len(its.keys) for its, _ in counts) > 0:
            return False  # as in `most common: 2-8-7 (323 times)`, under the wins of each team
        if figure.of and figure.of.value == len(self._odds.game.listed_rates) and not figure.outcome:
            return False  # it counts outcomes, as in `120 of 336 trifectas`
        is_named = figure.outcome and not (figure.role == "size" and figure.outcome.is_only_a_stream)
        if is_named or figure.of or figure.role in ("hits", "misses", "sum"):
            return True
        if figure.role == "size" and all(figure.number.value >= count.hits for _, count in counts):
            return not any(self._ledger.marks[size.number] for size in run.sizes)  # it may be the true total
        if (
            figure.role == "plain"
            and line > self._starts[0]
            and self._numbers_on[line] in self._widths_of_rows
        ):
            return True  # its line is shaped like a row of results
        # Where a run lacks some results, any number among its lines may be one of them.
        return not is_complete and run.first_line - 1 <= line <= run.last_line + 1

    def _kind_of(self, number: Number, figure: Figure) -> str:
        """Check a number against its run's counts and, unless it is an outcome's own, every run's."""
        at = self._run_at(number.line)
        is_a_summary = figure.role in ("remark", "mean") or (figure.role == "plain" and number.step < 1)
        is_its_own = (figure.outcome.is_numbered or figure.outcome.subject) and not is_a_summary
        runs = [at] if is_its_own and figure.role != "share" else [at, None]
        outcome = figure.outcome if is_its_own else Outcome()
        kinds = (self._arithmetic(run, outcome).kind_of(number, figure) for run in runs)
        return next(filter(None, kinds), "")

    def _work_out(self, at: int | None, outcome: Outcome) -> Arithmetic:
        counts = (each for run in (self._runs if at is None else [self._runs[at]]) for each in run.counts)
        ours = [(its, count) for its, count in counts if outcome.within(its) == its.within(outcome)]
        return Arithmetic(ours, self._odds, self._ledger.vocabulary.prizes)

    def _check_theory(self) -> None:
        """Refuse theory that stands by itself and is not exact, since a stray word may be hiding a result."""
        for figure in self._ledger.theory:
            is_beside_a_result = figure.number.line in self._lines_of_results
            if not (is_beside_a_result or self._arithmetic(None, Outcome()).kind_of(figure.number, figure)):
                self._ledger.refuse(figure.number, not_worded_as_a_result(figure.number))

    def _check_mentions(self) -> None:
        """Refuse a file that names an outcome and gives it no result, unless its run is complete anyway."""
        counts = [each for run in self._runs for each in run.counts]
        streams = {None, *(count.measure.stream for _, count in counts)}
        read = {part for outcome, _ in counts for part in (outcome.subject, outcome.keys, outcome.name)}
        remarks = {each.outcome: each.number.line for each in self._ledger.figures if each.role == "remark"}
        remarked = {
            named: line for named, line in remarks.items() if named.subject != RIVALS and not named.keys
        }
        for named, line in (remarked | self._ledger.mentions).items():
            strategy = named.subject if self._ledger.vocabulary.outcomes_have_own_trials else ""
            is_unread = (part := named.name or named.keys or strategy) and part not in read
            if named.stream not in streams or (is_unread and not self._runs[self._run_at(line)].is_complete):
                self._ledger.problems.append(Problem.at(line, "an outcome is named here, but has no result"))
