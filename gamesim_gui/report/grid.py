"""A grid of cells to type or paste in is described here as plain data."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from gamesim_gui.report.change import Change

Cell: TypeAlias = tuple[int, int]
"""A cell is known by its row and its column, each counted from 0."""
Typed: TypeAlias = Mapping[Cell, str]
"""This maps each cell that was typed in to its new text. An empty text clears its cell."""


class Edit(NamedTuple):
    """An edit holds the change that typing in a grid asks for, and the cells whose text was refused."""

    change: Change
    refused: Mapping[Cell, str] = {}
    """This maps each refused cell to the reason. The change omits them, and the window keeps their text."""


class Grid(NamedTuple):
    name: str
    titles: Sequence[str]
    rows: Sequence[Sequence[str]]
    """Each row has the texts of its cells, and may stop short of the last column."""
    write: Callable[[Typed], Edit]
    worked_out: int = 0
    """This many columns, at the right, are worked out and cannot be typed in."""
    grows_to: int = 0
    """Rows can be added until the grid has this many."""
    row_titles: Sequence[str] = ()
    """If the rows have no titles, they are numbered."""
    count_columns: Collection[int] = ()
    """These columns are meant for whole numbers alone."""
    subject: str = ""
    """This text says what the cells are about. When that changes, the cursor starts afresh."""
    doubts: Mapping[Cell, str] = {}
    """This maps each cell that is marked as needing a correction to the reason."""
    uncounted_rows: Collection[int] = ()
    takes_tables: bool = False
    """This is true of a class's results, to which a pasted table is matched by its titles."""
    spread: Callable[[Sequence[str]], Sequence[str]] | None = None
    """This function splits a typed row into cells, for a grid where one text may fill several."""

    @property
    def key(self) -> str:
        """This text identifies the grid by its name, subject and width, whatever its cells hold."""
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
