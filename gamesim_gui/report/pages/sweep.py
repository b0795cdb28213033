"""A sweep is shown as a chart of how one measure depends on one setting."""

from collections.abc import Callable, Sequence

import numpy as np

from gamesim_gui.analysis.measures import Summary, greatest
from gamesim_gui.analysis.rates import Rate
from gamesim_gui.analysis.sweep import Swept
from gamesim_gui.engine.arrays import Floats, Mask
from gamesim_gui.report.charts import Hue, Line, Lines
from gamesim_gui.report.page import Headline, PageContent
from gamesim_gui.report.tables import Column, Table, estimate_columns
from gamesim_gui.report.wording import WordedModel
from gamesim_gui.text import words
from gamesim_gui.text.words import sentences

_MOST_SKIPPED_NAMED = 6


def sweep_content(game: WordedModel, swept: Swept) -> PageContent:
    x = swept.points
    values = swept.values
    scale = game.settings.scales()[swept.setting]
    title = scale.title
    phrase = scale.phrase or f"{title[:1].lower()}{title[1:]}"
    spoken = scale.phrase or f"“{title}”"
    simulated = "Simulated" if np.isnan(values.low).all() else "Simulated, with its 95% interval"
    special = game.settings.special_values().get(swept.setting, {})
    meanings = "".join(f" ({value:g} is {meaning})" for value, meaning in special.items() if value in x)
    ordinary = np.where(np.isin(x, list(special)), np.nan, values.exact)  # a line must not run to those
    size = swept.study.size
    chart = Lines(
        title=f"{swept.measure.label}, by {phrase}",
        subtitle=f"{words.counted(size, game.noun)} a point.",
        has_findings=True,
        x_title=title + meanings,
        y_title=swept.measure.label,
        unit=values.unit,
        lines=[
            Line("Exact", x, np.where(np.isnan(ordinary), values.exact, np.nan), "rings"),
            Line("Exact", x, ordinary),
            Line(simulated, x, values.value, "dots", Hue.SIMULATED, values.low, values.high),
        ],
    )
    points = Column(title, x, lambda row: f"{x[row]:g}")
    table = Table([points, *estimate_columns(values, isinstance(swept.measure, Rate))])
    shared = "All points share the seed, so their errors may lean the same way." if size else ""
    meaning = swept.measure.meaning if isinstance(swept.measure, Summary) else ""
    note = sentences(meaning, shared, _left_out(swept))
    names = [f"{point:g} ({special[point]})" if point in special else f"{point:g}" for point in x.tolist()]
    headline = _headline(game, swept, spoken, names)
    caption = (
        f"{game.title}: {words.counted(size, game.noun)} in each run, seed {swept.study.seed}."
        f" Rules, but for the setting that changes: {game.settings.describe()}"
    )
    question = f"What difference does {spoken} make?"
    return PageContent(chart, table, note, headline=headline, question=question, caption=caption)


def _headline(game: WordedModel, swept: Swept, setting: str, names: Sequence[str]) -> Headline:
    """Say where the measure is lowest and highest: by theory if possible, since runs name the luckiest."""
    values = swept.values
    label = swept.measure.label

    def at(is_named: Mask) -> str:
        return words.some(np.array(names)[is_named].tolist(), 3, "or")

    def extremes(figures: Floats, text: Callable[[float], str]) -> str:
        lowest, highest = greatest(-figures), greatest(figures)
        least, most = text(np.nanmin(figures)), text(np.nanmax(figures))
        if least == most:
            known = ~np.isnan(figures)
            is_everywhere = known.all() and len(names) > 1
            return f"{most} at every point" if is_everywhere else f"{most} when {setting} is {at(known)}"
        return f"lowest ({least}) when {setting} is {at(lowest)}, and highest ({most}) at {at(highest)}"

    has_runs = ~np.isnan(values.value)
    sampled = ""
    if has_runs.any():
        least, most = (values.write(pick(values.value)) for pick in (np.nanmin, np.nanmax))
        sampled = f"These runs gave {least if least == most else f'from {least} to {most}'}."
    if np.isnan(values.exact).all() or np.isnan(values.exact[has_runs]).any():
        answer = f"{label}, in these runs: {extremes(values.value, values.write)}." if sampled else ""
        return Headline(answer, "Each figure has some luck in it, so small differences mean little.")
    theory = extremes(values.exact, lambda value: words.figure(value, values.unit))
    if game.wording.fairness and isinstance(swept.measure, Summary) and not greatest(-values.exact).all():
        answer = f"The game is fairest when {setting} is {at(greatest(-values.exact))}."
        return Headline(answer, sampled, f"In theory {label.lower()} is {theory}.")
    return Headline(f"{label}, in theory: {theory}.", sampled)


def _left_out(swept: Swept) -> str:
    skipped = [f"{value:g}" for value in swept.skipped]
    if not skipped:
        return ""
    named = words.listed(skipped) if len(skipped) <= _MOST_SKIPPED_NAMED else f"{len(skipped)} values"
    return f"Left out: {named} ({swept.reason})."
