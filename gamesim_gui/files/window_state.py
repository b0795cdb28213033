"""This module holds what the window keeps from one launch to the next, beside its runs."""

from pathlib import Path
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, JsonValue, NonNegativeInt, model_validator

from gamesim_gui.files.disk import write_whole
from gamesim_gui.files.old_choices import memories_among, picks_with_pages, with_mystery_moved


class PageState(BaseModel):
    """This records how a tab's results were on show. A saved run has one too, to open as it was left."""

    model_config = ConfigDict(populate_by_name=True)

    page: str = ""
    picks: dict[str, str] = Field(default={}, alias="choices")  # its name in released files
    memories: dict[str, JsonValue] = {}
    tables: dict[str, bool] = {}
    layers: dict[str, list[str]] = {}
    show_answers: bool = True

    @model_validator(mode="before")
    @classmethod
    def _join_two_switches(cls, saved: Any) -> Any:
        """Hide the answers if either of the two switches that earlier releases had was off."""
        if isinstance(saved, dict) and False in (saved.get("show_exact"), saved.get("show_headline")):
            return saved | {"show_answers": False}
        return saved

    @model_validator(mode="after")
    def _migrate_bare_names(self) -> Self:
        self.page, self.memories = with_mystery_moved(self.page, memories_among(self.picks) | self.memories)
        self.picks = picks_with_pages(self.picks)
        return self


class TabState(PageState):
    run: str = Field(default="", pattern=r"^[\w-]*$")
    """This is the name that the tab's run has in the store."""
    seed_typed: bool = False
    goals: list[NonNegativeInt] | None = None
    """If the run was cut short, these are the numbers of trials that its streams were to reach."""
    trials: str = "1,000"
    threads: int | None = Field(default=None, ge=1, le=4096)
    speed: int = Field(default=25, ge=0, le=100)
    selected_stream: NonNegativeInt | None = Field(default=None, alias="aim")  # its name in released files
    more_settings: bool = False
    chart_alone: bool = False
    log: bool | None = None
    live_odds: bool = False
    trial: tuple[NonNegativeInt, NonNegativeInt, NonNegativeInt] | None = None
    """This is the stream, the number and the step of the trial on show."""
    view: dict[str, Any] = {}
    drafts: dict[str, list[tuple[NonNegativeInt, NonNegativeInt, str, str]]] = {}
    """These cells were typed and refused. Each is a row, a column, a text and why, under its grid's key."""
    corrections: dict[str, str] = {}
    """What a grader has said by hand in Check results. See `grading.students.Corrections`."""
    grading_rules: dict[str, Any] = {}
    """The settings by which Check results grades, where they differ from the game's defaults."""
    entries: dict[str, Any] = {}
    """These were entered for settings that have no room for them now, like the name of a team that left."""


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
