"""Testing a program's runs together, so that luck fails them no more often than it fails one."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from typing import NamedTuple

from gamesim_gui.analysis.fit import Fit, corrected
from gamesim_gui.analysis.measures import Mean
from gamesim_gui.analysis.stats import LEVEL
from gamesim_gui.classroom.vocabulary.doubts import SEPARATE, Hints
from gamesim_gui.grading.odds import Odds
from gamesim_gui.grading.reading import Count, RunCounts
from gamesim_gui.grading.testing import fit_tally, sorted_counts
from gamesim_gui.text.errors import InputError

_FEWEST_TO_TELL_A_REPEAT = 100
"""A run that repeats the one before it is dropped as a duplicate only if it has at least this many trials.

Smaller runs may well have the same counts by luck.
"""
_GLARING = 1e-6
_SMALL_RUN = 8
"""`check_alike` ignores a run that is more than this many times smaller than the average run."""
_MOST_TESTED_APART = 40


class RunSeries(NamedTuple):
    """The runs from one file that are judged together, and get one verdict."""

    runs: Sequence[RunCounts]
    tested: Sequence[RunCounts]
    """The sum of the runs or, if they may share trials, the runs one by one."""
    remark: str = ""

    @property
    def largest(self) -> RunCounts:
        return max(self.tested, key=lambda tally: tally.trials)


def series_of(tallies: Sequence[RunCounts], odds: Odds, hints: Hints) -> Iterator[RunSeries]:
    """Group a file's runs for testing: each listing of above-average counts alone, and the rest together."""
    yield from (RunSeries([tally], [tally]) for tally in tallies if tally.is_listing)
    runs = _without_repeats([tally for tally in tallies if not tally.is_listing], odds)
    if len(runs) == 1:
        yield RunSeries(runs, runs)
    elif runs and _can_add_up(runs, odds, hints):
        yield RunSeries(runs, [_added_up(runs, odds)], f"Its {len(runs):,} runs were added up.")
    elif runs:
        # A long series of running totals says little that its latest rows do not.
        tested = runs[-_MOST_TESTED_APART:] if _may_be_running(runs) else runs
        yield RunSeries(
            runs, tested, f"It has {len(runs):,} runs, which may share trials, so they were not added up."
        )


def fit_series(series: RunSeries, odds: Odds) -> Fit:
    """Test each of a series's tallies, and return the worst fit, corrected for the number of tests.

    Each gets a share of the significance level in proportion to its trials. Raise InputError if some counts
    cannot be tested as they stand.
    """
    fits = [fit_tally(tally, odds) for tally in series.tested]
    if len(fits) == 1:
        return fits[0]
    trials = sum(tally.trials for tally in series.tested)
    fits = [
        corrected(fit, trials / max(1, tally.trials), f"{len(fits)} runs")
        for fit, tally in zip(fits, series.tested, strict=True)
    ]
    return min(reversed(fits), key=lambda fit: 2 if fit.p_value is None else fit.p_value)


def check_alike(series: RunSeries, odds: Odds) -> None:
    """Raise InputError if one run fits and another, no larger, is far off. Their rules may differ."""
    if not 1 < len(series.runs) <= _MOST_TESTED_APART:
        return
    runs = (run for run in series.runs if run.trials * len(series.runs) * _SMALL_RUN >= series.largest.trials)
    tested = [(run, p_value) for run in runs if (p_value := fit_tally(run, odds).p_value) is not None]
    fitting = [run for run, p_value in tested if p_value >= LEVEL]
    far_off = [run for run, p_value in tested if p_value < _GLARING]
    for bad, good in product(far_off, fitting):
        if good.trials >= bad.trials and _overlap(good, bad):
            raise InputError(
                f"line {bad.line}: this run is far from the exact odds, but the one on line {good.line} fits"
                " them. If they are under different rules, judge them apart"
            )


def _overlap(one: RunCounts, other: RunCounts) -> bool:
    return not {count.measure.name for count in one.counts}.isdisjoint(
        count.measure.name for count in other.counts
    )


def _without_repeats(runs: Sequence[RunCounts], odds: Odds) -> list[RunCounts]:
    """Leave out a run that only says again what the run before it said, or that sums up all the others."""
    kept = list(runs[:1])
    for run in runs[1:]:
        is_large = run.trials >= _FEWEST_TO_TELL_A_REPEAT
        if not (is_large and _restates(run, kept[-1])):
            kept.append(run)
    is_summed_up = len(kept) > 2 and _restates(kept[-1], _added_up(kept[:-1], odds))
    is_a_sum = is_summed_up and (kept[-1].trials > kept[0].trials or any(c.step for c in kept[-1].counts))
    return kept[:-1] if is_a_sum else kept


def _restates(later: RunCounts, earlier: RunCounts) -> bool:
    """Say whether a later run has no more trials than an earlier one, and only repeats its shares."""
    shares = {count.measure.name: count.hits / (count.of or 1) for count in earlier.counts}

    def is_alike(count: Count) -> bool:
        hits = shares.get(count.measure.name, -1) * count.of
        return abs(count.nearest(hits) - hits) <= count.step * count.of + 1e-6

    return later.trials <= earlier.trials and all(map(is_alike, later.counts))


def _can_add_up(runs: Sequence[RunCounts], odds: Odds, hints: Hints) -> bool:
    are_separate = SEPARATE.name in hints.read_as or not _may_be_running(runs)
    # Shares alone do not show how many trials each run had, as where they only report progress.
    has_counts = all(any(not count.step for count in run.counts) for run in runs)
    return (
        are_separate
        and has_counts
        and not any(sorted_counts(run, odds).left_out for run in runs[:_MOST_TESTED_APART])
    )


def _may_be_running(runs: Sequence[RunCounts]) -> bool:
    """Say whether the runs could be running totals, with every run including the one before it."""

    def may_include(now: RunCounts, then: RunCounts) -> bool:
        earlier = {count.measure.name: count for count in then.counts}
        pairs = [(earlier[each.measure.name], each) for each in now.counts if each.measure.name in earlier]
        return bool(pairs) and all(
            old.of < new.of
            and old.hits - old.below <= new.hits + new.above
            and (
                isinstance(new.measure, Mean)
                or new.hits - new.below - old.hits - old.above <= new.of - old.of
            )
            for old, new in pairs
        )

    return all(may_include(now, then) for then, now in pairwise(runs))


def _added_up(runs: Sequence[RunCounts], odds: Odds) -> RunCounts:
    """Add up runs. A run that leaves out a numbered outcome still adds its trials to that outcome's."""
    sums: dict[str, Count] = {}
    for count in (count for run in runs for count in run.counts):
        old = sums.get(count.measure.name, Count(count.measure, 0, 0, count.line))
        parts = {part: getattr(old, part) + getattr(count, part) for part in ("hits", "of", "below", "above")}
        sums[count.measure.name] = old._replace(**parts, step=max(old.step, count.step))
    rivals = () if odds.game.measures.class_counts_trials else odds.rivals_among(set(sums))
    for _, rates in rivals:
        names = {rate.name for rate in rates}
        trials = sum(
            next((count.of for count in run.counts if count.measure.name in names), 0) for run in runs
        )
        sums |= {name: sums[name]._replace(of=trials) for name in names & sums.keys()}
    return RunCounts(list(sums.values()))
