"""What is counted about a game of Monty Hall."""

from functools import cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from gamesim_gui.engine.arrays import Array

OFFER, NO_OFFER, CAR_SHOWN = range(3)
"""The values of `DoorsOutcome.host`: he offered a switch, made no offer, or showed a car."""


class DoorsOutcome(NamedTuple):
    """One way for a game to go: the doors involved, what the host did, and which strategies win.

    Doors count from 0, and are told apart only if there are three.
    """

    odd_door: Any
    """The door that hides the only car or, with two cars, the only goat."""
    pick: Any
    opened: Any
    host: Any
    stay_wins: Any
    switch_wins: Any


def _shape(doors: int) -> tuple[int, ...]:
    return (*(3 if doors == 3 else 1,) * 3, 3, 2, 2)


def all_cells(doors: int) -> list[DoorsOutcome]:
    """Return every cell in the tally's order. The door opened is noted only where there is an offer."""
    cells = (DoorsOutcome(*values) for values in product(*map(range, _shape(doors))))
    return [cell for cell in cells if cell.host == OFFER or not cell.opened]


@cache
def _places(doors: int) -> Array:
    places = np.zeros(_shape(doors), np.uint16)
    for place, cell in enumerate(all_cells(doors)):
        places[cell if cell.host == OFFER else cell._replace(opened=slice(None))] = place
    return places.ravel()


def index_of(cell: DoorsOutcome, doors: int) -> Array:
    """Return a cell's place in the tally, or many places if the cell's fields are arrays."""
    index: Array = np.zeros((), np.uint16)
    for value, size in zip(cell, _shape(doors), strict=True):
        if size > 1:
            index = index * np.uint16(size) + np.asarray(value, np.uint8)
    return np.asarray(_places(doors).take(index))
