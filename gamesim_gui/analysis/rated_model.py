"""A rated model is a game with measures, which is all that the statistics need to know of it."""

from functools import cached_property

import numpy as np

from gamesim_gui.analysis.measure_set import MeasureSet
from gamesim_gui.analysis.rates import Rate, Rates
from gamesim_gui.engine.arrays import Array
from gamesim_gui.engine.model import Model
from gamesim_gui.engine.rules.play import Outcomes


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
