"""Reading the sheets of a workbook as they look, as text with tabs between their cells."""

import re
import zipfile
import zlib
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from gamesim_gui.files.disk import MAX_BYTES, read_stream
from gamesim_gui.text.cells import DITTO, MAX_COLUMNS, Sheets, one_line
from gamesim_gui.text.errors import InputError, NoResultsError
from gamesim_gui.text.typed import quoted

if TYPE_CHECKING:
    from gamesim_gui.files.sheet_layout import SheetLayout

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".ods")
_OTHER_WORKBOOKS = (".xls", ".xlsb", ".numbers")
MAX_CELLS = 1_000_000


def read_sheets(path: Path) -> Sheets:
    """Return the text of each sheet that has any, by its name. A text file is one sheet with no name.

    If the file cannot be read, raise InputError with a cause that reads well after its name.
    """
    try:
        with path.open("rb") as stream:
            return sheets_in(stream, path.suffix)
    except OSError as error:
        raise InputError(f"it cannot be read ({error.strerror or error})") from None


def sheets_in(stream: BinaryIO, suffix: str) -> Sheets:
    """Read the sheets of a file that is open, or in memory."""
    if suffix.lower() not in WORKBOOK_SUFFIXES:
        return {"": _text_in(stream, suffix)}
    from python_calamine import CalamineError

    try:
        sheets = _sheets(stream, _layouts(stream))
    except InputError:
        raise
    # A SyntaxError is one of XML, and a LookupError is a missing part.
    except (
        zipfile.BadZipFile,
        zlib.error,
        RuntimeError,
        SyntaxError,
        LookupError,
        ValueError,
        CalamineError,
    ):
        raise InputError("it is damaged, has a password, or is not a workbook") from None
    return sheets if any(sheets.values()) else {**sheets, "": ""}


def _text_in(stream: BinaryIO, suffix: str) -> str:
    try:
        return read_stream(stream)
    except NoResultsError:
        if suffix.lower() in _OTHER_WORKBOOKS:  # they may well hold results, and must not be skipped
            raise InputError(f"a {suffix} workbook cannot be read. Save it as .xlsx or .csv") from None
        raise


def _layouts(stream: BinaryIO) -> dict[str, "SheetLayout"]:
    """Return the layout of each sheet, or raise InputError if the workbook is too large to load."""
    from gamesim_gui.files.sheet_layout import layouts_in

    with zipfile.ZipFile(stream) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_BYTES:
            raise InputError(f"it unpacks to more than the limit of {MAX_BYTES // 2**20} MB")
        # Checksums fail where a part is larger than it says.
        if damaged := archive.testzip():
            raise zipfile.BadZipFile(damaged)
        layouts = layouts_in(archive)
    if sum(layout.characters for layout in layouts.values()) > MAX_BYTES:
        raise InputError(f"its cells hold more than the limit of {MAX_BYTES // 2**20} MB of text")
    sizes = {name: layout.height * layout.width for name, layout in layouts.items()}
    if sum(sizes.values()) > MAX_CELLS or any(layout.width > MAX_COLUMNS for layout in layouts.values()):
        name = max(sizes, key=sizes.__getitem__)
        raise InputError(
            f"it has too many cells: sheet {quoted(name)} reaches row {layouts[name].height:,} and column"
            f" {layouts[name].width:,}, and the limit is {MAX_CELLS:,} cells, in {MAX_COLUMNS} columns"
        )
    return layouts


def _sheets(stream: BinaryIO, layouts: dict[str, "SheetLayout"]) -> Sheets:
    from python_calamine import CalamineWorkbook, CellError, SheetVisibleEnum

    sheets: dict[str, str | None] = {}
    stream.seek(0)
    with CalamineWorkbook.from_filelike(stream) as workbook:
        for about in workbook.sheets_metadata:
            if about.visible != SheetVisibleEnum.Visible:
                sheets[about.name] = None
                continue
            sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=False)
            rows = [
                [cell.value if isinstance(cell, CellError) else _text(cell) for cell in row]
                for row in sheet.to_python(skip_empty_area=False, preserve_errors=True)
            ]
            _show_as_laid_out(rows, layouts[about.name])
            if any(map(any, rows)):
                # Every cell ends in a tab, so that a single column is not parted at its commas.
                sheets[about.name] = "".join("\t".join(row) + "\t\n" for row in rows)
    return sheets


def _text(value: object) -> str:
    return f"{value:.15g}" if isinstance(value, float) else one_line(str(value))


def _show_as_laid_out(rows: list[list[str]], layout: "SheetLayout") -> None:
    """Give shares the digits that their formats show, and mark the cells that merged ones cover."""
    for its_rows, columns, shown in layout.formats:
        for cells in rows[its_rows.start : its_rows.stop]:
            across = slice(columns.start, columns.stop)
            cells[across] = [_formatted(text, shown) for text in cells[across]]
    for (top, column), bottom in layout.last_merged_rows.items():
        for cells in rows[top + 1 : bottom + 1]:
            if column < len(cells):
                cells[column] = DITTO


def _formatted(text: str, shown: str) -> str:
    """Write a share with at least the decimals of its format, which say how far it may have been rounded."""
    shown = re.sub(r'"[^"]*"|\\.|;.*', "", shown)  # without quoted text, or the formats of negative numbers
    is_a_per_cent = "%" in shown
    if not re.fullmatch(r"\d+(\.\d+)?" if is_a_per_cent else r"0\.\d+", text):
        return text
    whole, _, decimals = _text(float(text) * (100 if is_a_per_cent else 1)).partition(".")
    if places := re.search(r"[.,](\d+)", shown):
        decimals = decimals.ljust(len(places[1]), "0")
    return f"{whole}.{decimals}".rstrip(".") + "%" * is_a_per_cent
