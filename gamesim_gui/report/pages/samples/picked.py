"""The sample that is picked out, which the game's view shows and whose dot may still be falling."""

from functools import partial

import numpy as np

from gamesim_gui.analysis.measures import Mean, Measure, bare_values
from gamesim_gui.analysis.rates import Rate
from gamesim_gui.analysis.samples import Samples
from gamesim_gui.engine.run import Tally
from gamesim_gui.report.one_sample import SampleProgress, SampleScore, ShownSample
from gamesim_gui.report.pages.samples.choices import SHOWN
from gamesim_gui.report.pages.samples.study import Distributions
from gamesim_gui.report.results import Results
from gamesim_gui.report.tails import distinct_text
from gamesim_gui.text import words


def is_in_play(samples: Samples, playing: SampleProgress | None) -> bool:
    """Say whether the game's view is still playing the last of these samples."""
    return playing is not None and playing.number == len(samples.counts)


def landed(samples: Samples, playing: SampleProgress | None) -> Samples:
    """Return the samples without any that is still being played, whose value must not show yet."""
    return samples._replace(counts=samples.counts[:-1]) if is_in_play(samples, playing) else samples


def picked_sample(results: Results, shown: Distributions) -> ShownSample | None:
    """Return the sample that the reader has clicked, or else the latest, if there is any."""
    measure = shown.measure
    samples = shown.present.samples
    if not (number := min(results.value(SHOWN) or len(samples.counts), len(samples.counts))):
        return None
    trials = samples.study.trials_of(number)
    counts = samples.counts[number - 1, measure.stream]
    return ShownSample(number, measure.stream, trials, counts, partial(_score, measure))


def _score(measure: Measure, tally: Tally) -> SampleScore:
    """Write a sample's value, with digits that suit its size."""
    found = bare_values(measure, tally.counts[None], tally.trials, None)
    if isinstance(measure, Mean):
        margin = float(np.ptp(measure.values)) / 50 / max(1, tally.trials) ** 0.5
        return SampleScore(measure.label, words.figure(found.value[0], found.unit, margin))
    figure = distinct_text(found.value[0], 1 / found.of[0], found.unit) if found.of[0] else "–"
    if isinstance(measure, Rate):
        figure = f"{found.hits[0]:,} of {found.of[0]:,}" + (f" = {figure}" if found.of[0] else "")
    return SampleScore(measure.label, figure)
