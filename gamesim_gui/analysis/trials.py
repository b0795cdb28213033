"""A run's single trials: a table with a row for each, and the search for one with some outcome."""

from threading import Event

import numpy as np

from gamesim_gui.analysis.measure_set import RatedModel
from gamesim_gui.analysis.rates import Rate
from gamesim_gui.analysis.studies import StudyOptions
from gamesim_gui.engine.arrays import Array
from gamesim_gui.engine.carry_over import shared_trials
from gamesim_gui.engine.model import Model
from gamesim_gui.engine.run import Run
from gamesim_gui.engine.runner import in_order, outcomes_of
from gamesim_gui.engine.sampling.blocks import Block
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


def find_trial(game: Model, seed: int, rate: Rate, after: int, options: StudyOptions) -> int | None:
    """Return the number of the first trial after `after` that counts toward a rate, if there is one.

    Progress is reported in trials.
    """
    wanted = np.zeros(game.rules[rate.stream].cells, np.bool_)
    wanted[list(rate.hits)] = True

    def search(block: Block) -> int | None:
        played = block.play(seed, options.stop)
        first = max(0, after - block.trials.start)
        if not played.count(first, len(block.trials))[wanted].any():
            return None
        is_a_hit = wanted[played.outcomes()[first:]].any(axis=1)
        return block.trials.start + first + int(is_a_hit.argmax()) + 1

    blocks = game.streams[rate.stream].blocks(after, MAX_TRIALS, options.stop)
    for block, found in in_order(search, blocks, options.threads):
        if found:
            return found if found <= MAX_TRIALS else None
        options.progress(block.trials.stop)
    return None
