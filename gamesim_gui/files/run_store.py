"""The folder with every run that the window has made, and the window's own state."""

import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from gamesim_gui.engine.run import Run
from gamesim_gui.files.destinations import unused_path
from gamesim_gui.files.disk import WriteError, files_matching, make_folder, sweep_drafts
from gamesim_gui.files.saved_run import SUFFIX, SavedFile, load_file, save_file
from gamesim_gui.files.window_state import WindowState, load_state, save_state
from gamesim_gui.games import GAMES
from gamesim_gui.report.game import Game
from gamesim_gui.text.errors import InputError, NewerFileError

T = TypeVar("T")

_STATE_FILE = "window.json"
RECENT_RUNS = 12
UNPLAYED = "0-unplayed"
"""A run's name until it has a trial. It holds only settings, so each such run replaces the last."""


def new_name() -> str:
    """Return a fresh name for a file. Such names sort by age."""
    seconds, nanoseconds = divmod(time.time_ns(), 10**9)
    return f"{time.strftime('%Y%m%d-%H%M%S', time.gmtime(seconds))}-{nanoseconds:09}-{secrets.token_hex(2)}"


def fingerprint(run: Run[Game]) -> int:
    """Return a number that is equal for copies of one run."""
    settings = run.game.settings.model_dump_json()
    return hash((run.game.name, settings, str(run.seed), run.counts.tobytes()))


class Written(NamedTuple):
    """The runs that a write put on disk, and what went wrong."""

    runs: dict[Path, Run[Game]]
    problem: str
    """The message for the first file that could not be written, if any."""


class RunStore:
    """The window's runs by game and name, kept in memory until they are written to its folder."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.problems: list[str] = []
        """Messages on what was found damaged or out of reach, for the window to pass on."""
        self.unwritten: dict[Path, Run[Game]] = {}
        self._recent: dict[Path, Run[Game]] = {}
        self.is_read_only = False
        """True if the folder is another window's, so that no file in it may be changed."""
        self.unread: dict[Path, str] = {}
        """Why each file that may be sound could not be read. The state and the classes spare theirs."""
        self._on_disk: set[int] = set()

    def tidy(self) -> None:
        """Delete what interrupted saves left, and bring back runs that an earlier release could not open."""
        if self.is_read_only:
            return
        for folder in (self.folder, *(self.folder / game for game in GAMES)):
            sweep_drafts(folder)
        for aside in files_matching(self.folder, f"*/*{SUFFIX}.*.damaged"):
            with suppress(InputError, OSError):
                load_file(aside)
                aside.replace(unused_path(aside.parent, aside.name.partition(".")[0], SUFFIX))

    def _path(self, game: str, name: str) -> Path:
        return self.folder / game / f"{name}{SUFFIX}"

    def put(self, name: str, run: Run[Game]) -> str:
        """Keep a run, and return its name from now on. The run reaches the disk at the next `write`."""
        if run.total and name == UNPLAYED:
            name = new_name()
        path = self._path(run.game.name, name)
        self.unwritten[path] = run
        self._recent.pop(path, None)
        return name

    def get(self, game: str, name: str) -> Run[Game] | None:
        """Return the run of this name, or None if it is missing or cannot be opened."""
        path = self._path(game, name)
        if run := self.unwritten.get(path) or self._recent.get(path):
            return run
        if not (name and (run := self.read(path, partial(_load_run, game)))):
            return None
        self.mark_saved(run)
        self._recent[path] = run
        return run

    def _names(self, game: str) -> list[str]:
        paths = {*self.unwritten, *files_matching(self.folder / game, f"*{SUFFIX}")}
        return sorted((path.stem for path in paths if path.parent.name == game), reverse=True)

    def recent(self, game: str, but: str = "") -> dict[str, Run[Game]]:
        """Return the latest runs that hold any work, by name and newest first. Copies count once."""
        distinct: dict[int, tuple[str, Run[Game]]] = {}
        for name in self._names(game):
            run = self.get(game, name) if len(distinct) < RECENT_RUNS and name != but else None
            if run and (run.total or (name != UNPLAYED and run.game.settings.own_entries)):
                distinct.setdefault(fingerprint(run), (name, run))
        self._recent = {self._path(game, name): run for name, run in distinct.values()}
        return dict(distinct.values())

    def name_of(self, run: Run[Game]) -> str:
        """Return the name of a recent copy of a run, or UNPLAYED if there is none."""
        names = {fingerprint(kept): name for name, kept in self.recent(run.game.name).items()}
        return names.get(fingerprint(run), UNPLAYED)

    def forget(self, game: str, but: str) -> None:
        if self.is_read_only:
            self.problems.append("No run was forgotten, since they belong to another window.")
            return
        for name in set(self._names(game)) - {but}:
            self.unwritten.pop(self._path(game, name), None)
            try:
                self._path(game, name).unlink(missing_ok=True)
            except OSError as error:
                self.problems.append(f"Could not remove {self._path(game, name)}: {error.strerror}.")
        self._recent = {}
        self._on_disk = set()

    def read_state(self) -> WindowState:
        return self.read(self.folder / _STATE_FILE, load_state) or WindowState()

    def write(self, runs: dict[Path, Run[Game]], state: WindowState) -> Written:
        """Write as many of the runs as can be written, and the state unless that would replace an unread one.

        Safe on any thread, since it is handed all that it writes.
        """
        written = {}
        problem = ""
        for path, run in runs.items():
            try:
                make_folder(path.parent)
                save_file(SavedFile(run), path)
                written[path] = run
            except WriteError as error:
                problem = problem or str(error)
        if self.folder / _STATE_FILE not in self.unread:
            try:
                make_folder(self.folder)
                save_state(state, self.folder / _STATE_FILE)
            except WriteError as error:
                problem = problem or str(error)
        return Written(written, problem)

    def mark_written(self, runs: dict[Path, Run[Game]]) -> None:
        self.unwritten = {path: run for path, run in self.unwritten.items() if runs.get(path) is not run}
        self._on_disk.update(map(fingerprint, runs.values()))

    def mark_saved(self, run: Run[Game]) -> None:
        self._on_disk.add(fingerprint(run))

    def unsaved(self) -> list[Run[Game]]:
        """Return the runs whose trials are in no file."""
        runs = {fingerprint(run): run for run in self.unwritten.values() if run.total}
        return [run for mark, run in runs.items() if mark not in self._on_disk]

    def read(self, path: Path, load: Callable[[Path], T]) -> T | None:
        """Load one of the folder's files, or return None and note any problem.

        If `load` raises OSError or NewerFileError, the file is left as it is, and listed in `unread`. For any
        other InputError it counts as damaged, and is renamed so that nothing is written over it.
        """
        try:
            return load(path) if path.exists() else None
        except OSError as error:
            problem = self.unread[path] = f"Could not open {path}: {error.strerror}. It is left as it is."
        except NewerFileError as error:
            problem = self.unread[path] = str(error)
        except InputError as error:
            problem = str(error)
            aside = path.with_name(f"{path.name}.{new_name()}.damaged")
            if not self.is_read_only:
                with suppress(OSError):
                    path.replace(aside)
                    problem += f" The file is set aside as {aside}."
        self.problems.append(problem)
        return None


def _load_run(game: str, path: Path) -> Run[Game]:
    run = load_file(path).run
    if run.game.name != game:
        raise InputError(f"{path} holds a run of another game.")
    return run
