"""A distribution gives the chances of a sample's value. There is a kind for each way to work them out."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from gamesim_gui.analysis.stats import chance_of_at_most
from gamesim_gui.engine.arrays import Counts, Floats

ROUNDING = 1e-6
"""The tolerance for floating-point error, as a share of the gap between a sample's possible values."""
_MOST_BINOMIALS_AT_ONCE = 20_000


class Neighbours(NamedTuple):
    """The nearest possible values on each side of some x, with an infinity where there is none."""

    below: float
    above: float

    def toward(self, is_upward: bool) -> float:
        return self.above if is_upward else self.below


class Distribution(ABC):
    name = "Exact"
    error = 1e-9
    """The most by which any of the distribution's chances may be off."""

    @abstractmethod
    def chance_below(self, x: Floats, inclusive: bool = False) -> Floats:
        """Return the chance that a sample's value is below each x or, if `inclusive`, no more than it."""

    def possible_around(self, x: float) -> Neighbours | None:
        """Return the values nearest to x that a sample can take, or None if they are unknown."""
        return None


def nearest_around(values: Floats, x: float, tolerance: float) -> Neighbours:
    """Return the nearest of some sorted values on each side of x. One that equals x is on both sides."""
    below = np.searchsorted(values, x + tolerance, side="right") - 1
    above = np.searchsorted(values, x - tolerance)
    return Neighbours(
        float(values[below]) if below >= 0 else -math.inf,
        float(values[above]) if above < len(values) else math.inf,
    )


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

    def possible_around(self, x: float) -> Neighbours:
        return nearest_around(self.values, x, self.tolerance)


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

    def possible_around(self, x: float) -> Neighbours:
        below = float((np.floor(x * self.of + ROUNDING) / self.of).max())
        above = float((np.ceil(x * self.of - ROUNDING) / self.of).min())
        return Neighbours(
            min(below, 1) if below >= 0 else -math.inf, max(above, 0) if above <= 1 else math.inf
        )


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
