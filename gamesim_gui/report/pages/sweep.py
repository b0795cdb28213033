"""How a result depends on one setting."""

from gamesim_gui.analysis.rated_model import RatedModel
from gamesim_gui.analysis.sweep import Sweep
from gamesim_gui.report.charts import Line, Lines
from gamesim_gui.report.page import PageContent
from gamesim_gui.report.tables import Column, rate_table
from gamesim_gui.text import words
from gamesim_gui.text.words import sentences


def sweep_content(game: RatedModel, swept: Sweep) -> PageContent:
    estimates, x = swept.estimates, swept.values
    title = game.settings_type.model_fields[swept.setting].title or swept.setting
    chart = Lines(
        title=f"{estimates.rates.labels[0]}, against {title.lower()}",
        x_title=title,
        y_title="Share",
        lines=[
            Line("Exact", x, estimates.exact),
            Line("Simulated, with its 95% interval", x, estimates.share, "dots", 0, *estimates.interval),
        ],
    )
    table = rate_table(title, estimates)
    table = table._replace(
        columns=[Column(title, x, lambda row: f"{x[row]:g}"), *table.columns[1:]], rates=()
    )
    skipped = [f"{value:g}" for value in swept.skipped]
    left_out = f"Left out: {words.listed(skipped)} ({swept.reason})." if skipped else ""
    shared = "All points share the seed, so their errors may lean the same way." if swept.trials else ""
    return PageContent(
        chart, table, sentences(f"{words.counted(swept.trials, game.noun)} a point.", shared, left_out)
    )
