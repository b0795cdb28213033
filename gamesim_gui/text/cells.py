"""Splitting text into rows of cells, and keeping spreadsheets from taking text for a formula."""

import re
from collections.abc import Container, Mapping
from typing import TypeAlias

from gamesim_gui.text import words
from gamesim_gui.text.typed import quoted

Sheets: TypeAlias = Mapping[str, str | None]
"""The text of each sheet of a file by its name, or None for a hidden sheet, which is not read."""

MAX_COLUMNS = 500
DITTO = "〃"
"""The text of a workbook's cell that is merged with the one above it."""

_MONTH_OR_DAY = (
    r"jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?"
    r"|(nov|dec)(ember)?|(mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?|sun)(day)?"
)
_READS_AS_A_VALUE = re.compile(
    rf"(?=.*\d)({_MONTH_OR_DAY}|[ap]m?$|(?<=\d)[et](?=[\d+-])|[\d\s,./:()+-])+|true|false|#[a-z/0]+[!?]?",
    re.IGNORECASE,
)
"""Text that a spreadsheet may turn into a number, a date, a time, a truth value or an error."""
_PLAIN_NUMBER = re.compile(r"(0|[1-9][\d,]{0,10})(\.\d*[1-9])?")
"""A number that a spreadsheet shows much as it was written."""
_STARTS_A_FORMULA = ("=", "+", "-", "@", "\t", "\r")
MAX_LINES = 100_000


def guarded(text: str) -> str:
    """Return the text with the apostrophe that tells a spreadsheet to leave it alone, if it needs one."""
    would_change = _READS_AS_A_VALUE.fullmatch(text) and not _PLAIN_NUMBER.fullmatch(text)
    return f"'{text}" if would_change or text.startswith(_STARTS_A_FORMULA) else text


def sheets_left_out(sheets: Sheets, used: Container[str]) -> str:
    """Return a sentence that names each sheet that was not used and says why, or "" if there is none."""
    named = [
        f"the sheet {quoted(name)} ({'hidden' if text is None else 'no results'})"
        for name, text in sheets.items()
        if name not in used
    ]
    return f"Left out: {words.listed(named)}." if named else ""


def one_line(text: str) -> str:
    """Return a cell's text with its tabs and line breaks as spaces, and none at either end."""
    return re.sub(r"[\t\r\n]+", " ", text).strip()


def _tidied(cell: str) -> str:
    """Return a cell's text on one line, and without any leading apostrophe that `guarded` added."""
    text = one_line(cell)
    return text[1:] if text.startswith("'") and guarded(text[1:]) == text else text


def split_cells(text: str, separator: str = "\t") -> list[list[str]]:
    """Part text into rows of cells. Blank cells and blank rows keep their places.

    The `csv` module lets an unclosed quote swallow the rows after it. Here quotes hold a cell together only
    if they close at its end, and never around both a line break and a separator (but for the comma of a
    sentence). Other quotes are plain text.
    """
    gap = re.escape(separator)
    within_a_line = r'(?:[^"\n]|"")*+'
    within_a_column = rf'(?:[^"{gap}]|""|,(?= [^\W\d]))*+'
    cell = re.compile(rf'(?: *+"({within_a_line}|{within_a_column})" *+|([^{gap}\n]*+))([{gap}\n])')
    rows: list[list[str]] = [[]]
    for found in cell.finditer(re.sub(r"\r\n?", "\n", text).removesuffix("\n") + "\n"):
        quoted, bare, end = found.groups()
        rows[-1].append(_tidied(bare if quoted is None else quoted.replace('""', '"')))
        if end == "\n":
            rows.append([])
    return rows[:-1]


def likeliest_separator(text: str) -> str:
    """Return whichever of tab, semicolon, bar and comma is on the most lines. A tie goes to the earlier."""
    lines = text.splitlines()
    return max("\t;|,", key=lambda separator: sum(separator in line for line in lines))
