"""Trials come in seeded blocks. A trial's choices depend on the settings, the seed and its number alone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from threading import Event

from gamesim_gui.engine import stream_constants as constants
from gamesim_gui.engine.arrays import join
from gamesim_gui.engine.rules.phases import Rules
from gamesim_gui.engine.rules.scripted import Ragged
from gamesim_gui.engine.sampling.draws import Draws, ThriftyDraws
from gamesim_gui.engine.sampling.jump_table import JumpTable, make_jump_table
from gamesim_gui.engine.sampling.path_table import PathTable, make_path_table
from gamesim_gui.engine.sampling.samplers import PlainSampler, Played, Sampler
from gamesim_gui.engine.stopping import raise_if_stopped


@dataclass(frozen=True)
class Block:
    """A range of one stream's trials that share a random generator, and so are played together."""

    sampler: Sampler
    stream: int
    trials: range

    def play(self, seed: int, stop: Event | None = None) -> Played:
        raise_if_stopped(stop)
        return self.sampler.play(self._draws(seed), len(self.trials), stop)

    def paths(self, seed: int, wanted: range, stop: Event | None = None) -> Ragged:
        """Return the choices made by each `wanted` trial. Trials count from the start of the stream."""
        start = self.trials.start
        return self.sampler.paths(
            self._draws(seed), len(self.trials), range(wanted.start - start, wanted.stop - start), stop
        )

    def _draws(self, seed: int) -> Draws:
        kind = Draws if self.trials.start < constants.MEDIUM_RUN else ThriftyDraws
        return kind(seed, self.stream, self.trials.start)


class JumpTables:
    """A game's jump tables, made on demand. Streams that differ only in how they start share one."""

    def __init__(self, rules: Sequence[Rules]) -> None:
        self._rules = rules
        self._made: dict[tuple[int, int, bool], JumpTable | None] = {}

    def of(self, stream: int, limit: int, stop: Event | None, hasty: bool = True) -> JumpTable | None:
        """Return a stream's jump table of at most `limit` positions, or None if there can be none."""
        alike = [at for at, rules in enumerate(self._rules) if rules.phase is self._rules[stream].phase]
        key = (alike[0], limit, hasty)
        if key not in self._made:
            shared = replace(self._rules[stream], start=join([self._rules[at].start for at in alike]))
            self._made[key] = make_jump_table(shared, limit, hasty, stop)
        table = self._made[key]
        return None if table is None else replace(table, start=alike.index(stream))


class Stream:
    """An endless series of trials under one set of rules, cut into blocks."""

    def __init__(self, rules: Rules, index: int, streams: int, jump_tables: JumpTables) -> None:
        self._rules = rules
        self._index = index
        self._jump_tables = jump_tables
        self._streams = streams
        """The number of streams in the game, which share the memory for tables."""
        self._plain = PlainSampler(rules)
        self._samplers: dict[int, Sampler] = {}
        """The samplers made so far, by the trial at which each takes over."""

    def blocks(self, first: int, end: int, stop: Event | None = None) -> Iterator[Block]:
        """Yield the blocks that hold a range of trials, which count from 0. Blocks double up to a cap."""
        while first < end:
            sampler = self._sampler_at(first, stop)
            power_of_two_reached = 1 << first.bit_length() >> 1
            size = min(sampler.block_size, max(constants.FIRST_BLOCK, power_of_two_reached))
            start = first - first % size
            yield Block(sampler, self._index, range(start, start + size))
            first = start + size

    def _sampler_at(self, trial: int, stop: Event | None) -> Sampler:
        """Return the sampler that plays a trial. A larger table is made only once the run would repay it."""
        sampler: Sampler = self._plain
        for start, better in (
            (constants.MEDIUM_RUN, self._for_a_medium_run),
            (constants.LONG_RUN, self._for_a_long_run),
            (constants.VERY_LONG_RUN, self._for_a_very_long_run),
        ):
            if trial < start or (isinstance(sampler, PathTable) and sampler.is_complete):
                break
            if start not in self._samplers:
                is_best = isinstance(sampler, JumpTable) and start > constants.LONG_RUN
                quicker = None if is_best else better(stop)
                self._samplers[start] = quicker or sampler
            sampler = self._samplers[start]
        return sampler

    def _for_a_medium_run(self, stop: Event | None) -> Sampler | None:
        jumps = partial(self._jump_tables.of, self._index, constants.POSITIONS_IN_A_MEDIUM_RUN, stop)
        # Where streams share a jump table, it shows that none need look for a path table.
        shared = jumps() if self._streams > 1 else None
        if shared and 2 ** sum(jump.tosses for jump in shared.jumps) > constants.PATHS_IN_A_MEDIUM_RUN:
            return shared
        return make_path_table(self._rules, constants.PATHS_IN_A_MEDIUM_RUN, stop) or jumps()

    def _for_a_long_run(self, stop: Event | None) -> Sampler | None:
        paths = max(constants.PATHS_IN_A_MEDIUM_RUN, constants.PATHS_IN_A_LONG_RUN // self._streams)
        jumps = self._jump_tables.of(self._index, constants.POSITIONS_IN_A_LONG_RUN, stop)
        return jumps or make_path_table(self._rules, paths, stop)

    def _for_a_very_long_run(self, stop: Event | None) -> Sampler | None:
        return self._jump_tables.of(self._index, constants.POSITIONS_IN_A_LONG_RUN, stop, hasty=False)
