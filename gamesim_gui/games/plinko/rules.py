"""In Plinko a disk moves half a slot left or right at each row of pegs."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from gamesim_gui.engine.arrays import Array
from gamesim_gui.engine.rules.chances import FAIR_COIN, Chances, coin
from gamesim_gui.engine.rules.phases import ALL, Ending, Phase, Rules
from gamesim_gui.games.plinko.settings import PlinkoSettings


class Disk(NamedTuple):
    x: Array
    """The disk's horizontal position, in half slots.

    It is measured from the middle of the first bin or, on a board with walls, of slot A.
    """


class Fall(Phase[Disk]):
    """A disk falls through the rows of pegs. Choice 1 is a move to the right."""

    def __init__(self, settings: PlinkoSettings) -> None:
        self.moves = settings.rows
        self.walls = settings.walls
        self.right_end = 2 * (settings.slots - 1) if settings.walls else 2 * settings.rows
        self._peg = FAIR_COIN if settings.right == 0.5 else coin(settings.right)

    def disks_at(self, x: Array) -> Disk:
        return Disk(narrowest(x, self.right_end))

    def at_wall(self, x: Any) -> Any:
        return self.walls & ((x == 0) | (x == self.right_end))

    def chances(self, state: Disk, step: int) -> Chances:
        return self._peg

    def advance(self, state: Disk, step: int, choices: Array) -> Disk:
        """Move each disk half a slot. At either end, a bumper sends it inward whichever way it would go."""
        x = state.x + left_or_right(choices)
        return Disk(bounced_inward(x, self.right_end) if self.walls else x)

    def over(self, state: Disk, step: int) -> bool:
        return step == self.moves

    def close(self, state: Disk, steps: Array) -> Iterator[Ending]:
        yield Ending(ALL, (self.bin_below(state),))

    def bin_below(self, state: Disk) -> Array:
        return state.x // 2


def slot_positions(settings: PlinkoSettings) -> range:
    return range(0, 2 * settings.slots, 2) if settings.walls else range(settings.rows, settings.rows + 1)


def reachable_bins(settings: PlinkoSettings, slot: int) -> slice:
    """Return the bins that lie within a disk's moves of a slot."""
    x = slot_positions(settings)[slot]
    return slice(max(0, x - settings.rows) // 2, (x + settings.rows) // 2 + 1)


def plinko_rules(settings: PlinkoSettings) -> list[Rules]:
    """Return the rules for a drop from each slot, which count the bin that the disk lands in."""
    fall = Fall(settings)
    return [Rules(fall, fall.disks_at(np.array([x])), (settings.bins,)) for x in slot_positions(settings)]


def narrowest(x: Array, right_end: int) -> Array:
    """Return positions in the smallest signed type that holds a step past the right end."""
    return x.astype(np.int8 if right_end < 127 else np.int16)


def left_or_right(choices: Array) -> Array:
    return np.asarray((choices + choices - 1).view(np.int8))


def bounced_inward(x: Array, right_end: int) -> Array:
    """Return positions reflected in the walls, so that a step past either end becomes a step inward."""
    return np.asarray(right_end - np.abs(right_end - np.abs(x)))
