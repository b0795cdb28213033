"""The grid of a class's results: a row for each student or group."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

import numpy as np

from gamesim_gui.analysis.rated_model import RatedModel
from gamesim_gui.engine.arrays import Floats
from gamesim_gui.engine.lesson import MAX_CLASS_ROWS, ClassRow, Lesson
from gamesim_gui.report.change import Change
from gamesim_gui.report.tables import Column, Grid, Table
from gamesim_gui.text import words
from gamesim_gui.text.errors import InputError
from gamesim_gui.text.typed import MAX_TRIALS, read_count

_SUMMING = re.compile(r"(grand |class )?(totals?|sum|average|mean)\b", re.IGNORECASE)
"""The name of a row that only sums up the others."""


class GridColumn(NamedTuple):
    title: str
    rate: str
    part: Literal["hits", "of"]


def grid_columns(game: RatedModel, stream: int) -> list[GridColumn]:
    rates = game.class_rates(stream).items()
    if not game.class_counts_trials:
        return [GridColumn(title, rate.name, "hits") for title, rate in rates]
    return [
        column
        for title, rate in rates
        for column in (
            GridColumn(f"{title} wins", rate.name, "hits"),
            GridColumn(f"{title} {words.plural(game.noun)}", rate.name, "of"),
        )
    ]


def with_rows(lesson: Lesson, stream: int, rows: Sequence[ClassRow]) -> Lesson:
    """With these as all of one stream's rows. Empty ones are dropped."""
    filled = [row for row in rows if row.name or row.hits or row.of]
    if len(filled) > MAX_CLASS_ROWS:
        raise InputError(f"the grid holds at most {MAX_CLASS_ROWS:,} rows")
    return replace(lesson, rows=(*(row for row in lesson.rows if row.stream != stream), *filled))


def with_cell(row: ClassRow, column: GridColumn, text: str) -> ClassRow:
    counts = {rate: count for rate, count in getattr(row, column.part).items() if rate != column.rate}
    counts |= {column.rate: read_count(text, MAX_TRIALS // MAX_CLASS_ROWS)} if text else {}
    return replace(row, hits=counts) if column.part == "hits" else replace(row, of=counts)


def _ends_in_sums(block: Sequence[Sequence[str]]) -> bool:
    counts = [[int(cell) for cell in line[1:] if cell.isdecimal() and len(cell) < 13] for line in block]
    alike = len(block) > 2 and len({len(line) for line in counts}) == 1 and len(counts[0]) > 1
    return alike and any(counts[-1]) and counts[-1] == list(map(sum, zip(*counts[:-1], strict=True)))


def class_grid(game: RatedModel, lesson: Lesson, stream: int) -> tuple[Grid, Table]:
    """To type in, and to export."""
    columns, rows = grid_columns(game, stream), [row for row in lesson.rows if row.stream == stream]
    counts = [[getattr(row, column.part).get(column.rate) for column in columns] for row in rows]

    def edit(top: int, left: int, block: Sequence[Sequence[str]]) -> Change:
        block = [line for line in block if left or len(line) < 2 or not _SUMMING.match(line[0])]
        block = block[: -1 if _ends_in_sums(block) else None]
        changed = [*rows, *[ClassRow(stream=stream)] * (top + len(block) - len(rows))]
        # Pasted counts with no names start at the first count.
        left += not left and all(len(line) == len(columns) and line[0].isdecimal() for line in block)
        for at, line in enumerate(block, top):
            if left + len(line) > len(columns) + 1:
                raise InputError(
                    f"row {at + 1} has {len(line)} cells, and there is room for {len(columns) + 1 - left}"
                )
            for place, text in enumerate(line, left):
                try:
                    changed[at] = (
                        with_cell(changed[at], columns[place - 1], text)
                        if place
                        else replace(changed[at], name=text[:200])
                    )
                except InputError as error:
                    raise InputError(f"row {at + 1}, under {columns[place - 1].title}: {error}") from None
        return Change(lesson=with_rows(lesson, stream, changed))

    texts = [
        [row.name, *("" if count is None else str(count) for count in line)]
        for row, line in zip(rows, counts, strict=True)
    ]
    titles = ["Name", *(column.title for column in columns)]
    grid = Grid(
        "The class's results, a row for each student or group",
        titles,
        [*texts, [""] * len(titles)],
        edit,
        takes_tables=True,
    )
    figures = np.array(counts, np.float64).reshape(len(rows), len(columns)).T

    def column(title: str, values: Floats) -> Column:
        return Column(title, values, lambda row: "" if np.isnan(values[row]) else f"{values[row]:,.0f}")

    return grid, Table([Column("Name", [row.name for row in rows]), *map(column, titles[1:], figures)])
