"""This module reads the sheets of a workbook as text with tabs between its cells."""

import zipfile
import zlib
from pathlib import Path
from typing import BinaryIO

from gamesim_gui.files.disk import MAX_BYTES, read_stream
from gamesim_gui.text.cells import one_line
from gamesim_gui.text.errors import InputError

WORKBOOK_SUFFIXES = (".xlsx", ".ods")
MAX_CELLS = 1_000_000


def read_sheets(path: Path) -> dict[str, str]:
    """Return the text of each sheet that has any, by its name. A text file is one sheet with no name.

    If the file cannot be read, raise InputError with a cause that reads well after its name.
    """
    try:
        with path.open("rb") as stream:
            return sheets_in(stream, path.suffix)
    except OSError as error:
        raise InputError(f"it cannot be read ({error.strerror or error})") from None


def sheets_in(stream: BinaryIO, suffix: str) -> dict[str, str]:
    """Read the sheets of a file that is open, or in memory."""
    if suffix.lower() not in WORKBOOK_SUFFIXES:
        return {"": read_stream(stream)}
    from python_calamine import CalamineError

    try:
        _check_size(stream)
        return _sheets(stream) or {"": ""}
    except (zipfile.BadZipFile, zlib.error, RuntimeError, CalamineError) as error:
        raise InputError(f"it is damaged, has a password, or is not a workbook ({error})") from None


def _check_size(stream: BinaryIO) -> None:
    with zipfile.ZipFile(stream) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_BYTES:
            raise InputError(f"it unpacks to more than the limit of {MAX_BYTES // 2**20} MB")
        # Checksums fail where a part is larger than it says.
        if damaged := archive.testzip():
            raise zipfile.BadZipFile(damaged)


def _sheets(stream: BinaryIO) -> dict[str, str]:
    from python_calamine import CalamineWorkbook

    sheets = {}
    cells = 0
    stream.seek(0)
    with CalamineWorkbook.from_filelike(stream) as workbook:
        for name in workbook.sheet_names:
            sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
            last_row, last_column = sheet.end or (-1, -1)
            cells += (last_row + 1) * (last_column + 1)
            if cells > MAX_CELLS:
                raise InputError(f"its sheets span more than the limit of {MAX_CELLS:,} cells")
            rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            # Every cell ends in a tab, so that a single column is not parted at its commas.
            text = "".join("".join(f"{_text(cell)}\t" for cell in row) + "\n" for row in rows)
            if text.strip():
                sheets[name] = text
    return sheets


def _text(cell: object) -> str:
    from python_calamine import CellError

    if isinstance(cell, CellError):
        return cell.value
    return f"{cell:.15g}" if isinstance(cell, float) else one_line(str(cell))
