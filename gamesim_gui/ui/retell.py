"""Trials told again when the prizes change: the same choices, in new words."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from gamesim_gui.engine.game import Game
from gamesim_gui.engine.script import Ragged, scripted
from gamesim_gui.engine.trial import Trial, tell_trials


def retold(game: Game[Any], trials: Sequence[Trial]) -> list[Trial]:
    """In the same order."""
    # Consecutive trials are played side by side, since hundreds may be in the air.
    batches: list[list[int]] = []
    following = None
    for stream, number, at in sorted((trial.stream, trial.number, at) for at, trial in enumerate(trials)):
        if (stream, number) != following:
            batches.append([])
        batches[-1].append(at)
        following = stream, number + 1
    told: dict[int, Trial] = {}
    for batch in batches:
        first, choices = trials[batch[0]], [list(trials[at].choices) for at in batch]
        paths = Ragged(np.concatenate(choices), np.cumsum([0, *map(len, choices)]))
        numbers = range(first.number, first.number + len(batch))
        told.update(zip(batch, tell_trials(game, first.stream, numbers, scripted(paths)), strict=True))
    return [told[at] for at in range(len(trials))]
