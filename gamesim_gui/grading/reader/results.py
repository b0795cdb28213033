"""This module finds each outcome's result in a run: its count or its share, and what that measures."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from gamesim_gui.analysis.measures import Mean
from gamesim_gui.analysis.rates import Rate
from gamesim_gui.grading.counts import Count
from gamesim_gui.grading.reader.ledger import Ledger, Quantity
from gamesim_gui.grading.reader.lexicon import Role
from gamesim_gui.grading.reader.runs import Run
from gamesim_gui.grading.reader.tokens import FINEST_STEP, Number
from gamesim_gui.report.vocabulary import Outcome
from gamesim_gui.text.errors import InputError
from gamesim_gui.text.typed import read_cell_count


@dataclass
class Result:
    """A result is what a run says of one outcome: a count, a share or both, or else a sum and a mean."""

    outcome: Outcome
    numbers: list[Number]
    """These are the count and the share as the file has them. The first stands for the result."""
    count: Number | None
    share: Number | None
    """This is the share as a fraction of 1, or the mean."""
    is_money: bool = False
    measure: Rate | Mean | None = None
    of: int | None = None

    def reach(self, share: Number, of: int) -> tuple[float, float]:
        """Return the least and most hits in `of` trials that would round or truncate to a share."""
        low, high = (share.value - share.step / 2) * of, (share.value + share.step) * of
        if isinstance(self.measure, Mean):
            return low - (self.count.step if self.count else 0), high
        return math.ceil(low - 1e-6), math.ceil(high - 1e-6) - 1

    def agrees_with(self, of: int) -> bool:
        """Say whether the result has a count and a share, and they agree on `of` trials."""
        low, high = self.reach(self.share, of) if self.share else (1, 0)
        return bool(self.count and low <= self.count.value <= high)

    def counted(self, measure: Rate | Mean, of: int) -> Count:
        """Return the result as a count out of `of`. Raise InputError if its numbers cannot all be true."""
        number = self.numbers[0]
        is_a_mean = isinstance(measure, Mean)
        if self.count and self.share and not self.agrees_with(of):
            raise InputError(f"{number.text} out of {of:,} is not {self.share.text}")
        if self.count and is_a_mean:
            return Count(measure, number.value, of, number.line, number.step / 2, number.step)
        share = None if self.count else self.share
        low, high = self.reach(share, of) if share else (read_cell_count(number.text),) * 2
        if low > high or (low > of and not is_a_mean):
            raise InputError(f"{number.text} cannot be out of {of:,}")
        if not share:
            return Count(measure, low, of, number.line)
        hits = share.value * of if is_a_mean else min(max(round(share.value * of), low), high)
        return Count(measure, hits, of, number.line, hits - low, high - hits, share.step)


def results_of(run: Run, ledger: Ledger) -> Iterator[Result]:
    """Yield each outcome's result in one run of a student's program, and note any that makes no sense."""
    shares = [roles["share"].number for roles in run.quantities.values() if "share" in roles]
    are_per_cents = any(each.value > 1 and not each.percent for each in shares)
    prizes = {outcome.prize for outcome in run.quantities} - {None}
    names_only_the_top_prize = prizes == {max(ledger.vocabulary.prizes, default=None)}
    for outcome, roles in run.quantities.items():
        # A stream alone stands for its big money, or for its winnings.
        measured = Outcome(outcome.stream) if outcome.prize and names_only_the_top_prize else outcome
        for result in _results(outcome, roles, are_per_cents, ledger):
            try:
                result.measure = _measure(measured, result.is_money, ledger)
                if not result.measure:
                    continue
            except InputError as error:
                ledger.refuse(result.numbers[0], error)
            yield result


def _results(
    outcome: Outcome, roles: Mapping[Role, Quantity], are_per_cents: bool, ledger: Ledger
) -> Iterator[Result]:
    """Yield an outcome's result in money, and then its result as a count or a share, if it has them."""
    numbers = {role: quantity.number for role, quantity in roles.items()}
    total, mean, share = numbers.get("sum"), numbers.get("mean"), numbers.get("share")
    count = numbers.get("hits") or numbers.get("plain")
    # Beside a prize, a sum may be what that prize alone paid, and not all the winnings.
    is_one_prizes = total and count and outcome.prize and total.value == outcome.prize * count.value
    if not is_one_prizes and (printed := [each for each in (total, mean) if each]):
        yield Result(outcome, printed, total, mean, is_money=True)
    # `44 disks` is a count beside a bin, but a number of trials beside a strategy, a slot or a mean.
    is_an_event = outcome.is_numbered or (outcome.subject and not ledger.vocabulary.outcomes_have_own_trials)
    if not count and is_an_event and not mean:
        count = numbers.get("size")
    if count and not share and not count.whole and count.value <= 100 and not outcome.name:
        ledger.doubts.guess(f"{count.text} is a per cent")
        count, share, are_per_cents = None, count, True
    if printed := [each for each in (count, share) if each]:
        yield Result(outcome, printed, count, share and as_fraction(share, are_per_cents))


def as_fraction(share: Number, is_a_per_cent: bool = False) -> Number:
    """Return a printed share as a fraction of 1, with the step of its last digit."""
    scale = 100 if share.percent or is_a_per_cent else 1
    is_exact = share.step == scale  # it is printed as 0 or 1
    step = FINEST_STEP if is_exact else max(share.step / scale, FINEST_STEP)
    return replace(share, value=share.value / scale, step=step)


def _measure(outcome: Outcome, is_money: bool, ledger: Ledger) -> Rate | Mean | None:
    """Return the rate or the mean that an outcome's result is of, or None if it is of neither."""
    vocabulary = ledger.vocabulary
    if outcome.name:
        named = vocabulary.game.measures.find(outcome.name)
        return named if isinstance(named, Mean) or (isinstance(named, Rate) and not is_money) else None
    if outcome.stream is None:
        outcome = outcome._replace(stream=ledger.doubts.usual_stream(vocabulary.game))
    return vocabulary.mean(outcome) if is_money else vocabulary.rate(outcome, ledger.doubts.pick)
