"""Where pasted cells land: at the cursor, each in its own place, or else not at all."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from gamesim_gui.files.disk import MAX_BYTES
from gamesim_gui.report.grid import Cell, Grid, Typed
from gamesim_gui.text import words
from gamesim_gui.text.cells import split_cells
from gamesim_gui.text.errors import InputError
from gamesim_gui.text.typed import read_cell_count

Pasted = Sequence[Sequence[str]]

_MOST_CELLS = 500_000
_PARTED_BY_COMMAS = re.compile(r"[^\d,;][,;] ?\d+[,;]")


class Landing(NamedTuple):
    """The result of a paste: the text for each cell, a remark, and where the cursor goes."""

    typed: Typed
    remark: str
    """Tells the user of anything that did not simply land as it was."""
    cursor: Cell
    """Where the cursor goes next, so that another paste follows this one."""


def block_in(text: str, grid: Grid, left: int) -> Pasted:
    """Split the clipboard's text into rows of cells. Raise InputError if the text is too large."""
    if len(text) > MAX_BYTES or sum(map(text.count, "\t\n")) > _MOST_CELLS:
        raise InputError(f"that is more than the limit of {_MOST_CELLS:,} cells, or {MAX_BYTES // 2**20} MB")
    block: Pasted = split_cells(text)
    if grid.most_rows == 1 and all(len(row) == 1 for row in block):
        return [[cell for (cell,) in block]]  # a column can go in a single row in only one way
    return [grid.spread(row) for row in block] if grid.spread and not left else block


def may_lack_names(block: Pasted, grid: Grid) -> bool:
    """Say whether pasted rows seem to be counts alone, with nothing for the grid's Name column.

    That is so if they are as wide as the count columns, and some row starts with a count.
    """
    is_one_short = max(map(len, block)) == len(grid.count_columns) > 1
    return is_one_short and 0 not in grid.count_columns and any(_is_a_count(row[0]) for row in block)


def _is_a_count(cell: str) -> bool:
    try:
        read_cell_count(cell)
    except InputError:
        return False
    return True


def repeats_titles(block: Pasted, grid: Grid, left: int) -> bool:
    """Say whether cells start with the titles of the very columns where they would land."""
    pasted, own = ([cell.casefold() for cell in line] for line in (block[0], grid.titles[left:]))
    if len(block) < 2 or pasted[0] != own[0] or pasted[0].isdecimal():
        return False
    # Counts can be in the wrong order unseen, so their titles must all match. Others need only be words.
    if grid.count_columns:
        return pasted == own[: len(pasted)]
    return all(not cell or cell[0].isalpha() for cell in pasted[1:])


def landing(block: Pasted, grid: Grid, corner: Cell) -> Landing:
    """Lay cells on a grid from one corner. Raise InputError if any text would fall off its edge."""
    top, left = corner
    remarks = []
    if repeats_titles(block, grid, left):
        block = block[1:]
        remarks.append("The row of titles was left out.")
    if grid.takes_tables and all(len(line) == 1 and _PARTED_BY_COMMAS.search(line[0]) for line in block):
        remarks.append("Only tabs part cells. For commas, copy the titles too, or use Open class results.")
    cells = {
        (row, column): text for row, line in enumerate(block, top) for column, text in enumerate(line, left)
    }
    filled = [cell for cell, text in cells.items() if text]
    for noun, axis, start, end in (("row", 0, top, grid.most_rows), ("column", 1, left, len(grid.titles))):
        reach = max((cell[axis] + 1 for cell in filled), default=0)
        if reach > end:
            size = words.counted(reach - start, noun)
            raise InputError(f"that is {size}, and from this cell there is room for {end - start:,}")
    typed = {
        (row, column): text
        for (row, column), text in cells.items()
        if row < grid.most_rows and column < grid.typed_columns
    }
    skipped = {cell[1] for cell in filled if cell not in typed and cells[cell] != grid.text(cell)}
    below = top + len(block)
    beside = left + max(map(len, block))
    cursor = (below, left) if below < grid.most_rows else (top, min(beside, grid.typed_columns - 1))
    if titles := [grid.titles[column] for column in sorted(skipped)]:
        remarks.append(f"Nothing was pasted under {words.listed(titles)}, which GameSim works out.")
    return Landing(typed, " ".join(remarks), cursor)
