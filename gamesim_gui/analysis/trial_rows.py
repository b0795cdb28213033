"""A table of a run's trials, with a row for each."""

from threading import Event

import numpy as np

from gamesim_gui.analysis.rated_model import RatedModel
from gamesim_gui.engine.arrays import Array
from gamesim_gui.engine.carry_over import shared_trials
from gamesim_gui.engine.outcomes import outcomes_of
from gamesim_gui.engine.run import Run
from gamesim_gui.text.errors import InputError
from gamesim_gui.text.typed import MAX_TRIALS

MAX_ROWS = 1_000_000
"""The most rows in a table of single trials: about as many as a spreadsheet holds."""


def trial_rows(
    run: Run[RatedModel], numbers: range | None = None, stop: Event | None = None
) -> dict[str, Array]:
    """Return named columns with a row for each trial of a run.

    With `numbers`, which count from 1, only those trials of each stream are listed.
    """
    if numbers is not None and (numbers.step != 1 or numbers.start < 1):
        raise InputError("trials count from 1, in steps of 1, as in range(1, 101)")
    wanted = range(1, MAX_TRIALS + 1) if numbers is None else numbers
    game = run.game
    spans = [range(wanted.start - 1, min(wanted.stop - 1, trials)) for trials in run.trials]
    parts = []
    unchanged = shared_trials(run.stream_version)
    if any(span and span.stop > unchanged for span in spans):
        raise InputError(
            "this run was made with another version of the random streams, so its trials"
            f" after the first {unchanged:,} cannot be listed"
        )
    rows = sum(map(len, spans))
    if rows > MAX_ROWS:
        raise InputError(f"that is {rows:,} rows, and the limit is {MAX_ROWS:,}")
    for stream, span in enumerate(spans):
        none = np.zeros((0, len(game.rules[stream].partitions)), np.uint16)
        outcomes = np.concatenate([none, *outcomes_of(game, run.seed, stream, span, stop)])
        source = {game.stream_noun: np.full(len(span), game.stream_names[stream])} if game.stream_noun else {}
        parts.append(
            source | {game.noun: np.arange(len(span)) + span.start + 1} | game.trial_columns(outcomes)
        )
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
