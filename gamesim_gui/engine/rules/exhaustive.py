"""The exhaustive driver finds exact odds by following every branch of the rules, and merging equal states."""

from collections.abc import Callable, Iterator
from threading import Event
from typing import NamedTuple

import numpy as np

from gamesim_gui.engine.arrays import Array, Floats, sort_into_groups, take, width
from gamesim_gui.engine.rules.chances import Branches
from gamesim_gui.engine.rules.phases import Agenda, Batch, Handover, Rules, join_batches
from gamesim_gui.engine.stopping import raise_if_stopped
from gamesim_gui.engine.stream_constants import MOST_TABLED_STEPS
from gamesim_gui.text.errors import TooLargeError

MAX_STATES = 15_000_000
"""The most distinct states in all before exact odds are given up: a few seconds' work."""
MAX_STATES_AT_ONCE = 2_000_000
"""The most states at one step before exact odds are given up, which holds memory under 1 GB."""
_NEGLIGIBLE = 1e-18
"""The chance below which exact odds ignore unfinished trials, in a game that can go on for ever."""
_MOST_STEPS = 2**16 - 1


class Finished(NamedTuple):
    """Trials that have ended, each with its tag and the cells of the tally that it counts in.

    A tag is the number or chance that the trial carried in its batch.
    """

    tags: Array
    cells: tuple[Array, ...]


def fork(batch: Batch) -> tuple[Branches, Batch]:
    """Make every possible next choice in each trial of a batch, and return those branches and the new states.

    Each new state is tagged with the index of its branch.
    """
    branches = batch.phase.chances(batch.state, batch.step).branches(width(batch.state))
    state = batch.phase.advance(take(batch.state, branches.trial), batch.step, branches.choice)
    return branches, Batch(batch.phase, batch.step + 1, state, np.arange(len(branches.trial)))


def sort_out(rules: Rules, batch: Batch) -> Iterator[Batch | Finished]:
    """Split trials that have just moved into batches that go on, and trials that are finished."""
    over = np.full(len(batch.tags), batch.phase.over(batch.state, batch.step))
    going, ended = np.flatnonzero(~over), np.flatnonzero(over)
    if len(going):
        yield batch._replace(state=take(batch.state, going), tags=batch.tags[going])
    if len(ended):
        tags = batch.tags[ended]
        steps = np.full(len(ended), batch.step, np.uint16)
        for leaving in batch.phase.close(take(batch.state, ended), steps):
            their_tags = tags[leaving.which]
            if isinstance(leaving, Handover):
                yield Batch(leaving.phase, 0, leaving.state, their_tags)
            else:
                yield Finished(their_tags, rules.tally_cells(leaving, len(their_tags)))


def exact_odds(
    rules: Rules,
    start: Batch | None = None,
    stop: Event | None = None,
    visit: Callable[[Batch], None] | None = None,
    most_states: int = MAX_STATES,
) -> Floats:
    """Return the chance of each cell of the tally, from the start or from a batch tagged with chances.

    `visit` sees the distinct states before each step, tagged with the chance of reaching them.
    """
    odds = np.zeros(rules.cells)
    agenda = Agenda([start or Batch(rules.phase, 0, rules.start, np.ones(1))])
    visited = 0
    for arrivals in agenda:
        while arrivals:
            raise_if_stopped(stop)
            batch = _merge(arrivals.pop(min(arrivals)))
            if batch.step > MOST_TABLED_STEPS and batch.tags.sum() < _NEGLIGIBLE:
                continue
            visited += len(batch.tags)
            if batch.step >= _MOST_STEPS or visited > most_states or len(batch.tags) > MAX_STATES_AT_ONCE:
                raise TooLargeError(
                    f"The game tree is too large for exact odds: the limit is {most_states:,} positions, "
                    f"and {MAX_STATES_AT_ONCE:,} at any one step."
                )
            if visit:
                visit(batch)
            raise_if_stopped(stop)
            branches, moved = fork(batch)
            for part in sort_out(rules, moved._replace(tags=batch.tags[branches.trial] * branches.chance)):
                raise_if_stopped(stop)
                if isinstance(part, Finished):
                    for cells in part.cells:
                        odds += np.bincount(cells, part.tags, rules.cells)
                elif part.phase is batch.phase:
                    waiting = arrivals.get(part.step)
                    arrivals[part.step] = join_batches([waiting, part]) if waiting else part
                else:
                    agenda.add(part)
    return odds


def _merge(batch: Batch) -> Batch:
    """Return a batch with its equal states made one, and their chances added up."""
    order, starts = sort_into_groups(batch.state)
    return batch._replace(
        state=take(batch.state, order[starts]), tags=np.add.reduceat(batch.tags[order], starts)
    )
