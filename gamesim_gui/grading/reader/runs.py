"""Gathering quantities into runs. A run ends where an outcome gets a second result."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from gamesim_gui.classroom.vocabulary.lexicon import NO_RESULT, Role
from gamesim_gui.classroom.vocabulary.outcomes import Outcome
from gamesim_gui.grading.reader.ledger import Ledger, Quantity
from gamesim_gui.grading.reading import Count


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
    for line, group in groupby(_results(ledger.quantities), lambda quantity: quantity.number.line):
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


def _results(quantities: Sequence[Quantity]) -> list[Quantity]:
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
