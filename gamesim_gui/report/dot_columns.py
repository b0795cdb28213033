"""The columns of a dot plot, laid out so that none of them straddles a cut."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from gamesim_gui.analysis.distributions import ROUNDING
from gamesim_gui.analysis.measures import Mean, Measure
from gamesim_gui.analysis.sampling_distribution import Lattice, Theory
from gamesim_gui.engine.arrays import Floats
from gamesim_gui.report.charts import Fence, Line
from gamesim_gui.report.tails import Cut
from gamesim_gui.text import words

_MOST_COLUMNS = 45
_MANY_IN_A_COLUMN = 30
"""The most possible values that a column may have, and still be worth making even with the rest."""
_SPREADS_ON_SHOW = 3.5
_FEWEST_STEPS_EACH_WAY = 3
_OFF_HALFWAY = 0.4999
"""How many steps an edge lies before a value of the lattice. A share such as 1/4 may lie exactly halfway."""


class Span(NamedTuple):
    low: float
    high: float


def bounds_of(measure: Measure) -> Span:
    """Return two values that no sample can pass."""
    return Span(measure.values.min(), measure.values.max()) if isinstance(measure, Mean) else Span(0, 1)


def span_of(measure: Measure, drawn: Iterable[float], theories: Iterable[Theory], step: float) -> Span:
    """Return the ends of an axis that holds the values `drawn`, and the bulk of each distribution."""
    ends = list(drawn)
    for theory in theories:
        ends += [theory.mean + side * _SPREADS_ON_SHOW * theory.spread for side in (-1, 1)]
    least, most = bounds_of(measure)
    low = min(ends, default=least)
    high = max(ends, default=most)
    room = max(0, _FEWEST_STEPS_EACH_WAY * step - (high - low) / 2)
    return Span(max(least, low - room), min(most, high + room))


def even_edges(span: Span, lattice: Lattice, most_columns: int = _MOST_COLUMNS) -> Floats:
    """Return the edges of columns over a span, which each hold equally many values of the lattice."""
    origin, step, _ = lattice
    first = math.floor((span.low - origin) / step + ROUNDING)
    last = math.ceil((span.high - origin) / step - ROUNDING)
    each = math.ceil((last - first + 1) / most_columns)
    return origin + step * (
        np.arange(first // each, last // each + 2, dtype=np.float64) * each - _OFF_HALFWAY
    )


def _place_of(cut: Cut, even: Floats, lattice: Lattice) -> float:
    """Return an x that parts a tail from the other values. It is one of the `even` edges if any will do."""
    low, high = sorted((cut.outside, cut.value))
    between = even[(even > low) & (even < high)]
    if len(between):
        return float(between[-1 if cut.is_upper else 0])
    if not lattice.is_strict:
        return cut.value + (-2 if cut.is_upper else 2) * cut.tolerance
    return cut.value + lattice.step * (-_OFF_HALFWAY if cut.is_upper else 1 - _OFF_HALFWAY)


def _divisor_near(wanted: int, gap: int) -> int:
    """Return about `wanted` values a column, and if possible a number that fills a gap between fences evenly.

    Columns that hold two values and three in turn would give a smooth distribution false peaks.
    """
    near = range(max(1, wanted // 2), min(wanted * 3 // 2, _MANY_IN_A_COLUMN) + 1)
    return min((each for each in near if not gap % each), key=lambda each: abs(each - wanted), default=wanted)


def _edges_through(fences: Sequence[float], even: Floats, lattice: Lattice) -> Floats:
    """Return edges about as far apart as the `even` ones, with one at each of the fences on the axis."""
    inside = sorted(fence for fence in fences if even[0] < fence < even[-1])
    if set(inside) <= set(even.tolist()):
        return even
    width = even[1] - even[0]
    first = inside[0]
    last = inside[-1]
    if lattice.is_strict and last > first:
        gap = round((last - first) / lattice.step)
        width = lattice.step * _divisor_near(round(width / lattice.step), gap)
    before = first - width * np.arange(math.ceil((first - even[0]) / width), 0, -1)
    after = last + width * np.arange(math.ceil((even[-1] - last) / width) + 1)
    columns = max(len(inside) - 1, math.floor((last - first) / width + ROUNDING))
    steps = np.rint(np.linspace(0, (last - first) / lattice.step, columns, endpoint=False))
    return np.concatenate([before, first + steps * lattice.step, after])


def expected_dots(edges: Floats, theories: Iterable[tuple[Theory | None, int]]) -> Line | None:
    """Return a line of how many dots each column should have, given each kind of dot's theory and number."""
    heights = np.zeros(len(edges) - 1)
    name = ""
    for theory, dots in theories:
        if not (theory and theory.distribution):
            return None
        heights += np.diff(theory.distribution.chance_below(edges)) * dots
        name = max(name, theory.distribution.name, key=len)
    return Line(name, (edges[:-1] + edges[1:]) / 2, heights) if name else None


def fenced(even: Floats, lattice: Lattice, cuts: Sequence[Cut], seen: Floats) -> tuple[Floats, list[Fence]]:
    """Return the edges of columns that no cut falls inside, and a fence for each cut that counts its dots."""
    fences = [
        Fence(
            _place_of(cut, even, lattice),
            cut.is_upper,
            f"{cut.name}: {words.counted(int(cut.holds(seen).sum()), 'dot')}",
        )
        for cut in cuts
    ]
    return _edges_through([fence.x for fence in fences], even, lattice), fences
