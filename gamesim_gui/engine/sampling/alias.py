"""Walker's alias method, by which one random word picks one of many unequally likely things."""

from collections.abc import Sequence

import numpy as np

from gamesim_gui.engine.arrays import Array, Floats
from gamesim_gui.engine.sampling.draws import Draws

_FULL = 2**32


class AliasTable:
    """A table that picks items by their chances, with a total bias of at most 2^-32.

    It has equal columns, each shared between its own item and one other.
    """

    def __init__(self, chances: Floats) -> None:
        self._bits = max(1, (len(chances) - 1).bit_length())
        columns = 1 << self._bits
        # Whole numbers, so that every platform builds the same table.
        weight = np.zeros(columns, np.int64)
        weight[: len(chances)] = chances * (columns * _FULL)
        weight[weight.argmax()] += columns * _FULL - weight.sum()

        # Heavy items fill the light ones' columns in order. One that gives too much borrows from the next.
        light, heavy = np.flatnonzero(weight < _FULL), np.flatnonzero(weight >= _FULL)
        needed = np.concatenate([[0], (_FULL - weight[light]).cumsum()])
        spare = (weight[heavy] - _FULL).cumsum()
        filled = np.searchsorted(needed, spare)
        overdrawn = needed[filled] - spare
        other = np.empty(columns, np.int64)
        other[light] = heavy.repeat(np.diff(filled, prepend=0))
        other[heavy] = np.where(overdrawn > 0, np.roll(heavy, -1), heavy)
        weight[heavy] = (_FULL - overdrawn) % _FULL
        # A column's threshold and its other item sit side by side, so that a draw reads memory once.
        self._columns = np.column_stack([weight.astype(np.uint32), other.astype(np.uint32)])

    def draw(self, draws: Draws, count: int) -> Array:
        halves = draws.uniform(2 * count, 4)
        own = halves[1::2] >> (32 - self._bits)
        threshold, other = self._columns.take(own, axis=0).T
        picked: Array = own + (other - own) * (halves[::2] >= threshold)
        return picked


class PathNumbers:
    """A table that draws several tosses of weighted coins at once, as one number with a bit for each.

    The first toss is the highest bit. Each sequence of tosses fills a share of 2^16 entries equal to its
    chance, rounded down. A draw that lands on one of the few entries left over is settled by a second draw.
    """

    def __init__(self, chances_of_one: Sequence[float]) -> None:
        chances = np.ones(1)
        for chance in chances_of_one:
            chances = np.outer(chances, [1 - chance, chance]).ravel()
        owned = np.floor(chances * 2**16).astype(np.int64)
        self._owned = int(owned.sum())
        self._path_of_entry = np.resize(np.repeat(np.arange(len(chances), dtype=np.uint16), owned), 2**16)
        spare = 2**16 - self._owned
        self._remainders = AliasTable((chances * 2**16 - owned) / spare if spare else np.ones(1))

    def draw(self, draws: Draws, count: int) -> Array:
        entries = draws.uniform(count, 2)
        paths = self._path_of_entry.take(entries)
        spare = np.flatnonzero(entries >= self._owned)
        paths[spare] = self._remainders.draw(draws, len(spare))
        return np.asarray(paths)
