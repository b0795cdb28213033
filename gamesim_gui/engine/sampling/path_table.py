"""A path table lists a game's possible opening sequences of choices, so that one draw can pick a whole one.

Each trial draws one of the table's equally likely entries. A path that finishes the game owns a share of them
equal to its chance, rounded down. The entries left over are spare: a trial that draws one draws again, among
the rounded-off remainders and the unfinished openings, and plays on from there under the rules.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from threading import Event

import numpy as np

from gamesim_gui.engine import stream_constants as constants
from gamesim_gui.engine.arrays import Array, Counts, Floats, Mask, sort_into_groups, take, width
from gamesim_gui.engine.rules.exhaustive import Finished, fork, sort_out
from gamesim_gui.engine.rules.phases import Agenda, Batch, Rules
from gamesim_gui.engine.rules.play import Listener, Outcomes, at_random, play_on
from gamesim_gui.engine.rules.scripted import Ragged, collate
from gamesim_gui.engine.sampling.alias import AliasTable
from gamesim_gui.engine.sampling.draws import Draws
from gamesim_gui.engine.sampling.histogram import histogram
from gamesim_gui.engine.sampling.samplers import PlainSampler, Played, PlayedOut, Recorder, counts_between
from gamesim_gui.engine.stopping import raise_if_stopped


class PathTree:
    """Every sequence of choices from a game's start, as deep as `limit` paths allow.

    Each node has its parent, its last choice and its chance. Batches are tagged with their nodes.
    """

    def __init__(self, rules: Rules, limit: int, stop: Event | None) -> None:
        self._rules = rules
        self._parents = [np.zeros(1, np.int32)]
        self._choices = [np.zeros(1, np.uint8)]
        self.chance: Floats = np.ones(1)
        self.endings: list[Finished] = []
        self.open = [Batch(rules.phase, 0, rules.start, np.zeros(1, np.int32))]
        while self.open and self.open[0].step < constants.MOST_TABLED_STEPS and self._can_grow(limit):
            self._grow(stop)
        self.parent = np.concatenate(self._parents)
        self.choice = np.concatenate(self._choices)

    def _can_grow(self, limit: int) -> bool:
        paths = sum(len(ending.cells[0]) for ending in self.endings)
        state_bytes = 0
        for batch in self.open:
            branches = batch.phase.chances(batch.state, batch.step).count_branches(width(batch.state))
            paths += branches
            state_bytes += branches * sum(field.nbytes for field in batch.state) // width(batch.state)
        return paths <= limit and state_bytes <= constants.MOST_OPEN_STATE_BYTES

    def _grow(self, stop: Event | None) -> None:
        chances = [self.chance]
        nodes = len(self.chance)
        agenda = Agenda()
        for batch in self.open:
            raise_if_stopped(stop)
            branches, moved = fork(batch)
            parents = batch.tags.take(branches.trial)
            self._parents.append(parents)
            self._choices.append(branches.choice)
            chances.append(self.chance.take(parents) * branches.chance)
            for part in sort_out(self._rules, moved._replace(tags=(moved.tags + nodes).astype(np.int32))):
                if isinstance(part, Finished):
                    self.endings.append(part)
                else:
                    agenda.add(part)
            nodes += len(parents)
        self.chance = np.concatenate(chances)
        self.open = [batch for by_step in agenda for batch in by_step.values()]


class PathTable:
    """A sampler that draws each trial's opening choices all at once from a table, and plays out the rest.

    Openings are numbered with the finished ones first, and then each open batch in turn.
    """

    def __init__(self, rules: Rules, tree: PathTree, stop: Event | None) -> None:
        self._rules = rules
        self.cells = rules.cells
        self._parent = tree.parent
        self._choice = tree.choice
        self._open = tree.open
        self._node = np.concatenate([ending.tags for ending in tree.endings] + [b.tags for b in tree.open])
        finished = np.concatenate([np.column_stack(ending.cells) for ending in tree.endings])
        self._open_edges = np.cumsum([len(finished), *(len(batch.tags) for batch in tree.open)])
        self._batch_of = np.repeat(np.arange(len(tree.open), dtype=np.uint16), np.diff(self._open_edges))
        self.outcomes: Outcomes = np.zeros((len(self._node), len(rules.partitions)), np.uint16)
        self.outcomes[: len(finished)] = finished

        chance = tree.chance.take(self._node)
        self.is_complete = not tree.open
        owned_of_a_byte = np.floor(chance[: len(finished)] * 256).sum()
        self._entry_bytes = 1 if owned_of_a_byte >= constants.LEAST_OWNED_BYTE_ENTRIES else 2
        self.block_size = constants.PATH_BLOCKS[self._entry_bytes]
        while self.block_size * chance[len(finished) :].sum() > PlainSampler(rules).block_size:
            self.block_size //= 2
        entries = 256**self._entry_bytes
        owned = np.floor(chance * entries)
        owned[len(finished) :] = 0
        self._share_out_entries(owned.astype(np.int64))
        raise_if_stopped(stop)
        spare = entries - len(self._opening_of_entry)
        self._remainders = AliasTable((chance * entries - owned) / spare if spare else np.ones(1))

    def _share_out_entries(self, owned: Counts) -> None:
        """Give each opening path its `owned` number of table entries.

        Paths with the same outcome get neighbouring entries, which are quick to add up.
        """
        owners = np.flatnonzero(owned)
        starts = owners
        if len(owners):
            order, starts = sort_into_groups((self.outcomes[owners].T,))
            # The order within a group is the sort's own affair, and must not reach the stream.
            group = np.repeat(np.arange(len(starts)), np.diff(starts, append=len(order)))
            owners = owners[order[np.lexsort((order, group))]]
        self._opening_of_entry = np.repeat(owners, owned[owners])
        self._group_starts = (owned[owners].cumsum() - owned[owners])[starts]
        self._group_cells = self.outcomes[owners[starts]]

    def play(self, draws: Draws, trials: int, stop: Event | None) -> Played:
        return _PlayedByPaths(self, draws.uniform(trials, self._entry_bytes), draws, stop)

    def paths(self, draws: Draws, trials: int, wanted: range, stop: Event | None) -> Ragged:
        entries = draws.uniform(trials, self._entry_bytes)
        theirs = entries[wanted.start : wanted.stop]
        spare = np.flatnonzero(self.is_spare(theirs))
        before = self.count_spare(entries[: wanted.start])
        recorder = Recorder(range(before, before + len(spare)))
        drawn, _ = self.play_spares(self.count_spare(entries), draws, recorder.listener, stop)
        openings = self._choices(self.openings(theirs, drawn[before : before + len(spare)]))
        return collate(
            [*openings, *((spare[trials], choices) for trials, choices in recorder.heard)], len(wanted)
        )

    def play_spares(
        self, count: int, draws: Draws, listener: Listener | None, stop: Event | None
    ) -> tuple[Array, Outcomes]:
        """Draw again for the trials whose entries no path owns, and return their openings and outcomes."""
        openings = self._remainders.draw(draws, count)
        outcomes = self.outcomes.take(openings, axis=0)
        play_on(self._rules, self._unfinished(openings), outcomes, at_random(draws), listener, stop)
        return openings, outcomes

    def openings(self, entries: Array, of_spares: Array | int) -> Array:
        """Return the opening path that owns each table entry, taking `of_spares` where none does."""
        spare = self.is_spare(entries)
        openings = np.empty(len(entries), np.intp)
        openings[~spare] = self._opening_of_entry[entries[~spare]]
        openings[spare] = of_spares
        return openings

    def count(self, entries: Array) -> tuple[Counts, int]:
        """Return the counts of the trials whose entries belong to a path, and the number of other trials."""
        held = histogram(entries, 256**self._entry_bytes)
        owned = len(self._opening_of_entry)
        counts = np.zeros(self.cells, np.int64)
        totals = np.add.reduceat(held[:owned], self._group_starts)
        for cells in self._group_cells.T:
            np.add.at(counts, cells, totals)
        return counts, len(entries) - int(totals.sum())

    def count_runs(self, entries: Array, cuts: Array) -> Counts:
        """Count the trials between each index in `cuts` and the next, as a row each.

        A row has the counts of the trials whose entries belong to a path, and then the number of other
        trials.
        """
        counts = counts_between(self._outcome_of_entry.take(entries, axis=0), cuts, self.cells + 1)
        counts[:, -1] //= self.outcomes.shape[1]
        return counts

    @cached_property
    def _outcome_of_entry(self) -> Outcomes:
        table = np.full((256**self._entry_bytes, self.outcomes.shape[1]), self.cells, np.uint16)
        table[: len(self._opening_of_entry)] = self.outcomes[self._opening_of_entry]
        return table

    def is_spare(self, entries: Array) -> Mask:
        return entries >= len(self._opening_of_entry)

    def count_spare(self, entries: Array) -> int:
        has_spares = len(self._opening_of_entry) < 256**self._entry_bytes
        return int(np.count_nonzero(self.is_spare(entries))) if has_spares else 0

    def _unfinished(self, openings: Array) -> list[Batch]:
        """Return the trials whose openings leave them playing, tagged with their places in `openings`."""
        if not self._open:
            return []
        places = np.flatnonzero(openings >= int(self._open_edges[0]))
        batch_of = self._batch_of.take(openings.take(places) - int(self._open_edges[0]))
        places = places.take(np.argsort(batch_of, kind="stable"))
        groups = np.split(places, np.bincount(batch_of, minlength=len(self._open)).cumsum()[:-1])
        return [
            batch._replace(state=take(batch.state, openings.take(group) - first), tags=group)
            for batch, first, group in zip(self._open, self._open_edges, groups, strict=False)
            if len(group)
        ]

    def _choices(self, openings: Array) -> list[tuple[Array, Array]]:
        """Return the choices along opening paths, step by step, as (indices into `openings`, choices)."""
        places = np.arange(len(openings))
        nodes = self._node[openings]
        pieces = []
        while len(nodes):
            pieces.append((places, self._choice[nodes]))
            nodes = self._parent[nodes]
            places = places[nodes > 0]
            nodes = nodes[nodes > 0]
        return pieces[::-1]


@dataclass
class _PlayedByPaths:
    table: PathTable
    entries: Array
    draws: Draws
    stop: Event | None
    _spares: Played | None = None

    def spares(self, count: int) -> Played:
        """Return the results, in order, of the `count` trials that drew an entry which no path owns.

        They are played on demand, since counting a whole block finds their number with no further pass.
        """
        if self._spares is None:
            _, outcomes = self.table.play_spares(count, self.draws, None, self.stop)
            self._spares = PlayedOut(self.table.cells, outcomes)
        return self._spares

    def count(self, first: int, end: int) -> Counts:
        counts, spare = self.table.count(self.entries[first:end])
        if not spare:
            return counts
        before = self.table.count_spare(self.entries[:first])
        after = self.table.count_spare(self.entries[end:])
        return counts + self.spares(before + spare + after).count(before, before + spare)

    def count_runs(self, cuts: Array) -> Counts:
        counts = self.table.count_runs(self.entries[cuts[0] : cuts[-1]], cuts)
        spares = self.table.count_spare(self.entries[: cuts[0]]) + np.append(0, counts[:, -1].cumsum())
        after = self.table.count_spare(self.entries[cuts[-1] :])
        return counts[:, :-1] + self.spares(int(spares[-1]) + after).count_runs(spares)

    def outcomes(self) -> Outcomes:
        outcomes: Outcomes = self.table.outcomes.take(self.table.openings(self.entries, 0), axis=0)
        spare = np.flatnonzero(self.table.is_spare(self.entries))
        outcomes[spare] = self.spares(len(spare)).outcomes()
        return outcomes


def make_path_table(rules: Rules, limit: int, stop: Event | None = None) -> PathTable | None:
    """Make a table of at most `limit` openings, or return None if too few trials would end inside it."""
    tree = PathTree(rules, limit, stop)
    if sum(tree.chance.take(ending.tags).sum() for ending in tree.endings) < constants.LEAST_FINISHED_SHARE:
        return None
    return PathTable(rules, tree, stop)
