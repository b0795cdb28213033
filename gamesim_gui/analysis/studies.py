"""What the studies of many runs share."""

from collections.abc import Callable
from threading import Event
from typing import NamedTuple

from gamesim_gui.engine.arrays import Floats
from gamesim_gui.engine.model import Model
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
