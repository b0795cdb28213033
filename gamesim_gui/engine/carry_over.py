"""Whether a run saved with an older version of the random streams can be continued."""

from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np

from gamesim_gui.engine.model import Model
from gamesim_gui.engine.run import M, Run
from gamesim_gui.engine.runner import outcomes_of
from gamesim_gui.engine.stream_constants import LONG_RUN, MEDIUM_RUN, STREAM_VERSION, VERY_LONG_RUN
from gamesim_gui.text.typed import MAX_TRIALS

_COMPARED_VERSIONS = (1, 2)
"""The two stream versions that were compared. Only the first can be carried over, and only to the second."""
_SHARED_BY_ALL_SETTINGS = 2**16
"""How many of each stream's first trials are the same in versions 1 and 2, under any settings."""

# These record what was compared, so they spell out the defaults too, and never follow a new preset.
_JAI_ALAI = {"teams": 8, "target": 7, "double_from": None, "ties": "highest", "skills": ()}
_PLINKO = {"slots": 9, "rows": 12, "right": 0.5, "walls": True}
_MONTY_HALL = {
    "doors": 3,
    "cars": 1,
    "knowing": True,
    "opens": 1,
    "offer_on_car": 1,
    "offer_on_goat": 1,
    "host_bias": 0.5,
    "car_weights": (),
}
_UNCHANGED_SETTINGS: dict[str, list[dict[str, Any]]] = {
    "jai-alai": [
        _JAI_ALAI,
        _JAI_ALAI | {"ties": "playoff"},
        _JAI_ALAI | {"target": 9},
        _JAI_ALAI | {"double_from": 0},
    ],
    "plinko": [_PLINKO, _PLINKO | {"slots": 3, "rows": 4}, _PLINKO | {"walls": False}],
    "monty-hall": [
        _MONTY_HALL,
        _MONTY_HALL | {"knowing": False},
        _MONTY_HALL | {"host_bias": 0},
        _MONTY_HALL | {"offer_on_goat": 0},
        _MONTY_HALL | {"offer_on_car": 0},
        _MONTY_HALL | {"doors": 100, "opens": 98},
    ],
}
"""Each game's settings under which versions 1 and 2 give all the same trials. Prizes play no part."""

_CHECKED_SHARE = 1.5
"""How far an old run is replayed, as a multiple of the trial at which a new sampler takes over."""
_TELLING_TRIALS = 100
"""The fewest trials outside the commonest outcome that a replayed stretch should have.

With fewer, its counts could match by luck, so a longer stretch is replayed.
"""


def shared_trials(stream_version: int) -> int:
    """Return how many of each stream's first trials a version shares with today's, under any settings."""
    if stream_version == STREAM_VERSION:
        return MAX_TRIALS
    return _SHARED_BY_ALL_SETTINGS if (stream_version, STREAM_VERSION) == _COMPARED_VERSIONS else 0


def carried_over(run: Run[M]) -> Run[M]:
    """Return a run as one of today's stream version if that gives the same trials, and otherwise as it is.

    Version 2 changed only what some settings draw after their first `MEDIUM_RUN` trials. A longer run on
    settings that are not known to be unchanged is replayed in part, to see whether its counts are the same.
    """
    if (run.stream_version, STREAM_VERSION) != _COMPARED_VERSIONS:
        return run
    same = _is_known_unchanged(run.game) or all(
        _is_unchanged(run, stream, start)
        for start in (MEDIUM_RUN, LONG_RUN)
        for stream in range(len(run.tracks))
    )
    return replace(run, stream_version=STREAM_VERSION) if same else run


def _is_known_unchanged(game: Model) -> bool:
    known = _UNCHANGED_SETTINGS.get(game.name, [])
    return any(game.settings.plays_like(game.settings_type.read(values)) for values in known)


def _is_unchanged(run: Run[M], stream: int, start: int) -> bool:
    """Say whether replaying a stream around trial `start` gives the counts that the run has saved."""
    track = run.tracks[stream]
    if track.tally.trials <= start:
        return True
    counts = track.tally.counts
    commonest = np.sort(counts)[-len(run.game.rules[stream].partitions) :]
    uncommon = (counts.sum() - commonest.sum()) / counts.sum()
    is_telling = uncommon * start * (_CHECKED_SHARE - 1) >= _TELLING_TRIALS
    end = start * _CHECKED_SHARE if is_telling else VERY_LONG_RUN
    tallies = [tally for tally in (*track.history, track.tally) if start / 1.2 < tally.trials < end]
    first = tallies[0].trials
    outcomes = np.concatenate(list(outcomes_of(run.game, run.seed, stream, range(first, tallies[-1].trials))))
    for then, now in pairwise(tallies):
        replayed = outcomes[then.trials - first : now.trials - first].ravel()
        if not np.array_equal(np.bincount(replayed, minlength=len(now.counts)), now.counts - then.counts):
            return False
    return True
