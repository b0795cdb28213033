"""Random draws, built only from a bit generator's raw words, which numpy keeps stable."""

import numpy as np

from gamesim_gui.engine.arrays import Array


class Draws:
    """The random numbers of one block of trials."""

    def __init__(self, seed: int, *key: int) -> None:
        self._generator = np.random.SFC64(np.random.SeedSequence(seed, spawn_key=key))

    def uniform(self, count: int, size: int) -> Array:
        words = self._generator.random_raw(-(-count * size // 8))
        return words.astype("<u8", copy=False).view(f"<u{size}")[:count]

    def coins(self, count: int) -> Array:
        return np.unpackbits(self.uniform(-(-count // 8), 1), count=count)
