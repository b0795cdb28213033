"""Presets are named settings, which are read from `resources/presets.toml`."""

from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple


class Preset(NamedTuple):
    title: str
    values: dict[str, Any]
    """The settings that differ from the defaults."""


@cache
def presets(game: str) -> dict[str, Preset]:
    """Return a game's presets by name. The first is the game's default."""
    import tomllib  # most runs name no preset, and start sooner without it

    tables = tomllib.loads(files("gamesim_gui.resources").joinpath("presets.toml").read_text("utf-8"))
    tables = tables.get(game, {"standard": {"title": "Standard"}})
    return {name: Preset(values.pop("title"), values) for name, values in tables.items()}
