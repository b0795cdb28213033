"""How often luck gives a total as far out as a given one, however skewed the trials are."""

import math
from functools import lru_cache

import numpy as np

from gamesim_gui.analysis.stats import mean_and_spread
from gamesim_gui.engine.arrays import Array, Floats

_WAVES = 16_384
_FIRST_WAVES = 512
_REACH_IN_SD = 10
"""How many standard deviations from its mean a sum's distribution is worked out for."""
_RAREST_JACKPOTS = 4
"""How many wins of the top prize the range of totals makes room for, beyond `_REACH_IN_SD`."""
_BLURS_OF_SLACK = 4
"""How many widths of smoothing a total is moved toward the middle before its tail is measured.

The Fourier series smooths each possible total a little, and the tail must include all of the total's own
chance.
"""


class _Sum:
    """The distribution of a sum less its mean, as a Fourier series (Davies's method, 1973).

    The normal curve will not do: with a rare jackpot, it fails right totals several times too often.
    """

    def __init__(self, values: Floats, chances: Floats, trials: int) -> None:
        mean, spread = mean_and_spread(values, chances)
        self.mean = mean * trials
        self._values = values - mean
        self._chances = chances
        self._trials = trials
        jackpots = min(trials, _RAREST_JACKPOTS) * float(np.ptp(values[chances > 0]))
        self._reach = _REACH_IN_SD * spread * math.sqrt(trials) + jackpots + 1e-9
        self.blur = 2 * self._reach / _WAVES
        self._take_waves(_FIRST_WAVES)
        # A smooth distribution is all in its first few waves.
        if self._sizes[_FIRST_WAVES // 4 :].max() > 1e-9:
            self._take_waves(_WAVES)

    def _take_waves(self, count: int) -> None:
        self._halves = np.arange(count) + 0.5
        self._frequencies = self._halves * math.pi / self._reach
        less_one: Array = np.expm1(1j * np.outer(self._frequencies, self._values)) @ self._chances
        # A power of a number so near 1 loses its digits, unless it is taken by these logarithms.
        size = np.log1p(np.maximum(2 * less_one.real + np.abs(less_one) ** 2, 1e-15 - 1)) / 2
        self._sizes = np.exp(self._trials * size - (self._frequencies * self.blur) ** 2 / 2)
        self._angles = self._trials * np.angle(1 + less_one)

    def chance_above(self, off: float) -> float:
        if abs(off) >= self._reach:
            return float(off < 0)
        waves = self._sizes * np.sin(self._angles - self._frequencies * off) / self._halves
        return float(np.clip(0.5 + waves.sum() / math.pi, 0, 1))


@lru_cache(maxsize=256)
def _sum_of(values: tuple[float, ...], chances: tuple[float, ...], trials: int) -> _Sum:
    return _Sum(np.array(values), np.array(chances), trials)


def sum_surprise(values: Floats, chances: Floats, trials: int, total: float) -> float:
    """Return the two-sided p-value of the `total` of `trials` draws from `values`, by their `chances`."""
    found = _sum_of(tuple(values.tolist()), tuple(chances.tolist()), trials)
    off = total - found.mean
    slack = _BLURS_OF_SLACK * found.blur
    return min(1, 2 * found.chance_above(off - slack), 2 * (1 - found.chance_above(off + slack)))
