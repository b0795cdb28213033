"""Where Tab and Enter take a grid's cursor."""

from gamesim_gui.report.grid import Cell, Grid


def after_tab(grid: Grid, cell: Cell, began_at: int) -> Cell | None:
    """Return the cell that Tab moves to, or None past the grid's end.

    `began_at` is the column where this series of Tabs began. If that was the second column, each new row
    starts there too.
    """
    row, column = cell
    if column + 1 < grid.typed_columns:
        return row, column + 1
    is_last = row + 1 >= grid.most_rows or row >= len(grid.rows)
    return None if is_last else (row + 1, int(began_at == 1))


def before_tab(grid: Grid, cell: Cell) -> Cell | None:
    """Return the cell that Shift+Tab goes back to, or None at the grid's start."""
    row, column = cell
    if column:
        return row, min(column, grid.typed_columns) - 1
    return (row - 1, grid.typed_columns - 1) if row else None


def after_enter(grid: Grid, cell: Cell, began_at: int, step: int) -> Cell:
    """Return the cell that Enter moves to, which is `step` rows down, in the column `began_at`.

    In a grid of one row, Enter moves along the row.
    """
    row, column = cell
    if grid.most_rows == 1:
        return row, min(max(0, column + step), grid.typed_columns - 1)
    return min(max(0, row + step), grid.most_rows - 1), began_at
