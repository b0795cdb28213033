"""Many runs of one size, from consecutive ranges of trials. The first is the ordinary run."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from gamesim_gui.analysis.measures import Measure, Values, values_in
from gamesim_gui.analysis.studies import StudyOptions
from gamesim_gui.engine.arrays import Counts, Floats
from gamesim_gui.engine.model import Model
from gamesim_gui.engine.runner import goals_after, in_order
from gamesim_gui.engine.sampling.blocks import Block
from gamesim_gui.text.errors import InputError

MAX_REPEATS = 10_000
_LONG_RUN = 2**20
"""From this size up, a block holds few runs, and each is quickest counted by itself."""


class Repeats(NamedTuple):
    seed: int
    size: int
    streams: tuple[int, ...]
    """Those that were played."""
    counts: Counts
    """By run, stream and cell."""

    def values(self, measure: Measure, odds: Floats | None) -> Values:
        return values_in(measure, self.counts[:, measure.stream], self.size, odds)


def no_repeats(game: Model, seed: int, size: int, streams: Iterable[int]) -> Repeats:
    if not size:
        raise InputError("there is nothing to repeat in a run of 0 trials")
    return Repeats(seed, size, tuple(streams), np.zeros((0, len(game.rules), game.rules[0].cells), np.int64))


def repeated(game: Model, so_far: Repeats, runs: int, options: StudyOptions) -> Repeats:
    """With more runs, or fewer."""
    size, done = so_far.size, min(runs, len(so_far.counts))
    (end,), first = goals_after([0], size * runs), size * done
    counts = np.pad(so_far.counts[:done], [(0, runs - done), (0, 0), (0, 0)])

    def count(block: Block) -> tuple[int, Counts]:
        start = block.trials.start
        low, high, played = (
            max(start, first),
            min(block.trials.stop, end),
            block.play(so_far.seed, options.stop),
        )
        cuts = np.clip(np.arange(low // size, -(-high // size) + 1) * size, low, high) - start
        if size < _LONG_RUN:
            return low // size, played.count_runs(cuts)
        return low // size, np.stack([played.count(*span) for span in pairwise(cuts.tolist())])

    blocks = (block for at in so_far.streams for block in game.streams[at].blocks(first, end, options.stop))
    for block, (run, rows) in in_order(count, blocks, options.threads):
        counts[run : run + len(rows), block.stream] += rows
        part = (run + len(rows) - done) / (runs - done)
        options.progress((so_far.streams.index(block.stream) + part) / len(so_far.streams))
    return so_far._replace(counts=counts)
