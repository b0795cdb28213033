"""A host who opens most doors is played as choosing the few that stay shut. The odds are the same."""

import numpy as np

from gamesim_gui.engine.arrays import Array, Mask
from gamesim_gui.engine.rules.chances import Chances, Evenly
from gamesim_gui.games.monty_hall.acts import NOWHERE, Stage, in_line, moved_up, nth_goat
from gamesim_gui.games.monty_hall.rules import OpenDoors
from gamesim_gui.games.monty_hall.settings import MontyHallSettings


def quickest_opening(settings: MontyHallSettings) -> type[OpenDoors]:
    """Return the act that opens the host's doors in the fewest steps."""
    return OpenAllBut if _most_spared(settings) < settings.opened else OpenDoors


def _most_spared(settings: MontyHallSettings) -> int:
    return settings.doors - (settings.cars if settings.knowing else 1) - settings.opened


class OpenAllBut(OpenDoors):
    """The host picks the doors to leave shut, one at each step, and opens all the others."""

    @property
    def steps(self) -> int:
        return _most_spared(self.settings)

    def _still_sparing(self, state: Stage, step: int) -> Mask | bool:
        """Say in which games the host picks another door to leave shut at this step.

        A knowing host leaves one goat fewer shut if the player's pick hides a goat.
        """
        return state.holds_car if self.settings.knowing and step + 1 == self.steps else True

    def chances(self, state: Stage, step: int) -> Chances:
        options = self.may_open(state, step)
        sparing = self._still_sparing(state, step)
        return Evenly(options if sparing is True else np.maximum(options * sparing, 1), always_scaled=True)

    def advance(self, state: Stage, step: int, choices: Array) -> Stage:
        if not step:
            state = state._replace(cars_at_first=state.cars, spared=~in_line(state.cars))
        if self.settings.knowing:
            door = nth_goat(state.cars, choices) | ~np.asarray(self._still_sparing(state, step)) * NOWHERE
        else:
            door = choices
            state = state._replace(spared=state.spared | (state.cars == choices))
        state = state._replace(cars=moved_up(state.cars, door), opened=door)
        return state if step + 1 < self.steps else self._lined_up_again(state)

    def _lined_up_again(self, state: Stage) -> Stage:
        """Return the state with the cars' indices counted among only the doors that the host left shut.

        A car's index has gone down once for each such door that comes before it.
        """
        present = in_line(state.cars_at_first)
        places = state.cars_at_first - state.cars
        if self.settings.knowing:  # the cars stay shut too
            for row in range(len(places) - 1):
                places[row + 1 :] += present[row].view(np.uint8)
        else:
            state = state._replace(car_shown=np.asarray(~state.spared.all(axis=0)))
        return state._replace(cars=places | ~present * NOWHERE, cars_at_first=places[:0], spared=present[:0])
