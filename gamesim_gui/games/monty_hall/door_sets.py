"""Sets of doors, one set in each of many games. A door is a bit, and each row of bytes holds eight doors."""

from typing import TypeAlias

import numpy as np

from gamesim_gui.engine.arrays import Array, Mask

Doors: TypeAlias = Array

_BITS_OF_BYTE = [[1 << bit for bit in range(8) if byte >> bit & 1] for byte in range(256)]
_NTH_BIT = np.array([bits + [0] * (8 - len(bits)) for bits in _BITS_OF_BYTE], np.uint8).ravel()


def every_door(count: int) -> Doors:
    """For one game."""
    return np.packbits(np.ones((count, 1), np.bool_), axis=0, bitorder="little")


def size(doors: Doors) -> Array:
    return np.asarray(np.bitwise_count(doors).sum(axis=0, dtype=np.uint8))


def overlap(these: Doors, those: Doors) -> Mask:
    return np.asarray((these & those).max(axis=0) > 0)


def nth(doors: Doors, n: Array) -> Doors:
    """The nth door of each set, from 0, as a set of its own."""
    counts = np.bitwise_count(doors)
    within = np.empty((len(doors), len(n)), np.uint8)
    within[0] = n
    for row in range(1, len(doors)):
        np.subtract(within[row - 1], counts[row - 1], out=within[row])
    # Past the row that holds the door, the subtraction has wrapped round to a large number.
    holds = (within < counts).view(np.uint8)
    byte, place = ((rows * holds).max(axis=0) for rows in (doors, within))
    return np.asarray(holds * _NTH_BIT.take(byte * np.uint16(8) + place))


def number_among_three(door: Doors) -> Array:
    """From 0, for a set of one door of three."""
    return np.asarray(door[0] >> 1)


def as_tuples(doors: Doors) -> list[tuple[int, ...]]:
    games = np.unpackbits(doors, axis=0, bitorder="little").T.tolist()
    return [tuple(door for door, present in enumerate(game) if present) for game in games]


def all_but(doors: Doors, but: Doors) -> Doors:
    """Those that are not in the second set."""
    return np.asarray(doors & ~but)
