"""What the studies of many runs share."""

from collections.abc import Callable, Sequence
from threading import Event
from typing import NamedTuple

import numpy as np

from gamesim_gui.analysis.rates import Estimates, Rate, Rates
from gamesim_gui.engine.arrays import Floats
from gamesim_gui.engine.model import Model
from gamesim_gui.engine.run import Made, Run
from gamesim_gui.engine.runner import grow
from gamesim_gui.text.errors import TooLargeError

Progress = Callable[[float], None]
"""Hears the fraction that is done."""


class StudyOptions(NamedTuple):
    """How a study is carried out. None of it changes the result."""

    threads: int | None = None
    stop: Event | None = None
    progress: Progress = lambda _: None


def odds_or_none(game: Model, stop: Event | None = None) -> Floats | None:
    try:
        return game.exact(stop)
    except TooLargeError:
        return None


def fresh_run(
    game: Made, seed: int, goals: Sequence[int], options: StudyOptions, checkpoints: Sequence[int]
) -> Run[Made]:
    """A fresh run, with its progress reported."""
    run = Run.empty(game, seed)
    for run in grow(run, goals, options.threads, options.stop, checkpoints):  # noqa: B020 (the same run, further on)
        options.progress(run.total / sum(goals))
    return run


def stacked(rate: Rate, series: Sequence[Estimates]) -> Estimates:
    """One rate as each of several runs found it."""
    parts = (np.concatenate([getattr(each, part) for each in series]) for part in ("hits", "of", "exact"))
    return Estimates(Rates([rate] * len(series)), *parts)
