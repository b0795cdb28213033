"""A sampler plays a block of trials at random. The plain one is here, and the two tables are quicker."""

from dataclasses import dataclass
from threading import Event
from typing import Protocol

import numpy as np

from gamesim_gui.engine import stream_constants as constants
from gamesim_gui.engine.arrays import Array, Counts
from gamesim_gui.engine.rules.phases import Rules
from gamesim_gui.engine.rules.play import Listener, Move, Outcomes, at_random, play
from gamesim_gui.engine.rules.scripted import Ragged, collate
from gamesim_gui.engine.sampling.draws import Draws
from gamesim_gui.engine.sampling.histogram import histogram


class Played(Protocol):
    """The outcomes of a played block, any range of which can be counted. Trials are indexed from 0."""

    def count(self, first: int, end: int) -> Counts: ...

    def count_runs(self, cuts: Array) -> Counts:
        """Return a row of counts for the trials from each index in `cuts` up to the next."""

    def outcomes(self) -> Outcomes: ...


class Sampler(Protocol):
    @property
    def block_size(self) -> int:
        """The most trials played at once: a power of two, and milliseconds of work."""

    def play(self, draws: Draws, trials: int, stop: Event | None) -> Played: ...

    def paths(self, draws: Draws, trials: int, wanted: range, stop: Event | None) -> Ragged:
        """Return the choices that some of the trials make when `play` is given the same draws."""


def counts_between(outcomes: Outcomes, cuts: Array, cells: int) -> Counts:
    """Count the outcomes of the trials from each index in `cuts` up to the next, as a row each.

    Each row's cells are moved to a range of their own, so that one pass counts them all.
    """
    moved = np.repeat(np.arange(len(cuts) - 1) * cells, np.diff(cuts) * outcomes.shape[1])
    moved += outcomes.ravel()
    return np.bincount(moved, minlength=(len(cuts) - 1) * cells).reshape(-1, cells)


@dataclass(frozen=True)
class PlayedOut:
    cells: int
    all_outcomes: Outcomes

    def count(self, first: int, end: int) -> Counts:
        marked = self.all_outcomes[first:end].ravel()
        return histogram(marked.astype(np.uint8) if self.cells <= 256 else marked, self.cells)

    def count_runs(self, cuts: Array) -> Counts:
        return counts_between(self.all_outcomes[cuts[0] : cuts[-1]], cuts, self.cells)

    def outcomes(self) -> Outcomes:
        return self.all_outcomes


class Recorder:
    """A record of the choices that a range of trials make."""

    def __init__(self, trials: range) -> None:
        self.heard: list[tuple[Array, Array]] = []
        self.listener = Listener(trials, self._hear)

    def _hear(self, move: Move) -> None:
        self.heard.append((move.trials, move.choices))


@dataclass(frozen=True)
class PlainSampler:
    """A sampler that runs the rules on every choice of every trial."""

    rules: Rules

    @property
    def block_size(self) -> int:
        large = sum(field.nbytes for field in self.rules.start) > constants.LARGE_STATE_BYTES
        return constants.PLAIN_BLOCK_OF_LARGE_STATES if large else constants.PLAIN_BLOCK

    def play(self, draws: Draws, trials: int, stop: Event | None) -> Played:
        return PlayedOut(self.rules.cells, play(self.rules, trials, at_random(draws), stop=stop))

    def paths(self, draws: Draws, trials: int, wanted: range, stop: Event | None) -> Ragged:
        recorder = Recorder(wanted)
        play(self.rules, trials, at_random(draws), recorder.listener, stop)
        return collate(recorder.heard, len(wanted))
