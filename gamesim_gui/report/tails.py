"""The tails of a dot plot, each of which starts at a cut."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gamesim_gui.analysis.distributions import Distribution
from gamesim_gui.engine.arrays import Floats, Mask
from gamesim_gui.text import words
from gamesim_gui.text.words import Unit


class Cut(NamedTuple):
    """The value at which a tail starts. The tail includes it."""

    value: float
    is_upper: bool
    text: str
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


def in_tails(cuts: Sequence[Cut], values: Floats) -> Mask:
    held = np.zeros(len(values), np.bool_)
    for cut in cuts:
        held |= cut.holds(values)
    return held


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
