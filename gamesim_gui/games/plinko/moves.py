"""Array tricks that keep a disk's move in a byte, and free of branches."""

import numpy as np

from gamesim_gui.engine.arrays import Array


def narrowest(x: Array, right_end: int) -> Array:
    """Return positions in the smallest signed type that holds a step past the right end."""
    return x.astype(np.int8 if right_end < 127 else np.int16)


def left_or_right(choices: Array) -> Array:
    """Return −1 for choice 0, and +1 for choice 1."""
    return np.asarray((choices + choices - 1).view(np.int8))


def bounced_inward(x: Array, right_end: int) -> Array:
    """Return positions reflected in the walls, so that a step past either end becomes a step inward."""
    return np.asarray(right_end - np.abs(right_end - np.abs(x)))
