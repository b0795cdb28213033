"""The shelf: a folder with every run that the window has made, and the window's own state."""

import secrets
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, Field, NonNegativeInt, ValidationError

from gamesim_gui.engine.errors import InputError
from gamesim_gui.engine.tally import Run
from gamesim_gui.files.disk import make_folder, read_text, write_whole
from gamesim_gui.files.saved_run import SUFFIX, load_run, save_run

RECENT_RUNS = 12
UNPLAYED = "0-unplayed"
"""The name of a run until it has trials. It holds only settings, so each such run replaces the last."""


class TabState(BaseModel):
    run: str = Field(default="", pattern=r"^[\w-]*$")
    """Its name on the shelf."""
    seed_typed: bool = False
    goals: list[NonNegativeInt] | None = None
    """Of a run that was cut short."""
    trials: str = "1,000"
    threads: int | None = Field(default=None, ge=1, le=4096)
    speed: int = Field(default=25, ge=0, le=100)
    aim: NonNegativeInt | None = None
    more_settings: bool = False
    page: str = ""
    choices: dict[str, str] = {}
    tables: dict[str, bool] = {}
    show_exact: bool = True
    show_headline: bool = True
    live_odds: bool = False
    trial: tuple[NonNegativeInt, NonNegativeInt, NonNegativeInt] | None = None
    """The stream, number and step on show."""
    view: dict[str, Any] = {}


class WindowState(BaseModel):
    version: Literal[1] = 1
    geometry: str = ""
    tab: str = ""
    theme: Literal["system", "light", "dark"] = "system"
    animate: bool = True
    recent_files: list[str] = []
    tabs: dict[str, TabState] = {}


def new_name() -> str:
    """Names sort by age."""
    return (
        f"{time.strftime('%Y%m%d-%H%M%S', time.gmtime())}-{time.time_ns() % 10**9:09}-{secrets.token_hex(2)}"
    )


class Shelf:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.problems: list[str] = []
        """What was found damaged, for the window to pass on."""
        self.unwritten: dict[Path, Run] = {}
        self._recent: dict[Path, Run] = {}

    def _path(self, game: str, name: str) -> Path:
        return self.folder / game / f"{name}{SUFFIX}"

    def put(self, name: str, run: Run) -> None:
        """It reaches the disk at the next `write`."""
        path = self._path(run.game.name, name)
        self.unwritten[path] = run
        self._recent.pop(path, None)

    def get(self, game: str, name: str) -> Run | None:
        path = self._path(game, name)
        if run := self.unwritten.get(path) or self._recent.get(path):
            return run
        if not name or not path.exists():
            return None
        try:
            run = load_run(path)
            if run.game.name != game:
                raise InputError(f"{path} holds a run of another game.")
        except InputError as error:
            self._set_aside(path, str(error))
            return None
        return run

    def _names(self, game: str) -> list[str]:
        paths = {*(self.folder / game).glob(f"*{SUFFIX}"), *self.unwritten}
        return sorted((path.stem for path in paths if path.parent.name == game), reverse=True)

    def recent(self, game: str, but: str) -> dict[str, Run]:
        """The latest runs that have trials, by name, the newest first."""
        found: dict[str, Run] = {}
        for name in self._names(game):
            if len(found) < RECENT_RUNS and name != but and (run := self.get(game, name)) and run.total:
                found[name] = run
        self._recent = {self._path(game, name): run for name, run in found.items()}
        return found

    def forget(self, game: str, but: str) -> None:
        for name in self._names(game):
            if name != but:
                self.unwritten.pop(self._path(game, name), None)
                self._path(game, name).unlink(missing_ok=True)
        self._recent = {}

    def read_state(self) -> WindowState:
        path = self.folder / "window.json"
        try:
            return WindowState.model_validate_json(read_text(path)) if path.exists() else WindowState()
        except (InputError, ValidationError, OSError):
            self._set_aside(
                path, "The window's saved state is damaged. Your runs are still under Recent runs."
            )
            return WindowState()

    def write(self, runs: dict[Path, Run], state: WindowState) -> None:
        """Safe on any thread, since it is handed all that it writes."""
        for path, run in runs.items():
            make_folder(path.parent)
            save_run(run, path)
        make_folder(self.folder)
        write_whole(self.folder / "window.json", state.model_dump_json(indent=2).encode())

    def mark_written(self, runs: dict[Path, Run]) -> None:
        self.unwritten = {path: run for path, run in self.unwritten.items() if runs.get(path) is not run}

    def _set_aside(self, path: Path, problem: str) -> None:
        aside = path.with_name(f"{path.name}.{new_name()}.damaged")
        with suppress(OSError):
            path.replace(aside)
            problem += f" The file is set aside as {aside}."
        self.problems.append(problem)
