"""A host who opens most doors is played as choosing the few that stay shut. The odds are the same."""

import numpy as np

from gamesim_gui.engine.arrays import Array
from gamesim_gui.engine.rules.chances import Chances, Evenly
from gamesim_gui.games.monty_hall.acts import Stage
from gamesim_gui.games.monty_hall.door_sets import Doors, all_but, nth, size
from gamesim_gui.games.monty_hall.rules import OpenDoors
from gamesim_gui.games.monty_hall.settings import MontyHallSettings


def quickest_opening(settings: MontyHallSettings) -> type[OpenDoors]:
    return _OpenAllBut if _most_spared(settings) < settings.opened else OpenDoors


def _most_spared(settings: MontyHallSettings) -> int:
    return settings.doors - (settings.cars if settings.knowing else 1) - settings.opened


class _OpenAllBut(OpenDoors):
    """Starts with all that he may open, and spares one at each step until the right number are left."""

    @property
    def steps(self) -> int:
        return _most_spared(self.settings)

    def _left(self, state: Stage, step: int) -> Doors:
        return state.opened if step else self.may_open(state)

    def chances(self, state: Stage, step: int) -> Chances:
        left = size(self._left(state, step))
        return Evenly(np.where(left > self.settings.opened, left, 1))

    def advance(self, state: Stage, step: int, choices: Array) -> Stage:
        left = self._left(state, step)
        return state._replace(opened=all_but(left, nth(left, choices) * (size(left) > self.settings.opened)))
