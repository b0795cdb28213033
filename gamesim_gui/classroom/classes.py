"""Frozen records of a teacher's classes, and of what each has guessed, counted and played by hand."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from typing import Annotated, Self, TypeAlias, TypeVar

from pydantic import BaseModel, ConfigDict, Field, JsonValue, NonNegativeInt

from gamesim_gui.engine.model import Model

T = TypeVar("T")

MAX_CLASS_ROWS = 2000
LONGEST_CELL = 200
LONGEST_CLASS_NAME = 60
FIRST_CLASS = "Class 1"

StudentRow: TypeAlias = tuple[Annotated[str, Field(max_length=LONGEST_CELL)], ...]
"""One student's cells as typed: a name, then the counts. Blanks at the end are left off."""
StudentRows: TypeAlias = tuple[StudentRow, ...]


class _Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class ClassWork(_Frozen):
    """One class's guesses and its students' rows of counts, under one set of rules."""

    guesses: Mapping[str, NonNegativeInt] = {}
    rows: Mapping[str, StudentRows] = {}
    """The students' rows of counts, by stream name."""

    @property
    def is_empty(self) -> bool:
        return not (self.guesses or self.rows)

    def rows_of(self, game: Model, stream: int) -> StudentRows:
        return self.rows.get(game.stream_names[stream], ())

    def with_rows(self, game: Model, stream: int, rows: Iterable[Sequence[str]]) -> Self:
        """Return this work with a new grid for one stream. Blank rows stay, except at the grid's end."""
        kept = tuple(_without_blank_end([tuple(_without_blank_end(row)) for row in rows]))
        return self.model_copy(update={"rows": _put(self.rows, game.stream_names[stream], kept or None)})


class ClassGame(_Frozen):
    """A class's guesses, counts and hand-played scores in one game, under any rules."""

    work: Mapping[str, ClassWork] = {}
    """The class's guesses and results, by `Settings.rules_key`."""
    scores: Mapping[str, JsonValue] = {}
    """The class's scores from playing by hand, in a form that each game defines."""

    @property
    def is_empty(self) -> bool:
        return not (self.work or self.scores)

    def with_work(self, rules_key: str, work: ClassWork) -> Self:
        return self.model_copy(update={"work": _put(self.work, rules_key, None if work.is_empty else work)})

    def with_scores(self, scores: Mapping[str, JsonValue]) -> Self:
        return self.model_copy(update={"scores": scores})


SchoolClass: TypeAlias = Mapping[str, ClassGame]
"""All that one class has done, by game name."""
Classes: TypeAlias = Mapping[Annotated[str, Field(min_length=1)], SchoolClass]
"""Each school class by its name, in the order in which they were made."""


NO_CLASSES: Classes = {FIRST_CLASS: {}}
"""A teacher starts with one class that has done nothing."""


def record_of(classes: Classes, name: str, game: str) -> ClassGame:
    """Return all that a class has done in a game, which is nothing if there is no such class."""
    return classes.get(name, {}).get(game, ClassGame())


def work_of(school_class: SchoolClass, game: Model) -> ClassWork:
    """Return what a class has done under the rules that a game has now."""
    return school_class.get(game.name, ClassGame()).work.get(game.settings.rules_key, ClassWork())


def with_game(classes: Classes, name: str, game: str, played: ClassGame) -> Classes:
    """Return the classes with one class's record of one game replaced. A new name makes a new class."""
    return {**classes, name: _put(classes.get(name, {}), game, None if played.is_empty else played)}


def with_work(classes: Classes, name: str, game: Model, work: ClassWork) -> Classes:
    """Return the classes with one class's work under a game's present rules replaced."""
    played = record_of(classes, name, game.name)
    return with_game(classes, name, game.name, played.with_work(game.settings.rules_key, work))


def unused_name(classes: Classes, wanted: str) -> str:
    names = (wanted if copy == 1 else f"{wanted} {copy}" for copy in count(1))
    return next(name for name in names if name not in classes)


def _put(entries: Mapping[str, T], key: str, value: T | None) -> dict[str, T]:
    """Return a copy of the entries with one key set, or with that key removed if the value is None."""
    if value is None:
        return {other: kept for other, kept in entries.items() if other != key}
    return {**entries, key: value}


def _without_blank_end(items: Sequence[T]) -> Sequence[T]:
    end = len(items)
    while end and not items[end - 1]:
        end -= 1
    return items[:end]
