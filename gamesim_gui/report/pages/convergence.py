"""How a measure settles as the run grows."""

from functools import partial

import numpy as np

from gamesim_gui.analysis.measures import Measure, Summary, Values, values_in
from gamesim_gui.analysis.rated_model import RatedModel
from gamesim_gui.analysis.rates import Rate
from gamesim_gui.analysis.stats import Z95, binomial_band, mean_and_spread
from gamesim_gui.engine.arrays import Floats
from gamesim_gui.report.charts import Line, Lines
from gamesim_gui.report.page import Choice, Page, PageContent, Results, rate_choice, short_listed
from gamesim_gui.report.tables import Column, Table
from gamesim_gui.text import words

_SPAN = Choice("span", "Span", {"all": "Whole run", "end": "The end"}, "all")
_END_RATIO = 300
"""The end of a run starts at its size divided by this."""
_FEWEST_FOR_A_NORMAL_BAND = 30


def convergence_page(game: RatedModel) -> Page:
    rate = rate_choice(game)
    return Page("convergence", "Convergence", partial(_convergence, rate), (rate, _SPAN))


def _convergence(rate: Choice, results: Results) -> PageContent:
    game = results.run.game
    measure, listed = game.measure(results.chosen(rate)), short_listed(rate, results)
    short = {name for group in listed.groups.values() for name in group}
    others = {"Others": [name for name in rate.options if name not in short]}
    controls = [listed._replace(groups={**listed.groups, **others}), results.shown(_SPAN)]
    track = results.run.tracks[measure.stream]
    least = track.tally.trials / _END_RATIO if results.chosen(_SPAN) == "end" else 0
    tallies = [tally for tally in track.history if least <= tally.trials < track.tally.trials] + [track.tally]
    trials, counts = (
        np.array([tally.trials for tally in tallies]),
        np.stack([tally.counts for tally in tallies]),
    )
    begun = values_in(measure, counts, trials, None).of > 0
    if not begun.any():
        note = f"{measure.label}: no {'such ' * bool(trials[-1])}{words.plural(game.noun)} yet."
        return PageContent(None, note=note, controls=controls)

    trials, x = trials[begun], trials[begun].astype(np.float64)
    values = values_in(measure, counts[begun], trials, results.odds)
    lines, note = _guides(measure, values, x, results.odds)
    chart = Lines(
        title=f"{measure.label}, as the run grows",
        x_title=f"{words.plural(game.noun.capitalize())} (log scale)",
        y_title="Estimate",
        unit=values.unit,
        lines=[*lines, Line("Simulated", x, values.value, "solid" if len(x) > 1 else "dots", 0)],
        log_x=True,
    )
    counted = (
        [Column("Count", values.total), Column("Out of", values.of)] if isinstance(measure, Rate) else []
    )
    estimate = Column("Estimate", values.value, lambda row: values.text(values.value[row]))
    return PageContent(chart, Table([Column("Trials", trials), *counted, estimate]), note, controls)


def _guides(measure: Measure, values: Values, x: Floats, odds: Floats | None) -> tuple[list[Line], str]:
    """The band and the exact value, and what the band means."""
    exact, y = float(values.exact[0]), values.value
    level = (
        []
        if np.isnan(exact)
        else [Line(f"Exact: {words.figure(exact, values.unit)}", x, values.exact, "dashed")]
    )
    if isinstance(measure, Summary):
        return level, "Luck pushes a small run's figure up, so it settles from above."
    if odds is None or not level:
        band = Line("95% interval", x, y, "band", low=values.low, high=values.high)
        return [band], "The band is the estimate's own 95% interval at each size."
    if isinstance(measure, Rate):
        low, high = binomial_band(exact, values.of)
        return [
            Line("95% of runs", x, y, "band", low=low, high=high),
            *level,
        ], "At any one size, at least 95% of runs lie in the band."
    large = x >= _FEWEST_FOR_A_NORMAL_BAND
    reach = Z95 * mean_and_spread(measure.values, measure.part(odds[measure.stream]))[1] / np.sqrt(x[large])
    band = Line("μ ± 1.96 σ/√n", x[large], y[large], "band", low=exact - reach, high=exact + reach)
    return [band] * bool(
        large.any()
    ) + level, "By the normal approximation, 95% of runs of any one size lie in the band."
