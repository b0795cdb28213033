"""What the window keeps from one launch to the next, beside its runs."""

from pathlib import Path
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, JsonValue, NonNegativeInt, ValidationError, model_validator

from gamesim_gui.files.disk import read_text, write_whole
from gamesim_gui.files.migrations.choices import (
    memories_among,
    picks_with_pages,
    with_mystery_moved,
    with_one_answers_switch,
)
from gamesim_gui.text.errors import InputError


class PageState(BaseModel):
    """How a tab's results were on show. A saved run has one too, to open as it was left."""

    model_config = ConfigDict(populate_by_name=True)

    page: str = ""
    picks: dict[str, str] = Field(default={}, alias="choices")  # its name in released files
    memories: dict[str, JsonValue] = {}
    tables: dict[str, bool] = {}
    layers: dict[str, list[str]] = {}
    show_answers: bool = True

    _join_two_switches = model_validator(mode="before")(with_one_answers_switch)

    @model_validator(mode="after")
    def _migrate_bare_names(self) -> Self:
        self.page, self.memories = with_mystery_moved(self.page, memories_among(self.picks) | self.memories)
        self.picks = picks_with_pages(self.picks)
        return self


class TabState(PageState):
    run: str = Field(default="", pattern=r"^[\w-]*$")
    """The name that the tab's run has in the store."""
    seed_typed: bool = False
    goals: list[NonNegativeInt] | None = None
    """The numbers of trials that the run's streams were to reach, if it was cut short."""
    trials: str = "1,000"
    threads: int | None = Field(default=None, ge=1, le=4096)
    speed: int = Field(default=25, ge=0, le=100)
    selected_stream: NonNegativeInt | None = Field(default=None, alias="aim")  # its name in released files
    more_settings: bool = False
    chart_alone: bool = False
    log: bool | None = None
    live_odds: bool = False
    trial: tuple[NonNegativeInt, NonNegativeInt, NonNegativeInt] | None = None
    """The stream, the number and the step of the trial on show."""
    view: dict[str, Any] = {}
    drafts: dict[str, list[tuple[NonNegativeInt, NonNegativeInt, str, str]]] = {}
    """Cells that were typed and refused, by grid key. Each is a row, a column, a text and why."""
    corrections: dict[str, str] = {}
    """What a grader has said by hand in Check results. See `grading.students.Corrections`."""
    class_runs: dict[str, str] = {}
    """The name of each class's run, except for the class that is being taught."""
    grading_rules: dict[str, Any] = {}
    """The settings by which Check results grades, where they differ from the game's defaults."""
    entries: dict[str, Any] = {}
    """Entries that the settings have no room for now, like the name of a team that left."""


class WindowState(BaseModel):
    version: Literal[1] = 1
    geometry: str = ""
    tab: str = ""
    theme: Literal["system", "light", "dark"] = "system"
    animate: bool = True
    recent_files: list[str] = []
    present_class: str = ""
    tabs: dict[str, TabState] = {}


def save_state(state: WindowState, path: Path) -> None:
    write_whole(path, state.model_dump_json(indent=2, by_alias=True).encode())


def load_state(path: Path) -> WindowState:
    try:
        return WindowState.model_validate_json(read_text(path))
    except (InputError, ValidationError):
        raise InputError(
            "The window's saved state is damaged. Your runs are still under Recent runs."
        ) from None
