"""Turns a pasted or opened table into rows of the class's grid."""

import csv
from collections import Counter
from collections.abc import Sequence

from gamesim_gui.engine.lesson import ClassRow
from gamesim_gui.grading.counts import read_counts
from gamesim_gui.report.game import Game
from gamesim_gui.report.pages.class_grid import grid_columns, with_cell
from gamesim_gui.text.errors import InputError


def cells_of(text: str) -> list[list[str]]:
    """Copied cells, or lines as people type them. Empty lines are dropped."""
    lines = [line for line in text.splitlines() if line.strip()]
    separator = next((each for each in "\t;," if any(each in line for line in lines)), None)
    rows = csv.reader(lines, delimiter=separator) if separator else (line.split() for line in lines)
    return [[cell.strip() for cell in row] for row in rows]


def is_block_of_counts(block: Sequence[Sequence[str]], width: int) -> bool:
    """Whether cells are plainly meant for a grid with so many counts in a row, after any name."""
    counts_only = all(not cell or cell[:1].isdecimal() for line in block for cell in line[1:])
    one_column = all(len(line) == 1 for line in block)
    no_titles = all(line[0].casefold() != "name" for line in block[:1])
    return one_column or (
        counts_only and no_titles and all(len(line) >= width or line[0][:1].isdecimal() for line in block)
    )


def class_rows(text: str, name: str, game: Game, stream: int) -> list[ClassRow]:
    """From a grid with this one's titles in any order, or from a table of outcomes and their counts."""
    columns = {column.title.casefold(): column for column in grid_columns(game, stream)}
    titles, *lines = cells_of(text) or [[]]
    found = [columns.get(title.casefold()) for title in titles]
    if sum(map(bool, found)) == len(columns):
        rows = []
        for line in lines:
            row = ClassRow(line[0] if not found[0] else "", stream)
            for column, cell in zip(found, line, strict=False):
                row = with_cell(row, column, cell) if column else row
            rows.append(row)
        return rows
    counted, rates = read_counts(text, game, stream).rows, game.class_rates(stream).values()
    hits: Counter[str] = Counter()
    of = {}
    for each in counted:
        within = [
            rate for rate in rates if each.rate.stream == stream and set(each.rate.hits) <= set(rate.hits)
        ]
        if len(within) != 1:
            raise InputError(f"line {each.line}: the grid has no column for {each.rate.name}")
        hits[within[0].name] += each.hits
        of[within[0].name] = each.of or sum(row.hits for row in counted)
    return [ClassRow(name, stream, dict(hits), of if game.class_counts_trials else {})]
