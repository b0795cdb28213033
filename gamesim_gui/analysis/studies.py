"""A study is slow work that a page needs, such as a repeat or a sweep. The window does it on a worker."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from threading import Event
from typing import Generic, NamedTuple, TypeAlias, TypeVar

from gamesim_gui.engine.arrays import Floats
from gamesim_gui.engine.model import Model
from gamesim_gui.text.errors import TooLargeError

F = TypeVar("F")

Progress: TypeAlias = Callable[[float], None]
"""A function that is told what fraction of some work is done."""


class StudyOptions(NamedTuple):
    """A study's threads, cancel event and progress callback. None of them changes what it finds."""

    threads: int | None = None
    stop: Event | None = None
    progress: Progress = lambda _: None


class Study(ABC, Generic[F]):
    """Slow work, such as a sweep, whose result has the type `F`.

    Each is a frozen dataclass of its inputs, so equal studies give the same result.
    """

    @abstractmethod
    def run(self, options: StudyOptions, earlier: F | None) -> Iterator[F]:
        """Yield ever more complete findings. What an `earlier` study of this kind found may save work."""

    def finish(self, options: StudyOptions) -> F:
        """Carry out the whole study, and return its last finding."""
        (found,) = deque(self.run(options, None), maxlen=1)
        return found


@dataclass(frozen=True)
class Finding(Generic[F]):
    """What a study has found so far, kept with that study."""

    study: Study[F]
    found: F


def odds_or_none(game: Model, stop: Event | None = None) -> Floats | None:
    """Return a game's exact odds, or None if its tree is too large to work them out."""
    try:
        return game.exact(stop)
    except TooLargeError:
        return None
