"""The tail that the reader has asked for on the Samples page, by dragging or by typing where it starts."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gamesim_gui.analysis.distributions import ROUNDING, Distribution
from gamesim_gui.analysis.measures import Measure, unit_of
from gamesim_gui.analysis.sampling_distribution import Lattice
from gamesim_gui.engine.arrays import Floats
from gamesim_gui.report.change import Change, Choose, InOrder
from gamesim_gui.report.charts import Span
from gamesim_gui.report.controls import Picker
from gamesim_gui.report.dot_columns import bounds_of
from gamesim_gui.report.page import Headline
from gamesim_gui.report.pages.samples.choices import BOTH, LEFT, NO_TAIL, RIGHT, SIDE, TAIL
from gamesim_gui.report.results import Results
from gamesim_gui.report.tails import Cut, chance_text, distinct_text, in_tails
from gamesim_gui.text import words

_STOPS_OF_A_DRAG = 50
"""The fewest round numbers on the axis that a dragged tail can start at."""


@dataclass(frozen=True, eq=False)
class Tail:
    results: Results
    measure: Measure
    lattice: Lattice
    centre: float
    axis: Span

    @cached_property
    def _start(self) -> float | None:
        """The number that was typed. If a sample's value is written so, as 2/3 is 66.7%, it is that value."""
        if (typed := self.results.value(TAIL)) is None:
            return None
        unit = unit_of(self.measure)
        if unit == "share" and typed > 1 and "%" not in self.results.text(TAIL):
            typed /= 100
        step = self.lattice.step
        nearest = self._nearest(typed)
        as_written = [distinct_text(nearest, precision, unit) for precision in (step, step / 10)]
        return nearest if distinct_text(typed, step / 1000, unit) in as_written else typed

    def _nearest(self, x: float) -> float:
        origin, step, _ = self.lattice
        return origin + step * float(np.rint((x - origin) / step))

    @cached_property
    def _side(self) -> str:
        if self._start is None:
            return NO_TAIL
        return self.results.value(SIDE) or (RIGHT if self._start >= self.centre else LEFT)

    def _cut(self, value: float, is_upper: bool, precision: float) -> Cut:
        text = distinct_text(value, precision, unit_of(self.measure))
        return Cut(value, is_upper, text, self.lattice.step * ROUNDING)

    @cached_property
    def cuts(self) -> list[Cut]:
        """The cuts on show. The first is the one that the reader set, and any other mirrors it."""
        start = self._start
        if start is None or self._side == NO_TAIL:
            return []
        is_upper = start >= self.centre if self._side == BOTH else self._side == RIGHT
        cuts = [self._cut(start, is_upper, self.lattice.step / 100)]
        mirrored = self._cut(2 * self.centre - start, not is_upper, self.lattice.step)
        if self._side == BOTH and mirrored.holds(np.array(bounds_of(self.measure))).any():
            cuts.append(mirrored)
        return cuts

    def _starting_at(self, text: str) -> Change:
        side = self.results.value(SIDE)
        return InOrder([Choose(SIDE, "" if side == NO_TAIL else side), Choose(TAIL, text)])

    def drag_to(self, x: float) -> Change:
        """Return the change that starts the tail near x: at a sample's value, or a round number."""
        x = min(max(x, self.axis.low), self.axis.high)
        place = 10.0 ** math.floor(math.log10(self.axis.width / _STOPS_OF_A_DRAG))
        value = self._nearest(x) if self.lattice.step >= place else round(x / place) * place
        return self._starting_at(distinct_text(value, max(place, self.lattice.step), unit_of(self.measure)))

    @property
    def pickers(self) -> list[Picker]:
        field = Picker(TAIL, self.results.text(TAIL), on_pick=self._starting_at, in_footer=True)
        return [field] if self._start is None else [Picker(SIDE, self._side, in_footer=True), field]

    def headline(self, seen: Floats, distribution: Distribution | None, noun: str) -> Headline:
        """Say how many of the samples are in the tail, and give its exact chance."""
        count = int(in_tails(self.cuts, seen).sum())
        share = words.percent(count / len(seen), len(seen) ** -0.5)
        verb = words.agreeing(count, "was", "were")
        where = " or ".join(cut.name for cut in sorted(self.cuts))
        answer = f"{count:,} of {words.counted(len(seen), f'sample {noun}')} ({share}) {verb} {where}."
        if not distribution:
            return Headline(answer)
        chance = chance_text(min(1, sum(cut.chance(distribution) for cut in self.cuts)), distribution)
        bounds = np.array(bounds_of(self.measure))
        if not in_tails(self.cuts, bounds).any():
            chance = "0%"
        elif any(cut.holds(bounds).all() for cut in self.cuts):
            chance = "100%"
        return Headline(answer, exact=f"In theory the chance is {chance}.")
