"""Seeded blocks of trials. A trial's choices depend on the settings, the seed and its number alone."""

from collections.abc import Iterator
from dataclasses import dataclass
from threading import Event

from gamesim_gui.engine import stream_constants as constants
from gamesim_gui.engine.rules.phases import Rules
from gamesim_gui.engine.rules.scripted import Ragged
from gamesim_gui.engine.sampling.draws import Draws
from gamesim_gui.engine.sampling.jump_table import make_jump_table
from gamesim_gui.engine.sampling.path_table import PathTable, make_path_table
from gamesim_gui.engine.sampling.samplers import PlainSampler, Played, Sampler
from gamesim_gui.engine.stopping import raise_if_stopped


@dataclass(frozen=True)
class Block:
    """Trials that share their random draws, and so are always played together."""

    sampler: Sampler
    stream: int
    trials: range

    def play(self, seed: int, stop: Event | None = None) -> Played:
        raise_if_stopped(stop)
        return self.sampler.play(self._draws(seed), len(self.trials), stop)

    def paths(self, seed: int, wanted: range, stop: Event | None = None) -> Ragged:
        """The choices of some of the block's trials, by their places in the stream."""
        start = self.trials.start
        return self.sampler.paths(
            self._draws(seed), len(self.trials), range(wanted.start - start, wanted.stop - start), stop
        )

    def _draws(self, seed: int) -> Draws:
        return Draws(seed, self.stream, self.trials.start)


class Stream:
    """An endless series of trials under one set of rules, cut into blocks."""

    def __init__(self, rules: Rules, index: int, streams: int) -> None:
        self._rules = rules
        self._index = index
        self._streams = streams
        """Of the game, which share the memory for tables."""
        self._plain = PlainSampler(rules)
        self._medium: Sampler | None = None
        self._long: Sampler | None = None

    def blocks(self, first: int, end: int, stop: Event | None = None) -> Iterator[Block]:
        """The blocks that hold a range of trials, which count from 0. They double in size up to a cap."""
        while first < end:
            sampler = self._sampler_at(first, stop)
            size = min(sampler.block_size, max(constants.FIRST_BLOCK, 1 << first.bit_length() >> 1))
            start = first - first % size
            yield Block(sampler, self._index, range(start, start + size))
            first = start + size

    def _sampler_at(self, trial: int, stop: Event | None) -> Sampler:
        if trial < constants.MEDIUM_RUN:
            return self._plain
        self._medium = (
            self._medium or make_path_table(self._rules, constants.PATHS_IN_A_MEDIUM_RUN, stop) or self._plain
        )
        if trial < constants.LONG_RUN or (isinstance(self._medium, PathTable) and self._medium.is_complete):
            return self._medium
        paths = max(constants.PATHS_IN_A_MEDIUM_RUN, constants.PATHS_IN_A_LONG_RUN // self._streams)
        self._long = (
            self._long
            or make_jump_table(self._rules, constants.MOST_JUMP_POSITIONS // self._streams, stop)
            or make_path_table(self._rules, paths, stop)
            or self._plain
        )
        return self._long
