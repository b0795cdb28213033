"""A run holds the counts so far, and the counts at each checkpoint on the way. It is never changed."""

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
    """How often each outcome happened in a stream's first `trials` trials."""

    trials: int
    counts: Counts


@dataclass(frozen=True, eq=False)
class Track:
    """One stream's share of a run: its tally now, and its tally at each checkpoint."""

    tally: Tally
    history: tuple[Tally, ...] = ()

    def plus(self, pieces: Sequence[Tally], checkpoints: Sequence[int]) -> Track:
        """Return the track with the tallies of its next trials added. No piece may cross a checkpoint."""
        tally = self.tally
        passed = []
        for piece in pieces:
            tally = Tally(tally.trials + piece.trials, tally.counts + piece.counts)
            if between(checkpoints, tally.trials - 1, tally.trials):
                passed.append(tally)
        return Track(tally, (*self.history, *passed) if passed else self.history)


@dataclass(frozen=True, eq=False)
class Run(Generic[M]):
    """A game, a seed, and the counts of the trials played so far in each stream."""

    game: M
    seed: int
    tracks: tuple[Track, ...]
    seconds: float = 0.0
    stream_version: int = STREAM_VERSION
    picks: Mapping[str, str] = field(default_factory=dict)
    """The options chosen on the lesson's pages, kept so that their results can be redone."""
    threads: int = 0
    """The most threads that have played the run at once, or 0 if that is not known."""
    kept: Run[M] | None = None
    """An earlier run that the user has kept, to compare with this one."""

    @staticmethod
    def empty(game: Made, seed: int) -> Run[Made]:
        return Run(
            game, seed, tuple(Track(Tally(0, np.zeros(rules.cells, np.int64))) for rules in game.rules)
        )

    @cached_property
    def trials(self) -> tuple[int, ...]:
        return tuple(track.tally.trials for track in self.tracks)

    @property
    def total(self) -> int:
        return sum(self.trials)

    @cached_property
    def counts(self) -> Counts:
        """How often each outcome happened, with a row per stream and a column per cell."""
        return np.stack([track.tally.counts for track in self.tracks])

    def with_track(self, stream: int, track: Track) -> Self:
        return replace(self, tracks=(*self.tracks[:stream], track, *self.tracks[stream + 1 :]))

    def with_trial(self, stream: int, cells: Sequence[int]) -> Self:
        """Return the run with a stream's next trial counted, given the cells that it marks."""
        piece = Tally(1, np.bincount(cells, minlength=self.game.rules[stream].cells))
        return self.with_track(stream, self.tracks[stream].plus([piece], self.game.checkpoints))

    def part_way_from(self, earlier: Run[Model], fraction: float) -> Self:
        """Return this run wound back to `fraction` of the way from `earlier` to now.

        Each stream goes back to its last checkpoint at or before that point.
        """
        tracks = []
        for then, now in zip(earlier.tracks, self.tracks, strict=True):
            level = then.tally.trials + fraction * (now.tally.trials - then.tally.trials)
            history = now.history[: bisect_right(now.history, level, key=lambda tally: tally.trials)]
            tracks.append(Track(history[-1], history) if len(history) > len(then.history) else then)
        return replace(self, tracks=tuple(tracks))
