"""Tables for spreadsheets, in which text stays text."""

import csv
import io
import re
from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from threading import Event
from typing import Any

from gamesim_gui.analysis.trial_rows import trial_rows
from gamesim_gui.engine.run import Run
from gamesim_gui.files.disk import write_whole
from gamesim_gui.report.game import Game
from gamesim_gui.report.tables import Table

_READS_AS_A_DATE = re.compile(r"\d+([-/]\d+)+|0\d+")
"""Or as a number without its zeros."""
_STARTS_A_FORMULA = ("=", "+", "-", "@", "\t", "\r")


def cell(value: Any) -> str:
    if not isinstance(value, str):
        return "" if value is None else repr(value).removesuffix(".0")
    # Only a user's own text can be either. Spreadsheets take a leading apostrophe to mean text.
    risky = value.startswith(_STARTS_A_FORMULA) or _READS_AS_A_DATE.fullmatch(value)
    return f"'{value}" if risky else value


def table_text(table: Table, rows: Iterable[int] | None = None, separator: str = ",") -> str:
    """Some rows in a chosen order, or all. Shares are fractions of 1, with every digit."""
    plain = table.to_dict()
    body = list(zip(*(map(cell, values) for values in plain.values()), strict=True))
    lines = [tuple(map(cell, plain)), *(body if rows is None else (body[row] for row in rows))]
    if separator == "\t":
        # Pasted text is not unquoted alike by all spreadsheets, so it goes bare.
        return "".join("\t".join(re.sub(r"[\t\r\n]", " ", text) for text in line) + "\n" for line in lines)
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows(lines)
    return out.getvalue()


def save_table(table: Table, path: Path, rows: Iterable[int] | None = None) -> None:
    text = table_text(table, rows)
    # Excel needs the byte-order mark to read anything beyond ASCII.
    write_whole(path, text.encode("ascii" if text.isascii() else "utf-8-sig"))


def save_trials(run: Run[Game], path: Path, numbers: range | None = None, stop: Event | None = None) -> None:
    """A row for each trial. All its values are the game's own, so none needs a guard."""
    columns = trial_rows(run, numbers, stop)
    out = io.StringIO()
    csv.writer(out).writerows(
        chain([columns], zip(*(values.tolist() for values in columns.values()), strict=True))
    )
    write_whole(path, out.getvalue().encode())
