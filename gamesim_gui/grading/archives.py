"""Listing the files in a class's zip, and in its students' own, without unpacking anything to disk."""

import io
import lzma
import zipfile
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path, PurePosixPath
from typing import BinaryIO, NamedTuple, TypeAlias

from gamesim_gui.files.disk import MAX_BYTES
from gamesim_gui.files.workbook import read_sheets, sheets_in
from gamesim_gui.grading.file_kinds import skipped_kind
from gamesim_gui.text.cells import Sheets
from gamesim_gui.text.errors import InputError

MAX_ZIP_BYTES = 256 * 2**20
MAX_ZIP_FILES = 20_000

_MOST_NESTED_ZIPS = 2
"""Zips are opened this deep, since a folder may hold a class's zip, which holds the students' own."""
_OTHER_ARCHIVES = (".7z", ".rar", ".tar", ".gz", ".tgz", ".bz2", ".xz")
_DAMAGED = (
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    NotImplementedError,
    EOFError,
    OSError,
    ValueError,
)
_ENCRYPTED_FLAG = 0x1
_UTF_8_FLAG = 0x800
_DEFLATE_64 = 9

Parts: TypeAlias = tuple[str, ...]


class FoundFile(NamedTuple):
    parts: Parts
    """The file's folders and its name, below the folder or zip that was handed over."""
    read: Callable[[], Sheets]


def is_hidden(parts: Sequence[str]) -> bool:
    return any(part.startswith((".", "__")) or part.lower() in ("thumbs.db", "desktop.ini") for part in parts)


class ZipOpener:
    """Lists the files of a class's zip, and of its students' own, within one set of limits."""

    def __init__(self) -> None:
        self._files = 0
        self._bytes = 0

    def on_disk(self, path: Path, parts: Parts) -> list[FoundFile]:
        """List one file of a folder or, if that file is a zip, the files in it."""
        if path.suffix.lower() == ".zip":
            return self._students_zip(lambda: path, parts, depth=1)
        return [_found(parts, partial(read_sheets, path))]

    def members(self, source: Path | BinaryIO, depth: int) -> list[FoundFile]:
        try:
            archive = zipfile.ZipFile(source)
        except _DAMAGED as error:
            raise InputError(f"it is damaged, or is not a zip ({error})") from None
        found = []
        for member in sorted(archive.infolist(), key=_name_of):
            parts = PurePosixPath(_name_of(member).replace("\\", "/").lstrip("/")).parts
            if not member.is_dir() and parts and not is_hidden(parts):
                self._count(member)
                unpack = partial(_unpacked, archive, member)
                if member.filename.lower().endswith(".zip") and depth < _MOST_NESTED_ZIPS:
                    found += self._students_zip(unpack, parts, depth + 1)
                else:
                    found.append(_found(parts, partial(_read_member, member.filename, unpack)))
        return found

    def _students_zip(
        self, source: Callable[[], Path | BinaryIO], parts: Parts, depth: int
    ) -> list[FoundFile]:
        """List the files in a student's zip. If it cannot be opened, list it as one unreadable file."""
        counted = self._files, self._bytes
        try:
            return [each._replace(parts=parts + each.parts) for each in self.members(source(), depth)]
        except InputError as error:
            self._files, self._bytes = counted
            return [FoundFile(parts, partial(refuse, error))]

    def _count(self, member: zipfile.ZipInfo) -> None:
        self._files += 1
        self._bytes += 0 if skipped_kind(member.filename) else min(member.file_size, MAX_BYTES)
        if self._files > MAX_ZIP_FILES or self._bytes > MAX_ZIP_BYTES:
            raise InputError(
                f"it unpacks to more than the limit of {MAX_ZIP_FILES:,} files, or"
                f" {MAX_ZIP_BYTES // 2**20} MB"
            )


def refuse(error: InputError) -> Sheets:
    """Stand in for the reading of a file that is not to be read."""
    raise error


def _name_of(member: zipfile.ZipInfo) -> str:
    """Return a member's name. Linux and macOS write UTF-8 without saying so, where Python expects DOS's."""
    if not member.flag_bits & _UTF_8_FLAG:
        with suppress(UnicodeError):
            return member.filename.encode("cp437").decode()
    return member.filename


def _found(parts: Parts, read: Callable[[], Sheets]) -> FoundFile:
    if parts[-1].lower().endswith((".zip", *_OTHER_ARCHIVES)):
        read = partial(refuse, InputError("it is an archive that must be unpacked first"))
    return FoundFile(parts, read)


def _unpacked(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> BinaryIO:
    if member.file_size > MAX_BYTES:
        raise InputError(f"it is larger than the limit of {MAX_BYTES // 2**20} MB")
    if member.flag_bits & _ENCRYPTED_FLAG:
        raise InputError("its zip has a password, so it must be unpacked first")
    try:
        with archive.open(member) as stream:
            return io.BytesIO(stream.read(MAX_BYTES))
    except NotImplementedError:
        method = "Deflate64" if member.compress_type == _DEFLATE_64 else "an unusual method"
        raise InputError(f"its zip is compressed by {method}, so it must be unpacked first") from None
    except _DAMAGED as error:
        raise InputError(f"it is damaged inside its zip ({error})") from None


def _read_member(name: str, unpack: Callable[[], BinaryIO]) -> Sheets:
    return sheets_in(unpack(), PurePosixPath(name).suffix)
