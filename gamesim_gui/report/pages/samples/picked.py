"""One sample is picked out: it is drawn beside its population, and shown in the game's view."""

from functools import partial

import numpy as np

from gamesim_gui.analysis.measures import Mean, Measure, Summary, bare_values, exact_value
from gamesim_gui.analysis.rates import Rate
from gamesim_gui.analysis.samples import Samples
from gamesim_gui.analysis.stats import mean_and_spread
from gamesim_gui.engine.arrays import Array, Floats
from gamesim_gui.engine.run import Tally
from gamesim_gui.report.charts import Inset
from gamesim_gui.report.one_sample import SampleProgress, SampleScore, ShownSample
from gamesim_gui.report.pages.samples.choices import SHOWN
from gamesim_gui.report.pages.samples.study import Distributions
from gamesim_gui.report.results import Results
from gamesim_gui.report.tails import distinct_text
from gamesim_gui.text import words

_RAREST_DRAWN = 1e-5


def is_in_play(samples: Samples, playing: SampleProgress | None) -> bool:
    """Say whether the game's view is still playing the last of these samples."""
    return playing is not None and playing.number == len(samples.counts)


def landed(samples: Samples, playing: SampleProgress | None) -> Samples:
    """Return the samples without any that is still being played, whose value must not show yet."""
    return samples._replace(counts=samples.counts[:-1]) if is_in_play(samples, playing) else samples


def picked_sample(results: Results, shown: Distributions) -> ShownSample:
    """Return the sample that the reader has clicked, or else the latest."""
    measure = shown.measure
    samples = shown.present.samples
    number = min(results.value(SHOWN) or len(samples.counts), len(samples.counts))
    trials = samples.study.trials_of(number)
    counts = samples.counts[number - 1, measure.stream]
    return ShownSample(number, measure.stream, trials, counts, partial(_score, measure))


def _score(measure: Measure, tally: Tally) -> SampleScore:
    figure = _figure(measure, tally)
    if isinstance(measure, Rate):
        found = bare_values(measure, tally.counts[None], tally.trials, None)
        figure = f"{found.hits[0]:,} of {found.of[0]:,}" + (f" = {figure}" if found.of[0] else "")
    return SampleScore(measure.label, figure)


def _figure(measure: Measure, tally: Tally) -> str:
    """Write a sample's value, with digits that suit its size."""
    found = bare_values(measure, tally.counts[None], tally.trials, None)
    if isinstance(measure, Mean):
        margin = float(np.ptp(measure.values)) / 50 / max(1, tally.trials) ** 0.5
        return words.figure(found.value[0], found.unit, margin)
    return distinct_text(found.value[0], 1 / found.of[0], found.unit) if found.of[0] else "–"


def insets(results: Results, shown: Distributions, sample: ShownSample) -> tuple[Inset, Inset]:
    """Return small charts of the population and of a sample, as far as it has been played."""
    measure = shown.measure
    samples = shown.present.samples
    tally = sample.played(results.playing)
    is_whole = tally.trials == len(sample.trials)
    chances = np.zeros(len(sample.counts)) if results.odds is None else results.odds[measure.stream]

    places, in_any_sample = _spread_out(measure, samples.counts[:, measure.stream].sum(axis=0), 0)
    in_theory = _spread_out(measure, chances, float(chances.any()))[1]
    likely = places[(in_any_sample > 0) | (in_theory > _RAREST_DRAWN)]
    ticks = _ticks(measure, places, likely)
    word = "mean " if isinstance(measure, Mean) else ""
    exact = exact_value(measure, results.odds)
    found = bare_values(measure, tally.counts[None], tally.trials, None)
    value = float(found.value[0])

    population = "Population: hidden" if results.hidden else "Population"
    if not np.isnan(exact):
        population += f": {_in_theory(measure, exact, chances)}"
    title = f"Sample {sample.number:,}"
    if is_whole and found.of[0]:
        title += f": {word}{_figure(measure, tally)}"
    has_mark = not isinstance(measure, Summary)
    tallest = _spread_out(measure, sample.counts, len(sample.trials))[1].max() or 1
    so_far = _spread_out(measure, tally.counts, tally.trials)[1] / tallest
    return (
        Inset(population, places, in_theory / (in_theory.max() or 1), ticks, exact if has_mark else np.nan),
        Inset(title, places, so_far, ticks, value if has_mark and is_whole else np.nan),
    )


def _in_theory(measure: Measure, exact: float, chances: Floats) -> str:
    """Write the population's share, or else its mean with the SD of one trial, to check σ/√n by."""
    if not isinstance(measure, Mean):
        return words.figure(exact, "share")
    spread = mean_and_spread(measure.values, measure.part(chances))[1]
    mean, deviation = (words.figure(each, measure.unit, spread / 100 or None) for each in (exact, spread))
    return f"mean {mean}, SD {deviation}"


def _spread_out(measure: Measure, tally: Array, trials: float) -> tuple[Floats, Floats]:
    """Return the values that one trial can give toward a measure, and a tally's count or chance of each."""
    if isinstance(measure, Mean):
        places, which = np.unique(measure.values, return_inverse=True)
        return places, np.bincount(which, measure.part(tally)).astype(np.float64)
    if isinstance(measure, Summary):
        amounts = np.array([tally[list(rate.hits)].sum() for rate in measure.rates], np.float64)
        return np.arange(1.0, len(amounts) + 1), amounts
    yes = tally[list(measure.hits)].sum()
    no = (trials if measure.given is None else tally[list(measure.given)].sum()) - yes
    return np.array([0.0, 1.0]), np.array([max(0, no), yes], np.float64)


def _ticks(measure: Measure, places: Floats, likely: Floats) -> list[tuple[float, str]]:
    """Return the two ends of an inset's axis, each with its label."""
    if isinstance(measure, Rate):
        return [(0, "No"), (1, "Yes")]
    if isinstance(measure, Summary):
        return [(place, f"{place:g}") for place in places[[0, -1]].tolist()]
    return [(place, words.figure(place, measure.unit)) for place in likely[[0, -1]].tolist()]
