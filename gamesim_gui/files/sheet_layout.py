"""What a workbook's XML says of each sheet beyond its values: its size, merged cells and number formats.

calamine gives neither formats nor the merged cells of `.ods`, and makes room for every cell that a sheet
spans before its size can be asked.
"""

import re
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from xml.etree import ElementTree
from zipfile import ZipFile

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_BUILT_IN_FORMATS = {"2": "0.00", "4": "0.00", "9": "0%", "10": "0.00%"}
# A sheet's cells are found by pattern, since parsing them all would take seconds.
_FILLED_CELL = re.compile(rb'[<:]c (?=(?:[^>]*? )?s="(\d+)"|)[^>]*?r="([A-Z]+)(\d+)"[^>]*+(?<!/)>(?!</)')
_SHARED_TEXT = re.compile(rb't="s"[^>]*><(?:\w+:)?v>(\d+)')
_MERGED_CELLS = re.compile(rb'mergeCell ref="([A-Z]+)(\d+):[A-Z]+(\d+)"')


@dataclass
class SheetLayout:
    """The layout of one sheet. Rows and columns count from 0."""

    height: int = 0
    width: int = 0
    characters: int = 0
    """The length of the texts that the file stores once, and that many cells may share."""
    last_merged_rows: dict[tuple[int, int], int] = field(default_factory=dict)
    """The last row that each merged cell covers, by its row and column."""
    formats: list[tuple[range, range, str]] = field(default_factory=list)
    """Rows and columns that hold numbers, with how those are shown, as in `0.00%` or `30,00 %`."""


def layouts_in(archive: ZipFile) -> dict[str, SheetLayout]:
    """Return each sheet's layout by its name. Raise LookupError or ParseError if this is no workbook."""
    return _ods_layouts(archive) if "content.xml" in archive.namelist() else _xlsx_layouts(archive)


def _xlsx_layouts(archive: ZipFile) -> dict[str, SheetLayout]:
    def elements(part: str, path: str) -> list[ElementTree.Element]:
        return ElementTree.fromstring(archive.read(f"xl/{part}")).findall(path)

    formats = {}
    if "xl/styles.xml" in archive.namelist():
        codes = _BUILT_IN_FORMATS | {
            each.attrib["numFmtId"]: each.attrib["formatCode"]
            for each in elements("styles.xml", "{*}numFmts/{*}numFmt")
        }
        for style, each in enumerate(elements("styles.xml", "{*}cellXfs/{*}xf")):
            if code := codes.get(each.get("numFmtId", "")):
                formats[b"%d" % style] = code
    lengths = []
    if "xl/sharedStrings.xml" in archive.namelist():
        lengths = [len("".join(each.itertext())) for each in elements("sharedStrings.xml", "*")]
    targets = {each.get("Id"): each.attrib["Target"] for each in elements("_rels/workbook.xml.rels", "*")}
    layouts = {}
    for sheet in elements("workbook.xml", "{*}sheets/{*}sheet"):
        link = next((value for name, value in sheet.items() if name.endswith("}id")), None)
        part = str(PurePosixPath("/xl", targets[link])).lstrip("/")
        if sheet.get("state", "visible") == "visible":  # no other is loaded
            layouts[sheet.attrib["name"]] = _xlsx_layout(archive.read(part), formats, lengths)
    return layouts


def _xlsx_layout(xml: bytes, formats: dict[bytes, str], text_lengths: list[int]) -> SheetLayout:
    cells = _FILLED_CELL.findall(xml)
    columns = {letters: _column(letters) for letters in {letters for _, letters, _ in cells}}
    layout = SheetLayout(
        max((int(row) for _, _, row in cells), default=0), max(columns.values(), default=-1) + 1
    )
    layout.characters = sum(text_lengths[int(index)] for index in _SHARED_TEXT.findall(xml))
    for letters, top, bottom in _MERGED_CELLS.findall(xml):
        layout.last_merged_rows[int(top) - 1, _column(letters)] = int(bottom) - 1
    for style, letters, row in cells:
        if style in formats:
            column = columns[letters]
            layout.formats.append((range(int(row) - 1, int(row)), range(column, column + 1), formats[style]))
    return layout


def _column(letters: bytes) -> int:
    """Return the index of a column, which is 0 for `A` and 26 for `AA`."""
    return sum((letter - ord("A") + 1) * 26**power for power, letter in enumerate(letters[::-1])) - 1


def _ods_layouts(archive: ZipFile) -> dict[str, SheetLayout]:
    tables = ElementTree.fromstring(archive.read("content.xml")).iter(f"{_TABLE}table")
    return {table.get(f"{_TABLE}name", ""): _ods_layout(table) for table in tables}


def _ods_layout(table: ElementTree.Element) -> SheetLayout:
    """Measure a sheet, in which one element may stand for many equal rows or cells."""
    layout = SheetLayout()
    row = 0
    for cells in table.iter(f"{_TABLE}table-row"):
        next_row = row + int(cells.get(f"{_TABLE}number-rows-repeated", 1))
        column = 0
        for cell in cells:
            next_column = column + int(cell.get(f"{_TABLE}number-columns-repeated", 1))
            if (
                cell.get(f"{_OFFICE}value-type")
                or cell.get(f"{_OFFICE}value")
                or cell.get(f"{_TABLE}formula")
            ):
                layout.height = next_row
                repeats = (next_row - row) * (next_column - column)
                layout.characters += repeats * len("".join(cell.itertext()))
                layout.width = max(layout.width, next_column)
            if spanned := cell.get(f"{_TABLE}number-rows-spanned"):
                layout.last_merged_rows[row, column] = row + int(spanned) - 1
            if cell.get(f"{_OFFICE}value"):
                shown = cell.findtext("{*}p", "")
                layout.formats.append((range(row, next_row), range(column, next_column), shown))
            column = next_column
        row = next_row
    return layout
