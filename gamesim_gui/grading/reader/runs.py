"""This module gathers quantities into runs of the program. A new run starts where a result comes again."""

from bisect import bisect_left, bisect_right
from collections.abc import Container, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from gamesim_gui.grading.reader.ledger import Ledger, Quantity
from gamesim_gui.grading.reader.lexicon import Role
from gamesim_gui.report.vocabulary import Outcome


@dataclass
class Run:
    """A run holds the quantities that one run of a person's program printed, by outcome and role."""

    first_line: int
    last_line: int
    is_listing: bool
    quantities: dict[Outcome, dict[Role, Quantity]] = field(default_factory=dict)
    second_numbers: dict[Outcome, Quantity] = field(default_factory=dict)
    """This holds each outcome's second number that has no label of its own: 1000 in `stay 331 1000`."""
    sizes: list[Quantity] = field(default_factory=list)
    """These are the run's printed numbers of trials that name no outcome, as in `Games: 1000`."""

    def add(self, quantity: Quantity) -> None:
        self.last_line = quantity.number.line
        roles = self.quantities.setdefault(quantity.outcome, {})
        first_in_role = roles.setdefault(quantity.role, quantity)
        if first_in_role is not quantity:
            self.second_numbers.setdefault(quantity.outcome, quantity)

    def only_remarks_on(self, other: "Run") -> bool:
        """Say whether this run is just a comment on `other`, with only some of its outcomes and no trials."""
        quantities = [quantity for roles in self.quantities.values() for quantity in roles.values()]
        has_trials = self.sizes or any(each.of or each.role in ("size", "misses") for each in quantities)
        return self.quantities.keys() < other.quantities.keys() and not has_trials and not self.is_listing


def runs_of(ledger: Ledger) -> list[Run]:
    """Gather a ledger's quantities into runs, and give each run its numbers of trials."""
    runs: list[Run] = []
    starts = sorted(ledger.new_runs)
    for line, group in groupby(_results(ledger.quantities), lambda quantity: quantity.number.line):
        on_line = list(group)
        passed = starts[bisect_right(starts, runs[-1].last_line if runs else 0) : bisect_right(starts, line)]
        so_far = runs[-1].quantities if runs else {}
        repeats_a_result = any(each.role in so_far.get(each.outcome, ()) for each in on_line)
        if not runs or passed or repeats_a_result:
            runs.append(Run(line, line, is_listing=any(map(ledger.new_runs.get, passed))))
        for quantity in on_line:
            runs[-1].add(quantity)
    if len(runs) > 1:
        _drop_closing_shares(runs[-1], runs[-2])
    sizes = [each for each in ledger.quantities if each.role == "size" and not each.outcome]
    if runs:
        _share_out(sizes, runs, ledger.prompts)
    runs[1:] = [run for before, run in pairwise(runs) if not run.only_remarks_on(before)]
    for before, run in pairwise(runs):
        between = range(before.last_line + 1, run.first_line + 1)
        has_results = any(set(roles) != {"size"} for roles in run.quantities.values())
        if has_results and not ledger.headings_without_streams.isdisjoint(between):
            noun = ledger.vocabulary.game.stream_noun
            ledger.doubts.guess(f"the run on line {run.first_line} has the {noun} of the one before")
        if before.sizes and not run.sizes:
            run.sizes = before.sizes
            if all("share" in roles and len(roles) == 1 for roles in run.quantities.values()):
                ledger.doubts.guess(f"the shares on line {run.first_line} are out of as many as those before")
    return runs


def _drop_closing_shares(last: Run, before: Run) -> None:
    """Remove from the last run any share that follows its count and that the run before lacks.

    Such a share is likely to be of all the runs together.
    """
    for outcome, roles in last.quantities.items():
        is_new = "share" in roles and "share" not in before.quantities.get(outcome, {"share": None})
        if is_new and any(each.number.line < roles["share"].number.line for each in roles.values()):
            del roles["share"]


def _results(quantities: Sequence[Quantity]) -> list[Quantity]:
    """Return the quantities that may be results.

    That leaves out remarks, numbers that name no outcome, and winnings that follow from the counts in each
    bin.
    """
    counts = (each.outcome for each in quantities if each.role in ("hits", "plain") or each.outcome.subject)
    are_counts_numbered = any(outcome.keys or outcome.name for outcome in counts)
    is_anything_named = any(each.outcome._replace(subject="") for each in quantities)

    def is_a_result(quantity: Quantity) -> bool:
        if quantity.role in ("mean", "sum") and not quantity.outcome.name:
            return not are_counts_numbered and (bool(quantity.outcome) or not is_anything_named)
        return bool(quantity.outcome) and quantity.role != "remark"

    return list(filter(is_a_result, quantities))


def _share_out(sizes: Sequence[Quantity], runs: Sequence[Run], prompts: Container[int]) -> None:
    """Give each number of trials to a run.

    It goes to the run after it if it answers a prompt, or if the first of them comes ahead of the results.
    Otherwise it goes to the run before it.
    """
    starts = [run.first_line for run in runs]
    ends = [run.last_line for run in runs]
    for size in sizes:
        line = size.number.line
        leads = sizes[0].number.line <= starts[0] or line in prompts
        at = bisect_left(ends, line) if leads else bisect_right(starts, line) - 1
        runs[min(at, len(runs) - 1)].sizes.append(size)
