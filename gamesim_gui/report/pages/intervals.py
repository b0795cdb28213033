"""Repeated runs are shown as intervals, with how many of them caught the exact value."""

from typing import Literal

import numpy as np

from gamesim_gui.analysis.measures import Measure, Summary, Values, exact_value, greatest
from gamesim_gui.analysis.rates import Rate
from gamesim_gui.analysis.repeat import Repeats
from gamesim_gui.analysis.stats import wilson_coverage
from gamesim_gui.engine.arrays import Floats, Mask
from gamesim_gui.engine.runner import goals_after
from gamesim_gui.report.charts import Line, Lines
from gamesim_gui.report.page import Headline, PageContent
from gamesim_gui.report.tables import Column, Table, values_table
from gamesim_gui.report.wording import Wording
from gamesim_gui.text import words


def intervals_content(
    repeats: Repeats, measure: Measure, odds: Floats | None, wording: Wording
) -> PageContent:
    values = repeats.values(measure, odds)
    runs = repeats.study.runs
    x = np.arange(1.0, runs + 1)

    def dots(name: str, which: Mask, style: Literal["dots", "rings"], colour: int) -> Line:
        return Line(name, x[which], values.value[which], style, colour, values.low[which], values.high[which])

    name = "A run" if isinstance(measure, Summary) else "A run, and its 95% interval"
    lines = [dots(name, ~values.missed, "dots", 0)]
    if runs and not np.isnan(exact := values.exact[0]):
        ends = np.array([0.5, runs + 0.5])
        lines.append(dots("It missed", values.missed, "rings", 3))
        lines.append(Line(f"Exact: {words.figure(exact, values.unit)}", ends, np.full(2, exact), "dashed"))
    chart = Lines(
        title=title_of(repeats, measure),
        x_title="Run",
        y_title="Estimate",
        unit=values.unit,
        lines=lines,
    )
    leaders = _leaders(repeats, odds, wording.rival_noun)
    return PageContent(chart, runs_table(measure, values), leaders, headline=_caught(measure, values))


def title_of(repeats: Repeats, measure: Measure) -> str:
    game = repeats.study.game
    sizes = goals_after([0] * len(game.rules), repeats.study.size, repeats.study.streams)
    return f"{measure.label}: {words.counted(len(repeats.counts), 'run')} of {game.size(sizes)}"


def runs_table(measure: Measure, values: Values) -> Table:
    return values_table(Column("Run", range(1, len(values.of) + 1)), values, isinstance(measure, Rate))


def _caught(measure: Measure, values: Values) -> Headline:
    """Say how many of the runs' intervals hold the exact value."""
    judged = np.isfinite(values.low) & np.isfinite(values.exact)
    if not (total := int(judged.sum())):
        return Headline("")
    caught = f"{total - values.missed.sum():,} of {words.counted(total, 'interval')} caught the exact value."
    if not isinstance(measure, Rate):
        return Headline(caught)
    sizes, times = np.unique(values.of[judged], return_counts=True)
    coverage = float(wilson_coverage(sizes, values.exact[:1]) @ times) / total
    return Headline(caught, exact=f"In theory, {words.fixed_percent(coverage, 1)} do at this size.")


def _leaders(repeats: Repeats, odds: Floats | None, rival_noun: str) -> str:
    """Say in how many runs the truly best rival was beaten or tied.

    Without `odds`, say which rival led most often.
    """
    game = repeats.study.game
    runs = repeats.study.runs
    rivals = game.measures.rivals
    if len(rivals) < 2 or len(repeats.study.streams) < len(game.rules) or not runs:
        return ""
    names = np.array([f"{rival_noun} {name}".strip() for name in rivals])
    ahead = greatest(np.column_stack([repeats.values(rival, None).value for rival in rivals.values()]))
    if odds is None:
        outright = ahead[ahead.sum(axis=1) == 1].sum(axis=0)
        if not outright.any():
            return "Every run ended in a tie."
        most = names[greatest(outright)].tolist()
        return (
            f"Most often ahead: {words.listed(most)}, in {outright.max():,} of"
            f" {runs:,}{words.agreeing(len(most), '', ' each')}."
        )
    best = greatest(np.array([exact_value(rival, odds) for rival in rivals.values()]))
    if best.all():
        return ""
    wrong = int(ahead[:, ~best].any(axis=1).sum())
    return (
        f"The true best ({words.listed(names[best].tolist())}) was beaten or matched in {wrong:,} of"
        f" {words.counted(runs, 'run')}."
    )
