"""The games. Each is one folder here, one view under `ui/views`, and one line below. No Qt."""

from collections.abc import Iterator
from importlib import import_module
from typing import Any

from gamesim_gui.engine.game import Game, match

GAMES = {
    "jai-alai": "JaiAlai",
    "plinko": "Plinko",
    "monty-hall": "MontyHall",
}


def game_type(name: str) -> type[Game[Any]]:
    """Imports only the game that is asked for, which keeps the command quick to start."""
    name = match(name, list(GAMES), "game")
    found: type[Game[Any]] = getattr(import_module(f"{__name__}.{name.replace('-', '_')}.game"), GAMES[name])
    return found


def game_types() -> Iterator[type[Game[Any]]]:
    return map(game_type, GAMES)
