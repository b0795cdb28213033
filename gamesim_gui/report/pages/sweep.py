"""How a result depends on one setting."""

from dataclasses import replace

import numpy as np

from gamesim_gui.analysis.rated_model import RatedModel
from gamesim_gui.analysis.rates import Rate
from gamesim_gui.analysis.sweep import Sweep
from gamesim_gui.report.charts import Line, Lines
from gamesim_gui.report.page import PageContent
from gamesim_gui.report.tables import Column, values_table
from gamesim_gui.text import words
from gamesim_gui.text.words import sentences


def sweep_content(game: RatedModel, swept: Sweep, hidden: bool = False) -> PageContent:
    values, x = swept.values, swept.points
    values = replace(values, exact=values.exact * np.nan) if hidden else values
    title = game.settings.scales()[swept.setting].title
    simulated = "Simulated" if np.isnan(values.low).all() else "Simulated, with its 95% interval"
    special = game.settings.special_values().get(swept.setting, {})
    meanings = "".join(f" ({value:g} is {meaning})" for value, meaning in special.items() if value in x)
    ordinary = np.where(np.isin(x, list(special)), np.nan, values.exact)  # a line must not run to those
    chart = Lines(
        title=f"{swept.measure.label}, against {title[:1].lower()}{title[1:]}",
        x_title=title + meanings,
        y_title=swept.measure.label,
        unit=values.unit,
        lines=[
            Line("Exact", x, np.where(np.isnan(ordinary), values.exact, np.nan), "rings"),
            Line("Exact", x, ordinary),
            Line(simulated, x, values.value, "dots", 0, values.low, values.high),
        ],
    )
    table = values_table(Column(title, x, lambda row: f"{x[row]:g}"), values, isinstance(swept.measure, Rate))
    skipped = [f"{value:g}" for value in swept.skipped]
    named = words.listed(skipped) if 0 < len(skipped) <= 6 else f"{len(skipped)} values"
    left_out = f"Left out: {named} ({swept.reason})." if skipped else ""
    shared = "All points share the seed, so their errors may lean the same way." if swept.trials else ""
    return PageContent(
        chart, table, sentences(f"{words.counted(swept.trials, game.noun)} a point.", shared, left_out)
    )
