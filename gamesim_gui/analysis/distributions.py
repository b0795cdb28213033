"""A distribution gives the chances of a sample's value. There is a kind for each way to work them out."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from gamesim_gui.analysis.stats import chance_of_at_most
from gamesim_gui.engine.arrays import Counts, Floats

ROUNDING = 1e-6
"""The tolerance for floating-point error, as a share of the gap between a sample's possible values."""
_MOST_BINOMIALS_AT_ONCE = 20_000


class Distribution(ABC):
    name = "Exact"
    error = 1e-9
    """The most by which any of the distribution's chances may be off."""

    @abstractmethod
    def chance_below(self, x: Floats, inclusive: bool = False) -> Floats:
        """Return the chance that a sample's value is below each x or, if `inclusive`, no more than it."""


@dataclass(frozen=True, eq=False)
class Listed(Distribution):
    """A distribution that lists its possible values in rising order, each with the chance of it or less."""

    values: Floats
    cumulative: Floats
    tolerance: float
    error: float = Distribution.error

    def chance_below(self, x: Floats, inclusive: bool = False) -> Floats:
        passed = np.searchsorted(self.values, x + (self.tolerance if inclusive else -self.tolerance))
        return np.where(passed > 0, self.cumulative[passed - 1], 0).clip(0, 1)


@dataclass(frozen=True, eq=False)
class Binomials(Distribution):
    """The distribution of a share whose number of trials is one of `of`, by their `weights`."""

    chance: float
    of: Counts
    weights: Floats

    def chance_below(self, x: Floats, inclusive: bool = False) -> Floats:
        # A curve needs many values and little precision, so it gets by on some of the binomials.
        stride = math.ceil(len(x) * len(self.of) / _MOST_BINOMIALS_AT_ONCE)
        of = self.of[::stride]
        weights = self.weights[::stride]
        hits = x[:, None] * of
        most = np.floor(hits + ROUNDING) if inclusive else np.ceil(hits - ROUNDING) - 1
        return np.asarray(chance_of_at_most(most, of, np.asarray(self.chance)) @ weights / weights.sum())


@dataclass(frozen=True, eq=False)
class Normal(Distribution):
    """A normal curve, known to be close, in place of a distribution that is too much work."""

    name = "Normal curve"
    mean: float
    spread: float
    error: float = Distribution.error

    def chance_below(self, x: Floats, inclusive: bool = False) -> Floats:
        from scipy.special import ndtr

        return np.asarray(ndtr((x - self.mean) / self.spread))
