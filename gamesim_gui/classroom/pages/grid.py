"""A class's results have a row for each student or group, in a grid to type in and a table to export."""

import math
import re
from collections.abc import Mapping, Sequence
from typing import TypeVar

from gamesim_gui.analysis.measure_set import RatedModel
from gamesim_gui.classroom.classes import LONGEST_CELL, MAX_CLASS_ROWS, Classes, ClassWork
from gamesim_gui.classroom.rows import GridColumns, count_in, count_rows
from gamesim_gui.report.change import SetClassWork
from gamesim_gui.report.grid import Edit, Grid, Typed, written
from gamesim_gui.report.tables import Column, Table

T = TypeVar("T")

_OWNER = re.compile(r"[^:]*: (.*) \{")
"""The class in the key of one of its grids, whose subject is its name and then the rules as JSON."""


def class_grid(game: RatedModel, name: str, work: ClassWork, stream: int) -> Grid:
    """Make the grid of one class's rows. Like a spreadsheet, it keeps whatever is typed."""
    columns = GridColumns.of(game)
    rows = work.rows_of(game, stream)
    titles = columns.titles
    counted = count_rows(columns, rows)

    def write(typed: Typed) -> Edit:
        too_long = f"a cell holds at most {LONGEST_CELL} characters"
        refused = {cell: too_long for cell, text in typed.items() if len(text) > LONGEST_CELL}
        kept = {cell: text for cell, text in typed.items() if cell not in refused}
        return Edit(SetClassWork(work.with_rows(game, stream, written(rows, len(titles), kept))), refused)

    return Grid(
        "The class's results, a row for each student or group",
        titles,
        rows,
        write,
        grows_to=MAX_CLASS_ROWS,
        count_columns=range(1, len(titles)),
        subject=f"{name} {game.settings.rules_key} {stream}",
        doubts={(each.row, each.column): f"This row {each.reason}" for each in counted.doubts},
        uncounted_rows={row for row, state in enumerate(counted.states) if state == "summary"},
        takes_tables=True,
    )


def without_deleted_classes(drafts: Mapping[str, T], classes: Classes) -> dict[str, T]:
    """Return what is kept by `Grid.key`, without the entries for the grids of classes that are gone."""
    owners = {key: _OWNER.match(key) for key in drafts}
    return {key: drafts[key] for key, owner in owners.items() if not owner or owner[1] in classes}


def class_table(game: RatedModel, work: ClassWork, stream: int) -> Table:
    titles = GridColumns.of(game).titles
    rows = written(work.rows_of(game, stream), len(titles), {})
    names, *counts = ([row[at] for row in rows] for at in range(len(titles)))
    columns = [Column(titles[0], names), *map(_count_column, titles[1:], counts)]
    if len(game.rules) > 1:
        columns.append(Column(game.stream_noun.capitalize(), [game.stream_names[stream]] * len(rows)))
    return Table(columns)


def _count_column(title: str, cells: Sequence[str]) -> Column:
    """Make a column of numbers, or of text if any cell holds something that is not a count."""
    if any(cell and count_in(cell) is None for cell in cells):
        return Column(title, cells)
    return Column(title, [count_in(cell) if cell else math.nan for cell in cells], cells.__getitem__)
