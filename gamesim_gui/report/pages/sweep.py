"""A sweep is shown as a chart of how one measure depends on one setting."""

from collections.abc import Callable, Sequence

import numpy as np

from gamesim_gui.analysis.measures import Summary, greatest
from gamesim_gui.analysis.rates import Rate
from gamesim_gui.analysis.sweep import Swept
from gamesim_gui.engine.arrays import Floats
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


def _headline(game: WordedModel, swept: Swept, phrase: str, names: Sequence[str]) -> Headline:
    """Say at which values of the setting the runs were lowest and highest, and then the same of theory."""
    values = swept.values

    def extremes(figures: Floats, text: Callable[[float], str], where: str) -> str:
        lowest, highest = greatest(-figures), greatest(figures)
        least, most = text(np.nanmin(figures)), text(np.nanmax(figures))
        low, high = (words.some(np.array(names)[each].tolist(), 3, "or") for each in (lowest, highest))
        if (lowest == highest).all():
            return f"{most} at every point" if len(names) > 1 else f"{most} {where} {high}"
        return f"lowest ({least}) {where} {low}, and highest ({most}) at {high}"

    answer = ""
    if not np.isnan(values.value).all():
        answer = f"{swept.measure.label}: {extremes(values.value, values.write, f'when {phrase} is')}."
    exact = ""
    if not np.isnan(values.exact).all():
        exact = f"In theory: {extremes(values.exact, lambda value: words.figure(value, values.unit), 'at')}."
    is_about_fairness = game.wording.fairness and isinstance(swept.measure, Summary)
    # Runs alone would name whichever point was luckiest.
    if is_about_fairness and not np.isnan(values.exact).any() and not greatest(-values.exact).all():
        fairest = words.some(np.array(names)[greatest(-values.exact)].tolist(), 3, "or")
        return Headline(f"The game is fairest when {phrase} is {fairest}.", answer, exact)
    return Headline(answer, exact=exact)


def _left_out(swept: Swept) -> str:
    skipped = [f"{value:g}" for value in swept.skipped]
    if not skipped:
        return ""
    named = words.listed(skipped) if len(skipped) <= _MOST_SKIPPED_NAMED else f"{len(skipped)} values"
    return f"Left out: {named} ({swept.reason})."
