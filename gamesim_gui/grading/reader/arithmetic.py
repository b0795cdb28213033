"""The values that follow from some counts, to confirm a file's other numbers."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import permutations
from typing import TypeAlias

from gamesim_gui.analysis.measures import Mean
from gamesim_gui.classroom.vocabulary.lexicon import Role
from gamesim_gui.classroom.vocabulary.outcomes import Outcome
from gamesim_gui.classroom.vocabulary.tokens import FINEST_STEP, Number
from gamesim_gui.grading.odds import Odds
from gamesim_gui.grading.reader.ledger import Quantity
from gamesim_gui.grading.reading import Count

OutcomeCounts: TypeAlias = Sequence[tuple[Outcome, Count]]
Derived: TypeAlias = Mapping[Role, Sequence[float]]
"""The sorted values that a number may have, by its role. A role not listed has those of `plain`."""

_MOST_COMPARED = 12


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
