"""This module splits text into rows of cells, and keeps spreadsheets from taking text for a formula."""

import re

_READS_AS_A_DATE = re.compile(r"\d+([-/]\d+)+|0\d+")
"""This matches text that a spreadsheet would turn into a date, or strip of leading zeros."""
_STARTS_A_FORMULA = ("=", "+", "-", "@", "\t", "\r")


def guarded(text: str) -> str:
    """Return the text with the apostrophe that tells a spreadsheet to leave it alone, if it needs one."""
    risky = text.startswith(_STARTS_A_FORMULA) or _READS_AS_A_DATE.fullmatch(text)
    return f"'{text}" if risky else text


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
