"""Which tail of the Samples page is picked out, and how the reader moves it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from gamesim_gui.engine.arrays import Floats
from gamesim_gui.report.change import AskFor, Change, Choose, InOrder
from gamesim_gui.report.controls import Picker
from gamesim_gui.report.dot_columns import Span
from gamesim_gui.report.pages.samples.choices import BOTH, LEFT, NO_TAIL, RIGHT, SIDE, TAIL
from gamesim_gui.report.results import Results
from gamesim_gui.report.tails import Cut, PossibleValues, chance_text, in_tails
from gamesim_gui.text import words
from gamesim_gui.text.typed import write_number

_FEWEST_FOR_A_TAIL = 30
"""The number of samples at which the page starts to shade a tail without being asked."""
_TYPE = "type"


@dataclass(frozen=True, eq=False)
class Tail:
    """One end of the dots, or both, as the reader has chosen or as suits the samples."""

    results: Results
    possible: PossibleValues
    bounds: Span
    centre: float
    edges: Floats
    """The edges of the columns, which a drag moves the tail between."""
    class_value: float | None
    """The class's own result, if it has the samples' size. By default the tail starts there."""

    @cached_property
    def _start(self) -> float | None:
        """The value that the reader typed or dragged the tail to, or else the class's."""
        typed = self.results.value(TAIL)
        if typed is None:
            return self.class_value
        # A cut-off that is typed just as it is written on the chart means that value, and not its rounding.
        text = self.results.text(TAIL)
        near = (value for value in self.possible.around(typed) if np.isfinite(value))
        return next(
            (value for value in near if self.possible.text(value) == text), self.possible.meant_by(typed)
        )

    @cached_property
    def side(self) -> str:
        if picked := self.results.value(SIDE):
            return picked
        if self._start is None:
            return RIGHT if len(self.possible.seen) >= _FEWEST_FOR_A_TAIL else NO_TAIL
        return RIGHT if self._start >= self.centre else LEFT

    def _is_upper(self, x: float) -> bool:
        return x >= self.centre if self.side in (BOTH, NO_TAIL) else self.side == RIGHT

    def _cut_near(self, x: float) -> Cut:
        """Return the cut at the edge of a column that is nearest to x, and has possible values beyond it."""
        is_upper = self._is_upper(x)
        inner = self.edges[:-1] if is_upper else self.edges[1:]
        on_its_side = inner[(inner >= self.centre) == (x >= self.centre)]
        inner = on_its_side if len(on_its_side) else inner
        edge = float(inner[np.abs(inner - x).argmin()])
        around = self.possible.around(edge)
        has_values_beyond = np.isfinite(around.toward(is_upper))
        return self.possible.cut(edge if has_values_beyond else around.toward(not is_upper), is_upper)

    @cached_property
    def cuts(self) -> Sequence[Cut]:
        """The cuts on show. The first is the one that the reader set, and any other mirrors it."""
        seen = self.possible.seen
        if self.side == NO_TAIL or not len(seen):
            return []
        if self._start is None:
            cut = self._cut_near(self.centre + (-2 if self.side == LEFT else 2) * float(seen.std()))
        else:
            cut = self.possible.cut(self._start, self._is_upper(self._start))
        mirrored = self.possible.mirrored(cut, self.centre) if self.side == BOTH else None
        return [cut, mirrored] if mirrored else [cut]

    def _move_to(self, cut: Cut) -> Change:
        return InOrder([Choose(SIDE, self.side), Choose(TAIL, write_number(cut.value))])

    def drag_to(self, x: float) -> Change:
        return self._move_to(self._cut_near(x))

    def nudge(self, way: int) -> Change:
        """Return the change that moves the tail left (−1) or right (+1), by a column and at least a value."""
        cut = self.cuts[0]
        x = cut.value + way * (self.edges[1] - self.edges[0])
        if (way > 0) != cut.is_upper and np.isfinite(cut.outside):
            x = max(x, cut.outside) if way > 0 else min(x, cut.outside)
        least = self.possible.around(self.edges[0]).above
        most = self.possible.around(self.edges[-1]).below
        return self._move_to(self.possible.cut(min(max(x, least), most), self._is_upper(x)))

    @property
    def typing(self) -> Change:
        """The change that asks the reader to type the cut-off."""
        return AskFor(TAIL, "The tail starts at:", self.cuts[0].text if self.cuts else "")

    @property
    def picker(self) -> Picker:
        menu = replace(SIDE, options={**(SIDE.options or {}), _TYPE: "Cut-off…"})
        return Picker(menu, self.side, on_pick=self._pick, in_footer=True)

    def _pick(self, side: str) -> Change:
        """Return the change for an entry of the menu. A tail that changes sides stays as far out."""
        if side == _TYPE:
            return InOrder([Choose(SIDE, ""), self.typing]) if self.side == NO_TAIL else self.typing
        changes = [Choose(SIDE, side)]
        if self.cuts and self._start is not None and side == (LEFT if self.cuts[0].is_upper else RIGHT):
            mirrored = self.possible.mirrored(self.cuts[0], self.centre)
            changes.append(Choose(TAIL, write_number(mirrored.value) if mirrored else ""))
        return InOrder(changes)

    @property
    def words(self) -> str:
        """Sentences on how many samples are in the tail, and on its exact chance."""
        if not self.cuts:
            return ""
        seen = self.possible.seen
        count = in_tails(self.cuts, seen)
        where = " or ".join(cut.name for cut in sorted(self.cuts))
        share = words.percent(count / len(seen), len(seen) ** -0.5)
        verb = words.agreeing(count, "was", "were")
        said = [f"{count:,} of {words.counted(len(seen), 'sample')} ({share}) {verb} {where}."]
        if chance := self._chance:
            said.append(f"In theory the chance is {chance}.")
        said.append(self._why_it_starts_there)
        if self.side == BOTH and len(self.cuts) == 1:
            said.append("None was as far out on the other side.")
        return words.sentences(*said)

    @property
    def _chance(self) -> str:
        """The exact chance of the tails, or "" if it is not known."""
        if not (distribution := self.possible.distribution):
            return ""
        first, *others = self.cuts
        holds_bound = first.holds(np.array(self.bounds))
        if holds_bound.all() or any(other.holds(np.array(first.outside)) for other in others):
            return "100%"
        if not (holds_bound.any() or others):
            return "0%"
        return chance_text(sum(cut.chance(distribution) for cut in self.cuts), distribution)

    @property
    def _why_it_starts_there(self) -> str:
        """A sentence that explains a tail which starts at another number than the one that was typed."""
        cut = self.cuts[0]
        typed = self.results.text(TAIL)
        if self._start is None or not typed:
            return ""
        if not self.bounds.low <= self._start <= self.bounds.high:
            low, high = (words.figure(bound, self.possible.unit) for bound in self.bounds)
            hint = f" For a percentage, type {typed}%." if high.endswith("%") and "%" not in typed else ""
            return f"A sample always gives from {low} to {high}.{hint}"
        if abs(self._start - cut.value) <= cut.tolerance:
            return ""
        moved = f"tail from {typed} starts at {cut.text}."
        if np.isinf(cut.outside):
            return f"The {moved}"
        low, high = map(self.possible.text, sorted((cut.outside, cut.value)))
        return f"No sample lies between {low} and {high}, so the {moved}"
