"""This module finds each outcome's result in a run: its count or its share, and any trials of its own."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from gamesim_gui.analysis.measures import Mean
from gamesim_gui.analysis.rates import Rate
from gamesim_gui.grading.counts import Count
from gamesim_gui.grading.doubts import LOSSES, TOTALS
from gamesim_gui.grading.reader.ledger import Ledger, Quantity
from gamesim_gui.grading.reader.lexicon import Role
from gamesim_gui.grading.reader.runs import Run
from gamesim_gui.grading.reader.tokens import Number
from gamesim_gui.report.vocabulary import Outcome
from gamesim_gui.text.errors import InputError
from gamesim_gui.text.typed import read_count

_FINEST_SHARE = 2e-7
"""A printed share is trusted only to this precision, that of a 32-bit float, however many digits it has."""


def count_in(number: Number) -> int:
    """Return a number as a count. Raise InputError if it cannot be one."""
    return read_count(number.text)


@dataclass
class Result:
    """A result is what a run says of one outcome: a count, a share or both."""

    outcome: Outcome
    count: Number | None
    """This is the count or, for a mean, the sum."""
    share: Number | None
    """This is the share as a fraction of 1, or the mean."""
    printed_share: Number | None
    """This is the share as the file has it, which may be in per cent."""
    measure: Rate | Mean | None = None
    of: int | None = None

    @property
    def number(self) -> Number:
        """This is the printed number that stands for the result: its count, or else its share."""
        return next(filter(None, (self.count, self.printed_share)))

    def reach(self, of: int) -> tuple[float, float]:
        """Return the least and most hits in `of` trials that would round or truncate to the share."""
        assert self.share
        low, high = (self.share.value - self.share.step / 2) * of, (self.share.value + self.share.step) * of
        if isinstance(self.measure, Mean):
            return low - (self.count.step if self.count else 0), high
        return math.ceil(low - 1e-6), math.ceil(high - 1e-6) - 1

    def agrees_with(self, of: int) -> bool:
        """Say whether the result has a count and a share, and they agree on `of` trials."""
        return bool(self.count and self.share and self.reach(of)[0] <= self.count.value <= self.reach(of)[1])

    def counted(self, measure: Rate | Mean, of: int) -> Count:
        """Return the result as a count out of `of`. Raise InputError if its numbers cannot all be true."""
        line = self.number.line
        is_a_mean = isinstance(measure, Mean)
        if self.count and self.share and not self.agrees_with(of):
            raise InputError(f"{self.count.text} out of {of:,} is not {self.share.text}")
        if self.count and is_a_mean:
            return Count(measure, self.count.value, of, line, self.count.step / 2, self.count.step)
        low, high = (count_in(self.count),) * 2 if self.count else self.reach(of)
        if low > high or (low > of and not is_a_mean):
            raise InputError(f"{self.number.text} cannot be out of {of:,}")
        if not self.share or self.count:
            return Count(measure, low, of, line)
        hits = self.share.value * of if is_a_mean else min(max(round(self.share.value * of), low), high)
        return Count(measure, hits, of, line, hits - low, high - hits, self.share.step)


def results_of(run: Run, ledger: Ledger) -> Iterator[Result]:
    """Yield each outcome's result in one run of a student's program, and note any that makes no sense."""
    unsigned = [roles["share"].number for roles in run.quantities.values() if "share" in roles]
    are_per_cents = any(each.value > 1 and not each.percent for each in unsigned)
    for outcome, roles in run.quantities.items():
        for result in _results(outcome, roles, are_per_cents, ledger):
            try:
                _find_own_total(result, roles, run, ledger)
                result.measure = _measure(outcome, is_money=result.number in _money(roles), ledger=ledger)
            except InputError as error:
                ledger.refuse(result.number, error)
                yield result
            else:
                if result.measure:
                    yield result


def _money(roles: Mapping[Role, Quantity]) -> list[Number | None]:
    """Return an outcome's sum and its mean, with None for one that is not given."""
    return [roles[role].number if role in roles else None for role in ("sum", "mean")]


def _results(
    outcome: Outcome, roles: Mapping[Role, Quantity], are_per_cents: bool, ledger: Ledger
) -> Iterator[Result]:
    """Yield an outcome's result in money, and then its result as a count or a share, if it has them."""
    numbers = {role: quantity.number for role, quantity in roles.items()}
    total, mean = _money(roles)
    if total or mean:
        yield Result(outcome, total, mean, mean)
    count = numbers.get("hits") or numbers.get("plain")
    share = numbers.get("share")
    # `44 disks` is a count beside a bin, but a number of trials beside a strategy, a slot or a mean.
    is_an_event = outcome.is_numbered or (outcome.subject and not ledger.vocabulary.outcomes_have_own_trials)
    if not count and is_an_event and not mean:
        count = numbers.get("size")
    if count and not share and not count.whole and count.value <= 100 and not outcome.name:
        ledger.doubts.guess(f"{count.text} is a per cent")
        share = count
        count = None
        are_per_cents = True
    printed = share
    if share:
        scale = 100 if share.percent or are_per_cents else 1
        is_exact = share.step == scale  # it is printed as 0 or 1
        step = _FINEST_SHARE if is_exact else max(share.step / scale, _FINEST_SHARE)
        share = replace(share, value=share.value / scale, step=step)
    if count or share:
        yield Result(outcome, count, share, printed)


def _measure(outcome: Outcome, is_money: bool, ledger: Ledger) -> Rate | Mean | None:
    """Return the rate or the mean that an outcome's result is of, or None if it is of neither."""
    vocabulary = ledger.vocabulary
    game = ledger.vocabulary.game
    if outcome.name:
        named = game.measures.find(outcome.name)
        return named if isinstance(named, Mean) or (isinstance(named, Rate) and not is_money) else None
    outcome = outcome.within(Outcome(0 if len(game.rules) == 1 else ledger.doubts.hints.stream))
    return vocabulary.mean(outcome) if is_money else vocabulary.rate(outcome, ledger.doubts.pick)


def _find_own_total(result: Result, roles: Mapping[Role, Quantity], run: Run, ledger: Ledger) -> None:
    """Set a result's trials from `3 of 10`, from trials printed for its outcome, or from wins and losses."""
    stated = [each.of for each in roles.values() if each.of and each.role != "misses"]
    stated += [each.number for each in roles.values() if each.role == "size" and each.number != result.count]
    second = run.second_numbers.get(result.outcome) or (roles.get("plain") if "hits" in roles else None)
    if not stated and second and result.agrees_with(int(second.number.value)):
        stated = [second.number]  # as in `switched 500 times, and won 330 (66%)`
        second = None
    wins = count_in(result.count) if result.count and result.count not in _money(roles) else None
    has_no_other_total = not (result.share or run.sizes or result.outcome.keys)
    source = None
    doubts = ledger.doubts
    if stated:
        source = stated[0]
        result.of = count_in(source)
    elif wins is not None and "misses" in roles:
        source = roles["misses"].number
        result.of = wins + count_in(source)
    elif wins is not None and second and second.number.whole and has_no_other_total:  # as in `stay 331 1000`
        source = second.number
        usual, other = (TOTALS, LOSSES) if source.value >= wins else (LOSSES, TOTALS)
        result.of = count_in(source) + (wins if doubts.pick(usual, other) == LOSSES else 0)
    ledger.mark([source] if source else [], "used", "it gives the number of trials")
    if second and not second.of and not {TOTALS.name, LOSSES.name} & set(doubts.hints.read_as):
        doubts.guess(f"the first of the like numbers on line {result.number.line} is the result")
