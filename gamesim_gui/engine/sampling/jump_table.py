"""A jump table runs the rules once from each position, so that a trial can toss several coins at once.

Every trial still tosses each of its own coins. A table only says where the rules take it after those tosses.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from threading import Event
from typing import NamedTuple

import numpy as np

from gamesim_gui.engine import stream_constants as constants
from gamesim_gui.engine.arrays import Array, Counts, sort_into_groups, take, width
from gamesim_gui.engine.rules.chances import FAIR_COIN, Chances, Weighted
from gamesim_gui.engine.rules.exhaustive import Finished, fork, sort_out
from gamesim_gui.engine.rules.phases import Agenda, Batch, Rules
from gamesim_gui.engine.rules.play import Outcomes
from gamesim_gui.engine.rules.scripted import Ragged, collate
from gamesim_gui.engine.sampling.alias import PathNumbers
from gamesim_gui.engine.sampling.draws import Draws
from gamesim_gui.engine.sampling.histogram import histogram
from gamesim_gui.engine.sampling.samplers import Played, counts_between
from gamesim_gui.engine.stopping import raise_if_stopped


class Jump(NamedTuple):
    tosses: int
    table: Array
    """The position that the tosses lead to, at index `position << tosses | bits`.

    `bits` has a bit for each toss, with the first toss highest.
    """
    weighted: PathNumbers | None

    def draw(self, draws: Draws, trials: int) -> Array:
        if self.weighted:
            return self.weighted.draw(draws, trials)
        return draws.uniform(trials, 1 if self.tosses <= 8 else 2) & ((1 << self.tosses) - 1)


@dataclass(frozen=True)
class _PlayedByJumps:
    jumps: "JumpTable"
    endings: Array

    def count(self, first: int, end: int) -> Counts:
        reached = histogram(self.endings[first:end], len(self.jumps.endings))
        counts = np.zeros(self.jumps.cells, np.int64)
        for cells in self.jumps.endings.T:
            np.add.at(counts, cells, reached)
        return counts

    def count_runs(self, cuts: Array) -> Counts:
        outcomes = self.jumps.endings.take(self.endings[cuts[0] : cuts[-1]], axis=0)
        return counts_between(outcomes, cuts, self.jumps.cells)

    def outcomes(self) -> Outcomes:
        return np.asarray(self.jumps.endings.take(self.endings, axis=0))


@dataclass(frozen=True)
class JumpTable:
    """A sampler that tosses several coins at a time, and looks up the position that they lead to.

    Positions are numbered afresh after each toss. The endings come first, and lead to themselves.
    """

    cells: int
    endings: Outcomes
    jumps: list[Jump]
    block_size: int = constants.JUMP_BLOCK
    start: int = 0
    """The index of the stream's start among the table's opening positions."""

    def play(self, draws: Draws, trials: int, stop: Event | None) -> Played:
        return _PlayedByJumps(self, self._travel(draws, trials, stop, None))

    def paths(self, draws: Draws, trials: int, wanted: range, stop: Event | None) -> Ragged:
        """Return the wanted trials' tosses. The rules never ask for any that are past a trial's end."""
        tossed: list[tuple[Array, Array]] = []
        self._travel(draws, trials, stop, tossed)
        pieces = []
        for jump, (owners, tosses) in zip(self.jumps, tossed, strict=False):
            heard = slice(*np.searchsorted(owners, [wanted.start, wanted.stop]))
            for bit in reversed(range(jump.tosses)):
                pieces.append((owners[heard] - wanted.start, (tosses[heard] >> bit & 1).astype(np.uint8)))
        return collate(pieces, len(wanted))

    def _travel(
        self, draws: Draws, trials: int, stop: Event | None, tossed: list[tuple[Array, Array]] | None
    ) -> Array:
        """Play trials and return each one's ending. If `tossed` is a list, note each jump's tosses in it."""
        at: Array = np.empty(trials, np.uint8)  # until the first jump, only its length is read
        set_aside: list[tuple[Array, Array]] = []
        owners = np.arange(trials if tossed is not None else 0)
        for index, jump in enumerate(self.jumps):
            raise_if_stopped(stop)
            tosses = jump.draw(draws, len(at))
            if tossed is not None:
                tossed.append((owners, tosses))
            if index:
                at = jump.table.take(np.left_shift(at, jump.tosses, dtype=np.uint32) | tosses)
            else:
                at = jump.table[self.start << jump.tosses :].take(tosses)
            playing = at >= len(self.endings)
            left = np.count_nonzero(playing)
            if not left:
                break
            if left < len(at) // constants.RIDERS_DIVISOR:
                (places,) = playing.nonzero()
                set_aside.append((at, places))
                at = at.take(places)
                if tossed is not None:
                    owners = owners.take(places)
        for everyone, places in reversed(set_aside):
            everyone[places] = at
            at = everyone
        return at


def make_jump_table(rules: Rules, limit: int, hasty: bool, stop: Event | None = None) -> JumpTable | None:
    """Make a jump table of at most `limit` positions, or return None if the rules allow none.

    All trials must toss the same coin at each step. The rules may start from several states, one for each
    stream that shares the table. If `hasty`, it gives up as soon as the limit looks out of reach.
    """
    if rules.cells ** len(rules.partitions) > 2**31:  # an ending's code would not fit in its table
        return None
    tosses: list[Array] = []
    chances = []
    positions = 0
    for toss, chance in _tosses(rules, stop):
        if toss is None or len(tosses) > constants.MOST_TABLED_STEPS:
            return None
        positions += len(toss) // 2
        growing = hasty and bool(tosses) and len(toss) > constants.BRISK_GROWTH * len(tosses[-1])
        to_come = constants.TOSSES_AFTER_BRISK_GROWTH * len(toss) // 2 if growing else 0
        if positions + to_come > limit:
            return None
        tosses.append(toss)
        chances.append(chance)

    shape = (rules.cells,) * len(rules.partitions)
    codes = _distinct(np.concatenate([_distinct(toss[toss < 0]) for toss in tosses]))
    stay = np.arange(len(codes)).repeat(2)
    # The narrower the positions, the more of a table and of a block's trials stay in the cache.
    position_type = np.min_scalar_type(len(codes) + max(map(len, tosses)) // 2)
    steps: list[Array] = []
    for toss in tosses:
        ended = np.flatnonzero(toss < 0)
        numbered = toss + len(codes)
        numbered[ended] = np.searchsorted(codes, toss[ended])
        steps.append(np.concatenate([stay, numbered]).astype(position_type).reshape(-1, 2))

    jumps: list[Jump] = []
    fair = set(chances) == {0.5}
    path_numbers = cache(PathNumbers)
    most = constants.MOST_TOSSES if fair else constants.MOST_WEIGHTED_TOSSES
    room = min(constants.JUMP_TABLE_SIZE, limit)  # less in a medium run, so that it is quick to fill
    while steps:
        raise_if_stopped(stop)
        table = steps.pop(0)[0 if jumps else len(codes) :]
        count = 1
        while steps and count < most and (count < constants.FEWEST_TOSSES or table.size < room):
            table = steps.pop(0).take(table, axis=0)
            count += 1
        jumps.append(Jump(count, table.ravel(), None if fair else path_numbers(tuple(chances[:count]))))
        del chances[:count]
    return JumpTable(rules.cells, np.column_stack(np.unravel_index(~codes, shape)).astype(np.uint16), jumps)


def _distinct(codes: Array) -> Array:
    """Return the different values among some negative codes, in order.

    `np.unique` would do, but would first spend 6 ms importing masked arrays.
    """
    ordered = np.sort(codes)
    return np.asarray(ordered[np.diff(ordered, prepend=0) != 0])


def _tosses(rules: Rules, stop: Event | None) -> Iterator[tuple[Array | None, float]]:
    """Yield, toss by toss, the next position for each position and side of the coin, and the chance of a 1.

    An ending is given as its cells' code, inverted. None means that the trials do not all toss one coin.
    """
    batches = [Batch(rules.phase, 0, rules.start, np.arange(width(rules.start)))]
    while batches:
        leads_to = np.empty(2 * sum(len(batch.tags) for batch in batches), np.int32)
        agenda = Agenda()
        edges = 0
        chance, *others = {_chance_of_one(batch.phase.chances(batch.state, batch.step)) for batch in batches}
        if others or not 0 < chance < 1:
            yield None, 0
        for batch in batches:
            raise_if_stopped(stop)
            moved = fork(batch)[1]
            for part in sort_out(rules, moved._replace(tags=moved.tags + edges)):
                if isinstance(part, Finished):
                    leads_to[part.tags] = ~np.ravel_multi_index(part.cells, (rules.cells,) * len(part.cells))
                else:
                    agenda.add(part)
            edges += len(moved.tags)
        batches = []
        positions = 0
        for batch in (batch for by_step in agenda for batch in by_step.values()):
            order, starts = sort_into_groups(batch.state)
            numbers = np.arange(positions, positions + len(starts))
            leads_to[batch.tags[order]] = numbers.repeat(np.diff(starts, append=len(order)))
            batches.append(batch._replace(state=take(batch.state, order[starts]), tags=numbers))
            positions += len(starts)
        yield leads_to, chance


def _chance_of_one(chances: Chances) -> float:
    """Return the chance of choice 1 if all trials toss the same coin, and otherwise 0."""
    if isinstance(chances, Weighted) and chances.table.shape == (1, 2):
        return float(chances.table[0, 1])
    return 0.5 if chances is FAIR_COIN else 0.0
