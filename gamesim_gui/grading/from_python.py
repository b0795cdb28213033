"""The work of `api.fit`, which imports this module only when it is called."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from gamesim_gui.classroom.vocabulary.catalogue import vocabulary_of
from gamesim_gui.classroom.vocabulary.doubts import Hints, way_names
from gamesim_gui.files.workbook import read_sheets
from gamesim_gui.grading.judgement import Judgement, worst
from gamesim_gui.grading.verdicts import kept_grader
from gamesim_gui.report.game import Game
from gamesim_gui.text.errors import InputError
from gamesim_gui.text.typed import match


def judge_table(
    game: Game,
    table: str | PathLike[str] | Mapping[Any, Any],
    slot: str | None,
    trials: int | None,
    rate: str | None,
    read_as: str | None,
) -> Judgement:
    grader = kept_grader(game.name, game.settings.model_dump_json(), _spelled_as_argument)
    game = grader.game
    hints = Hints(
        None if slot is None else game.stream(slot),
        trials,
        game.measures.find(rate).name if rate else "",
        (match(read_as, way_names(vocabulary_of(game)), "way to read"),) if read_as else (),
    )
    if isinstance(table, str | PathLike):
        sheets = {"": table} if isinstance(table, str) else read_sheets(Path(table))
        found = grader.sheets(sheets, hints)
    else:
        # A Series from `value_counts` knows which column it counted.
        found = grader.mapping(table, str(getattr(getattr(table, "index", None), "name", "")), hints)
    for each in found:
        if each.verdict == "unreadable":
            raise InputError(each.words)
    return worst(found)


def _spelled_as_argument(name: str, value: str) -> str:
    return f"{name.replace('-', '_')}={value if value.isupper() else repr(value)}"
