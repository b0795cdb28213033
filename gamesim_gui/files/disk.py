"""Reading text within a limit, and writing without ever leaving half a file."""

import errno
import os
import secrets
import shutil
from pathlib import Path
from typing import BinaryIO

from gamesim_gui.engine.errors import InputError

MAX_BYTES = 32 * 2**20
IMAGE_SUFFIXES = (".png", ".svg", ".pdf")


class WriteError(OSError):
    """A file could not be written. The message names it and the cause."""


def read_stream(stream: BinaryIO) -> str:
    from charset_normalizer import from_bytes

    data = stream.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise InputError(f"it is larger than the limit of {MAX_BYTES // 2**20} MB")
    decoded = from_bytes(
        data, cp_isolation=["ascii", "utf_8", "utf_16", "utf_16_le", "cp1252"], threshold=1
    ).best()
    if decoded is None:
        raise InputError("it is not text")
    return str(decoded)


def read_text(path: Path) -> str:
    """Raises InputError, with a cause that reads well after the file's name."""
    try:
        with path.open("rb") as stream:
            return read_stream(stream)
    except OSError as error:
        raise InputError(f"it cannot be read ({error.strerror})") from None


def write_whole(path: Path, data: bytes) -> None:
    """The old file stays whole until the new one is."""
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # a pipe or a device must not be replaced
        else:
            _replace(path.resolve(), data)
    except OSError as error:
        raise WriteError(f"Could not write {path}: {error.strerror}.") from None


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise WriteError(f"Could not make the folder {folder}: {error.strerror}.") from None


def _replace(path: Path, data: bytes) -> None:
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "The file is read-only")
    draft = path.with_name(f".gamesim-{secrets.token_hex(6)}.tmp")
    try:
        with draft.open("xb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        if draft.exists():
            draft.unlink()
