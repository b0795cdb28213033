"""Finds a game by its name, with its presets from `resources/presets.toml`."""

import tomllib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from pkgutil import resolve_name
from typing import Any, NamedTuple

from gamesim_gui.games import GAMES
from gamesim_gui.report.game import Game
from gamesim_gui.text.names import match


def game_type(name: str) -> type[Game]:
    """Imports only the game that is asked for, which keeps the command quick to start."""
    name = match(name, list(GAMES), "game")
    found: type[Game] = resolve_name(GAMES[name])
    if found.name != name:  # its saved runs would never open
        raise ValueError(f"{GAMES[name]} is listed as {name!r}, but calls itself {found.name!r}")
    return found


def game_types() -> Iterator[type[Game]]:
    return map(game_type, GAMES)


class Preset(NamedTuple):
    title: str
    values: dict[str, Any]
    """What it changes from the defaults."""


@cache
def presets(game: str) -> dict[str, Preset]:
    """A game's presets by name. The first is its default."""
    tables = tomllib.loads(files("gamesim_gui.resources").joinpath("presets.toml").read_text("utf-8"))
    tables = tables.get(game, {"standard": {"title": "Standard"}})
    return {name: Preset(values.pop("title"), values) for name, values in tables.items()}
