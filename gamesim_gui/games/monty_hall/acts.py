"""What Monty Hall's phases share: the game's state, the handover to the next phase, and scoring.

The cars are kept as places in a line of doors, from 0, with a row for each car in order from the left. A door
that is picked or opened leaves the line, and those after it move up. So the work of a step grows with the
cars, and not with the doors.
"""

from __future__ import annotations

from typing import Any, NamedTuple, TypeAlias

import numpy as np

from gamesim_gui.engine.arrays import Array, Mask, take
from gamesim_gui.engine.rules.phases import ALL, Ending, Exits, Handover, Phase
from gamesim_gui.games.monty_hall.cells import OFFER, DoorsOutcome, index_of
from gamesim_gui.games.monty_hall.settings import MontyHallSettings

Cars: TypeAlias = Array
NOWHERE = np.uint8(255)
"""The index of a car that is not among the shut doors: not yet placed, or behind the pick.

It is so large that it stays out of range after losing 1 for every door that is removed.
"""


def no_cars(count: int) -> Cars:
    """Return the places of `count` cars for one game, all set to NOWHERE."""
    return np.full((count, 1), NOWHERE)


def has_car(cars: Cars, place: Array) -> Mask:
    return np.asarray((cars == place).view(np.uint8).max(axis=0).view(np.bool_))


def nth_goat(cars: Cars, n: Array) -> Array:
    """Return the index of the door that hides the nth goat, with both counted from 0."""
    place = n.copy()
    for car in cars:
        place += (car <= place).view(np.uint8)
    return place


def with_car(cars: Cars, placed: int, place: Array) -> Cars:
    """Return the cars' places with a new car at `place`, given that `placed` cars are there already.

    The greater of each pair is passed on, which keeps the rows in order.
    """
    cars = cars.copy()
    for row in range(placed):
        cars[row], place = np.minimum(cars[row], place), np.maximum(cars[row], place)
    cars[placed] = place
    return cars


def moved_up(cars: Cars, place: Array) -> Cars:
    """Return the cars' indices once the door at `place` is removed: each one after it goes down by 1."""
    return np.asarray(cars - (cars > place).view(np.uint8))


def taken_away(cars: Cars, place: Array) -> Cars:
    """Return the cars' indices once the door at `place` is removed. A car behind it goes to NOWHERE."""
    return np.asarray(moved_up(cars, place) | (cars == place).view(np.uint8) * NOWHERE)


def in_line(cars: Cars) -> Mask:
    return cars < NOWHERE // 2


class Stage(NamedTuple):
    cars: Cars
    """The cars' indices among the doors that are still shut, not counting the picked door."""
    odd_door: Array
    """The door that hides the only car or the only goat, if there are three doors."""
    pick: Array
    holds_car: Mask
    going_on: Mask
    opened: Array
    """The index, among the shut and unpicked doors, of the one that the host last chose."""
    car_shown: Mask
    switch_wins: Mask
    """True where a switcher's door hides a car. Until he switches, he holds the first pick."""
    cars_at_first: Cars
    """`cars` as it was, while the host chooses doors to leave shut. Empty at any other time."""
    spared: Mask
    """The cars that an ignorant host can no longer reveal, as he chooses doors to leave shut.

    Empty at any other time.
    """


def empty_stage(settings: MontyHallSettings) -> Stage:
    door = np.zeros(1, np.uint8)
    no = np.zeros(1, np.bool_)
    return Stage(no_cars(settings.cars), door, door, no, no, door, no, no, no_cars(0), no_cars(0) > 0)


def odd_door(cars: Cars) -> Array:
    """Return which of three doors hides the only car or the only goat. The doors' numbers add up to 3."""
    return np.asarray(cars[0] if len(cars) == 1 else 3 - cars[0] - cars[1])


class Act(Phase[Any]):
    """A phase of Monty Hall with a fixed number of steps."""

    def __init__(self, settings: MontyHallSettings, then: Act | None) -> None:
        self.settings = settings
        self.then = then
        self.order = then.order - 1 if then else 0

    @property
    def steps(self) -> int:
        return 1

    def over(self, state: Stage, step: int) -> bool:
        return step == self.steps

    def close(self, state: Stage, steps: Array) -> Exits:
        yield Handover(ALL, self.then, state) if self.then else Ending(ALL, self.score(state, OFFER))

    def stop_some(self, state: Stage, stopped: Mask, host: int) -> Exits:
        """End the stopped games with no offer, and hand the rest to the next act.

        With no offer, both strategies keep the first pick.
        """
        assert self.then
        if not stopped.any():
            yield Handover(ALL, self.then, state)
            return
        ended, going = np.flatnonzero(stopped), np.flatnonzero(~stopped)
        yield Ending(ended, (self.score(state, host)[0].take(ended),))
        if len(going):
            yield Handover(going, self.then, take(state, going))

    def score(self, state: Stage, host: int) -> tuple[Array]:
        """Return the cell of the tally that each game counts in. `host` is OFFER, NO_OFFER or CAR_SHOWN."""
        opened = state.opened + (state.opened >= state.pick)  # its number, where there are three doors
        cell = DoorsOutcome(state.odd_door, state.pick, opened, host, state.holds_car, state.switch_wins)
        return (index_of(cell, self.settings.doors),)
