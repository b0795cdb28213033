"""Exact figures for each peg, as arrays indexed by row and horizontal position."""

import numpy as np

from gamesim_gui.engine.arrays import Floats
from gamesim_gui.engine.rules.exhaustive import exact_odds, fork
from gamesim_gui.engine.rules.phases import Batch
from gamesim_gui.games.plinko.rules import Fall, plinko_rules
from gamesim_gui.games.plinko.settings import PlinkoSettings


def chance_of_passing(settings: PlinkoSettings, slot: int) -> Floats:
    chances = np.zeros((settings.rows, Fall(settings).right_end + 1))

    def note(batch: Batch) -> None:
        chances[batch.step, batch.state[0]] = batch.tags

    exact_odds(plinko_rules(settings)[slot], visit=note)
    return chances


def prize_from_here(settings: PlinkoSettings) -> Floats:
    """Return what a disk at each peg wins on average, worked upward from the bins."""
    fall = Fall(settings)
    everywhere = fall.disks_at(np.arange(fall.right_end + 1))
    # The ends are clipped for the sake of places that no disk reaches.
    worth = np.array(settings.bin_prizes).take(fall.bin_below(everywhere), mode="clip")
    rows = []
    for step in reversed(range(settings.rows)):
        branches, moved = fork(Batch(fall, step, everywhere, everywhere.x))
        worth = np.bincount(branches.trial, branches.chance * worth.take(moved.state[0], mode="clip"))
        rows.append(worth)
    return np.array(rows[::-1])
