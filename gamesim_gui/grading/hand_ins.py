"""Finding a class's files in folders and zips, and the student whom each belongs to."""

import glob
import os
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from gamesim_gui.grading.archives import FoundFile, Parts, ZipOpener, is_hidden, refuse
from gamesim_gui.grading.file_kinds import results_in
from gamesim_gui.grading.students import Paper
from gamesim_gui.text.errors import InputError, NoResultsError

_MOODLE = re.compile(r"(?P<name>.+)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)")
_CANVAS = re.compile(
    r"(?:late_(?=anon_))?(?P<name>[^_]+|\D+?)_(?:late_)?(?P<id>\d+)_(?:\d+_|(?=(?:text|link)\.html$))(?P<file>.+)",
    re.IGNORECASE,
)
_LONG_IDS = re.compile(r"_(?!20\d\d_)\d{4,}_\d{4,}_|^(late_)?anon_\d+_", re.IGNORECASE)
"""What only Canvas puts in a name: two long IDs, unlike those of `lab_2026_01_out.txt`, or `anon` and one."""
_BLACKBOARD = re.compile(
    r"(?P<title_and_user>.+_.+)_attempt_(?P<date>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)"
)
_GRADESCOPE_LIST = "submission_metadata.yml"
_GRADESCOPE_ENTRY = re.compile(r"^(submission_\d+):\s+:submitters:\s*\n((?:  [- ] .*\n?)+)", re.MULTILINE)


class _Owner(NamedTuple):
    name: str
    id: str = ""
    place: str = ""
    """The folder that tells apart students who have one name and no ID."""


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
    paths = (path for path in folder.rglob("*") if not is_hidden(path.relative_to(folder).parts))
    return sorted(path for path in paths if path.is_file())


def papers_in(paths: Iterable[Path], is_left_out: Callable[[Path], bool] = lambda _: False) -> list[Paper]:
    """Return every student's files. Raise InputError if a path or its zip cannot be opened."""
    files: list[tuple[Path, FoundFile]] = []
    for path in paths:
        try:
            files += [(path, each) for each in _files_of(path, is_left_out)]
        except InputError as error:
            raise InputError(f"{path}: {error}") from None
    download = _Download(files)
    found: list[tuple[_Owner, Paper]] = []
    for path, (parts, read) in files:
        owner, name = download.whose(parts, path)
        if _BLACKBOARD.fullmatch(parts[-1]) and not name:
            name = parts[-1]
            read = partial(refuse, NoResultsError("Blackboard's receipt"))
        # Office's lock file in the class's own folder is no student's.
        if parts[-1] != _GRADESCOPE_LIST and not parts[0].startswith("~$"):
            found.append((owner, Paper(owner.name, name, partial(results_in, name, read), owner.id)))
    namesakes = Counter(owner.name for owner in dict(found))
    return [
        paper._replace(student=f"{owner.name} ({owner.id or owner.place})")
        if namesakes[owner.name] > 1
        else paper
        for owner, paper in found
    ]


def _files_of(path: Path, is_left_out: Callable[[Path], bool]) -> list[FoundFile]:
    if not path.exists():
        raise InputError("there is no such file or folder")
    if path.is_dir():
        inside = [each for each in _files_in(path) if not is_left_out(each)]
        opener = ZipOpener()
        return [found for each in inside for found in opener.on_disk(each, each.relative_to(path).parts)]
    if _place(path) != str(path):
        return ZipOpener().on_disk(path, (path.name,))
    files = ZipOpener().members(path, depth=0)
    # A zip that was made from a folder has that folder around everything.
    while _are_in_one_folder(files) and not _MOODLE.fullmatch(files[0].parts[0]):
        files = [each._replace(parts=each.parts[1:]) for each in files]
    return files


def _are_in_one_folder(files: Sequence[FoundFile]) -> bool:
    return len({each.parts[0] for each in files}) == 1 and all(len(each.parts) > 1 for each in files)


def _place(source: Path) -> str:
    """Return the path that a source's files are named relative to.

    That is the source itself if it is a folder or a class's zip, and otherwise the folder that it is in.
    """
    is_a_students_own = any(style.fullmatch(source.name) for style in (_MOODLE, _CANVAS, _BLACKBOARD))
    is_a_class = source.is_dir() or (source.suffix.lower() == ".zip" and not is_a_students_own)
    return str(source if is_a_class else source.parent)


class _Download:
    """What all of a class's files, taken together, say about whose each one is."""

    def __init__(self, files: Sequence[tuple[Path, FoundFile]]) -> None:
        self._canvas_names = defaultdict[Parts, set[str]](set)
        """The students who have files named in Canvas's style, by folder."""
        self._gradescope: dict[str, _Owner] = {}
        self._attempts = defaultdict[str, set[str]](set)
        """The dates of the attempts of each user of Blackboard, under the title and the user together."""
        for source, (parts, read) in files:
            for at, part in enumerate(parts):
                if named := _BLACKBOARD.fullmatch(part):
                    self._attempts[named["title_and_user"]].add(named["date"])
                elif named := _CANVAS.fullmatch(part):
                    self._canvas_names[_place(source), *parts[:at]].add(named["name"])
            if parts[-1] == _GRADESCOPE_LIST:
                self._gradescope |= _submitters(read()[""] or "")
        # The title and the user may both have underscores, but only the title is the same for everyone.
        shared_start = os.path.commonprefix([*self._attempts])  # noqa: RUF071 (these are not paths)
        self._blackboard_title = shared_start[: shared_start.rfind("_") + 1]

    def whose(self, parts: Parts, source: Path) -> tuple[_Owner, str]:
        """Return a file's student, and the name that the student gave it."""
        place = _place(source)
        whole = (source.name if source.is_dir() else "", *parts)
        for at, part in enumerate(whole):
            has_canvas_ids = at == 1 and _LONG_IDS.search(part)
            is_from_canvas = has_canvas_ids or (at and len(self._canvas_names[place, *parts[: at - 1]]) > 1)
            if named := _BLACKBOARD.fullmatch(part):
                user = named["title_and_user"].removeprefix(self._blackboard_title)
                owner, file = _Owner(user, user), named["file"]
                if file and len(self._attempts[named["title_and_user"]]) > 1:
                    file = f"attempt {named['date']}/{file}"
            elif named := _MOODLE.fullmatch(part) or (_CANVAS.fullmatch(part) if is_from_canvas else None):
                owner, file = _Owner(named["name"], named["id"]), named["file"]
            elif part in self._gradescope:
                owner, file = self._gradescope[part], ""
            else:
                continue
            return owner, "/".join(filter(None, [file, *whole[at + 1 :]]))
        if len(parts) > 1 and not parts[0].lower().endswith(".zip"):
            return _Owner(parts[0], place=place), "/".join(parts[1:])
        return _Owner(PurePosixPath(parts[0]).stem, place=place), "/".join(parts)


def _submitters(metadata: str) -> dict[str, _Owner]:
    """Return who handed in each folder of a download from Gradescope. A group's names are joined."""

    def values(field: str, entry: str) -> str:
        found = re.findall(rf":{field}: +['\"]?(.+?)['\"]?\s*$", entry, re.MULTILINE)
        return ", ".join(found).replace("''", "'")

    return {
        folder: _Owner(values("name", entry) or folder, values("sid", entry), folder)
        for folder, entry in _GRADESCOPE_ENTRY.findall(metadata)
    }
