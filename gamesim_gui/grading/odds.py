"""A game's exact odds, kept so that a whole class can be tested against them."""

from collections.abc import Callable, Collection, Iterator
from functools import cached_property
from threading import Event

from gamesim_gui.analysis.measure_set import RatedModel
from gamesim_gui.analysis.measures import Mean, exact_value
from gamesim_gui.analysis.rates import Rate
from gamesim_gui.engine.arrays import Floats


class Odds:
    def __init__(
        self, game: RatedModel, stop: Event | None = None, miscount: Callable[[Floats], Floats] | None = None
    ) -> None:
        """Prepare a game's odds. `miscount` turns them into those that a mistaken program would print."""
        self.game = game
        self._stop = stop
        self._miscount = miscount
        self._values: dict[str, float] = {}

    @cached_property
    def table(self) -> Floats:
        """Each cell's exact chance, by stream. Raises TooLargeError if the game is too large."""
        table = self.game.exact(self._stop)
        return self._miscount(table) if self._miscount else table

    def exact(self, measure: Rate | Mean) -> float:
        if measure.name not in self._values:
            self._values[measure.name] = exact_value(measure, self.table)
        return self._values[measure.name]

    @cached_property
    def _rivals(self) -> list[tuple[int, list[Rate], set[str]]]:
        found = []
        for place, family in enumerate(self.game.measures.families):
            for stream in sorted(set(family.streams)):
                rates = [rate for rate in family if rate.stream == stream]
                if self.game.measures.are_rivals(rates):
                    found.append((place, rates, {rate.name for rate in rates}))
        return found

    def rivals_among(self, names: Collection[str]) -> Iterator[tuple[int, list[Rate]]]:
        """Yield each group of rates of which every trial has exactly one, if it includes one of `names`.

        The wins of all the teams are such a group. Each comes after the index of its family in
        `measures.families`.
        """
        return ((place, rates) for place, rates, its_names in self._rivals if not its_names.isdisjoint(names))

    def own(self, measure: Rate | Mean, origin: RatedModel) -> Rate | Mean | None:
        """Return this game's version of a measure from the game `origin`, or None if it has none."""
        own = self.game.measures.by_name.get(measure.name)
        if isinstance(own, Rate | Mean):
            return own
        return measure if origin.rules[0].cells == self.game.rules[0].cells else None
