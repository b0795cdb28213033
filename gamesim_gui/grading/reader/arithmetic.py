"""This module works out the values that follow from some counts, to confirm a file's other numbers."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, permutations
from typing import TypeAlias

from gamesim_gui.analysis.measures import Mean
from gamesim_gui.grading.counts import Count
from gamesim_gui.grading.odds import Odds
from gamesim_gui.grading.reader.ledger import Quantity
from gamesim_gui.grading.reader.tokens import Number
from gamesim_gui.report.vocabulary import Outcome

Counts: TypeAlias = Sequence[tuple[Outcome, Count]]
_Derived: TypeAlias = Iterator[tuple[str, Sequence[float]]]

_MOST_COMPARED = 12
_KINDS_FOR = {
    "hits": ("a count", "an exact value"),
    "misses": ("the losses",),
    "sum": ("a count", "the winnings"),
    "theory": (
        "an exact value",
        "an expected count",
        "a distance from the exact value",
        "the winnings",
        "the trials",
    ),
    "size": ("the trials", "the winnings"),
}
"""This maps a printed number's role to the kinds of computed value that may confirm it.

A number labelled as losses must equal the losses, for example. A role that is not here may match any kind.
"""


class Arithmetic:
    """This holds the values that a program might work out from its counts, such as shares and differences.

    They are used to explain the other numbers that it prints.
    """

    def __init__(self, counts: Counts, odds: Odds, prizes: Sequence[float]) -> None:
        found = defaultdict[str, list[float]](list)
        for kind, values in chain(_sums(counts, prizes), _beside_theory(counts, odds), _comparisons(counts)):
            found[kind] += values
        self._values = {kind: sorted(each for each in values if each >= 0) for kind, values in found.items()}

    def kind_of(self, number: Number, quantity: Quantity) -> str:
        """Return the kind of computed value that a printed number matches, such as `a share`, or "" if none.

        The number may have been rounded or truncated.
        """
        is_a_count = number.whole and number.step == 1
        if number.percent:
            scales = [100]
        elif is_a_count or number.money:
            scales = [1]
        else:
            scales = [1, 100]
        readings = [(abs(number.value) / scale, max(number.step / scale, 2e-7)) for scale in scales]
        if is_a_count and number.value < 100:  # nearly any small number is near some value
            readings = [(number.value, 1e-9)]
        if quantity.of and quantity.of.value:
            readings.append((quantity.number.value / quantity.of.value, 1e-9))
        kinds = self._values if number == quantity.of else _KINDS_FOR.get(quantity.role, self._values)
        for kind in kinds:
            values = self._values.get(kind, [])
            if any(bisect_left(values, x - step / 2) < bisect_left(values, x + step) for x, step in readings):
                return kind
        return ""


def _sums(counts: Counts, prizes: Sequence[float]) -> _Derived:
    """Yield (kind, values) for the counts, trials, losses, winnings, shares and means that counts imply.

    They are worked out for each count, and for like counts added up: all, a stream's, and an outcome's.
    """
    groups = defaultdict[object, list[tuple[Outcome, Count]]](list)
    for at, (outcome, count) in enumerate(counts):
        kind = type(count.measure), outcome.subject if outcome.keys else None
        for key in (at, kind, (kind, count.measure.stream), outcome):
            groups[key].append((outcome, count))
    for group in groups.values():
        hits = sum(count.hits for _, count in group)
        trials = sum(count.of for _, count in group) or 1
        won = sum(outcome.prize_among(prizes) * count.hits for outcome, count in group)
        place = sum(sum(outcome.keys) * count.hits for outcome, count in group) / (hits or 1)
        yield "a count", [hits]
        yield "the trials", [trials, hits if place else 0]
        yield "the losses", [trials - hits]
        yield "the winnings", [won, won / (hits or 1)]
        yield "a share", [hits / trials, 1 - hits / trials, 1]
        yield "a mean", [hits / len(group), place, place - 1]


def _beside_theory(counts: Counts, odds: Odds) -> _Derived:
    """Yield the exact values, the expected counts, and how far each count is from its exact value."""
    yield (
        "an exact value",
        [odds.exact(each) for each in odds.game.measures.summaries if isinstance(each, Mean)],
    )
    for _, count in counts:
        exact = odds.exact(count.measure)
        yield "an exact value", [exact, 1 - exact, 1]
        yield "an expected count", [exact * count.of]
        yield "a distance from the exact value", [abs(count.hits / (count.of or 1) - exact)]


def _comparisons(counts: Counts) -> _Derived:
    """Yield the difference and the ratio of each pair of counts, unless there are too many to compare."""
    for (_, one), (_, other) in permutations(counts if len(counts) <= _MOST_COMPARED else [], 2):
        share = one.hits / (one.of or 1)
        other_share = other.hits / (other.of or 1)
        yield "a lead", [one.hits - other.hits, share - other_share]
        yield "a ratio", [share / (other_share or 1)]
