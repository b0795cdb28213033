"""How far runs of one size stray, and how often they mislead."""

from collections import Counter

import numpy as np

from gamesim_gui.analysis.rated_model import RatedModel
from gamesim_gui.analysis.rates import Estimates
from gamesim_gui.analysis.repeat import Repeats
from gamesim_gui.engine.arrays import Floats
from gamesim_gui.report.charts import Line, Lines
from gamesim_gui.report.page import PageContent
from gamesim_gui.report.tables import Column, rate_table
from gamesim_gui.text import words
from gamesim_gui.text.words import sentences


def repeat_content(game: RatedModel, repeats: Repeats, odds: Floats | None) -> PageContent:
    estimates, runs = repeats.estimates, len(repeats.shares)
    (low, high), missed = estimates.interval, estimates.missed
    x, exact = np.arange(1.0, runs + 1), estimates.exact[0]
    lines = [
        Line(
            "A run, and its 95% interval",
            x[~missed],
            estimates.share[~missed],
            "dots",
            0,
            low[~missed],
            high[~missed],
        )
    ]
    caught = ""
    if not np.isnan(exact):
        lines.append(
            Line("It missed", x[missed], estimates.share[missed], "rings", 3, low[missed], high[missed])
        )
        lines.append(Line(f"Exact: {words.exact_percent(exact)}", x[[0, -1]], np.full(2, exact), "dashed"))
        caught = _caught(estimates)
    chart = Lines(
        title=f"{estimates.rates.labels[0]}: {runs:,} runs of {game.size(repeats.sizes)}",
        x_title="Run",
        y_title="Estimate",
        lines=lines,
    )
    table = rate_table("Run", estimates)
    table = table._replace(columns=[Column("Run", range(1, runs + 1)), *table.columns[1:]], rates=())
    return PageContent(
        chart, table, sentences(caught, _leaders(game, repeats.shares, odds) if all(repeats.sizes) else "")
    )


def _caught(estimates: Estimates) -> str:
    judged = estimates.of > 0
    if not (total := int(judged.sum())):
        return ""
    coverage = words.fixed_percent(1 - estimates.expected_misses(judged) / total, 1)
    return (
        f"{total - estimates.missed.sum():,} of {words.counted(total, 'interval')} caught the exact value. "
        f"At this size, {coverage} do in the long run."
    )


def _best(standings: dict[str, float]) -> list[str]:
    top = max(standings.values())
    return [name for name, value in standings.items() if value >= top * (1 - 1e-12)]


def _leaders(game: RatedModel, shares: Floats, odds: Floats | None) -> str:
    """How often a run gives the wrong answer to the game's question."""
    if len(game.standings(shares[0])) < 2:
        return ""
    leaders = [_best(game.standings(table)) for table in shares]
    if odds is None:
        outright = Counter(names[0] for names in leaders if len(names) == 1)
        if not outright:
            return "Every run ended in a tie."
        most = _best({name: float(times) for name, times in outright.items()})
        each = words.agreeing(len(most), "", " each")
        return (
            f"Most often ahead: {words.listed(most)}, in {outright[most[0]]:,} of {len(leaders):,}"
            f" runs{each}."
        )
    best = _best(game.standings(odds))
    if len(best) == len(game.standings(odds)):
        return ""
    wrong = sum(not set(names) <= set(best) for names in leaders)
    return (
        f"The true best ({words.listed(best)}) was beaten or matched in {wrong:,} of {len(leaders):,} runs."
    )
