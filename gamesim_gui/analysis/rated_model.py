"""What is measured in a game."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import ClassVar

import numpy as np

from gamesim_gui.analysis.measures import Mean, Measure, Summary
from gamesim_gui.analysis.rates import Rate, Rates
from gamesim_gui.engine.arrays import Array
from gamesim_gui.engine.model import Model
from gamesim_gui.engine.rules.play import Outcomes
from gamesim_gui.text.names import match


class RatedModel(Model):
    """By default there is a rate for each of the finest outcomes, and the last is the one to follow."""

    rival_noun: ClassVar[str] = ""
    rival_title: ClassVar[str] = ""
    """What the rivals are measured by."""
    outcome_noun: ClassVar[str] = "outcome"
    """What one of the `class_rates` is called."""
    class_counts_trials: ClassVar[bool] = False
    """Whether each of those has its own number of trials. If not, every trial counts toward just one."""

    @cached_property
    def listed_rates(self) -> Rates:
        """Those of the JSON and CSV output."""
        names = self.cell_names[: self.rules[0].partitions[0]]
        return Rates(
            Rate(
                self.in_stream(stream, name), self.in_stream(stream, name).capitalize(), [cell], stream=stream
            )
            for stream in range(len(self.rules))
            for cell, name in enumerate(names)
        )

    @property
    def families(self) -> Sequence[Rates]:
        """Every rate, among its like."""
        return [self.listed_rates]

    def key_rate(self, stream: int) -> str:
        """The one of a stream's measures to study unless another is asked for."""
        return [rate.name for rate in self.listed_rates if rate.stream == stream][-1]

    @property
    def summaries(self) -> Sequence[Mean | Summary]:
        """Measures that are not rates."""
        return ()

    def key_figure(self, stream: int) -> str:
        """The measure by which two sets of rules are compared."""
        return self.key_rate(stream)

    def swept_rate(self, stream: int) -> str:
        """The measure to sweep unless another is asked for."""
        return self.key_rate(stream)

    def short_list(self, stream: int) -> Mapping[str, Sequence[str]]:
        """The measures that a lesson is likely to follow, in titled groups."""
        return {"": [rate.name for rate in self.class_rates(stream).values()]}

    @property
    def rivals(self) -> Mapping[str, Measure]:
        """Those between which the game's question chooses, by short names. The greatest is the best."""
        return {}

    def class_rates(self, stream: int) -> Mapping[str, Rate]:
        """What a class counts when it plays by hand, by short names."""
        return {rate.name: rate for rate in self.listed_rates if rate.stream == stream}

    @property
    def class_advice(self) -> str:
        """Which trials a class should count, where that is not all of them."""
        return ""

    def played_by_hand(self, scores: Mapping[str, object]) -> tuple[dict[str, int], dict[str, int]] | None:
        """Return the wins and the trials of each class rate in a hand-played score, if there is one."""
        return None

    def guessed_rate(self, stream: int) -> Rate:
        """What a class guesses the chance of, in a game with no rivals."""
        return list(self.class_rates(stream).values())[-1]

    def trial_columns(self, outcomes: Outcomes) -> dict[str, Array]:
        """What each of some trials came to."""
        return {"outcome": np.array(self.cell_names)[outcomes[:, 0]]}

    def are_rivals(self, rates: Sequence[Rate]) -> bool:
        """Whether just one of these happens in each trial, or each time that their condition does."""
        cells, given = (
            [cell for rate in rates for cell in rate.hits],
            {tuple(rate.given or ()) for rate in rates},
        )
        return (
            len(given) == 1
            and len(set(cells)) == len(cells)
            and (len(cells) in self.rules[0].partitions or set(cells) == set(min(given)))
        )

    def in_stream(self, stream: int, name: str) -> str:
        return f"{self.stream_names[stream]}>{name}" if self.stream_noun else name

    @cached_property
    def rates(self) -> dict[str, Rate]:
        return {rate.name: rate for family in self.families for rate in family}

    @cached_property
    def measures(self) -> dict[str, Measure]:
        return {summary.name: summary for summary in self.summaries} | self.rates

    def measure(self, name: str) -> Measure:
        return (
            self.measures.get(name)
            or self.composed_rate(name)
            or self.measures[match(name, list(self.measures), "rate")]
        )

    def composed_rate(self, name: str) -> Rate | None:
        """One of those that are too many to list."""
        return None

    def rate(self, name: str) -> Rate:
        return self.rates[match(name, list(self.rates), "rate")]
