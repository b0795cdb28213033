"""What is measured in a game."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from gamesim_gui.analysis.rates import Rate, Rates
from gamesim_gui.engine.arrays import Floats
from gamesim_gui.engine.model import Model
from gamesim_gui.text.names import match


class RatedModel(Model):
    """By default there is a rate for each of the finest outcomes, and the last is the one to follow."""

    @cached_property
    def listed_rates(self) -> Rates:
        """Those of the JSON and CSV output."""
        names = self.cell_names[: self.rules[0].measures[0]]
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
        """The one of a stream's rates to study unless another is asked for."""
        return [rate.name for rate in self.listed_rates if rate.stream == stream][-1]

    def standings(self, table: Floats) -> dict[str, float]:
        """How well each rival in the game's question does, from each stream's shares or odds."""
        return {}

    def in_stream(self, stream: int, name: str) -> str:
        return f"{self.stream_names[stream]}>{name}" if self.stream_noun else name

    @cached_property
    def rates(self) -> dict[str, Rate]:
        return {rate.name: rate for family in self.families for rate in family}

    def rate(self, name: str) -> Rate:
        return self.rates[match(name, list(self.rates), "rate")]

    def usual_choices(self, trials: Sequence[int], picked: Mapping[str, str]) -> dict[str, str]:
        """The stream and the rate that every page and study follows, in every interface."""
        stream, rate = self.usual_stream(trials, picked), picked.get("rate", "")
        return {
            self.stream_noun: self.stream_names[stream],
            "rate": rate if rate and rate in self.rates else self.key_rate(stream),
        }
