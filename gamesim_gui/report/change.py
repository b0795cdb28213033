"""A change is what a click, a drag or typing on a page asks for. The window carries it out."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeAlias, TypeVar

from gamesim_gui.classroom.classes import ClassWork
from gamesim_gui.report.choices import Choice, Memory

T = TypeVar("T")


@dataclass(frozen=True)
class Choose:
    """Set a choice to a text. An empty text brings back its default."""

    choice: Choice[Any]
    text: str


@dataclass(frozen=True)
class Remember(Generic[T]):
    memory: Memory[T]
    value: T


@dataclass(frozen=True)
class OpenPage:
    name: str


@dataclass(frozen=True)
class EditSettings:
    """Give new values to some of the game's settings, by their names."""

    values: Mapping[str, Any]


@dataclass(frozen=True)
class SetClassWork:
    """Replace the present class's guesses and rows under the present rules."""

    work: ClassWork


@dataclass(frozen=True)
class KeepRun:
    """Set the run aside, to compare with later ones."""


@dataclass(frozen=True)
class ForgetKeptRun:
    """Stop comparing with the run that was set aside."""


@dataclass(frozen=True)
class FindTrial:
    """Search the run's seed for a trial that counts toward the named rate, and open it."""

    rate: str


@dataclass(frozen=True)
class OpenTrials:
    """Put some trials of one stream in the log, by their numbers from 1."""

    stream: int
    numbers: range
    description: str


@dataclass(frozen=True)
class AddSamples:
    """Take this many more samples on the page on show."""

    more: int


@dataclass(frozen=True)
class RunTo:
    """Bring every stream up to this many trials."""

    trials: int


@dataclass(frozen=True)
class StartStudy:
    """Start the slow work of the page on show afresh, for a page that does it only on request."""


@dataclass(frozen=True)
class UseThreads:
    """Play runs on this many threads, or on all the cores for None."""

    threads: int | None


@dataclass(frozen=True)
class CopyText:
    """Put a text on the clipboard. It is written only when it is asked for."""

    write: Callable[[], str]


@dataclass(frozen=True)
class InOrder:
    """Carry out several changes, one after another."""

    changes: Sequence["Change"]


Change: TypeAlias = (
    Choose
    | Remember[Any]
    | OpenPage
    | EditSettings
    | SetClassWork
    | KeepRun
    | ForgetKeptRun
    | FindTrial
    | OpenTrials
    | AddSamples
    | RunTo
    | StartStudy
    | UseThreads
    | CopyText
    | InOrder
)

NO_CHANGE = InOrder(())
