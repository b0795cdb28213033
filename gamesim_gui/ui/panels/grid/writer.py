"""Handing what is typed in a grid to its host, and keeping whatever is refused."""

from collections.abc import Callable
from typing import NamedTuple

from gamesim_gui.report.grid import Cell, Grid, Typed
from gamesim_gui.text import words
from gamesim_gui.ui.kit.notice import Messages
from gamesim_gui.ui.panels.grid.cells import Draft, GridCells
from gamesim_gui.ui.tab_model import TabModel

_LONGEST_DRAFT = 1000
"""Refused text is cut to this length. That is longer than any cell may be, so it is still refused."""


class GridHost(NamedTuple):
    """A grid's page or dialog, which supplies the present grid and a place to show messages."""

    grid: Callable[[], Grid | None]
    messages: Messages


class GridWriter:
    def __init__(
        self, model: TabModel, host: GridHost, cells: GridCells, show: Callable[[Grid], None]
    ) -> None:
        self._tab = model
        self._host = host
        self._cells = cells
        self._show = show
        self._latest: tuple[str, set[Cell]] = ("", set())
        """The key of the grid that was last typed in, and the cells that were left refused."""
        self.only_refused = False
        """True if the latest typing changed nothing, so that Undo has only drafts to take back."""

    def drafts_of(self, grid: Grid) -> dict[Cell, Draft]:
        kept = self._tab.display.drafts.value.get(grid.key, [])
        return {
            (row, column): Draft(text, reason)
            for row, column, text, reason in kept
            if row < grid.most_rows and column < grid.typed_columns
        }

    def write_cell(self, cell: Cell, text: str) -> None:
        # A number on show may be rounded, so one that is left as it was must not be written back.
        if text != self._cells.text(cell):
            row, column = cell
            spread = self._cells.grid.spread
            line = spread([text]) if spread and text and not column else [text]
            self.write({(row, at): each for at, each in enumerate(line, column)})

    def write(self, typed: Typed) -> None:
        grid = self._cells.grid
        # What was refused may be right now, as a payoff is once it has its bet.
        earlier = {cell: draft.text for cell, draft in self._cells.drafts.items() if cell not in typed}
        typed = earlier | dict(typed)
        change, refused = grid.write(typed)
        self._latest = grid.key, set(refused) - set(earlier)
        texts = {cell: typed.get(cell, grid.text(cell))[:_LONGEST_DRAFT] for cell in refused}
        self._keep({cell: Draft(texts[cell], reason) for cell, reason in sorted(refused.items())})
        self._host.messages.clear()
        self._tab.apply(change)
        self._show(self._host.grid() or grid)
        self.only_refused = bool(self._latest[1]) and self._cells.grid.rows == grid.rows
        if refused:
            self._complain(grid)

    def drop_latest_drafts(self) -> None:
        """Discard the refused text that the latest typing left in the cells."""
        key, latest = self._latest
        if key == self._cells.grid.key and latest:
            self._keep({cell: draft for cell, draft in self._cells.drafts.items() if cell not in latest})
            self._host.messages.clear()
            self._show(self._cells.grid)
        self._latest = ("", set())
        self.only_refused = False

    def _keep(self, drafts: dict[Cell, Draft]) -> None:
        self._cells.drafts = drafts
        key = self._cells.grid.key
        saved = self._tab.display.drafts
        others = {other: kept for other, kept in saved.value.items() if other != key}
        saved.set(others | {key: [(*cell, *draft) for cell, draft in drafts.items()]} if drafts else others)

    def _complain(self, grid: Grid) -> None:
        ((row, column), draft), *others = self._cells.drafts.items()
        where = f"row {row + 1}, under {grid.titles[column]}" if grid.most_rows > 1 else grid.titles[column]
        more = f" Also marked: {words.counted(len(others), 'more cell')}." if others else ""
        self._host.messages.complain(f"Not used ({where}): {draft.reason}.{more}")
