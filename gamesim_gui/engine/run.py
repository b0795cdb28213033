"""A run: the counts so far, and the counts at each checkpoint on the way. Nothing here ever changes."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Generic, NamedTuple, Self, TypeVar

import numpy as np

from gamesim_gui.engine.arrays import Counts
from gamesim_gui.engine.checkpoints import between
from gamesim_gui.engine.model import Model
from gamesim_gui.engine.stream_constants import STREAM_VERSION

M = TypeVar("M", bound=Model, covariant=True)
Made = TypeVar("Made", bound=Model)


class Tally(NamedTuple):
    """The counts of a stream's first so many trials."""

    trials: int
    counts: Counts


@dataclass(frozen=True, eq=False)
class Track:
    """One stream's share of a run."""

    tally: Tally
    history: tuple[Tally, ...] = ()

    def plus(self, pieces: Sequence[Tally], checkpoints: Sequence[int]) -> Track:
        """With the next trials added, in pieces that do not straddle a checkpoint."""
        tally, passed = self.tally, []
        for piece in pieces:
            tally = Tally(tally.trials + piece.trials, tally.counts + piece.counts)
            if between(checkpoints, tally.trials - 1, tally.trials):
                passed.append(tally)
        return Track(tally, (*self.history, *passed) if passed else self.history)


@dataclass(frozen=True, eq=False)
class Run(Generic[M]):
    """The first trials of each of a game's streams, under one seed."""

    game: M
    seed: int
    tracks: tuple[Track, ...]
    seconds: float = 0.0
    """Time spent simulating."""
    stream_version: int = STREAM_VERSION
    choices: Mapping[str, str] = field(default_factory=dict)
    """The choices of the lesson's pages, from which their studies are worked out again."""
    threads: int = 0
    """The most that have worked on it at once, where that is known."""
    kept: Run[M] | None = None
    """An earlier run, to compare this one with."""

    @staticmethod
    def empty(game: Made, seed: int) -> Run[Made]:
        return Run(
            game, seed, tuple(Track(Tally(0, np.zeros(rules.cells, np.int64))) for rules in game.rules)
        )

    @cached_property
    def trials(self) -> tuple[int, ...]:
        """How many trials each stream has had."""
        return tuple(track.tally.trials for track in self.tracks)

    @property
    def total(self) -> int:
        return sum(self.trials)

    @cached_property
    def counts(self) -> Counts:
        """A row for each stream, a column for each cell."""
        return np.stack([track.tally.counts for track in self.tracks])

    def with_track(self, stream: int, track: Track) -> Self:
        return replace(self, tracks=(*self.tracks[:stream], track, *self.tracks[stream + 1 :]))

    def with_trial(self, stream: int, cells: Sequence[int]) -> Self:
        """With the stream's next trial counted."""
        piece = Tally(1, np.bincount(cells, minlength=self.game.rules[stream].cells))
        return self.with_track(stream, self.tracks[stream].plus([piece], self.game.checkpoints))

    def part_way_from(self, earlier: Run[Model], fraction: float) -> Self:
        """This run as it stood at its last checkpoints within a fraction of the way from an earlier state."""
        tracks = []
        for then, now in zip(earlier.tracks, self.tracks, strict=True):
            level = then.tally.trials + fraction * (now.tally.trials - then.tally.trials)
            history = now.history[: bisect_right(now.history, level, key=lambda tally: tally.trials)]
            tracks.append(Track(history[-1], history) if len(history) > len(then.history) else then)
        return replace(self, tracks=tuple(tracks))
