"""A grid of cells to type or paste in, as plain data.

A draft is typed text that a grid refused. The window keeps it on show in its cell, to be corrected.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from gamesim_gui.report.change import Change

Cell: TypeAlias = tuple[int, int]
"""A row and a column, each counted from 0."""
Typed: TypeAlias = Mapping[Cell, str]
"""The new text of each cell that was typed in. An empty text clears its cell."""


class Edit(NamedTuple):
    """The change that typing in a grid asks for, and the cells whose text was refused."""

    change: Change
    refused: Mapping[Cell, str] = {}
    """The reason for each refused cell. The change omits them, and the window keeps their text as drafts."""


class Grid(NamedTuple):
    name: str
    titles: Sequence[str]
    rows: Sequence[Sequence[str]]
    """The texts of each row's cells. A row may stop short of the last column."""
    write: Callable[[Typed], Edit]
    worked_out: int = 0
    """How many columns, at the right, are worked out and cannot be typed in."""
    grows_to: int = 0
    """The most rows that the grid can reach by adding them."""
    row_titles: Sequence[str] = ()
    """The rows' titles. With none, the rows are numbered."""
    count_columns: Collection[int] = ()
    """The columns that are meant for whole numbers alone."""
    subject: str = ""
    """What the cells are about. When it changes, the cursor starts afresh."""
    doubts: Mapping[Cell, str] = {}
    """The reason for each cell that is marked as needing a correction."""
    uncounted_rows: Collection[int] = ()
    takes_tables: bool = False
    """True of a class's results, to which a pasted table is matched by its titles."""
    spread: Callable[[Sequence[str]], Sequence[str]] | None = None
    """Splits a typed row into cells, for a grid where one text may fill several."""

    @property
    def key(self) -> str:
        """A text that identifies the grid by its name, subject and width, whatever its cells hold."""
        return f"{self.name}: {self.subject}, {len(self.titles)} columns"

    @property
    def typed_columns(self) -> int:
        return len(self.titles) - self.worked_out

    @property
    def most_rows(self) -> int:
        return max(self.grows_to, len(self.rows))

    def text(self, cell: Cell) -> str:
        row, column = cell
        return self.rows[row][column] if row < len(self.rows) and column < len(self.rows[row]) else ""


def written(rows: Sequence[Sequence[str]], width: int, typed: Typed) -> list[list[str]]:
    """Return rows of a set width with some cells replaced. Blank rows are added to reach those cells."""
    height = max(len(rows), *(row + 1 for row, _ in typed), 0)
    cells = [[*row, *[""] * width][:width] for row in (*rows, *[()] * (height - len(rows)))]
    for (row, column), text in typed.items():
        cells[row][column] = text
    return cells
