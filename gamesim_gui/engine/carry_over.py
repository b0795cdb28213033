"""Lets a run of an earlier stream version continue, if today's streams would have given the same trials."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from gamesim_gui.engine.outcomes import outcomes_of
from gamesim_gui.engine.presets import presets
from gamesim_gui.engine.run import M, Run
from gamesim_gui.engine.stream_constants import LONG_RUN, MEDIUM_RUN, STREAM_VERSION, VERY_LONG_RUN

_CHECKED_SHARE = 1.5
"""Each sampler is checked from where it takes over, until the run has grown by this much."""
_TELLING_TRIALS = 100
"""Where fewer than this miss the commonest outcome, counts can match by luck, so the check goes further."""


def carried_over(run: Run[M]) -> Run[M]:
    """Version 2 changed only what some settings draw after their first `MEDIUM_RUN` trials."""
    if run.stream_version != 1:
        return run
    settings = run.game.settings
    is_preset = any(
        settings.plays_like(type(settings).read(each.values)) for each in presets(run.game.name).values()
    )
    same = is_preset or all(
        _is_unchanged(run, stream, start)
        for start in (MEDIUM_RUN, LONG_RUN)
        for stream in range(len(run.tracks))
    )
    return replace(run, stream_version=STREAM_VERSION) if same else run


def _is_unchanged(run: Run[M], stream: int, start: int) -> bool:
    track = run.tracks[stream]
    if track.tally.trials <= start:
        return True
    counts = track.tally.counts
    uncommon = (
        counts.sum() - np.sort(counts)[-len(run.game.rules[stream].partitions) :].sum()
    ) / counts.sum()
    is_telling = uncommon * start * (_CHECKED_SHARE - 1) >= _TELLING_TRIALS
    end = start * _CHECKED_SHARE if is_telling else VERY_LONG_RUN
    tallies = [tally for tally in (*track.history, track.tally) if start / 1.2 < tally.trials < end]
    first = tallies[0].trials
    outcomes = np.concatenate(list(outcomes_of(run.game, run.seed, stream, range(first, tallies[-1].trials))))
    return all(
        np.array_equal(
            np.bincount(
                outcomes[then.trials - first : now.trials - first].ravel(), minlength=len(now.counts)
            ),
            now.counts - then.counts,
        )
        for then, now in pairwise(tallies)
    )
