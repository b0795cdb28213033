"""Many samples of one size, which are consecutive stretches of the trials of a run."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from gamesim_gui.analysis.measure_set import RatedModel
from gamesim_gui.analysis.measures import Measure, bare_values, textbook_values
from gamesim_gui.analysis.rates import Estimates
from gamesim_gui.analysis.stats import ShareInterval, wilson
from gamesim_gui.analysis.studies import Study, StudyOptions
from gamesim_gui.engine.arrays import Counts, Floats
from gamesim_gui.engine.runner import goals_after, in_order
from gamesim_gui.engine.sampling.blocks import Block
from gamesim_gui.text.errors import InputError

MAX_SAMPLES = 10_000
_LARGE_SAMPLE = 2**20
"""The size from which it is quicker to count samples one by one."""


class Samples(NamedTuple):
    """The tally of each sample that a `SampleStudy` has played."""

    study: "SampleStudy"
    counts: Counts
    """How often each outcome happened, indexed by sample, stream and cell of the tally."""

    def values(self, measure: Measure) -> Estimates:
        return bare_values(measure, self.counts[:, measure.stream], self.study.size, None)

    def intervals(
        self, measure: Measure, odds: Floats | None, level: float, of_share: ShareInterval = wilson
    ) -> Estimates:
        """Return each sample's value for a measure, with its confidence interval and the exact value."""
        return textbook_values(
            measure, self.counts[:, measure.stream], self.study.size, odds, level, of_share
        )


@dataclass(frozen=True)
class SampleStudy(Study[Samples]):
    """A study that plays `count` samples, each of `size` trials."""

    game: RatedModel
    seed: int
    size: int
    count: int
    stream: int | None = None
    """The only stream to play, or None for all."""

    @property
    def streams(self) -> range:
        if self.stream is None:
            return range(len(self.game.rules))
        return range(self.stream, self.stream + 1)

    def trials_of(self, number: int) -> range:
        """Return the numbers of one sample's trials. Samples and trials both count from 1."""
        return range((number - 1) * self.size + 1, number * self.size + 1)

    def run(self, options: StudyOptions, earlier: Samples | None) -> Iterator[Samples]:
        if not self.size:
            raise InputError("there is nothing to repeat in a sample of 0 trials")
        goals_after([0], self.size * self.count)  # refuses more trials than a stream may have
        counts = np.zeros((self.count, len(self.game.rules), self.game.rules[0].cells), np.int64)
        done = 0
        if earlier and self._has_the_samples_of(earlier.study):
            done = min(self.count, earlier.study.count)
            counts[:done] = earlier.counts[:done]
        self._count_from(done, counts, options)
        yield Samples(self, counts)

    def _has_the_samples_of(self, other: "SampleStudy") -> bool:
        return all(
            getattr(self, name) == getattr(other, name) for name in ("game", "seed", "size", "streams")
        )

    def _count_from(self, done: int, counts: Counts, options: StudyOptions) -> None:
        """Play the samples after the first `done`, and add them to `counts`."""
        size = self.size
        first, end = size * done, size * self.count

        def count(block: Block) -> tuple[int, Counts]:
            """Return the first sample that a block reaches into, and its counts for each from there."""
            start = block.trials.start
            low, high = max(start, first), min(block.trials.stop, end)
            played = block.play(self.seed, options.stop)
            cuts = np.clip(np.arange(low // size, -(-high // size) + 1) * size, low, high) - start
            if size < _LARGE_SAMPLE:
                return low // size, played.count_runs(cuts)
            return low // size, np.stack([played.count(*span) for span in pairwise(cuts.tolist())])

        streams = self.streams
        blocks = (block for at in streams for block in self.game.streams[at].blocks(first, end, options.stop))
        for block, (sample, rows) in in_order(count, blocks, options.threads):
            counts[sample : sample + len(rows), block.stream] += rows
            part = (sample + len(rows) - done) / (self.count - done)
            options.progress((streams.index(block.stream) + part) / len(streams))
