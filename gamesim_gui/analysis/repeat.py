"""Many runs of one size, from consecutive ranges of trials. The first is the ordinary run."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gamesim_gui.analysis.rated_model import RatedModel
from gamesim_gui.analysis.rates import Estimates, Rate, Rates
from gamesim_gui.analysis.stats import ratio
from gamesim_gui.analysis.studies import StudyOptions, fresh_run, stacked
from gamesim_gui.engine.arrays import Floats
from gamesim_gui.engine.runner import goals_after
from gamesim_gui.text.errors import InputError

MAX_REPEATS = 10_000


class Repeats(NamedTuple):
    sizes: Sequence[int]
    """Of each stream, in one run."""
    estimates: Estimates
    """The rate, in each run."""
    shares: Floats
    """By run, stream and cell."""


def repeat(
    game: RatedModel,
    seed: int,
    trials: int,
    runs: int,
    rate: Rate,
    odds: Floats | None,
    options: StudyOptions,
    alone: bool = False,
) -> Repeats:
    """Every stream is played, so that they can be ranked, unless the rate's own is wanted `alone`."""
    if not trials:
        raise InputError("there is nothing to repeat in a run of 0 trials")
    none, streams = [0] * len(game.rules), [rate.stream] if alone else None
    ends = range(trials, trials * runs + 1, trials)
    whole = fresh_run(game, seed, goals_after(none, trials * runs, streams), options, ends)
    histories = [track.history or [track.tally] * runs for track in whole.tracks]
    tables = np.diff(
        [[tally.counts for tally in history] for history in histories], axis=1, prepend=0
    ).swapaxes(0, 1)
    one, sizes = Rates([rate]), goals_after(none, trials, streams)
    return Repeats(
        sizes, stacked(rate, [one.read(table, sizes, odds) for table in tables]), ratio(tables, trials)
    )
