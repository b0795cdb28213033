"""The panels of single trials on the Samples page: the population, and the sample that is picked out."""

import numpy as np

from gamesim_gui.analysis.measures import Mean
from gamesim_gui.analysis.rates import Rate
from gamesim_gui.analysis.samples import Samples
from gamesim_gui.analysis.stats import mean_and_spread, skewness
from gamesim_gui.engine.arrays import Array, Floats
from gamesim_gui.report.charts import Heading, Span, Strip
from gamesim_gui.report.one_sample import ShownSample
from gamesim_gui.report.results import Results
from gamesim_gui.text import words

_RAREST_DRAWN = 1e-3
_LEAST_PART_OF_THE_VARIANCE = 0.01
_ANSWERS = ("No", "Yes")


def _spread_out(measure: Rate | Mean, tally: Array, trials: float) -> tuple[Floats, Floats]:
    """Return the values that one trial can give toward a measure, and a tally's count or chance of each."""
    if isinstance(measure, Mean):
        places, which = np.unique(measure.values, return_inverse=True)
        return places, np.bincount(which, measure.part(tally)).astype(np.float64)
    yes = tally[list(measure.hits)].sum()
    no = (trials if measure.given is None else tally[list(measure.given)].sum()) - yes
    return np.array([0.0, 1.0]), np.array([max(0, no), yes], np.float64)


def span_of_trials(
    results: Results, measure: Rate | Mean, samples: Samples, sample: ShownSample | None
) -> Span:
    """Return the ends of an axis for the sample, and for each value that is likely or weighs on the SD."""
    if isinstance(measure, Rate):
        return Span(0, 1)
    tally = samples.counts.sum(axis=0) if results.odds is None else results.odds
    amounts = measure.part(tally[measure.stream])
    if not amounts.any():
        return Span.holding(measure.values)
    shares = amounts / amounts.sum()
    mean, spread = mean_and_spread(measure.values, shares)
    weighs = shares * (measure.values - mean) ** 2 > _LEAST_PART_OF_THE_VARIANCE * spread**2
    is_drawn = (shares > _RAREST_DRAWN) | weighs
    if sample:
        is_drawn |= measure.part(sample.counts) > 0
    return Span.holding(measure.values[is_drawn])


def population_strip(results: Results, measure: Rate | Mean) -> Strip:
    if results.odds is None:
        return Strip(Heading("Population", "hidden" if results.hidden else "not known"))
    places, chances = _spread_out(measure, results.odds[measure.stream], 1)
    if not chances.any():
        return Strip(Heading("Population", f"no such {words.plural(results.run.game.noun)}"))
    chances /= chances.sum()
    mean, spread = mean_and_spread(places, chances)
    tallest = (chances.max(), words.fixed_percent(chances.max()))
    if isinstance(measure, Rate):
        heading = Heading("Population", f"p = {words.exact_percent(mean)}", mean)
        return Strip(heading, places, chances, tallest, _ANSWERS)
    mu, sigma = (words.figure(each, measure.unit, spread / 100 or None) for each in (mean, spread))
    figures = f"μ = {mu}, σ = {sigma}, skew {skewness(places, chances):z.2f}"
    return Strip(Heading("Population", figures, mean, spread), places, chances, tallest)


def sample_strip(results: Results, measure: Rate | Mean, sample: ShownSample | None) -> Strip:
    """Return a sample's trials as far as they have been played, and its mean once they all have."""
    if not sample:
        return Strip(Heading("One sample"))
    size = len(sample.trials)
    tally = sample.played(results.playing)
    places, counts = _spread_out(measure, tally.counts, tally.trials)
    most = int(_spread_out(measure, sample.counts, size)[1].max()) or 1
    heading = Heading(f"Sample {sample.number:,}")
    if tally.trials == size and counts.any():
        mean, spread = mean_and_spread(places, counts / counts.sum())
        figure = sample.score(tally).figure
        heading = heading._replace(figures=figure, mean=mean)
        if isinstance(measure, Mean):
            heading = heading._replace(figures=f"x̄ = {figure}")
        if isinstance(measure, Mean) and size > 1:
            spread *= (size / (size - 1)) ** 0.5
            s = words.figure(spread, measure.unit, float(np.ptp(places)) / 200)
            heading = heading._replace(figures=f"x̄ = {figure}, s = {s}", spread=spread)
    return Strip(heading, places, counts, (most, f"{most:,}"), _ANSWERS if isinstance(measure, Rate) else ())
