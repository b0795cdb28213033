"""The rules of Monty Hall, act by act. Both strategies are scored on the same game.

The shut doors stand in a line, and a choice counts along those of them that may be chosen.
"""

from __future__ import annotations

from functools import cached_property

import numpy as np

from gamesim_gui.engine.arrays import Array
from gamesim_gui.engine.rules.chances import Chances, Evenly, Weighted, coin
from gamesim_gui.engine.rules.phases import Exits, Rules
from gamesim_gui.games.monty_hall.acts import (
    Act,
    Stage,
    empty_stage,
    has_car,
    moved_up,
    nth_goat,
    odd_door,
    taken_away,
    with_car,
)
from gamesim_gui.games.monty_hall.cells import CAR_SHOWN, NO_OFFER, all_cells
from gamesim_gui.games.monty_hall.settings import MontyHallSettings


def monty_hall_rules(settings: MontyHallSettings, opening: type[OpenDoors]) -> Rules:
    first = PlaceCars(settings, Pick(settings, GoOn(settings, opening(settings, Switch(settings, None)))))
    return Rules(first, empty_stage(settings), (len(all_cells(settings.doors)),))


def car_chances(settings: MontyHallSettings) -> Array:
    """Return each door's chance of a car, before anything is known."""
    weights = np.array(settings.car_weights or [1.0] * settings.doors)
    weights /= weights.max()  # or the sum of large weights would overflow
    return np.asarray(weights / weights.cumsum()[-1] * settings.cars)


class PlaceCars(Act):
    """Each car is put behind a door that has none, at even odds or by the doors' weights."""

    @property
    def steps(self) -> int:
        return self.settings.cars

    @cached_property
    def _by_weights(self) -> Weighted:
        return Weighted(car_chances(self.settings))

    def chances(self, state: Stage, step: int) -> Chances:
        return self._by_weights if self.settings.car_weights else Evenly(self.settings.doors - step)

    def advance(self, state: Stage, step: int, choices: Array) -> Stage:
        return state._replace(cars=with_car(state.cars, step, nth_goat(state.cars[:step], choices)))


class Pick(Act):
    """The player picks any door."""

    def chances(self, state: Stage, step: int) -> Chances:
        return Evenly(self.settings.doors)

    def advance(self, state: Stage, step: int, choices: Array) -> Stage:
        holds_car = has_car(state.cars, choices)
        others = taken_away(state.cars, choices)
        return state._replace(
            cars=others,
            odd_door=odd_door(state.cars),
            pick=choices,
            holds_car=holds_car,
            switch_wins=holds_car,
        )


class GoOn(Act):
    """The host goes on to open doors, or else ends the game with no offer to switch.

    The chance depends on whether the pick hides a car or a goat.
    """

    @cached_property
    def _goes_on(self) -> Weighted:
        return coin([self.settings.offer_on_goat, self.settings.offer_on_car])

    def chances(self, state: Stage, step: int) -> Chances:
        return self._goes_on.in_case(state.holds_car)

    def advance(self, state: Stage, step: int, choices: Array) -> Stage:
        return state._replace(going_on=choices > 0)

    def close(self, state: Stage, steps: Array) -> Exits:
        return self.stop_some(state, ~state.going_on, NO_OFFER)


class OpenDoors(Act):
    """The host opens doors other than the pick. Showing a car ends the game.

    A host who knows where the cars are opens only goats.
    """

    @property
    def steps(self) -> int:
        return self.settings.opened

    def may_open(self, state: Stage, step: int) -> int | Array:
        shut = self.settings.doors - 1 - step
        return shut - self.settings.cars + state.holds_car.view(np.uint8) if self.settings.knowing else shut

    @cached_property
    def _opens_the_higher(self) -> Weighted:
        """The coin that decides whether a biased host opens the higher-numbered of two goats (choice 1).

        Case 0 is for games in which he has only one goat to open.
        """
        return coin([0, self.settings.host_bias])

    def chances(self, state: Stage, step: int) -> Chances:
        options = self.may_open(state, step)
        if self.settings.host_bias == 0.5:
            return Evenly(options, always_scaled=True)
        return self._opens_the_higher.in_case(np.asarray(options == 2))

    def advance(self, state: Stage, step: int, choices: Array) -> Stage:
        if self.settings.knowing:
            door = nth_goat(state.cars, choices)
            return state._replace(cars=moved_up(state.cars, door), opened=door)
        car_shown = state.car_shown | has_car(state.cars, choices)
        return state._replace(cars=moved_up(state.cars, choices), opened=choices, car_shown=car_shown)

    def close(self, state: Stage, steps: Array) -> Exits:
        return self.stop_some(state, state.car_shown, CAR_SHOWN)


class Switch(Act):
    """A player who switches takes one of the other shut doors at random."""

    def chances(self, state: Stage, step: int) -> Chances:
        return Evenly(self.settings.doors - 1 - self.settings.opened)

    def advance(self, state: Stage, step: int, choices: Array) -> Stage:
        return state._replace(switch_wins=has_car(state.cars, choices))
