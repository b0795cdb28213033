"""What is measured in a game, which measures a lesson follows, and the model that has them."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import chain
from typing import ClassVar, NamedTuple

import numpy as np

from gamesim_gui.analysis.measures import Mean, Measure, Summary
from gamesim_gui.analysis.rates import Rate, Rates
from gamesim_gui.engine.arrays import Array
from gamesim_gui.engine.model import Model
from gamesim_gui.engine.rules.play import Outcomes
from gamesim_gui.text.typed import match


class EvenChance(NamedTuple):
    """An outcome's chance if only luck matters, as a number of winning lots among several."""

    outcome: str
    winning_lots: int
    lots: int


class MeasureSet:
    """A game's rates and means. By default it has just the `listed` rates."""

    class_counts_trials: ClassVar[bool] = False
    """True if a class records a number of trials beside each count, as for staying and switching.

    False if the counts add up to the trials, as those of Plinko's bins do.
    """

    def __init__(self, listed: Rates, partitions: Sequence[int]) -> None:
        self.listed = listed
        """The rates in the command's JSON and CSV."""
        self._partitions = partitions

    # What there is to measure. A game may override these.

    @property
    def families(self) -> Sequence[Rates]:
        """Every rate of the game, grouped by kind. All the bets to win are one group."""
        return [self.listed]

    @property
    def summaries(self) -> Sequence[Mean | Summary]:
        """The measures that are not rates, such as the mean prize."""
        return ()

    def composed_rate(self, name: str) -> Rate | None:
        """Build the named rate if its kind is too numerous to list, as boxed bets are, or return None."""
        return None

    def are_rivals(self, rates: Sequence[Rate]) -> bool:
        """Say whether exactly one of these rates' events happens in every trial that they are out of."""
        cells = [cell for rate in rates for cell in rate.hits]
        conditions = {tuple(rate.given or ()) for rate in rates}
        if len(conditions) != 1 or len(set(cells)) != len(cells):
            return False
        return len(cells) in self._partitions or set(cells) == set(conditions.pop())

    # What a lesson follows. A game may override these.

    def key_rate(self, stream: int) -> str:
        """Name the measure of a stream that the pages follow, unless another is asked for."""
        return [rate.name for rate in self.listed if rate.stream == stream][-1]

    def compared_rate(self, stream: int) -> str:
        return self.key_rate(stream)

    def swept_rate(self, stream: int) -> str:
        """Name the measure that a sweep follows, unless another is asked for."""
        return self.key_rate(stream)

    def short_list(self, stream: int) -> Mapping[str, Sequence[str]]:
        """Name the measures that a lesson is likely to follow, in titled groups."""
        return {"": [rate.name for rate in self.class_rates(stream).values()]}

    def counterpart(self, name: str, stream: int) -> str:
        """Name a stream's own version of a measure from some short list, or return "" if it has none."""
        if not (measure := self.by_name.get(name)):
            return ""
        theirs, ours = (chain(*self.short_list(each).values()) for each in (measure.stream, stream))
        return dict(zip(theirs, ours, strict=True)).get(name, "")

    @property
    def rivals(self) -> Mapping[str, Measure]:
        """The candidates in the game's question, such as staying and switching, by short names.

        The one with the greatest value is the best.
        """
        return {}

    # What a class counts. A game may override these.

    def class_rates(self, stream: int) -> Mapping[str, Rate]:
        """Return the rates that a class counts when it plays by hand, by short names."""
        return {rate.name: rate for rate in self.listed if rate.stream == stream}

    def guessed_rate(self, stream: int) -> Rate:
        """Return the rate whose chance a class guesses, if the game's question has no candidates to pick."""
        return list(self.class_rates(stream).values())[-1]

    @property
    def even_chance(self) -> EvenChance | None:
        """The chance of one outcome under the belief that a class tests. None means that all are alike."""
        return None

    # Looking measures up

    @cached_property
    def rates(self) -> dict[str, Rate]:
        return {rate.name: rate for family in self.families for rate in family}

    @cached_property
    def by_name(self) -> dict[str, Measure]:
        """Every rate, mean and summary, by name."""
        return {summary.name: summary for summary in self.summaries} | self.rates

    def find(self, name: str) -> Measure:
        """Return the measure that a person has named, in any letter case, or raise InputError."""
        return (
            self.by_name.get(name)
            or self.composed_rate(name)
            or self.by_name[match(name, list(self.by_name), "rate")]
        )


class RatedModel(Model):
    @cached_property
    def measures(self) -> MeasureSet:
        """What is measured in the game. By default each cell of the first partition has a rate."""
        partitions = self.rules[0].partitions
        listed = Rates(
            Rate(name, name.capitalize(), [cell], stream=stream)
            for stream in range(len(self.rules))
            for cell, name in enumerate(outcome_names(self, stream))
        )
        return MeasureSet(listed, partitions)

    def trial_columns(self, outcomes: Outcomes) -> dict[str, Array]:
        """Return the columns, by title, of a table with a row for each trial that says how it ended."""
        return {"outcome": np.array(self.cell_names)[outcomes[:, 0]]}


def outcome_names(game: Model, stream: int) -> list[str]:
    """Return the names of a stream's main outcomes, prefixed as in `E>5` if the game has several streams."""
    prefix = f"{game.stream_names[stream]}>" if game.stream_noun else ""
    return [prefix + name for name in game.cell_names[: game.rules[0].partitions[0]]]
