"""Gathers figures into runs of the program. A new run starts where a result is given again."""

from bisect import bisect_left, bisect_right
from collections.abc import Container, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from gamesim_gui.grading.reader.ledger import Figure, Ledger
from gamesim_gui.grading.reader.lexicon import Role
from gamesim_gui.report.vocabulary import Outcome


@dataclass
class Run:
    first_line: int
    last_line: int
    is_listing: bool
    figures: dict[Outcome, dict[Role, Figure]] = field(default_factory=dict)
    second_numbers: dict[Outcome, Figure] = field(default_factory=dict)
    """An outcome may have a second number on its line, with no word to tell it from the first."""
    sizes: list[Figure] = field(default_factory=list)
    """These are the numbers of trials that name no outcome."""

    def add(self, figure: Figure) -> None:
        self.last_line = figure.number.line
        if self.figures.setdefault(figure.outcome, {}).setdefault(figure.role, figure) is not figure:
            self.second_numbers.setdefault(figure.outcome, figure)

    def only_remarks_on(self, other: "Run") -> bool:
        """Say whether it has only some of another run's outcomes, and no number of trials of its own."""
        figures = [figure for roles in self.figures.values() for figure in roles.values()]
        has_trials = self.sizes or any(figure.of or figure.role in ("size", "misses") for figure in figures)
        return self.figures.keys() < other.figures.keys() and not has_trials and not self.is_listing


def runs_of(ledger: Ledger) -> list[Run]:
    runs, starts = list[Run](), sorted(ledger.new_runs)
    for line, group in groupby(_results(ledger.figures), lambda figure: figure.number.line):
        on_line = list(group)
        passed = starts[bisect_right(starts, runs[-1].last_line if runs else 0) : bisect_right(starts, line)]
        if not runs or passed or any(each.role in runs[-1].figures.get(each.outcome, ()) for each in on_line):
            runs.append(Run(line, line, is_listing=any(map(ledger.new_runs.get, passed))))
        for figure in on_line:
            runs[-1].add(figure)
    if len(runs) > 1:
        _drop_closing_shares(runs[-1], runs[-2])
    sizes = [each for each in ledger.figures if each.role == "size" and not each.outcome]
    _share_out(sizes if runs else [], runs, ledger.prompts)
    runs[1:] = [run for before, run in pairwise(runs) if not run.only_remarks_on(before)]
    for before, run in pairwise(runs):
        between = range(before.last_line + 1, run.first_line + 1)
        has_results = any(set(roles) != {"size"} for roles in run.figures.values())
        if has_results and not ledger.headings_without_streams.isdisjoint(between):
            noun = ledger.vocabulary.game.stream_noun
            ledger.doubts.guess(f"the run on line {run.first_line} has the {noun} of the one before")
        if before.sizes and not run.sizes:
            run.sizes = before.sizes
            if all("share" in roles and len(roles) == 1 for roles in run.figures.values()):
                ledger.doubts.guess(f"the shares on line {run.first_line} are out of as many as those before")
    return runs


def _drop_closing_shares(last: Run, before: Run) -> None:
    """Take from the last run any share that comes after its count and is new, as one of all the runs is."""
    for outcome, roles in last.figures.items():
        is_new = "share" in roles and "share" not in before.figures.get(outcome, {"share": None})
        if is_new and any(each.number.line < roles["share"].number.line for each in roles.values()):
            del roles["share"]


def _results(figures: Sequence[Figure]) -> list[Figure]:
    """Leave out remarks, figures that name nothing, and money where counts by number already decide it."""
    counts = (each.outcome for each in figures if each.role in ("hits", "plain") or each.outcome.subject)
    are_counts_numbered = any(outcome.keys or outcome.name for outcome in counts)
    is_anything_named = any(each.outcome._replace(subject="") for each in figures)

    def is_a_result(figure: Figure) -> bool:
        if figure.role in ("mean", "sum") and not figure.outcome.name:
            return not are_counts_numbered and (bool(figure.outcome) or not is_anything_named)
        return bool(figure.outcome) and figure.role != "remark"

    return list(filter(is_a_result, figures))


def _share_out(sizes: Sequence[Figure], runs: Sequence[Run], prompts: Container[int]) -> None:
    """Give each size to the run after it if it is a prompt or the first size leads. Otherwise it trails."""
    starts, ends = [run.first_line for run in runs], [run.last_line for run in runs]
    for size in sizes:
        line = size.number.line
        leads = sizes[0].number.line <= starts[0] or line in prompts
        at = bisect_left(ends, line) if leads else bisect_right(starts, line) - 1
        runs[min(at, len(runs) - 1)].sizes.append(size)
