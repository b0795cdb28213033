"""Reading text within a limit, and writing without ever leaving half a file."""

import codecs
import errno
import os
import re
import secrets
import shutil
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from gamesim_gui.text.errors import InputError, NoResultsError

MAX_BYTES = 32 * 2**20
IMAGE_SUFFIXES = (".png", ".svg", ".pdf")

_NEVER_IN_TEXT = re.compile(rb"[\x01-\x06\x0e-\x19\x1c-\x1f]")
_ABANDONED_SECONDS = 600
"""A save's temporary file is deleted as abandoned once it is this many seconds old."""
_OPEN_FILES_ARE_LOCKED = sys.platform == "win32"
_RETRY_SECONDS = (0.02, 0.05, 0.1, 0.2, 0.4, 0.8, 0)
"""The waits after each try at a locked file. A virus scanner soon lets go of one."""


class WriteError(OSError):
    """A file could not be written. The message names it and the cause."""


def read_stream(stream: BinaryIO) -> str:
    """Return a stream's text, in its likeliest encoding. Raise InputError if it is too large or not text."""
    from charset_normalizer import from_bytes

    data = stream.read(MAX_BYTES + 1)
    if _is_binary(data[:4096]):
        raise NoResultsError("not text")
    if len(data) > MAX_BYTES:
        raise InputError(f"it is larger than the limit of {MAX_BYTES // 2**20} MB")
    # Latin-1 takes any bytes, and only the digits and English words matter. NULs are the padding of UTF-16.
    decoded = from_bytes(
        data, cp_isolation=["ascii", "utf_8", "utf_16", "cp1252", "latin_1"], threshold=99
    ).best()
    return str(decoded or "").replace("\0", "")


def _is_binary(opening: bytes) -> bool:
    """Say whether a file opens with a NUL and many control codes, and not with the mark of UTF-16."""
    if opening.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return False
    return b"\0" in opening and len(_NEVER_IN_TEXT.findall(opening)) > len(opening) / 100


def read_text(path: Path) -> str:
    """Return a file's text.

    If it is too large or cannot be read, raise InputError with a cause that reads well after its name.
    """
    try:
        with path.open("rb") as stream:
            return read_stream(stream)
    except OSError as error:
        raise InputError(f"it cannot be read ({error.strerror})") from None


def write_whole(path: Path, data: bytes) -> None:
    """Write a file so that the old one stays whole until the new one is. Raise WriteError on failure."""
    with _writing(path):
        if is_device(path):
            path.write_bytes(data)
        else:
            _replace(Path(os.path.realpath(path)), data)


def check_writable(path: Path) -> None:
    """Raise the WriteError that `write_whole` would, as far as that can be known in advance."""
    with _writing(path):
        if is_device(path):
            return
        with _draft(Path(os.path.realpath(path))) as draft:
            draft.touch()
        if path.exists():
            _once_unlocked(lambda: path.open("r+b").close())


def is_device(path: Path) -> bool:
    """Say whether a path is a device or a pipe, which is written to and must not be replaced."""
    return path.exists() and not (path.is_file() or path.is_dir())


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise WriteError(f"Could not make the folder {folder}: {error.strerror}.") from None


def write_files(files: Mapping[Path, bytes]) -> None:
    """Write each file whole, and make its folder if need be."""
    for path, data in files.items():
        make_folder(path.parent)
        write_whole(path, data)


def files_matching(folder: Path, pattern: str) -> list[Path]:
    """Return the paths in a folder that match a wildcard, in order. An unreadable folder has none."""
    with suppress(OSError):
        return sorted(folder.glob(pattern))
    return []


def sweep_drafts(folder: Path, older_than: float | None = None) -> None:
    """Delete the temporary files that interrupted saves left: all, or those over `older_than` seconds old."""
    for draft in files_matching(folder, f".gamesim-{'[0-9a-f]' * 12}.tmp"):
        with suppress(OSError):
            if older_than is None or time.time() - draft.stat().st_mtime > older_than:
                draft.unlink()


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    """Turn an OSError in the block into a WriteError that names the path."""
    try:
        yield
    except OSError as error:
        raise WriteError(f"Could not write {path}: {error.strerror}.") from None


@contextmanager
def _draft(path: Path) -> Iterator[Path]:
    """Yield a temporary path beside a file, and remove whatever is left there afterwards."""
    if path.is_dir():
        raise IsADirectoryError(errno.EISDIR, "It is a folder")
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "The file is read-only")
    sweep_drafts(path.parent, _ABANDONED_SECONDS)
    draft = path.with_name(f".gamesim-{secrets.token_hex(6)}.tmp")
    try:
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()


def _replace(path: Path, data: bytes) -> None:
    with _draft(path) as draft:
        with draft.open("xb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        _once_unlocked(lambda: draft.replace(path))


def _once_unlocked(change: Callable[[], object]) -> None:
    """Make a change to a file, which Windows refuses for as long as another program has that file open."""
    for wait in _RETRY_SECONDS:
        try:
            change()
            return
        except PermissionError:
            if not _OPEN_FILES_ARE_LOCKED:
                raise
            time.sleep(wait)
    raise PermissionError(errno.EACCES, "Another program, such as Excel, has it open. Close it there first")
