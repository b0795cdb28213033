"""Playing trials to their ends, on choices that come from random draws or from a script."""

from collections.abc import Callable, Iterable
from threading import Event
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from gamesim_gui.engine.arrays import Array, Mask, State, copies, join, join_arrays, take
from gamesim_gui.engine.rules.chances import Randomness
from gamesim_gui.engine.rules.phases import Agenda, Batch, Ending, Phase, Rules, join_batches
from gamesim_gui.engine.stopping import raise_if_stopped
from gamesim_gui.engine.stream_constants import RIDERS_DIVISOR

Chooser: TypeAlias = Callable[[Batch, Mask], Array]
"""A function that returns the next choice of every trial in a batch.

Its second argument marks the trials that are still playing.
"""

Outcomes: TypeAlias = Array
"""How trials ended: a row for each, with the indices of the tally's cells that it counts in."""


class Move(NamedTuple):
    """One step of several trials: their state before, their choices, and their state after."""

    phase: Phase[Any]
    step: int
    trials: Array
    before: Any
    choices: Array
    after: Any


class Listener(NamedTuple):
    """A function, `hear`, to call with every move made by a range of `trials`.

    The moves number those trials from the start of the range.
    """

    trials: range
    hear: Callable[[Move], None]


def at_random(draws: Randomness) -> Chooser:
    return lambda batch, _: batch.phase.chances(batch.state, batch.step).draw(draws, len(batch.tags))


def play(
    rules: Rules, trials: int, choose: Chooser, listener: Listener | None = None, stop: Event | None = None
) -> Outcomes:
    """Play whole trials, and return the cells that each one marks."""
    outcomes = np.empty((trials, len(rules.partitions)), np.uint16)
    start = Batch(rules.phase, 0, copies(rules.start, trials), np.arange(trials))
    play_on(rules, [start], outcomes, choose, listener, stop)
    return outcomes


def play_on(
    rules: Rules,
    batches: Iterable[Batch],
    outcomes: Outcomes,
    choose: Chooser,
    listener: Listener | None = None,
    stop: Event | None = None,
) -> None:
    """Play unfinished trials to their ends, and write each to the row of `outcomes` given by its tag."""
    agenda = Agenda(batches)
    for arrivals in agenda:
        ended = _play_phase(arrivals, choose, listener, stop)
        trials = join_arrays([batch.tags for batch in ended])
        steps = np.array([batch.step for batch in ended], np.uint16).repeat([len(b.tags) for b in ended])
        for leaving in ended[0].phase.close(join([batch.state for batch in ended]), steps):
            rows = trials[leaving.which]
            if isinstance(leaving, Ending):
                for partition, cells in zip(outcomes.T, rules.tally_cells(leaving, len(rows)), strict=True):
                    partition[rows] = cells
            else:
                agenda.add(Batch(leaving.phase, 0, leaving.state, rows))


def _play_phase(
    arrivals: dict[int, Batch], choose: Chooser, listener: Listener | None, stop: Event | None
) -> list[Batch]:
    """Play one phase in lockstep, and return the trials in batches as they ended.

    Later arrivals join when play reaches their step.
    """
    ended = []
    while arrivals:
        batch = arrivals.pop(min(arrivals))
        playing = np.ones(len(batch.tags), np.bool_)
        left = len(playing)
        while left:
            raise_if_stopped(stop)
            choices = choose(batch, playing)
            state = batch.phase.advance(batch.state, batch.step, choices)
            if listener:
                _tell(listener, batch, playing, choices, state)
            batch = Batch(batch.phase, batch.step + 1, state, batch.tags)
            over = batch.phase.over(state, batch.step)
            if over is True and left == len(playing):
                ended.append(batch)
                break
            if over is not False:
                (finished,) = (over & playing).nonzero()
                if len(finished):
                    ended.append(_part(batch, finished))
                    playing[finished] = False
                    left -= len(finished)
            few_are_playing = left < len(playing) // RIDERS_DIVISOR
            if left and (few_are_playing or batch.step in arrivals):
                batch = _part(batch, np.flatnonzero(playing))
                if batch.step in arrivals:
                    batch = join_batches([batch, arrivals.pop(batch.step)])
                left = len(batch.tags)
                playing = np.ones(left, np.bool_)
    return ended


def _part(batch: Batch, places: Array) -> Batch:
    return Batch(batch.phase, batch.step, take(batch.state, places), batch.tags.take(places))


def _tell(listener: Listener, batch: Batch, playing: Mask, choices: Array, after: State) -> None:
    """Tell a listener of a move, in those of its trials that are still playing."""
    first, end = listener.trials.start, listener.trials.stop
    (heard,) = (playing & (batch.tags >= first) & (batch.tags < end)).nonzero()
    if not len(heard):
        return
    if len(heard) < len(playing):
        batch = _part(batch, heard)
        choices = choices[heard]
        after = take(after, heard)
    listener.hear(Move(batch.phase, batch.step, batch.tags - first, batch.state, choices, after))
