"""This module finds a class's files in folders and zips, and the student whom each belongs to."""

import glob
import html
import io
import os
import re
import zipfile
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path, PurePosixPath
from typing import BinaryIO, NamedTuple, TypeAlias

from gamesim_gui.files.disk import MAX_BYTES
from gamesim_gui.files.workbook import read_sheets, sheets_in
from gamesim_gui.grading.students import Paper
from gamesim_gui.report.vocabulary import word_set
from gamesim_gui.text.cells import Sheets
from gamesim_gui.text.errors import InputError

MAX_ZIP_BYTES = 256 * 2**20
MAX_ZIP_FILES = 20_000

_MOODLE = re.compile(r"(?P<name>.+)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)")
_CANVAS = re.compile(
    r"(?P<name>[^_]+|\D+?)_(?:late_)?(?P<id>\d+)_(?:\d+_|(?=(?:text|link)\.html$))(?P<file>.+)", re.IGNORECASE
)
_TYPED_ONLINE = re.compile(r"(onlinetext|(^|_\d+_)text)\.html$")
"""This matches the name that Moodle or Canvas gives to what a student typed or pasted into the page."""
_LONG_IDS = re.compile(r"_(?!20\d\d_)\d{4,}_\d{4,}_")
"""This matches the two long ID numbers that Canvas puts in a file's name, but not `lab_2026_01_out.txt`."""
_MOST_NESTED_ZIPS = 2
"""Zips are opened this deep, since a folder may hold a class's zip, which holds the students' own."""
_OTHER_ARCHIVES = (".7z", ".rar", ".tar", ".gz", ".tgz", ".bz2", ".xz")
_SKIPPED = {
    "source code": word_set(
        "py pyw ipynb c h cc cpp cxx hpp cs java kt scala js mjs ts rb go rs swift r rmd m"
        " jl lua pl php hs f90 pas sh bat ps1 toml yml yaml xml sln"
    ),
    "a picture": word_set("png jpg jpeg gif bmp svg webp heic tif tiff mp4 mov"),
    "a document": word_set("pdf doc docx odt rtf pages ppt pptx html htm tex"),
    "a compiled program": word_set("exe dll so o obj class jar pyc"),
}
_DAMAGED = (zipfile.BadZipFile, zlib.error, RuntimeError, NotImplementedError, EOFError)

_Parts: TypeAlias = tuple[str, ...]


class _Found(NamedTuple):
    parts: _Parts
    """These are the file's folders and its name, below the folder or zip that was handed over."""
    read: Callable[[], Sheets]


def skipped_kind(name: str) -> str:
    """Return the kind of file, such as `a picture`, if its suffix shows that it holds no results, or ""."""
    suffix = "" if _TYPED_ONLINE.search(name) else PurePosixPath(name).suffix.lower().lstrip(".")
    return next((kind for kind, suffixes in _SKIPPED.items() if suffix in suffixes), "")


def expanded(names: Iterable[str]) -> Iterator[str]:
    """Expand wildcards, which Windows's shell does not."""
    for name in names:
        if os.path.lexists(name):
            yield name
        else:
            yield from sorted(glob.glob(name, recursive=True)) or [name]  # noqa: PTH207


def files_named(names: Iterable[str]) -> Iterator[str]:
    """Yield each named file, and every file in each named folder but the hidden ones."""
    for name in expanded(names):
        yield from [str(path) for path in _files_in(Path(name))] or [name]


def _files_in(folder: Path) -> list[Path]:
    paths = (path for path in folder.rglob("*") if not _is_hidden(path.relative_to(folder).parts))
    return sorted(path for path in paths if path.is_file())


def _is_hidden(parts: Sequence[str]) -> bool:
    return any(part.startswith((".", "__")) or part.lower() in ("thumbs.db", "desktop.ini") for part in parts)


def papers_in(paths: Iterable[Path], is_left_out: Callable[[Path], bool] = lambda _: False) -> list[Paper]:
    """Return every student's files. Raise InputError if a path or its zip cannot be opened."""
    files: list[tuple[Path, _Found]] = []
    for path in paths:
        try:
            files += [(path, each) for each in _files_of(path, is_left_out)]
        except InputError as error:
            raise InputError(f"{path}: {error}") from None
    from_canvas = _canvas_folders((_place(path), *each.parts) for path, each in files)
    found: list[tuple[tuple[str, str], Paper]] = []
    for path, (parts, read) in files:
        student, told_apart_by, name = _whose(parts, path, from_canvas)
        found.append(((student, told_apart_by), Paper(student, name, read, skipped_kind(name))))
    namesakes = Counter(student for student, _ in dict(found))
    return [
        paper._replace(student=f"{student} ({other})") if namesakes[student] > 1 else paper
        for (student, other), paper in found
    ]


def _files_of(path: Path, is_left_out: Callable[[Path], bool]) -> list[_Found]:
    if not path.exists():
        raise InputError("there is no such file or folder")
    if path.is_dir():
        inside = [each for each in _files_in(path) if not is_left_out(each)]
        opener = _ZipOpener()
        return [found for each in inside for found in opener.on_disk(each, each.relative_to(path).parts)]
    if _place(path) != str(path):
        return _ZipOpener().on_disk(path, (path.name,))
    files = _ZipOpener().members(path, depth=0)
    # A zip that was made from a folder has that folder around everything.
    while _are_in_one_folder(files) and not _MOODLE.fullmatch(files[0].parts[0]):
        files = [each._replace(parts=each.parts[1:]) for each in files]
    return files


def _are_in_one_folder(files: Sequence[_Found]) -> bool:
    return len({each.parts[0] for each in files}) == 1 and all(len(each.parts) > 1 for each in files)


