"""The search for a trial with some outcome."""

import numpy as np

from gamesim_gui.analysis.rates import Rate
from gamesim_gui.analysis.studies import StudyOptions
from gamesim_gui.engine.model import Model
from gamesim_gui.engine.runner import in_order
from gamesim_gui.engine.sampling.blocks import Block
from gamesim_gui.text.typed import MAX_TRIALS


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
