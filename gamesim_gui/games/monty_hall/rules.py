"""The rules of Monty Hall: place the cars, pick, let the host go on and open, and switch.

Both strategies are scored on the same game. A choice of door counts among the doors that may be chosen.
"""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

import numpy as np

from gamesim_gui.engine.arrays import Array, Mask, take
from gamesim_gui.engine.chances import Chances, Evenly, Weighted, coin
from gamesim_gui.engine.rules import ALL, Ending, Handover, Phase, Rules
from gamesim_gui.games.monty_hall.cells import CAR_SHOWN, NO_OFFER, OFFER, Cell, all_cells, index_of
from gamesim_gui.games.monty_hall.door_sets import Doors, every_door, nth, number_among_three, overlap, size
from gamesim_gui.games.monty_hall.settings import MontyHallSettings

Exits: TypeAlias = Iterator[Ending | Handover]


class Stage(NamedTuple):
    cars: Doors
    pick: Doors
    opened: Doors
    second_pick: Doors
    """Where a switcher ends up. It stays the first pick until he switches."""
    going_on: Mask


def monty_hall_rules(settings: MontyHallSettings) -> Rules:
    nothing = np.zeros_like(every_door(settings.doors))
    start = Stage(nothing, nothing, nothing, nothing, np.zeros(1, np.bool_))
    first = PlaceCars(settings, Pick(settings, GoOn(settings, OpenDoors(settings, Switch(settings, None)))))
    return Rules(first, start, (len(all_cells(settings.doors)),))


class Act(Phase[Stage]):
    """One act of the game, of a fixed number of steps."""

    steps = 1

    def __init__(self, settings: MontyHallSettings, then: Act | None) -> None:
        self.settings = settings
        self.then = then
        self.order = then.order - 1 if then else 0
        self.every = every_door(settings.doors)
        self.prepare()

    def prepare(self) -> None:
        """Work out whatever depends on the settings alone."""

    @abstractmethod
    def chances(self, state: Stage, step: int) -> Chances: ...

    def over(self, state: Stage, step: int) -> bool:
        return step == self.steps

    def close(self, state: Stage, steps: Array) -> Exits:
        yield Handover(ALL, self.then, state) if self.then else Ending(ALL, self.score(state, OFFER))

    def stop_some(self, state: Stage, stopped: Mask, host: int) -> Exits:
        """With no offer, both strategies keep the first pick."""
        assert self.then
        if not stopped.any():
            yield Handover(ALL, self.then, state)
            return
        ended, going = np.flatnonzero(stopped), np.flatnonzero(~stopped)
        yield Ending(ended, self.score(take(state, ended), host))
        if len(going):
            yield Handover(going, self.then, take(state, going))

    def score(self, state: Stage, host: int) -> tuple[Array]:
        odd_door = state.cars if self.settings.cars == 1 else self.every & ~state.cars
        odd, pick, opened = map(number_among_three, (odd_door, state.pick, state.opened))
        stay_wins, switch_wins = overlap(state.cars, state.pick), overlap(state.cars, state.second_pick)
        cell = Cell(odd, pick, opened, host, stay_wins, switch_wins)
        return (index_of(cell, self.settings.doors),)


class PlaceCars(Act):
    def prepare(self) -> None:
        self.steps = self.settings.cars

    def chances(self, state: Stage, step: int) -> Chances:
        if self.settings.car_weights:
            return Weighted(car_chances(self.settings)[None])
        return Evenly(self.settings.doors - step)

    def advance(self, state: Stage, step: int, choices: Array) -> Stage:
        return state._replace(cars=state.cars | nth(self.every & ~state.cars, choices))


def car_chances(settings: MontyHallSettings) -> Array:
    """Each door's chance of a car, before anything is known."""
    weights = np.array(settings.car_weights or [1.0] * settings.doors)
    weights /= weights.max()  # or the sum of large weights would overflow
    return np.asarray(weights / weights.cumsum()[-1] * settings.cars)


class Pick(Act):
    def chances(self, state: Stage, step: int) -> Chances:
        return Evenly(self.settings.doors)

    def advance(self, state: Stage, step: int, choices: Array) -> Stage:
        pick = nth(self.every, choices)
        return state._replace(pick=pick, second_pick=pick)


class GoOn(Act):
    def chances(self, state: Stage, step: int) -> Chances:
        offers = coin([self.settings.offer_on_goat, self.settings.offer_on_car])
        return offers.in_case(overlap(state.cars, state.pick).view(np.uint8))

    def advance(self, state: Stage, step: int, choices: Array) -> Stage:
        return state._replace(going_on=choices > 0)

    def close(self, state: Stage, steps: Array) -> Exits:
        return self.stop_some(state, ~state.going_on, NO_OFFER)


class OpenDoors(Act):
    """The host chooses the doors to open or, where that is less work, the doors to leave shut."""

    def prepare(self) -> None:
        settings = self.settings
        most_shut = settings.doors - (settings.cars if settings.knowing else 1) - settings.opens
        self.leaves_shut = most_shut < settings.opens
        self.steps = min(most_shut, settings.opens)

    def _candidates(self, state: Stage, step: int) -> Doors:
        if self.leaves_shut and step:
            return state.opened
        shut = self.every & ~(state.pick | state.opened)
        return shut & ~state.cars if self.settings.knowing else shut

    def chances(self, state: Stage, step: int) -> Chances:
        candidates = size(self._candidates(state, step))
        if self.settings.host_bias != 0.5:
            return coin([0, self.settings.host_bias]).in_case(candidates - 1)
        return Evenly(
            np.where(candidates > self.settings.opens, candidates, 1) if self.leaves_shut else candidates
        )

    def advance(self, state: Stage, step: int, choices: Array) -> Stage:
        candidates = self._candidates(state, step)
        chosen = nth(candidates, choices)
        if self.leaves_shut:
            return state._replace(opened=candidates ^ chosen * (size(candidates) > self.settings.opens))
        return state._replace(opened=state.opened | chosen)

    def close(self, state: Stage, steps: Array) -> Exits:
        return self.stop_some(state, overlap(state.cars, state.opened), CAR_SHOWN)


class Switch(Act):
    def chances(self, state: Stage, step: int) -> Chances:
        return Evenly(self.settings.doors - 1 - self.settings.opens)

    def advance(self, state: Stage, step: int, choices: Array) -> Stage:
        return state._replace(second_pick=nth(self.every & ~(state.pick | state.opened), choices))
