"""This module finds how many trials each result is out of, and checks that the counts add up to that."""

from collections.abc import Callable, Mapping, Sequence

from gamesim_gui.analysis.rates import Rate
from gamesim_gui.grading.counts import Count
from gamesim_gui.grading.doubts import EACH, SPLIT, Problem
from gamesim_gui.grading.odds import Odds
from gamesim_gui.grading.reader.ledger import Ledger
from gamesim_gui.grading.reader.results import Result, count_in
from gamesim_gui.grading.reader.runs import Run
from gamesim_gui.report.vocabulary import Outcome
from gamesim_gui.text import words
from gamesim_gui.text.errors import InputError, LackError

_MOST_MISSING = 0.05
"""Outcomes that a file omits are safely taken never to have happened if their joint chance is at most this.

It matters where the file gives no total, so that the sum of its counts is used. Above this, that sum is only
a guess.
"""
_NEGLIGIBLE_IN_SD = 0.02
_MOST_PER_CENTS = 110
"""Numbers that add up to at most this, far below the stated trials, may be per cents and not counts.

It is over 100 because strategies that were played separately need not add up exactly.
"""


class TotalFinder:
    """A total finder works out how many trials each result of a file is out of."""

    def __init__(self, odds: Odds, ledger: Ledger, grand_total: float) -> None:
        """Prepare to find the totals of a file whose counts all add up to `grand_total`."""
        self._odds = odds
        self._game = odds.game
        self._ledger = ledger
        self._grand_total = grand_total
        self._have_own_trials = ledger.vocabulary.outcomes_have_own_trials
        self.largest_unproved = 0.0
        """This is the largest count whose total is only assumed. A larger stray number may be the total."""

    def find(self, run: Run, results: Sequence[Result]) -> None:
        """Fill in the number of trials of each of a run's results that lacks one, or note a refusal."""
        streams: dict[int, list[Result]] = {}
        for result in results:
            if result.measure:
                streams.setdefault(result.measure.stream, []).append(result)
        for stream, ours in streams.items():
            if lacking := [result for result in ours if result.of is None]:
                parts = len(lacking) if self._have_own_trials else len(streams)
                try:
                    shared = self._shared_total(run, stream, ours, parts)
                    largest = max(lacking, key=lambda result: result.number.value)
                    for result in lacking:
                        result.of = shared or self._implied_total(
                            result if self._have_own_trials else largest
                        )
                except InputError as error:
                    self._ledger.refuse(lacking[0].number, error)

    def _shared_total(self, run: Run, stream: int, results: Sequence[Result], parts: int) -> int:
        """Return the trials for a stream's results that give none, or 0 if their shares must imply them.

        The total is the first of these: the one stated; the sum of the counts or the user's hint, if the
        shares agree; that of the other results; what the shares imply; and the sum of the counts, as an
        assumption. A stated total may have been split into `parts`: one for each strategy, or for each
        stream.
        """
        doubts = self._ledger.doubts
        rivals_sum = self._sum_of_rivals(results)
        lacking = [result for result in results if result.of is None]
        if total := self._stated(run, stream, lacking, rivals_sum, parts):
            may_be_split = parts > 1 and total != rivals_sum and not any(result.share for result in lacking)
            if 0 < rivals_sum <= _MOST_PER_CENTS < total / 2:
                doubts.guess("they are counts, and not per cents")
            is_split = may_be_split and doubts.pick(EACH, SPLIT) == SPLIT
            return total // parts if is_split else total
        with_shares = [result for result in lacking if result.count and result.share]
        for candidate in (rivals_sum if with_shares else None, doubts.hints.trials):
            if candidate and all(result.agrees_with(candidate) for result in with_shares):
                return candidate
        others = {result.of for result in results if result.of is not None}
        if len(others) == 1:
            return others.pop()
        if len(with_shares) == len(lacking):
            return 0
        if not rivals_sum:
            raise LackError(f"no number of {words.plural(self._game.noun)} was found for this", "trials")
        self._assume_one_set(lacking, rivals_sum)
        return rivals_sum

    def _implied_total(self, result: Result) -> int:
        """Return the roundest number of trials that agrees with a result's printed count and share."""
        if not (result.count and result.share and result.share.value):
            raise LackError("a share of 0 does not show the number of trials", "trials")
        if result.share.step * result.count.value**0.5 > _NEGLIGIBLE_IN_SD:
            self._ledger.doubts.guess("the numbers of trials are the roundest that give the shares")
        candidates = [int(round(result.count.value / result.share.value, digits)) for digits in range(-12, 1)]
        return next((each for each in candidates if each and result.agrees_with(each)), candidates[-1])

    def _sum_of_rivals(self, results: Sequence[Result]) -> int:
        """Return the sum of the counts of which every trial has exactly one, or 0 if there are none."""
        hits = {each.measure.name: each.count.value for each in results if each.count and each.measure}
        families = (
            [hits[rate.name] for rate in rates if rate.name in hits]
            for _, rates in self._odds.rivals_among(hits)
        )
        return int(max((sum(counts) for counts in families if len(counts) > 1), default=0))

    def _stated(self, run: Run, stream: int, lacking: Sequence[Result], rivals_sum: int, parts: int) -> int:
        """Return the number of trials that the file states for a run, or 0 if it states none.

        Of several, take the one that agrees with the counts. Raise InputError if that leaves more than one.
        """
        own = run.quantities.get(Outcome(stream), {}).get("size")
        sizes = [quantity.number for quantity in (*run.sizes, own) if quantity and quantity.number.whole]
        values = set(map(count_in, sizes))
        if 0 < rivals_sum < self._grand_total:
            values -= {self._grand_total}  # that is the size of all the runs together
        counts = [each.count.value for each in lacking if each.count and isinstance(each.measure, Rate)]
        preferences: list[Callable[[int], bool]] = [
            lambda value: value >= max(counts, default=0),
            lambda value: any(each.agrees_with(value) for each in lacking),
            lambda value: parts == 1 or value / parts not in values,  # it is not the size of all the parts
            # Numbered outcomes must add up to their total, but strategies' wins may add up to anything.
            lambda value: value != rivals_sum if self._have_own_trials else value == rivals_sum,
        ]
        for is_preferred in preferences:
            values = set(filter(is_preferred, values)) or values
        if len(values) > 1:
            raise InputError(f"this may be out of {min(values):,} or {max(values):,}")
        self._ledger.mark((size for size in sizes if size.value in values), "used", "the number of trials")
        return max(values, default=0)

    def _assume_one_set(self, results: Sequence[Result], rivals_sum: int) -> None:
        """Record the assumptions made in taking the sum of the counts as the number of trials."""
        doubts = self._ledger.doubts
        read = {result.measure.name for result in results if result.measure}
        missing = [
            rate for _, rates in self._odds.rivals_among(read) for rate in rates if rate.name not in read
        ]
        if sum(map(self._odds.exact, missing)) > _MOST_MISSING:
            doubts.guess(f"outcomes with no row, such as {missing[0].name}, never happened")
        if missing or self._have_own_trials:
            self.largest_unproved = max(self.largest_unproved, *(result.number.value for result in results))
            trials = words.counted(rivals_sum, self._game.noun)
            doubts.assume(f"It gives no total, so the counts were taken to come from the same {trials}.")

    def check_complete(self, counts: Mapping[str, Count]) -> bool:
        """Say whether a run has all the counts that it should, and note a problem if they miss its total."""
        if self._have_own_trials:
            return len(counts) >= len(self._game.measures.class_rates(0))
        found = len({count.measure.stream for count in counts.values()}) == len(self._game.rules) > 1
        for _, rates in self._odds.rivals_among(counts):
            ours = [counts[rate.name] for rate in rates if rate.name in counts]
            trials = ours[0].of
            is_complete = len(ours) == len(rates)
            least = sum(count.hits - count.below for count in ours)
            most = sum(count.hits + count.above for count in ours)
            if least > trials or (is_complete and most < trials) or any(each.of != trials for each in ours):
                cause = f"the counts add up to {least:,.0f}, but are out of {trials:,}"
                self._ledger.problems.append(Problem.at(ours[0].line, cause))
            found |= most >= trials and (is_complete or not self.largest_unproved)
        return found
