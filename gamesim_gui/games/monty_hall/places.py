"""This module follows the cars' places in a line of doors, in many games at once.

A row is a car, in order from the left. A door that is picked or opened leaves the line, and those after it
move up. So the work of a step grows with the cars, and not with the doors. Places count from 0.
"""

from typing import TypeAlias

import numpy as np

from gamesim_gui.engine.arrays import Array, Mask

Cars: TypeAlias = Array
NOWHERE = np.uint8(255)
"""A car that is not in the line has this place, which stays past any line after moving up for every door."""


def no_cars(count: int) -> Cars:
    """Return so many cars for one game, none of them placed yet."""
    return np.full((count, 1), NOWHERE)


def has_car(cars: Cars, place: Array) -> Mask:
    return np.asarray((cars == place).view(np.uint8).max(axis=0).view(np.bool_))


def nth_goat(cars: Cars, n: Array) -> Array:
    """Return the place of the nth goat from 0, which is one further on for each car that comes before it."""
    place = n.copy()
    for car in cars:
        place += (car <= place).view(np.uint8)
    return place


def with_car(cars: Cars, placed: int, place: Array) -> Cars:
    """Return the cars with one more at `place`, after so many have been placed.

    The greater of each pair is passed on, which keeps the rows in order.
    """
    cars = cars.copy()
    for row in range(placed):
        cars[row], place = np.minimum(cars[row], place), np.maximum(cars[row], place)
    cars[placed] = place
    return cars


def moved_up(cars: Cars, place: Array) -> Cars:
    """Return the cars' places once the door at `place` has left the line."""
    return np.asarray(cars - (cars > place).view(np.uint8))


def taken_away(cars: Cars, place: Array) -> Cars:
    """Return the cars' places once the door at `place` has left the line, and taken any car behind it."""
    return np.asarray(moved_up(cars, place) | (cars == place).view(np.uint8) * NOWHERE)


def in_line(cars: Cars) -> Mask:
    return cars < NOWHERE // 2
