"""Gathering quantities into runs of the program, and finding each outcome's result in a run."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from gamesim_gui.analysis.measures import Mean
from gamesim_gui.analysis.rates import Rate
from gamesim_gui.classroom.vocabulary.lexicon import NO_RESULT, Role
from gamesim_gui.classroom.vocabulary.outcomes import Outcome
from gamesim_gui.grading.reader.ledger import Ledger, Quantity
from gamesim_gui.grading.reading import Count, PrintedResult, as_fraction
from gamesim_gui.text.errors import InputError


@dataclass
class PrintedRun:
    """The quantities that one run of a person's program printed, by outcome and role."""

    first_line: int
    last_line: int
    is_listing: bool
    quantities: dict[Outcome, dict[Role, Quantity]] = field(default_factory=dict)
    sizes: list[Quantity] = field(default_factory=list)
    """The run's printed numbers of trials that name no outcome, as in `Games: 1000`."""
    counts: list[tuple[Outcome, Count]] = field(default_factory=list)
    is_complete: bool = False
    """True if the run has every count that it could, so no unread number can be a missed one."""

    def only_remarks_on(self, other: "PrintedRun") -> bool:
        """Say whether this run is just a comment on `other`, with only some of its outcomes and no trials."""
        quantities = [quantity for roles in self.quantities.values() for quantity in roles.values()]
        has_trials = self.sizes or any(each.of or each.role in ("size", "misses") for each in quantities)
        return self.quantities.keys() < other.quantities.keys() and not has_trials and not self.is_listing


def runs_of(ledger: Ledger) -> list[PrintedRun]:
    """Gather a ledger's quantities into runs, and give each run its numbers of trials."""
    runs: list[PrintedRun] = []
    starts = sorted(ledger.new_runs)
    for line, group in groupby(_possible_results(ledger.quantities), lambda quantity: quantity.number.line):
        on_line = list(group)
        passed = starts[bisect_right(starts, runs[-1].last_line if runs else 0) : bisect_right(starts, line)]
        so_far = runs[-1].quantities if runs else {}
        if not runs or passed or any(each.role in so_far.get(each.outcome, ()) for each in on_line):
            runs.append(PrintedRun(line, line, is_listing=any(map(ledger.new_runs.get, passed))))
        runs[-1].last_line = line
        for quantity in on_line:
            roles = runs[-1].quantities.setdefault(quantity.outcome, {})
            roles.setdefault("second" if quantity.role in roles else quantity.role, quantity)
    _share_out([each for each in ledger.quantities if each.role == "size" and not each.outcome], runs)
    runs[1:] = [run for before, run in pairwise(runs) if not run.only_remarks_on(before)]
    for before, run in pairwise(runs):
        if before.sizes and not run.sizes:
            run.sizes = before.sizes
            if all(set(roles) == {"share"} for roles in run.quantities.values()):
                ledger.doubts.guess(f"the shares on line {run.first_line} are out of as many as those before")
    return runs


def _possible_results(quantities: Sequence[Quantity]) -> list[Quantity]:
    """Return the quantities that may be results. Winnings are not, if they follow from counts in each bin."""
    quantities = [each for each in quantities if each.role not in NO_RESULT]
    counts = (each.outcome for each in quantities if each.role in ("hits", "plain") or each.outcome.subject)
    are_counts_numbered = any(outcome.keys or outcome.name for outcome in counts)
    is_anything_named = any(each.outcome._replace(subject="") for each in quantities)

    def is_a_result(quantity: Quantity) -> bool:
        if quantity.role in ("mean", "sum") and not quantity.outcome.name:
            return not are_counts_numbered and (bool(quantity.outcome) or not is_anything_named)
        return bool(quantity.outcome)

    return list(filter(is_a_result, quantities))


def _share_out(sizes: Sequence[Quantity], runs: Sequence[PrintedRun]) -> None:
    """Give each number of trials to the next run or, if they follow their results, to the one before.

    One that closes several runs may be their grand total, so it is left for arithmetic to confirm.
    """
    starts = [run.first_line for run in runs]
    ends = [run.last_line for run in runs]
    for size in sizes if runs else ():
        line = size.number.line
        leads = sizes[0].number.line <= starts[0]
        may_be_of_all = line > ends[-1] and len(runs) > 1 and (leads or len(sizes) < len(runs))
        if not may_be_of_all:
            at = bisect_left(ends, line) if leads else bisect_right(starts, line) - 1
            runs[min(at, len(runs) - 1)].sizes.append(size)


def results_of(run: PrintedRun, ledger: Ledger) -> Iterator[PrintedResult]:
    """Yield each outcome's result in one run of a student's program, and note any that makes no sense."""
    shares = [roles["share"].number for roles in run.quantities.values() if "share" in roles]
    are_per_cents = any(each.value > 1 and not each.percent for each in shares)
    prizes = {outcome.prize for outcome in run.quantities} - {None}
    names_only_the_top_prize = prizes == {max(ledger.vocabulary.prizes, default=None)}
    for outcome, roles in run.quantities.items():
        # A stream alone stands for its big money, or for its winnings.
        measured = Outcome(outcome.stream) if outcome.prize and names_only_the_top_prize else outcome
        for result in _results(outcome, roles, are_per_cents, ledger):
            result.has_own_trials = any(each.of for each in roles.values())
            try:
                result.measure = _measure(measured, result.is_money, ledger)
                if not result.measure:
                    continue
            except InputError as error:
                ledger.refuse(result.numbers[0], error)
            yield result


def _results(
    outcome: Outcome, roles: Mapping[Role, Quantity], are_per_cents: bool, ledger: Ledger
) -> Iterator[PrintedResult]:
    """Yield an outcome's result in money, and then its result as a count or a share, if it has them."""
    numbers = {role: quantity.number for role, quantity in roles.items()}
    total, mean, share = numbers.get("sum"), numbers.get("mean"), numbers.get("share")
    count = numbers.get("hits") or numbers.get("plain")
    # Beside a prize, a sum may be what that prize alone paid, and not all the winnings.
    is_one_prizes = total and count and outcome.prize and total.value == outcome.prize * count.value
    if not is_one_prizes and (printed := [each for each in (total, mean) if each]):
        yield PrintedResult(outcome, printed, total, mean, is_money=True)
    # `44 disks` is a count beside a bin, but a number of trials beside a strategy, a slot or a mean.
    is_an_event = outcome.is_numbered or (outcome.subject and not ledger.vocabulary.outcomes_have_own_trials)
    if not count and is_an_event and not mean:
        count = numbers.get("size")
    if count and not share and not count.whole and count.value <= 100 and not outcome.name:
        ledger.doubts.guess(f"{count.text} is a per cent")
        count, share, are_per_cents = None, count, True
    if printed := [each for each in (count, share) if each]:
        yield PrintedResult(outcome, printed, count, share and as_fraction(share, are_per_cents))


def _measure(outcome: Outcome, is_money: bool, ledger: Ledger) -> Rate | Mean | None:
    """Return the rate or the mean that an outcome's result is of, or None if it is of neither."""
    vocabulary = ledger.vocabulary
    if outcome.name:
        named = vocabulary.game.measures.find(outcome.name)
        return named if isinstance(named, Mean) or (isinstance(named, Rate) and not is_money) else None
    if outcome.stream is None:
        outcome = outcome._replace(stream=ledger.doubts.usual_stream(vocabulary.game))
    return vocabulary.mean(outcome) if is_money else vocabulary.rate(outcome, ledger.doubts.pick)
