"""How much a pass shows: the mistakes that so few trials could have missed, and how many would catch them."""

from collections.abc import Callable, Mapping

import numpy as np

from gamesim_gui.analysis.measures import Mean, exact_value
from gamesim_gui.analysis.rates import Rate
from gamesim_gui.analysis.stats import LEVEL, mean_and_spread
from gamesim_gui.engine.arrays import Floats
from gamesim_gui.grading.testing import Samples
from gamesim_gui.text import words

_POWER = 0.8
"""A test that catches a mistake less often than this could well miss it."""
_SIZES = [size * 10**power for power in range(1, 10) for size in (1, 2, 3, 5)]

Chance = Callable[[Rate | Mean], float]
"""A measure's exact value under some mistake."""


def power(samples: Samples, odds: Floats, mistaken: Chance, growth: float = 1) -> float:
    """The chance of a rejection if the counts came from the mistake, with `growth` times the trials."""
    from scipy.special import chdtri, chndtr, ndtr, ndtri

    shift, freedom, missed = 0.0, 0, 1.0
    for rates, sample in samples.rivals:
        trials, theirs = sample.of[0] * growth, np.array(list(map(mistaken, rates)))
        # Thin cells are pooled in the test, which blunts them.
        expected = np.maximum(trials * sample.chance, 5)
        shift += float(((trials * (theirs - sample.chance)) ** 2 / expected).sum())
        freedom += max(1, round(np.minimum(1, trials * sample.chance / 5).sum()) - 1)
    if freedom:
        missed = float(chndtr(chdtri(freedom, LEVEL), freedom, min(shift, 1e6)))
    singles = [*samples.separate, *samples.means]
    for count in singles:
        measure, ours = count.measure, exact_value(count.measure, odds)
        spread = (
            mean_and_spread(measure.values, measure.part(odds[measure.stream]))[1]
            if isinstance(measure, Mean)
            else (ours * (1 - ours)) ** 0.5
        )
        off = abs(mistaken(measure) - ours) * (count.of * growth) ** 0.5 / max(spread, 1e-9)
        missed *= float(ndtr(-ndtri(LEVEL / 2 / len(singles)) - np.nan_to_num(off)))
    return 1 - missed


def blind_spots(
    samples: Samples, odds: Floats, mistakes: Mapping[str, Chance], trials: int, noun: str
) -> str:
    missed, unseen = [], []
    for name, mistaken in mistakes.items():
        if power(samples, odds, mistaken) < _POWER:
            enough = (
                size
                for size in _SIZES
                if size > trials and power(samples, odds, mistaken, size / trials) >= _POWER
            )
            if needed := next(enough, None):
                missed.append(f"{name} (about {needed:,} would catch it)")
            else:
                unseen.append(name)
    return words.sentences(
        f"{words.counted(trials, noun)} could have missed: {'; '.join(missed)}." if missed else "",
        f"These outcomes cannot show: {'; '.join(unseen)}." if unseen else "",
        "That is enough to have caught the usual mistakes." if mistakes and not (missed or unseen) else "",
    )
