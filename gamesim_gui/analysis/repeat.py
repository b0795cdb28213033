"""A repeat is many runs of one size, from consecutive ranges of trials. The first is the ordinary run."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from gamesim_gui.analysis.measures import Measure, Values, values_in
from gamesim_gui.analysis.rated_model import RatedModel
from gamesim_gui.analysis.studies import Study, StudyOptions
from gamesim_gui.engine.arrays import Counts, Floats
from gamesim_gui.engine.runner import goals_after, in_order
from gamesim_gui.engine.sampling.blocks import Block
from gamesim_gui.text.errors import InputError

MAX_REPEATS = 10_000
_LONG_RUN = 2**20
"""Repeated runs of at least this many trials are counted one by one, which is quicker at that size."""


class Repeats(NamedTuple):
    """Repeats hold the tally of each run that a `Repeat` has played."""

    study: "Repeat"
    counts: Counts
    """This array has how often each outcome happened, indexed by run, stream and cell of the tally."""

    def values(self, measure: Measure, odds: Floats | None) -> Values:
        """Return the value that each run found for a measure."""
        return values_in(measure, self.counts[:, measure.stream], self.study.size, odds)


@dataclass(frozen=True)
class Repeat(Study[Repeats]):
    """This study plays a number of `runs`, each of `size` trials."""

    game: RatedModel
    seed: int
    size: int
    runs: int
    stream: int | None = None
    """Only this stream is played, or every stream for None."""

    @property
    def streams(self) -> range:
        if self.stream is None:
            return range(len(self.game.rules))
        return range(self.stream, self.stream + 1)

    def run(self, options: StudyOptions, earlier: Repeats | None) -> Iterator[Repeats]:
        if not self.size:
            raise InputError("there is nothing to repeat in a run of 0 trials")
        goals_after([0], self.size * self.runs)  # refuses more trials than a stream may have
        counts = np.zeros((self.runs, len(self.game.rules), self.game.rules[0].cells), np.int64)
        done = 0
        if earlier and self._has_the_runs_of(earlier.study):
            done = min(self.runs, earlier.study.runs)
            counts[:done] = earlier.counts[:done]
        self._count_from(done, counts, options)
        yield Repeats(self, counts)

    def _has_the_runs_of(self, other: "Repeat") -> bool:
        return all(
            getattr(self, name) == getattr(other, name) for name in ("game", "seed", "size", "streams")
        )

    def _count_from(self, done: int, counts: Counts, options: StudyOptions) -> None:
        """Play the runs after the first `done`, and add them to `counts`."""
        size = self.size
        first, end = size * done, size * self.runs

        def count(block: Block) -> tuple[int, Counts]:
            """Return the first run that a block reaches into, and its counts for each run from there."""
            start = block.trials.start
            low, high = max(start, first), min(block.trials.stop, end)
            played = block.play(self.seed, options.stop)
            cuts = np.clip(np.arange(low // size, -(-high // size) + 1) * size, low, high) - start
            if size < _LONG_RUN:
                return low // size, played.count_runs(cuts)
            return low // size, np.stack([played.count(*span) for span in pairwise(cuts.tolist())])

        streams = self.streams
        blocks = (block for at in streams for block in self.game.streams[at].blocks(first, end, options.stop))
        for block, (run, rows) in in_order(count, blocks, options.threads):
            counts[run : run + len(rows), block.stream] += rows
            part = (run + len(rows) - done) / (self.runs - done)
            options.progress((streams.index(block.stream) + part) / len(streams))
