"""The cars' places in a line of doors, in many games at once.

A row is a car, in order from the left. A door that is picked or opened leaves the line, and those after it
move up. So the work of a step grows with the cars, and not with the doors. Places count from 0.
"""

from typing import TypeAlias

import numpy as np

from gamesim_gui.engine.arrays import Array, Mask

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
