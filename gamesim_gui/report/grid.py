"""A grid of cells to type or paste in, as plain data."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from gamesim_gui.report.change import Change

Cell: TypeAlias = tuple[int, int]
"""A row and a column, each counted from 0."""
Typed: TypeAlias = Mapping[Cell, str]
"""The new text of some cells. An empty text clears its cell."""


class Edit(NamedTuple):
    """What comes of typing in a grid."""

    change: Change
    refused: Mapping[Cell, str] = {}
    """The cells that the change leaves out, each with the reason. The window keeps their text on show."""


class Grid(NamedTuple):
    name: str
    titles: Sequence[str]
    rows: Sequence[Sequence[str]]
    """Each row's texts. A row may stop short of the last column."""
    write: Callable[[Typed], Edit]
    worked_out: int = 0
    """How many columns, at the right, are worked out and cannot be typed in."""
    grows_to: int = 0
    """The most rows that it may have, if rows can be added."""
    row_titles: Sequence[str] = ()
    """Without these, rows are numbered."""
    count_columns: Collection[int] = ()
    """The columns that are meant for whole numbers alone."""
    subject: str = ""
    """What the cells are about. When that changes, the cursor starts afresh."""
    doubts: Mapping[Cell, str] = {}
    """The cells to mark as needing a correction, each with the reason."""
    uncounted_rows: Collection[int] = ()
    takes_tables: bool = False
    """Whether it holds a class's results, so that a pasted table is matched to it by its titles."""
    spread: Callable[[Sequence[str]], Sequence[str]] | None = None
    """Parts a row that starts in the first column into its cells, where one text may stand for several."""

    @property
    def key(self) -> str:
        """Text that is the same for two showings of one grid, and differs between grids."""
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
