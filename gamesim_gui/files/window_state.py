"""What the window keeps from one launch to the next, beside its runs."""

from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt

from gamesim_gui.files.disk import write_whole


class PageState(BaseModel):
    """How a tab's results were on show. A saved run has this too, so that it opens as it was left."""

    model_config = ConfigDict(populate_by_name=True)

    page: str = ""
    choices: dict[str, str] = {}
    tables: dict[str, bool] = {}
    layers: dict[str, list[str]] = {}
    show_exact: bool = True
    show_headline: bool = True


class TabState(PageState):
    run: str = Field(default="", pattern=r"^[\w-]*$")
    """Its name in the store."""
    seed_typed: bool = False
    goals: list[NonNegativeInt] | None = None
    """Of a run that was cut short."""
    trials: str = "1,000"
    threads: int | None = Field(default=None, ge=1, le=4096)
    speed: int = Field(default=25, ge=0, le=100)
    selected_stream: NonNegativeInt | None = Field(default=None, alias="aim")  # its name in released files
    more_settings: bool = False
    log: bool | None = None
    live_odds: bool = False
    trial: tuple[NonNegativeInt, NonNegativeInt, NonNegativeInt] | None = None
    """The stream, number and step on show."""
    view: dict[str, Any] = {}
    drafts: dict[str, list[tuple[NonNegativeInt, NonNegativeInt, str, str]]] = {}
    """The cells that were typed and refused, by the key of their grid: a row, a column, a text and why."""
    corrections: dict[str, str] = {}
    """The clean tables that a person has put for files in Check results, by a digest of each file's text."""
    entries: dict[str, Any] = {}
    """What was entered for settings that have no room for it now, such as the name of a team that left."""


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
