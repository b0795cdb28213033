"""Repeated runs as a sampling distribution: a dot for each, under the exact distribution."""

import math

import numpy as np

from gamesim_gui.analysis.measures import Mean, Measure, Summary, Values, exact_value
from gamesim_gui.analysis.rated_model import RatedModel
from gamesim_gui.analysis.repeat import Repeats
from gamesim_gui.analysis.sampling_distribution import SamplingDistribution, step_of
from gamesim_gui.engine.arrays import Floats
from gamesim_gui.report.change import Change
from gamesim_gui.report.charts import Dots, Line, ReferenceLine
from gamesim_gui.report.page import PageContent
from gamesim_gui.report.pages.intervals import runs_table, title_of
from gamesim_gui.text import words
from gamesim_gui.text.typed import write_number
from gamesim_gui.text.words import sentences

_MOST_COLUMNS = 45


def dots_content(
    game: RatedModel,
    repeats: Repeats,
    measure: Measure,
    exact: SamplingDistribution | None,
    odds: Floats | None,
    own: Values | None,
    tail: float | None,
) -> PageContent:
    """`own` is the class's result, and `tail` the value at which the reader has started the tail."""
    values, size = repeats.values(measure, odds), repeats.size
    seen, (origin, step) = values.value[values.of > 0], step_of(measure, size)
    marks = _marks(values, own, size, game.noun)
    ends = [*seen.tolist(), *(mark.value for mark in marks)]
    ends += [exact.mean + side * 3.5 * exact.spread for side in (-1, 1)] if exact else []
    least, most = (measure.values.min(), measure.values.max()) if isinstance(measure, Mean) else (0, 1)
    edges = _edges(max(least, min(ends, default=least)), min(most, max(ends, default=most)), origin, step)

    def possible(value: float) -> float:
        return float(
            origin + step * round((np.clip(value, edges[0] + step / 2, edges[-1] - step / 2) - origin) / step)
        )

    centre, spread = (seen.mean(), seen.std(ddof=1)) if len(seen) > 1 else (0, 0)
    if tail is None and len(seen) > 1:
        tail = float(own.value[0]) if own and own.of[0] == size else possible(centre + 2 * spread)
    upper = tail is None or tail >= centre
    in_tail, statistics, tail_line = np.zeros(len(values.of), np.bool_), "", None
    margin = max(spread / 3, step / 100)
    if len(seen) > 1 and tail is not None:
        in_tail = values.value >= tail - step * 1e-6 if upper else values.value <= tail + step * 1e-6
        tail_line = ReferenceLine(
            f"{'≥' if upper else '≤'} {words.figure(tail, values.unit, min(margin, step * 5))}", tail
        )
        mean, deviation = (words.figure(each, values.unit, margin) for each in (centre, spread))
        share = words.percent(in_tail.sum() / len(seen), 1 / math.sqrt(len(seen)))
        statistics = (
            f"Mean {mean}, SD {deviation}. Runs {tail_line.name}: {in_tail.sum():,} of {len(seen):,}"
            f" ({share})."
        )
    expected, note = None, ""
    if exact:
        name = "Exact" if exact.is_exact else "Normal curve"
        expected = Line(
            name, (edges[:-1] + edges[1:]) / 2, np.diff(exact.chance_below(edges)) * max(1, len(seen))
        )
        mean, deviation = (
            words.figure(each, values.unit, max(exact.spread, step) / 30) for each in exact[:2]
        )
        note = f"{name}: mean {mean}, SD {deviation}."
        if tail_line:
            below = exact.chance_below(np.array([tail_line.value + (0 if upper else step * 1e-3)]))[0]
            chance = 1 - below if upper else below
            # A smaller tail is lost in rounding.
            said = words.exact_percent(chance, 3) if chance >= 1e-8 else "under 0.000001%"
            note += f" The chance of a run {tail_line.name} is {said}."
    elif isinstance(measure, Summary) and odds is not None:
        marks.append(ReferenceLine("Exact value", exact_value(measure, odds)))
        note = f"Exact: {words.figure(marks[-1].value, values.unit)}. Luck pushes a small run's figure up."

    def click(run: int) -> Change:
        numbers = range(run * size + 1, (run + 1) * size + 1)
        return Change(trials=(measure.stream, numbers, f"Run {run + 1:,} ({values.text(values.value[run])})"))

    left_out = len(values.of) - len(seen)
    chart = Dots(
        title=title_of(game, repeats, measure),
        subtitle=sentences(
            statistics,
            f"{words.counted(left_out, 'run')} had no such {words.plural(game.noun)}." if left_out else "",
        )
        or "Each dot is one run.",
        x_title=f"{measure.label}, in one run",
        y_title="Runs",
        has_findings=bool(statistics),
        unit=values.unit,
        edges=edges,
        values=values.value,
        in_tail=in_tail,
        tail=tail_line,
        tail_is_upper=upper,
        expected=expected if len(seen) else None,
        marks=marks,
        tip=lambda run: values.describe(run, f"Run {run + 1:,}"),
        click=click,
        drag=lambda _, x: Change(choices={"tail": write_number(possible(x))}),
    )
    return PageContent(chart, runs_table(measure, values), note)


def _marks(values: Values, own: Values | None, size: int, noun: str) -> list[ReferenceLine]:
    seen = values.value[values.of > 0]
    marks = [ReferenceLine("Mean", seen.mean())] if len(seen) > 1 else []
    if own:
        other_size = "" if own.of[0] == size else f" of {words.counted(own.of[0], noun)}"
        marks.append(ReferenceLine(f"Class: {own.text(own.value[0])}{other_size}", own.value[0]))
    return marks


def _edges(low: float, high: float, origin: float, step: float) -> Floats:
    """Of columns that each hold the same number of possible values."""
    first, last = math.floor((low - origin) / step + 1e-6), math.ceil((high - origin) / step - 1e-6)
    each = -(-(last - first + 1) // _MOST_COLUMNS)
    return origin + step * (np.arange(first // each, last // each + 2, dtype=np.float64) * each - 0.5)
