"""The columns of a dot plot, and the curves that theory draws over them."""

import math
from collections.abc import Iterable, Sequence

import numpy as np

from gamesim_gui.analysis.distributions import ROUNDING
from gamesim_gui.analysis.measures import Mean, Measure
from gamesim_gui.analysis.sampling_distribution import Lattice, Theory
from gamesim_gui.engine.arrays import Floats
from gamesim_gui.report.charts import Line, Span

_SPREADS_ON_SHOW = 3.5
_COLUMNS_IN_A_SPREAD = 3
_NARROW_COLUMNS_IN_A_SPREAD = 12
_MOST_COLUMNS = 400
_DIP_BETWEEN_HUMPS = 0.6
_LOWEST_HUMP = 0.03
"""The share of the tallest column's height, below which a hump is too small to matter."""
_POINTS_IN_A_COLUMN = 4
_FEWEST_STEPS_EACH_WAY = 3
_OFF_HALFWAY = 0.4999
"""How many steps an edge lies before a value of the lattice. A share such as 1/4 may lie exactly halfway."""


def bounds_of(measure: Measure) -> Span:
    """Return two values that no sample can pass."""
    return Span(measure.values.min(), measure.values.max()) if isinstance(measure, Mean) else Span(0, 1)


def bulk(mean: float, spread: float) -> Span:
    return Span(mean - _SPREADS_ON_SHOW * spread, mean + _SPREADS_ON_SHOW * spread)


def span_of(measure: Measure, drawn: Sequence[float], step: float) -> Span:
    """Return the ends of an axis that holds those of the values `drawn` that a sample can reach."""
    least, most = bounds_of(measure)
    low = min(drawn, default=least)
    high = max(drawn, default=most)
    room = max(0, _FEWEST_STEPS_EACH_WAY * step - (high - low) / 2)
    return Span(max(least, low - room), min(most, high + room))


def column_edges(span: Span, lattice: Lattice, width: float) -> Floats:
    """Return the edges of columns of about this width, which each hold equally many values of the lattice."""
    origin, step, _ = lattice
    first = math.floor((span.low - origin) / step + ROUNDING)
    last = math.ceil((span.high - origin) / step - ROUNDING)
    each = max(round(width / step), math.ceil((last - first + 1) / _MOST_COLUMNS))
    # Each column is centred on a multiple of its width, so that round values stand in their own places.
    half = each // 2
    columns = np.arange((first + half) // each, (last + half) // each + 2, dtype=np.float64)
    return origin + step * (columns * each - half - _OFF_HALFWAY)


def _has_humps(heights: Floats) -> bool:
    """Say whether some column is much shorter than others on both sides of it."""
    sides = np.minimum(np.maximum.accumulate(heights), np.maximum.accumulate(heights[::-1])[::-1])
    return bool(((heights < sides * _DIP_BETWEEN_HUMPS) & (sides > _LOWEST_HUMP * heights.max())).any())


def column_width(spread: float, theory: Theory | None, lattice: Lattice) -> float:
    """Return a width at which a bell looks smooth, or at which each of any humps gets several columns.

    Columns about as wide as the humps would merge some and split others, and so show a false pattern.
    """
    if theory and theory.distribution and spread:
        # Prizes are round numbers, so totals bunch at round numbers of steps.
        steps = spread / _NARROW_COLUMNS_IN_A_SPREAD / lattice.step
        round_numbers = 10.0 ** math.floor(math.log10(steps)) * np.array([1, 2, 5, 10])
        narrow = lattice.step * float(round_numbers[np.abs(np.log(round_numbers / steps)).argmin()])
        edges = column_edges(bulk(theory.mean, spread), lattice, narrow)
        if _has_humps(np.diff(theory.distribution.chance_below(edges))):
            return narrow
    return spread / _COLUMNS_IN_A_SPREAD


def exact_curve(
    edges: Floats, lattice: Lattice, theories: Iterable[tuple[Theory | None, int]]
) -> Line | None:
    """Return a line of how many dots a column should have, given each kind of dot's theory and number.

    The column slides along the axis, so the line's shape does not depend on where the edges fall.
    """
    width = edges[1] - edges[0]
    slide = lattice.step * math.ceil(round(width / lattice.step) / _POINTS_IN_A_COLUMN)
    starts = np.arange(edges[0], edges[-2] + slide / 2, slide)
    heights = np.zeros(len(starts))
    name = ""
    for theory, dots in theories:
        if not (theory and (distribution := theory.distribution)):
            return None
        heights += (distribution.chance_below(starts + width) - distribution.chance_below(starts)) * dots
        name = max(name, distribution.name, key=len)
    return Line(name, starts + width / 2, heights) if name else None


def normal_curve(edges: Floats, theory: Theory, dots: int) -> Line:
    """Return a line of how many dots a column would have, if they were normal with theory's mean and SD."""
    x = np.linspace(edges[0], edges[-1], _MOST_COLUMNS)
    density = np.exp(-(((x - theory.mean) / theory.spread) ** 2) / 2) / (theory.spread * math.sqrt(math.tau))
    return Line("Normal curve", x, density * (edges[1] - edges[0]) * dots)
