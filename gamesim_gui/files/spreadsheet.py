"""Tables for spreadsheets, in which text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from gamesim_gui.files.disk import write_whole
from gamesim_gui.report.tables import Table

_READS_AS_A_DATE = re.compile(r"\d+([-/]\d+)+")
_STARTS_A_FORMULA = ("=", "+", "-", "@", "\t", "\r")


def cell(value: Any) -> str:
    if not isinstance(value, str):
        return "" if value is None else repr(value).removesuffix(".0")
    if _READS_AS_A_DATE.fullmatch(value):
        return f'="{value}"'  # the one form that every spreadsheet shows as it is, and keeps as text
    return f"'{value}" if value.startswith(_STARTS_A_FORMULA) else value


def table_text(table: Table, rows: Iterable[int] | None = None, separator: str = ",") -> str:
    """Some rows in a chosen order, or all. Shares are fractions of 1, with every digit."""
    lines: list[Sequence[str]] = [[cell(column.title) for column in table.columns]]
    lines += [
        [cell(column.plain(row)) for column in table.columns]
        for row in (range(table.rows) if rows is None else rows)
    ]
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