def _place(source: Path) -> str:
    """Return the path that a source's files are named relative to.

    That is the source itself if it is a folder or a class's zip, and otherwise the folder that it is in.
    """
    is_a_students_own = _MOODLE.fullmatch(source.name) or _CANVAS.fullmatch(source.name)
    is_a_class = source.is_dir() or (source.suffix.lower() == ".zip" and not is_a_students_own)
    return str(source if is_a_class else source.parent)


def _canvas_folders(paths: Iterable[_Parts]) -> set[_Parts]:
    """Return the folders downloaded from Canvas: those with files named in its style for several students."""
    students = defaultdict[_Parts, set[str]](set)
    for parts in paths:
        for at, part in enumerate(parts):
            if named := _CANVAS.fullmatch(part):
                students[parts[:at]].add(named["name"])
    return {folder for folder, names in students.items() if len(names) > 1}


def _whose(parts: _Parts, source: Path, from_canvas: Container[_Parts]) -> tuple[str, str, str]:
    """Return a file's student, an ID or folder to tell students of one name apart, and the file's name."""
    place = _place(source)
    whole = (source.name if source.is_dir() else "", *parts)
    for at, part in enumerate(whole):
        has_canvas_ids = at == 1 and _LONG_IDS.search(part)
        is_from_canvas = has_canvas_ids or (at and (place, *parts[: at - 1]) in from_canvas)
        named = _MOODLE.fullmatch(part)
        if not named and is_from_canvas:
            named = _CANVAS.fullmatch(part)
        if named:
            return named["name"], named["id"], "/".join(filter(None, [named["file"], *whole[at + 1 :]]))
    if len(parts) > 1 and not parts[0].lower().endswith(".zip"):
        return parts[0], place, "/".join(parts[1:])
    return PurePosixPath(parts[0]).stem, place, "/".join(parts)


class _ZipOpener:
    """An opener lists the files of a class's zip, and of its students' own, within one set of limits."""

    def __init__(self) -> None:
        self._files = 0
        self._bytes = 0

    def on_disk(self, path: Path, parts: _Parts) -> list[_Found]:
        """List one file of a folder or, if that file is a zip, the files in it."""
        if path.suffix.lower() == ".zip":
            return self._students_zip(lambda: path, parts, depth=1)
        return [_found(parts, partial(read_sheets, path))]

    def members(self, source: Path | BinaryIO, depth: int) -> list[_Found]:
        try:
            archive = zipfile.ZipFile(source)
        except (*_DAMAGED, OSError) as error:
            raise InputError(f"it is damaged, or is not a zip ({error})") from None
        found = []
        for member in sorted(archive.infolist(), key=lambda each: each.filename):
            parts = PurePosixPath(member.filename.replace("\\", "/").lstrip("/")).parts
            if not member.is_dir() and parts and not _is_hidden(parts):
                self._count(member)
                unpack = partial(_unpacked, archive, member)
                if member.filename.lower().endswith(".zip") and depth < _MOST_NESTED_ZIPS:
                    found += self._students_zip(unpack, parts, depth + 1)
                else:
                    found.append(_found(parts, partial(_read_member, member.filename, unpack)))
        return found

    def _students_zip(self, source: Callable[[], Path | BinaryIO], parts: _Parts, depth: int) -> list[_Found]:
        """List the files in a student's zip. If it cannot be opened, list it as one unreadable file."""
        counted = self._files, self._bytes
        try:
            return [each._replace(parts=parts + each.parts) for each in self.members(source(), depth)]
        except InputError as error:
            self._files, self._bytes = counted
            return [_Found(parts, partial(_refuse, str(error)))]

    def _count(self, member: zipfile.ZipInfo) -> None:
        self._files += 1
        self._bytes += 0 if skipped_kind(member.filename) else min(member.file_size, MAX_BYTES)
        if self._files > MAX_ZIP_FILES or self._bytes > MAX_ZIP_BYTES:
            raise InputError(
                f"it unpacks to more than the limit of {MAX_ZIP_FILES:,} files, or"
                f" {MAX_ZIP_BYTES // 2**20} MB"
            )


def _found(parts: _Parts, read: Callable[[], Sheets]) -> _Found:
    """Return a file's path with a function that reads it. For an unopened archive, that raises InputError."""
    if parts[-1].lower().endswith((".zip", *_OTHER_ARCHIVES)):
        return _Found(parts, partial(_refuse, "it is an archive that must be unpacked first"))
    return _Found(parts, partial(_without_tags, read) if _TYPED_ONLINE.search(parts[-1]) else read)


def _without_tags(read: Callable[[], Sheets]) -> Sheets:
    """Read a web page as plain text, with a line for each of its breaks, paragraphs and rows."""

    def plain(page: str) -> str:
        lines = re.sub(r"<(br|/p|/div|/tr|/li|/h\d)\b[^<>]*>\n?", "\n", page)
        return html.unescape(re.sub(r"<[^<>]*>", " ", lines))

    return {sheet: plain(page or "") for sheet, page in read().items()}


def _unpacked(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> BinaryIO:
    if member.file_size > MAX_BYTES:
        raise InputError(f"it is larger than the limit of {MAX_BYTES // 2**20} MB")
    try:
        with archive.open(member) as stream:
            return io.BytesIO(stream.read(MAX_BYTES))
    except (*_DAMAGED, OSError) as error:
        raise InputError(f"it is damaged, or has a password ({error})") from None


def _read_member(name: str, unpack: Callable[[], BinaryIO]) -> Sheets:
    return sheets_in(unpack(), PurePosixPath(name).suffix)


def _refuse(cause: str) -> Sheets:
    raise InputError(cause)
