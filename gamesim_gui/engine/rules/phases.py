"""A game's rules are phases of choices, written over any number of trials at once.

Rules never draw a random number. `play` gives them random or scripted choices, and `exhaustive` gives them
every choice in turn.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeAlias

import numpy as np

from gamesim_gui.engine.arrays import Array, Mask, S, State, join, join_arrays
from gamesim_gui.engine.rules.chances import MOST_OPTIONS, Chances

Which: TypeAlias = Array | slice
ALL = slice(None)


class Ending(NamedTuple):
    """The trials that are over, and the cells (counters) of the tally that each adds to."""

    which: Which
    cells: tuple[Array, ...]
    """An array for each set of counters (such as winners, or lengths), with each trial's counter from 0."""


class Handover(NamedTuple):
    """The trials that go on to another phase, and their state there."""

    which: Which
    phase: Phase[Any]
    state: State


Exits: TypeAlias = Iterator[Ending | Handover]


class Phase(ABC, Generic[S]):
    """A stretch of one or more choices under one rule. `step` counts the choices made in it."""

    order = 0
    """A phase hands over only to phases of a higher order."""

    @abstractmethod
    def chances(self, state: S, step: int) -> Chances:
        """Return the odds of the next choice."""

    @abstractmethod
    def advance(self, state: S, step: int, choices: Array) -> S:
        """Return a new state, one choice later. Finished trials may be advanced too, and are then ignored."""

    @abstractmethod
    def over(self, state: S, step: int) -> Mask | bool:
        """Say whether the phase has ended, for all trials or for each."""

    @abstractmethod
    def close(self, state: S, steps: Array) -> Iterable[Ending | Handover]:
        """Say what becomes of trials in which the phase has ended, each after its number of steps."""


@dataclass(frozen=True)
class Rules:
    """A game's first phase, its opening state, and the sizes of its groups of counters."""

    phase: Phase[Any]
    start: State
    """The state that every trial starts from. Its arrays hold just one trial."""
    partitions: tuple[int, ...]
    """The sizes of the tally's groups of counters, in order. A trial adds 1 to one counter in each."""

    def __post_init__(self) -> None:
        if self.cells >= MOST_OPTIONS:
            raise ValueError(f"a tally has fewer than {MOST_OPTIONS:,} cells, not {self.cells:,}")

    @property
    def cells(self) -> int:
        return sum(self.partitions)

    def tally_cells(self, ending: Ending, trials: int) -> tuple[Array, ...]:
        """Convert an ending's cells from indices within each partition to indices in the whole tally.

        Every driver and table reads its endings through this method. It raises ValueError unless each of the
        `trials` marks one cell inside each partition.
        """
        if len(ending.cells) != len(self.partitions):
            raise ValueError(
                f"an Ending needs a tuple with one array for each of the partitions {self.partitions},"
                f" but it has {len(ending.cells)}"
            )
        placed = []
        offset = 0
        for partition, given in enumerate(ending.cells):
            cells = self._checked(partition, np.asarray(given), trials)
            placed.append(cells + np.uint16(offset) if offset else cells)
            offset += self.partitions[partition]
        return tuple(placed)

    def _checked(self, partition: int, cells: Array, trials: int) -> Array:
        """Return one partition's cells as uint16. Raise ValueError unless each trial has one, in range."""
        if cells.shape != (trials,) or cells.dtype.kind not in "biu":
            raise ValueError(
                f"partition {partition} of {self.partitions} needs a whole number for each trial that ends,"
                f" in shape {(trials,)}, but an Ending has {cells.dtype} in shape {cells.shape}"
            )
        size = self.partitions[partition]
        least = int(cells.min(initial=0)) if cells.dtype.kind == "i" else 0
        most = int(cells.max(initial=0))
        if least < 0 or most >= size:
            raise ValueError(
                f"partition {partition} of {self.partitions} has cells 0 to {size - 1}, but an Ending marks"
                f" cell {least if least < 0 else most}; each partition's cells count from 0"
            )
        return cells.astype(np.uint16, copy=False)


class Batch(NamedTuple):
    """Trials at the same step of one phase. Drivers tag each with its number or its chance."""

    phase: Phase[Any]
    step: int
    state: State
    tags: Array


def join_batches(batches: list[Batch]) -> Batch:
    return batches[0]._replace(
        state=join([batch.state for batch in batches]), tags=join_arrays([batch.tags for batch in batches])
    )


class Agenda:
    """The batches waiting to be played, handed out a phase at a time in the phases' order."""

    def __init__(self, batches: Iterable[Batch] = ()) -> None:
        self._waiting: dict[Phase[Any], dict[int, list[Batch]]] = {}
        for batch in batches:
            self.add(batch)

    def add(self, batch: Batch) -> None:
        if len(batch.tags):
            self._waiting.setdefault(batch.phase, {}).setdefault(batch.step, []).append(batch)

    def __iter__(self) -> Iterator[dict[int, Batch]]:
        """Yield each phase's batches by step, including those that are added on the way."""
        while self._waiting:
            by_step = self._waiting.pop(min(self._waiting, key=lambda phase: phase.order))
            yield {step: join_batches(batches) for step, batches in by_step.items()}
