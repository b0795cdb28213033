"""The scripted driver plays recorded choices again."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from gamesim_gui.engine.arrays import Array, Mask
from gamesim_gui.engine.rules.chances import Randomness
from gamesim_gui.engine.rules.phases import Batch, Rules
from gamesim_gui.engine.rules.play import Chooser, Listener, Move, play


class Ragged(NamedTuple):
    """A list for each trial, end to end. Trial i has `items[edges[i]:edges[i + 1]]`."""

    items: Array
    edges: Array

    @property
    def trials(self) -> int:
        return len(self.edges) - 1

    def of(self, trial: int) -> Array:
        return self.items[self.edges[trial] : self.edges[trial + 1]]

    def part(self, first: int, end: int) -> "Ragged":
        return Ragged(self.items, self.edges[first : end + 1])


def collate(pieces: Iterable[tuple[Array, Array]], trials: int) -> Ragged:
    """Regroup items by trial, keeping each trial's items in order.

    Each piece is one moment's pair of arrays: some trials' indices, and an item for each of them.
    """
    owners, items = (np.concatenate(column) for column in zip(*pieces, strict=True))
    edges = np.concatenate([[0], np.bincount(owners, minlength=trials).cumsum()])
    return Ragged(items[np.argsort(owners, kind="stable")], edges)


def one_path(choices: Sequence[int]) -> Ragged:
    return Ragged(np.array(list(choices), np.uint16), np.array([0, len(choices)]))


def scripted(paths: Ragged, then: Randomness | None = None) -> Chooser:
    """Return a chooser that makes each trial's recorded choices. Later ones come from `then`, or are 0."""
    cursor = paths.edges[:-1].copy()

    def choose(batch: Batch, playing: Mask) -> Array:
        chances = batch.phase.chances(batch.state, batch.step)
        choices = chances.draw(then, len(playing)) if then else np.zeros(len(playing), chances.dtype)
        (places,) = (playing & (cursor[batch.tags] < paths.edges[1:][batch.tags])).nonzero()
        trials = batch.tags[places]
        choices[places] = paths.items[cursor[trials]]
        cursor[trials] += 1
        return choices

    return choose


def moves_of(rules: Rules, choices: Sequence[int]) -> list[Move]:
    """Return every move of the one trial that makes these choices."""
    moves: list[Move] = []
    play(rules, 1, scripted(one_path(choices)), Listener(range(1), moves.append))
    return moves
