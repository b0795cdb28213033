"""Writing tables for spreadsheets, in which text stays text."""

import csv
import io
from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from threading import Event
from typing import Any

from gamesim_gui.analysis.trials import trial_rows
from gamesim_gui.engine.run import Run
from gamesim_gui.files.disk import write_whole
from gamesim_gui.report.game import Game
from gamesim_gui.report.tables import Table
from gamesim_gui.text.cells import guarded, one_line


def cell(value: Any) -> str:
    """Write a value for a spreadsheet's cell. A number keeps every digit, and text stays text."""
    if isinstance(value, str):
        return guarded(value)
    return "" if value is None else repr(value).removesuffix(".0")


def table_text(table: Table, rows: Iterable[int] | None = None, separator: str = ",") -> str:
    """Write a table as text, with the given `rows` in their order, or else with all.

    Shares are fractions of 1, with every digit.
    """
    plain = table.to_dict()
    body = list(zip(*(map(cell, values) for values in plain.values()), strict=True))
    lines = [tuple(map(cell, plain)), *(body if rows is None else (body[row] for row in rows))]
    if separator == "\t":
        # Pasted text is not unquoted alike by all spreadsheets, so it goes bare.
        return "".join("\t".join(map(one_line, line)) + "\n" for line in lines)
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows(lines)
    return out.getvalue()


def table_bytes(table: Table, rows: Iterable[int] | None = None) -> bytes:
    text = table_text(table, rows)
    # Excel needs the byte-order mark to read anything beyond ASCII.
    return text.encode("ascii" if text.isascii() else "utf-8-sig", errors="replace")


def save_table(table: Table, path: Path, rows: Iterable[int] | None = None) -> None:
    write_whole(path, table_bytes(table, rows))


def save_trials(run: Run[Game], path: Path, numbers: range | None = None, stop: Event | None = None) -> None:
    """Write a CSV file with a row for each trial of a run, or for those with the given `numbers`."""
    columns = trial_rows(run, numbers, stop)  # all the values are the game's own, so none needs a guard
    out = io.StringIO()
    csv.writer(out).writerows(
        chain([columns], zip(*(values.tolist() for values in columns.values()), strict=True))
    )
    write_whole(path, out.getvalue().encode())
