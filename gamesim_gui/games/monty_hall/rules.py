"""The rules of Monty Hall, act by act. Both strategies are scored on the same game.

A choice of door counts among the doors that may be chosen, and `|` joins two sets of doors.
"""

from __future__ import annotations

import numpy as np

from gamesim_gui.engine.arrays import Array
from gamesim_gui.engine.rules.chances import Chances, Evenly, Weighted, coin
from gamesim_gui.engine.rules.phases import Exits, Rules
from gamesim_gui.games.monty_hall.acts import Act, Stage
from gamesim_gui.games.monty_hall.cells import CAR_SHOWN, NO_OFFER, all_cells
from gamesim_gui.games.monty_hall.door_sets import Doors, all_but, every_door, nth, overlap, size
from gamesim_gui.games.monty_hall.settings import MontyHallSettings


def monty_hall_rules(settings: MontyHallSettings, opening: type[OpenDoors]) -> Rules:
    nothing = np.zeros_like(every_door(settings.doors))
    start = Stage(nothing, nothing, nothing, nothing, np.zeros(1, np.bool_))
    first = PlaceCars(settings, Pick(settings, GoOn(settings, opening(settings, Switch(settings, None)))))
    return Rules(first, start, (len(all_cells(settings.doors)),))


def car_chances(settings: MontyHallSettings) -> Array:
    """Each door's chance of a car, before anything is known."""
    weights = np.array(settings.car_weights or [1.0] * settings.doors)
    weights /= weights.max()  # or the sum of large weights would overflow
    return np.asarray(weights / weights.cumsum()[-1] * settings.cars)


class PlaceCars(Act):
    """Each car goes behind a door that has none: evenly, or by the weights."""

    @property
    def steps(self) -> int:
        return self.settings.cars

    def chances(self, state: Stage, step: int) -> Chances:
        if self.settings.car_weights:
            return Weighted(car_chances(self.settings)[None])
        return Evenly(self.settings.doors - step)

    def advance(self, state: Stage, step: int, choices: Array) -> Stage:
        return state._replace(cars=state.cars | nth(all_but(self.every, state.cars), choices))


class Pick(Act):
    """The player picks any door."""

    def chances(self, state: Stage, step: int) -> Chances:
        return Evenly(self.settings.doors)

    def advance(self, state: Stage, step: int, choices: Array) -> Stage:
        pick = nth(self.every, choices)
        return state._replace(pick=pick, second_pick=pick)


class GoOn(Act):
    """The host goes on with one chance if the pick hides a goat, and another if it hides a car."""

    def chances(self, state: Stage, step: int) -> Chances:
        holds_a_car = overlap(state.cars, state.pick)
        return coin([self.settings.offer_on_goat, self.settings.offer_on_car]).in_case(holds_a_car)

    def advance(self, state: Stage, step: int, choices: Array) -> Stage:
        return state._replace(going_on=choices > 0)

    def close(self, state: Stage, steps: Array) -> Exits:
        return self.stop_some(state, ~state.going_on, NO_OFFER)


class OpenDoors(Act):
    """He opens doors other than the pick. A knowing host opens only goats; to show a car ends the game."""

    @property
    def steps(self) -> int:
        return self.settings.opened

    def may_open(self, state: Stage) -> Doors:
        shut = all_but(self.every, state.pick | state.opened)
        return all_but(shut, state.cars) if self.settings.knowing else shut

    def chances(self, state: Stage, step: int) -> Chances:
        options = size(self.may_open(state))
        if self.settings.host_bias == 0.5:
            return Evenly(options)
        return coin([0, self.settings.host_bias]).in_case(options == 2)  # choice 1 is the higher of two goats

    def advance(self, state: Stage, step: int, choices: Array) -> Stage:
        return state._replace(opened=state.opened | nth(self.may_open(state), choices))

    def close(self, state: Stage, steps: Array) -> Exits:
        return self.stop_some(state, overlap(state.cars, state.opened), CAR_SHOWN)


class Switch(Act):
    """A switcher takes any other shut door."""

    def chances(self, state: Stage, step: int) -> Chances:
        return Evenly(self.settings.doors - 1 - self.settings.opened)

    def advance(self, state: Stage, step: int, choices: Array) -> Stage:
        return state._replace(second_pick=nth(all_but(self.every, state.pick | state.opened), choices))
