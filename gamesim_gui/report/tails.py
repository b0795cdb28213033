"""A tail is the end of a dot plot. It starts at a cut, which is always a value that a sample can take."""

import math
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

import numpy as np

from gamesim_gui.analysis.distributions import ROUNDING, Distribution, Neighbours, nearest_around
from gamesim_gui.analysis.sampling_distribution import Lattice
from gamesim_gui.engine.arrays import Floats, Mask
from gamesim_gui.text import words
from gamesim_gui.text.words import Unit

_FEWEST_DIGITS_OF_A_ROUNDING = 3


class Cut(NamedTuple):
    """The value at which a tail starts. The tail includes it."""

    value: float
    is_upper: bool
    outside: float
    """The nearest possible value that the tail leaves out, or an infinity if there is none."""
    text: str
    """The value, with enough digits to tell it from its neighbours."""
    tolerance: float

    @property
    def name(self) -> str:
        return f"{'≥' if self.is_upper else '≤'} {self.text}"

    def holds(self, values: Floats) -> Mask:
        if self.is_upper:
            return values >= self.value - self.tolerance
        return values <= self.value + self.tolerance

    def chance(self, distribution: Distribution) -> float:
        below = float(distribution.chance_below(np.array([self.value]), inclusive=not self.is_upper)[0])
        return 1 - below if self.is_upper else below


class PossibleValues(NamedTuple):
    """The values that a sample can take: those that its exact distribution lists or, failing that, `seen`."""

    seen: Floats
    distribution: Distribution | None
    lattice: Lattice
    unit: Unit

    def around(self, x: float) -> Neighbours:
        known = self.distribution and self.distribution.possible_around(x)
        return known or nearest_around(np.sort(self.seen), x, self.lattice.step * ROUNDING)

    def _beside(self, value: float) -> Neighbours:
        """Return the nearest possible values on each side of one, other than itself."""
        nudge = self.lattice.step * ROUNDING * 10
        return Neighbours(self.around(value - nudge).below, self.around(value + nudge).above)

    def text(self, value: float) -> str:
        """Write a value with enough digits to tell it from the possible values beside it."""
        below, above = self._beside(value)
        return distinct_text(value, min(self.lattice.step, value - below, above - value), self.unit)

    def meant_by(self, typed: float) -> float:
        """Return the one possible value of which a number such as 66.7% is the rounding, or else that number.

        A round number such as 80% is a threshold in its own right, so it stands for nothing else.
        """
        _, digits, exponent = Decimal(f"{typed:.12g}").normalize().as_tuple()
        if len(digits) < _FEWEST_DIGITS_OF_A_ROUNDING:
            return typed
        half = 10.0 ** int(exponent) / 2
        lowest = self.around(typed - half).above
        highest = self.around(typed + half).below
        return lowest if lowest == highest else typed

    def cut(self, x: float, is_upper: bool) -> Cut:
        """Return the cut whose tail has the same samples as the one from x. It is x if there are none."""
        value = self.around(x).toward(is_upper)
        if math.isinf(value):
            value = x
        outside = self._beside(value).toward(not is_upper)
        return Cut(value, is_upper, outside, self.text(value), self.lattice.step * ROUNDING)

    def mirrored(self, cut: Cut, centre: float) -> Cut | None:
        """Return the cut that is as far from the centre on the other side, or None if no value is."""
        opposite = 2 * centre - cut.value
        x = min(opposite, cut.outside) if cut.is_upper else max(opposite, cut.outside)
        if math.isinf(x) or math.isinf(self.around(x).toward(not cut.is_upper)):
            return None
        return self.cut(x, not cut.is_upper)


def distinct_text(value: float, gap: float, unit: Unit) -> str:
    """Write a value with enough digits to tell it from another that is `gap` away."""
    is_in_per_cent = unit in ("share", "return")
    scale = 100 if is_in_per_cent else 1
    places = words.decimals_for(gap * scale / 5)
    if unit == "money" and places == 1:
        places = 2
    whole, _, decimals = f"{value * scale:z,.{places}f}".partition(".")
    decimals = decimals.rstrip("0")
    if unit == "money":
        return f"${whole}.{decimals:0<2}" if decimals else f"${whole}"
    return f"{whole}{'.' if decimals else ''}{decimals}{'%' if is_in_per_cent else ''}"


def in_tails(cuts: Sequence[Cut], values: Floats) -> int:
    """Count the values that lie in any of the tails, which do not overlap."""
    return sum(int(cut.holds(values).sum()) for cut in cuts)


def chance_text(chance: float, distribution: Distribution) -> str:
    """Write a tail's chance, with no digit that the distribution's own error could spoil."""
    if not distribution.error:
        return words.exact_percent(chance)
    least = 10.0 ** math.ceil(math.log10(distribution.error * 10) - 1e-9)
    decimals = words.decimals_for(least * 100.1)
    if chance < least - distribution.error:
        return f"under {least:.{decimals}%}"
    if chance > 1 - least + distribution.error:
        return f"over {1 - least:.{decimals}%}"
    if distribution.error * 1000 > min(chance, 1 - chance):
        return f"about {chance:.{words.decimals_for(distribution.error * 1000)}%}"
    return words.exact_percent(chance, 3)
