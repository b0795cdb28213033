"""The Convergence page shows how a measure settles as the run grows."""

import math

import numpy as np

from gamesim_gui.analysis.measure_set import RatedModel
from gamesim_gui.analysis.measures import Measure, Summary, values_in
from gamesim_gui.analysis.rates import Estimates, Rate
from gamesim_gui.analysis.stats import Z95, binomial_band, mean_and_spread, skewness
from gamesim_gui.engine.arrays import Counts, Floats
from gamesim_gui.report.charts import Hue, Line, Lines
from gamesim_gui.report.choices import Choice
from gamesim_gui.report.controls import Picker
from gamesim_gui.report.page import Headline, Page, PageContent
from gamesim_gui.report.results import Results
from gamesim_gui.report.shared_choices import rate_choice
from gamesim_gui.report.tables import Column, Table, value_column
from gamesim_gui.text import words

_PAGE = "convergence"
_SPAN = Choice(_PAGE, "span", "Span", str, "all", options={"all": "Whole run", "end": "The end"})
_QUESTION = "Does the estimate settle as the run grows?"
_END_RATIO = 300
"""A chart of the end of a run starts at the run's size divided by this number."""
_FEWEST_FOR_A_NORMAL_BAND = 30
_TRIALS_FOR_SKEW = 25
"""Cochran's factor: a mean is near normal after about this many trials times skewness squared."""


def convergence_page(game: RatedModel) -> Page:
    return Page(_PAGE, "Convergence", _content, (rate_choice(game), _SPAN), topic="Evidence")


def _picker_of_every_rate(results: Results) -> Picker:
    picker = results.rate_picker(results.measure)
    short_list = {name for group in picker.groups.values() for name in group}
    others = [name for name in results.run.game.measures.by_name if name not in short_list]
    return picker._replace(groups={**picker.groups, "Others": others})


def _content(results: Results) -> PageContent:
    game = results.run.game
    measure = results.measure
    controls = [_picker_of_every_rate(results), results.picker(_SPAN)]
    track = results.run.tracks[measure.stream]
    least = track.tally.trials / _END_RATIO if results.value(_SPAN) == "end" else 0
    tallies = [tally for tally in track.history if least <= tally.trials < track.tally.trials] + [track.tally]
    trials = np.array([tally.trials for tally in tallies])
    counts = np.stack([tally.counts for tally in tallies])
    begun = values_in(measure, counts, trials, None).of > 0
    if not begun.any():
        note = f"{measure.label}: no {'such ' if trials[-1] else ''}{words.plural(game.noun)} yet."
        return PageContent(None, note=note, controls=controls, question=_QUESTION)

    trials = trials[begun]
    x = trials.astype(np.float64)
    values = values_in(measure, counts[begun], trials, results.odds)
    lines, note = _guides(measure, values, x, results.odds)
    chart = Lines(
        title=f"{measure.label}, as the run grows",
        x_title=f"{words.plural(game.noun.capitalize())} (log scale)",
        y_title="Estimate",
        unit=values.unit,
        lines=[*lines, Line("Simulated", x, values.value, "solid" if len(x) > 1 else "dots", Hue.SIMULATED)],
        log_x=True,
    )
    columns = [Column("Trials", trials)]
    if isinstance(measure, Rate):
        columns += [Column("Count", values.hits), Column("Out of", values.of)]
    columns.append(value_column("Estimate", values))
    headline = _headline(measure, values, trials, game.noun)
    return PageContent(chart, Table(columns), note, controls, headline=headline, question=_QUESTION)


def _headline(measure: Measure, values: Estimates, trials: Counts, noun: str) -> Headline:
    """Give the latest estimate, and how far it has strayed since the run was a tenth of its size."""

    margin = float(values.of[-1]) ** -0.5
    if not np.isnan(values.low[-1]):
        margin = float(values.high[-1] - values.low[-1]) / 2

    def text(at: int) -> str:
        return words.figure(values.value[at], values.unit, margin)

    answer = f"{measure.label}: {text(-1)} after {words.counted(trials[-1], noun)}."
    since = int(np.searchsorted(trials, trials[-1] / 10))
    detail = ""
    if trials[-1] >= 100:
        low, high = (text(since + int(pick(values.value[since:]))) for pick in (np.argmin, np.argmax))
        span = f"at {low}" if low == high else f"between {low} and {high}"
        detail = f"At every point on the chart since {noun} {trials[since]:,}, it has been {span}."
    exact = values.exact[-1]
    return Headline(
        answer, detail, "" if np.isnan(exact) else f"In theory: {words.figure(exact, values.unit)}."
    )


def _guides(measure: Measure, values: Estimates, x: Floats, odds: Floats | None) -> tuple[list[Line], str]:
    """Return the 95% band and the exact value as lines to draw, and a sentence on what the band means."""
    exact = float(values.exact[0])
    y = values.value
    level = []
    if not np.isnan(exact):
        level.append(Line(f"Exact: {words.figure(exact, values.unit)}", x, values.exact, "dashed"))
    if isinstance(measure, Summary):
        return level, "On average, a small run gives at least the true figure. Any one run may give less."
    if odds is None or not level:
        band = Line("95% interval", x, y, "band", low=values.low, high=values.high)
        return [band], "The band is the estimate's own 95% interval at each size."
    if isinstance(measure, Rate):
        low, high = binomial_band(exact, values.of)
        band = Line("95% of runs", x, y, "band", low=low, high=high)
        return [band, *level], "At any one size, at least 95% of runs lie in the band."
    chances = measure.part(odds[measure.stream])
    spread = mean_and_spread(measure.values, chances)[1]
    fewest = math.ceil(_FEWEST_FOR_A_NORMAL_BAND + _TRIALS_FOR_SKEW * skewness(measure.values, chances) ** 2)
    large = x >= fewest
    if not large.any():
        return level, f"A normal curve describes this mean only from about {fewest:,} trials on."
    reach = Z95 * spread / np.sqrt(x[large])
    band = Line("μ ± 1.96 σ/√n", x[large], y[large], "band", low=exact - reach, high=exact + reach)
    return [band, *level], "About 95% of runs of any one size lie in the band."
