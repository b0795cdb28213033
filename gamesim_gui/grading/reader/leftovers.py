"""Checking the numbers of a file that were not read as results, in case one was missed."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import permutations
from typing import TypeAlias

from gamesim_gui.analysis.measures import Mean
from gamesim_gui.classroom.vocabulary.lexicon import SET_ASIDE, Role
from gamesim_gui.classroom.vocabulary.outcomes import Outcome
from gamesim_gui.classroom.vocabulary.tokens import FINEST_STEP, Number
from gamesim_gui.grading.odds import Odds
from gamesim_gui.grading.reader.ledger import Ledger, Quantity
from gamesim_gui.grading.reader.runs import PrintedRun
from gamesim_gui.grading.reading import Count, Problem
from gamesim_gui.text.typed import quoted

OutcomeCounts: TypeAlias = Sequence[tuple[Outcome, Count]]
Derived: TypeAlias = Mapping[Role, Sequence[float]]
"""The sorted values that a number may have, by its role. A role not listed has those of `plain`."""

_MOST_COMPARED = 12
_MOST_STRAY_LINES = 6
"""A few lines with stray numbers may be a name, a course and settings. More are likely to be results."""


def derived_from(counts: OutcomeCounts, odds: Odds, prizes: Sequence[float]) -> Derived:
    """Return what a program might work out from its counts, such as totals, shares and differences."""
    found = defaultdict[Role, list[float]](list)
    groups = defaultdict[object, list[tuple[Outcome, Count]]](list)
    found["theory"] += [odds.exact(each) for each in odds.game.measures.summaries if isinstance(each, Mean)]
    if any(len(outcome.keys) > 2 for outcome, _ in counts):  # a listing leaves out most of its outcomes
        found["theory"] += map(odds.exact, odds.game.measures.listed)
    for at, (outcome, count) in enumerate(counts):
        exact = odds.exact(count.measure)
        found["theory"] += [exact, 1 - exact, 1, exact * count.of, abs(count.hits / (count.of or 1) - exact)]
        found["hits"] += [exact]  # as in `33 in 2048`
        kind = type(count.measure), outcome.subject if outcome.keys else None
        for key in (at, kind, (kind, count.measure.stream), outcome):  # alone, and with those like it
            groups[key].append((outcome, count))
    for group in groups.values():
        hits = sum(count.hits for _, count in group)
        trials = sum(count.of for _, count in group) or 1
        won = sum(outcome.prize_among(prizes) * count.hits for outcome, count in group)
        mean_bin = sum(sum(outcome.keys) * count.hits for outcome, count in group) / (hits or 1)
        found["hits"] += [hits]
        found["misses"] += [trials - hits]
        found["sum"] += [hits, won, won / (hits or 1)]
        for role in ("size", "theory"):
            found[role] += [trials, hits if mean_bin else 0, won, won / (hits or 1)]
        found["plain"] += [hits / trials, 1 - hits / trials, hits / len(group), mean_bin, mean_bin - 1]
    for (_, one), (_, other) in permutations(counts if len(counts) <= _MOST_COMPARED else [], 2):
        share, other_share = one.hits / (one.of or 1), other.hits / (other.of or 1)
        found["plain"] += [one.hits - other.hits, share - other_share, share / (other_share or 1)]
    # A number with no telling word may be any of these.
    found["plain"] = [value for values in found.values() for value in values]
    return {role: sorted(values) for role, values in found.items()}


def follows(number: Number, quantity: Quantity, derived: Derived) -> bool:
    """Say whether one of a quantity's numbers is a derived value, which may be rounded or truncated."""
    is_a_count = number.whole and number.step == 1
    scales = [100] if number.percent else [1] if is_a_count or number.money else [1, 100]
    readings = [(abs(number.value) / scale, max(number.step / scale, FINEST_STEP)) for scale in scales]
    if is_a_count and number.value < 100:  # nearly any small number is near some value
        readings = [(number.value, 1e-9)]
    if quantity.of and quantity.of.value:
        readings.append((quantity.number.value / quantity.of.value, 1e-9))
    values = derived.get(quantity.role, derived["plain"])
    return any(bisect_left(values, x - step / 2) < bisect_left(values, x + step) for x, step in readings)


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
