"""Gathering the classes that earlier releases kept outside `classes.json`.

Release 1.1 kept a class's rows in each run, and its scores in the window's state. A second window of release
1.2 left a file of its own. Either release may have used the folder since the last launch, so every launch
looks.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from itertools import count, zip_longest
from pathlib import Path
from typing import Any

from gamesim_gui.classroom.classes import (
    FIRST_CLASS,
    Classes,
    ClassWork,
    record_of,
    unused_name,
    with_game,
    with_work,
    work_of,
)
from gamesim_gui.classroom.classes_file import read_classes
from gamesim_gui.files.disk import files_matching
from gamesim_gui.files.saved_run import SUFFIX, SavedFile, load_file, save_file
from gamesim_gui.files.window_state import TabState, WindowState
from gamesim_gui.games import GAMES
from gamesim_gui.text.errors import InputError


class OldClasses:
    """The classes that earlier releases left in a state folder, to be moved into its store."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.files: list[Path] = []
        """The files that classes were gathered from, until `remove` has taken the classes out of them."""
        self.problems: list[str] = []

    def gather(self, classes: Classes, state: WindowState) -> Classes:
        """Return `classes` with every old class added. Nothing that is there already is changed."""
        for path in files_matching(self._folder, "classes-changed-*.json"):
            try:
                classes = _with_second_window(classes, read_classes(path), read_classes(path, "base"))
                self.files.append(path)
            except (InputError, OSError) as error:
                self.problems.append(f"The classes in {path.name} could not be added. {error}")
        for game in GAMES:
            tab = state.tabs.get(game, TabState())
            for host, score in tab.view.pop("scores", {}).items():
                classes = _with_score(classes, game, host, score)
            for path, saved in _runs_with_a_class(self._folder / game, tab.run):
                classes = _with_work_in(saved, classes)
                self.files.append(path)
        return classes

    def remove(self) -> None:
        """Take the gathered classes out of their old files, so that deleting a class leaves no copy."""
        while self.files:
            path = self.files.pop()
            with suppress(InputError, OSError):  # the next launch tries again
                if path.suffix == SUFFIX:
                    save_file(SavedFile(load_file(path).run), path)
                else:
                    path.unlink()


def _with_second_window(classes: Classes, theirs: Classes, at_its_launch: Classes) -> Classes:
    """Add each class that a second window changed, as a class of its own with the games that it changed."""
    for name, school_class in theirs.items():
        known = [each.get(name, {}) for each in (at_its_launch, classes)]
        changed = {
            game: record
            for game, record in school_class.items()
            if all(record != each.get(game) for each in known)
        }
        if changed or name not in {*at_its_launch, *classes}:
            own_name = unused_name(classes, f"{name} (second window)") if classes.get(name) else name
            classes = {**classes, own_name: changed}
    return classes


def _runs_with_a_class(folder: Path, on_show: str) -> Iterator[tuple[Path, SavedFile]]:
    """Yield the runs of format 2 that hold a class: the one `on_show`, and then the newest first."""
    paths = files_matching(folder, f"*{SUFFIX}")
    for path in sorted(paths, key=lambda path: (path.stem == on_show, path.stem), reverse=True):
        with suppress(InputError, OSError):  # the store of runs reports these
            with path.open("rb") as stream:
                is_old = b'"version": 2,' in stream.read(100)
            if is_old and (saved := load_file(path)).classes:
                yield path, saved


def _first_class(is_free: Callable[[str], bool]) -> str:
    """Return the first of `Class 1`, `Earlier class 1`, `Earlier class 2` and so on that is free."""
    names = (f"Earlier class {number}" if number else FIRST_CLASS for number in count())
    return next(filter(is_free, names))


def _with_work_in(saved: SavedFile, classes: Classes) -> Classes:
    """Add a run's guesses and rows to a class that has none under those rules, unless a class has them."""
    game = saved.run.game
    work = work_of(saved.classes[FIRST_CLASS], game)
    if any(_is_part_of(work, work_of(each, game)) for each in classes.values()):
        return classes
    name = _first_class(lambda name: work_of(classes.get(name, {}), game).is_empty)
    return with_work(classes, name, game, work)


def _with_score(classes: Classes, game: str, host: str, score: Any) -> Classes:
    """Add a score to a class that has none against that host, unless a class has it and has played on."""
    held = {name: record_of(classes, name, game).scores for name in classes}
    if any(host in scores and _is_no_more(score, scores[host]) for scores in held.values()):
        return classes
    name = _first_class(lambda name: host not in held.get(name, {}))
    record = record_of(classes, name, game)
    return with_game(classes, name, game, record.with_scores({**record.scores, host: score}))


def _is_part_of(early: ClassWork, late: ClassWork) -> bool:
    """Say whether the later work has everything that the earlier has, each cell in the same place."""
    return early.guesses.items() <= late.guesses.items() and all(
        cell in ("", later_cell)
        for stream, rows in early.rows.items()
        for row, later_row in zip_longest(rows, late.rows.get(stream, ()), fillvalue=())
        for cell, later_cell in zip_longest(row, later_row, fillvalue="")
    )


def _is_no_more(early: Any, late: Any) -> bool:
    """Say whether every figure of an earlier score is at most that of a later one."""
    if isinstance(early, Mapping):
        return all(_is_no_more(figure, late[name]) for name, figure in early.items())
    return bool(early <= late)
