"""Repeated runs are shown as a sampling distribution: a dot for each, under the exact distribution."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from gamesim_gui.analysis.measures import Mean, Measure, Summary, Values, exact_value
from gamesim_gui.analysis.repeat import Repeats
from gamesim_gui.analysis.sampling_distribution import SamplingDistribution, step_of
from gamesim_gui.engine.arrays import Floats
from gamesim_gui.report.change import Change, OpenTrials
from gamesim_gui.report.charts import Dots, Line, ReferenceLine
from gamesim_gui.report.page import Headline, PageContent
from gamesim_gui.report.pages.intervals import runs_table, title_of
from gamesim_gui.text import words
from gamesim_gui.text.words import Unit, sentences

_MOST_COLUMNS = 45


class Tail(NamedTuple):
    """A tail is the shaded end of a dot plot.

    This record holds the value where it starts, and a function that gives the change to move it.
    """

    start: float | None
    move_to: Callable[[float], Change]


def dots_content(
    repeats: Repeats,
    measure: Measure,
    exact: SamplingDistribution | None,
    odds: Floats | None,
    own: Values | None,
    tail: Tail,
) -> PageContent:
    """Return a dot plot of the runs, with one tail picked out and the class's `own` result marked."""
    size = repeats.study.size
    noun = repeats.study.game.noun
    values = repeats.values(measure, odds)
    seen = values.value[values.of > 0]
    origin, step = step_of(measure, size)
    marks = _marks(values, own, size, noun)
    edges = _edges(*_span(measure, [*seen.tolist(), *(mark.value for mark in marks)], exact), origin, step)

    def nearest_possible(value: float) -> float:
        inside = np.clip(value, edges[0] + step / 2, edges[-1] - step / 2)
        return float(origin + step * round((inside - origin) / step))

    centre, spread = (seen.mean(), seen.std(ddof=1)) if len(seen) > 1 else (0, 0)
    start = tail.start
    if start is None and len(seen) > 1:
        start = float(own.value[0]) if own and own.of[0] == size else nearest_possible(centre + 2 * spread)
    is_upper = start is None or start >= centre
    in_tail = np.zeros(len(values.of), np.bool_)
    answer = ""
    statistics = ""
    tail_line = None
    if len(seen) > 1 and start is not None:
        margin = max(spread / 3, step / 100)
        in_tail = values.value >= start - step * 1e-6 if is_upper else values.value <= start + step * 1e-6
        bound = words.figure(start, values.unit, min(margin, step * 5))
        tail_line = ReferenceLine(f"{'≥' if is_upper else '≤'} {bound}", start)
        mean, deviation = (words.figure(each, values.unit, margin) for each in (centre, spread))
        share = words.percent(in_tail.sum() / len(seen), 1 / math.sqrt(len(seen)))
        answer = f"{measure.label}: runs of {size:,} averaged {mean}, with an SD of {deviation}."
        statistics = f"Runs {tail_line.name}: {in_tail.sum():,} of {len(seen):,} ({share})."

    expected = None
    theory = ""
    note = ""
    if exact:
        heights = np.diff(exact.chance_below(edges)) * len(seen)
        expected = Line(_name_of(exact), (edges[:-1] + edges[1:]) / 2, heights) if len(seen) else None
        theory, note = _exact_words(exact, values.unit, step, tail_line, is_upper)
    elif isinstance(measure, Summary) and odds is not None:
        marks.append(ReferenceLine("Exact value", exact_value(measure, odds)))
        theory = f"In theory it is {words.figure(marks[-1].value, values.unit)}."
        note = "Luck pushes a small run's figure up."

    def open_run(run: int) -> Change:
        numbers = range(run * size + 1, (run + 1) * size + 1)
        return OpenTrials(measure.stream, numbers, f"Run {run + 1:,} ({values.text(values.value[run])})")

    left_out = len(values.of) - len(seen)
    missing = f"{words.counted(left_out, 'run')} had no such {words.plural(noun)}." if left_out else ""
    chart = Dots(
        title=title_of(repeats, measure),
        subtitle=sentences(statistics, missing) or "Each dot is one run.",
        x_title=f"{measure.label}, in one run",
        y_title="Runs",
        has_findings=bool(statistics),
        unit=values.unit,
        edges=edges,
        values=values.value,
        in_tail=in_tail,
        tail=tail_line,
        tail_is_upper=is_upper,
        expected=expected,
        marks=marks,
        tip=lambda run: values.describe(run, f"Run {run + 1:,}"),
        click=open_run,
        drag=lambda _, x: tail.move_to(nearest_possible(x)),
    )
    return PageContent(chart, runs_table(measure, values), note, headline=Headline(answer, exact=theory))


def _name_of(exact: SamplingDistribution) -> str:
    return "Exact" if exact.is_exact else "Normal curve"


def _exact_words(
    exact: SamplingDistribution, unit: Unit, step: float, tail: ReferenceLine | None, is_upper: bool
) -> tuple[str, str]:
    """Return a sentence on the distribution's mean and SD, and one on the chance of any tail."""
    margin = max(exact.spread, step) / 30
    mean, deviation = (words.figure(each, unit, margin) for each in (exact.mean, exact.spread))
    moments = f"In theory: mean {mean}, SD {deviation}."
    if not tail:
        return moments, ""
    below = exact.chance_below(np.array([tail.value + (0 if is_upper else step * 1e-3)]))[0]
    chance = 1 - below if is_upper else below
    # A smaller tail is lost in rounding.
    said = words.exact_percent(chance, 3) if chance >= 1e-8 else "under 0.000001%"
    basis = "The chance" if exact.is_exact else "By the normal curve, the chance"
    return moments, f"{basis} of a run {tail.name} is {said}."


def _marks(values: Values, own: Values | None, size: int, noun: str) -> list[ReferenceLine]:
    """Return upright lines at the mean of the runs and at the class's `own` result."""
    seen = values.value[values.of > 0]
    marks = [ReferenceLine("Mean", seen.mean())] if len(seen) > 1 else []
    if own:
        other_size = "" if own.of[0] == size else f" of {words.counted(own.of[0], noun)}"
        marks.append(ReferenceLine(f"Class: {own.text(own.value[0])}{other_size}", own.value[0]))
    return marks


def _span(
    measure: Measure, drawn: Sequence[float], exact: SamplingDistribution | None
) -> tuple[float, float]:
    """Return the ends of an axis that holds the values `drawn` and the bulk of the exact distribution."""
    ends = list(drawn)
    if exact:
        ends += [exact.mean - 3.5 * exact.spread, exact.mean + 3.5 * exact.spread]
    least, most = (measure.values.min(), measure.values.max()) if isinstance(measure, Mean) else (0, 1)
    return max(least, min(ends, default=least)), min(most, max(ends, default=most))


def _edges(low: float, high: float, origin: float, step: float) -> Floats:
    """Return the edges of columns from `low` to `high`, which each hold equally many possible values."""
    first, last = math.floor((low - origin) / step + 1e-6), math.ceil((high - origin) / step - 1e-6)
    each = math.ceil((last - first + 1) / _MOST_COLUMNS)
    return origin + step * (np.arange(first // each, last // each + 2, dtype=np.float64) * each - 0.5)
