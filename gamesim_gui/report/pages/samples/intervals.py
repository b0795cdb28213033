"""Samples are shown as confidence intervals, with how many of them caught the exact value."""

from typing import Literal

import numpy as np

from gamesim_gui.analysis.measures import Measure, Summary, exact_value, greatest
from gamesim_gui.analysis.rates import Estimates, Rate
from gamesim_gui.analysis.samples import Samples
from gamesim_gui.analysis.stats import USUAL_LEVEL, ShareInterval, coverage, wald, wilson
from gamesim_gui.analysis.watching import clearly_above
from gamesim_gui.engine.arrays import Floats, Mask
from gamesim_gui.report.charts import Hue, Line, Lines
from gamesim_gui.report.page import Headline, PageContent
from gamesim_gui.report.tables import Column, Table, estimate_columns
from gamesim_gui.report.wording import Wording
from gamesim_gui.text import words

_KINDS: dict[ShareInterval, str] = {wilson: "Wilson's intervals", wald: "z intervals"}
_MOST_DRAWN = 100
_FEWEST_PLACES = 10
"""How many samples the axis has room for from the start, so that the first ones stay in place."""


def repeat_content(
    samples: Samples,
    measure: Measure,
    odds: Floats | None,
    wording: Wording,
    level: float = USUAL_LEVEL,
    of_share: ShareInterval = wilson,
) -> PageContent:
    """Return the intervals of `--repeat`, which also says how often a sample found the best of the rivals."""
    content = intervals_content(samples, measure, odds, level, of_share)
    return content._replace(note=_leaders(samples, odds, wording.rival_noun))


def intervals_content(
    samples: Samples, measure: Measure, odds: Floats | None, level: float, of_share: ShareInterval
) -> PageContent:
    values = samples.intervals(measure, odds, level, of_share)
    count = len(samples.counts)
    x = np.arange(1.0, count + 1)
    is_drawn = x > count - _MOST_DRAWN

    def intervals(name: str, which: Mask, style: Literal["dots", "rings"], colour: int) -> Line:
        at = which & is_drawn
        return Line(name, x[at], values.value[at], style, colour, values.low[at], values.high[at])

    name = "A sample" if np.isnan(values.low).all() else f"A sample's {values.level_text} interval"
    lines = [intervals(name, ~values.missed, "dots", Hue.SIMULATED)]
    subtitle = f"The latest {_MOST_DRAWN} are drawn." if count > _MOST_DRAWN else ""
    if count and not np.isnan(exact := values.exact[0]):
        ends = np.array([x[is_drawn][0] - 0.5, max(count, _FEWEST_PLACES) + 0.5])
        misses = int(values.missed[is_drawn].sum())
        lines.append(intervals(f"Missed: {misses} of {is_drawn.sum()}", values.missed, "rings", Hue.UNLIKELY))
        lines.append(Line(f"Exact: {words.figure(exact, values.unit)}", ends, np.full(2, exact), "dashed"))
    chart = Lines(
        title=title_of(samples, measure),
        subtitle=subtitle,
        x_title="Sample",
        y_title="Estimate",
        unit=values.unit,
        lines=lines,
    )
    table = samples_table(measure, values)
    if values.judged.any():
        # A rounded end may seem to be on the other side of the exact value.
        table = Table([*table.columns, Column("Missed", np.where(values.missed, "yes", "").tolist())])
    headline = _caught(measure, values, of_share)
    return PageContent(chart, table, headline=headline, method=_method(measure, samples.study.size, of_share))


def title_of(samples: Samples, measure: Measure) -> str:
    size = words.counted(samples.study.size, samples.study.game.noun)
    return f"{measure.label}: {words.counted(samples.study.count, 'sample')} of {size}"


def samples_table(measure: Measure, values: Estimates) -> Table:
    numbers = Column("Sample", range(1, len(values.of) + 1))
    return Table([numbers, *estimate_columns(values, isinstance(measure, Rate), extra_digits=1)])


def _method(measure: Measure, size: int, of_share: ShareInterval) -> str:
    if isinstance(measure, Summary):
        return f"{measure.label} has no interval."
    if isinstance(measure, Rate):
        return (
            "These are Wilson's intervals." if of_share is wilson else "Each interval is p̂ ± z√(p̂(1 − p̂)/n)."
        )
    return "Each interval is x̄ ± t·s/√n." if size > 1 else "A t interval needs n to be at least 2."


def _caught(measure: Measure, values: Estimates, of_share: ShareInterval) -> Headline:
    """Say how many of the samples' intervals hold the exact value, and how that compares with their level."""
    if not (total := int(values.judged.sum())):
        return Headline("")
    caught = total - int(values.missed.sum())
    share = f" ({words.percent(caught / total, total**-0.5)})" if total > 1 else ""
    answer = f"{caught:,} of {words.counted(total, 'interval')}{share} caught the exact value."
    if isinstance(measure, Rate):
        sizes, times = np.unique(values.of[values.judged], return_counts=True)

        def share_of(kind: ShareInterval) -> str:
            held = float(coverage(kind, sizes, values.exact[:1], values.level) @ times) / total
            return f"{words.fixed_percent(held, 1)} of {_KINDS[kind]}"

        other = wald if of_share is wilson else wilson
        return Headline(answer, exact=f"In theory, {share_of(of_share)} do, and {share_of(other)}.")
    if clearly_above(total - caught, total, 1 - values.level):
        why = "This population is too far from normal for a t interval at this n."
        return Headline(answer, f"That is clearly fewer than the {values.level_text} promised. {why}")
    return Headline(answer, f"The method promises about {values.level_text}.")


def _leaders(samples: Samples, odds: Floats | None, rival_noun: str) -> str:
    """Say in how many samples the truly best rival was beaten or tied.

    Without `odds`, say which rival led most often.
    """
    game = samples.study.game
    count = len(samples.counts)
    rivals = game.measures.rivals
    if len(rivals) < 2 or len(samples.study.streams) < len(game.rules) or not count:
        return ""
    names = np.array([f"{rival_noun} {name}".strip() for name in rivals])
    ahead = greatest(np.column_stack([samples.values(rival).value for rival in rivals.values()]))
    if odds is None:
        outright = ahead[ahead.sum(axis=1) == 1].sum(axis=0)
        if not outright.any():
            return "Every sample ended in a tie."
        most = names[greatest(outright)].tolist()
        return (
            f"Most often ahead: {words.listed(most)}, in {outright.max():,} of"
            f" {count:,}{words.agreeing(len(most), '', ' each')}."
        )
    best = greatest(np.array([exact_value(rival, odds) for rival in rivals.values()]))
    if best.all():
        return ""
    wrong = int(ahead[:, ~best].any(axis=1).sum())
    return (
        f"The true best ({words.listed(names[best].tolist())}) was beaten or matched in {wrong:,} of"
        f" {words.counted(count, 'sample')}."
    )
