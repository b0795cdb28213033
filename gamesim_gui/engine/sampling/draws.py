"""Random draws are built only from a bit generator's raw words, which numpy keeps stable."""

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

    def below(self, options: int | Array, count: int) -> Array:
        scaled = np.multiply(self.uniform(count, 4), options, dtype=np.uint64, casting="unsafe")
        scaled >>= 32
        return scaled


class ThriftyDraws(Draws):
    """Draws that spend 16 random bits on a choice and not 32, and redraw the few that would be biased.

    A run's later blocks use them, for speed.
    """

    def below(self, options: int | Array, count: int) -> Array:
        least, most = int(np.min(options)), int(np.max(options))
        if most > 256 or 2 * least < most:
            return super().below(options, count)
        # numpy divides quickly only by a single number, so every trial draws among the most options.
        drawn = self.uniform(count, 2) // np.uint16((2**16 - 1) // most)
        again = np.flatnonzero(drawn >= options)
        drawn[again] = super().below(options if isinstance(options, int) else options[again], len(again))
        return drawn
