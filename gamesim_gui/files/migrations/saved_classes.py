"""Classes of earlier releases: the `lesson` of format 2, and scores under a sentence on the host."""

import re
from contextlib import suppress
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from gamesim_gui.classroom.classes import (
    FIRST_CLASS,
    LONGEST_CELL,
    Classes,
    ClassWork,
    record_of,
    with_game,
    with_work,
)
from gamesim_gui.classroom.rows import cells_of_counts
from gamesim_gui.games.monty_hall.hand import HandScore, read_scores
from gamesim_gui.games.monty_hall.settings import MontyHallSettings
from gamesim_gui.report.game import Game
from gamesim_gui.text.errors import InputError
from gamesim_gui.text.typed import MAX_TRIALS

# Releases up to 1.2 kept each score under these words, which are pinned here.
_SENTENCE = re.compile(
    r"(?P<doors>\d+) doors hide (?P<cars>\d+) cars?(?:, placed by weights (?P<car_weights>.+?))?\."
    r" The host opens (?:one|(?P<opens>\d+)) other"
    r"(?:.* for (?P<offer_on_car>\S+) of car picks and (?P<offer_on_goat>\S+) of goat picks)?"
    r"(?:.* the higher-numbered (?P<host_bias>\S+) of the time)?"
)
_PHRASES: dict[str, dict[str, Any]] = {
    "at random": {"knowing": False},
    "only when you have picked a car": {"offer_on_goat": 0},
    "only when you have picked a goat": {"offer_on_car": 0},
    "always shows the lower-numbered": {"host_bias": 0},
}


_Count = Annotated[int, Field(ge=0, le=MAX_TRIALS)]
_STRICT = ConfigDict(strict=True, extra="forbid", defer_build=True)


class _LessonRow(BaseModel):
    model_config = _STRICT

    name: Annotated[str, Field(max_length=LONGEST_CELL)]
    stream: _Count
    hits: dict[str, _Count]
    of: dict[str, _Count]


class Lesson(BaseModel):
    """The `lesson` entry of a format 2 file: one class's guesses and rows, and the pages' choices."""

    model_config = _STRICT

    guesses: dict[str, _Count] = {}
    rows: list[_LessonRow] = []
    choices: dict[str, str] = {}

    def as_first_class(self, game: Game) -> Classes:
        work = ClassWork(guesses=self.guesses)
        for stream in range(len(game.rules)):
            rows = [row for row in self.rows if row.stream == stream]
            cells = [cells_of_counts(game, stream, row.name, row.hits, row.of) for row in rows]
            work = work.with_rows(game, stream, cells)
        return {} if work.is_empty else with_work({}, FIRST_CLASS, game, work)


def with_scores_by_rules(classes: Classes) -> Classes:
    """Return the classes with their hand-played scores at Monty Hall under today's keys."""
    for name in classes:
        record = record_of(classes, name, "monty-hall")
        scores: dict[str, HandScore] = {}
        for saved_key, score in read_scores(record.scores).items():
            key = host_key_for(saved_key)
            scores[key] = scores.get(key, HandScore()) + score
        record = record.with_scores({key: score.model_dump() for key, score in scores.items()})
        classes = with_game(classes, name, "monty-hall", record)
    return classes


def host_key_for(saved_key: str) -> str:
    """Return the `host_key` of the rules that an old sentence describes. Any other key stays as it is."""
    if found := _SENTENCE.match(saved_key):
        values = {name: text for name, text in found.groupdict().items() if text}
        for phrase, implied in _PHRASES.items():
            if phrase in saved_key:
                values |= implied
        with suppress(InputError):
            return MontyHallSettings.read(values).host_key
    return saved_key
