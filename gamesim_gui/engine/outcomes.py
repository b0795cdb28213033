"""The outcome of each trial of a run, in order."""

from collections.abc import Iterator
from threading import Event

from gamesim_gui.engine.model import Model
from gamesim_gui.engine.rules.play import Outcomes


def outcomes_of(
    game: Model, seed: int, stream: int, trials: range, stop: Event | None = None
) -> Iterator[Outcomes]:
    """Yield the outcomes of a range of a stream's trials, a block at a time. Trials count from 0 here."""
    for block in game.streams[stream].blocks(trials.start, trials.stop, stop):
        start = block.trials.start
        yield block.play(seed, stop).outcomes()[max(0, trials.start - start) : trials.stop - start]
