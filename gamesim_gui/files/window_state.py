"""What the window keeps from one launch to the next, beside its runs."""

from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt

from gamesim_gui.files.disk import write_whole


class TabState(BaseModel):
    model_config = ConfigDict(populate_by_name=True)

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
    page: str = ""
    choices: dict[str, str] = {}
    tables: dict[str, bool] = {}
    layers: dict[str, list[str]] = {}
    log: bool | None = None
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

    @property
    def scores(self) -> dict[str, Any]:
        return {name: tab.view["scores"] for name, tab in self.tabs.items() if tab.view.get("scores")}


def save_state(state: WindowState, path: Path) -> None:
    write_whole(path, state.model_dump_json(indent=2, by_alias=True).encode())
