"""Finding a game by its name."""

from collections.abc import Iterator
from pkgutil import resolve_name

from gamesim_gui.engine.settings import Settings
from gamesim_gui.games import GAMES
from gamesim_gui.report.game import Game
from gamesim_gui.text.typed import match


def game_type(name: str) -> type[Game]:
    """Return the class of the named game. No other is imported, so that the command starts quickly."""
    name = match(name, list(GAMES), "game")
    found: type[Game] = resolve_name(GAMES[name])
    if found.name != name:  # its saved runs would never open
        raise ValueError(f"{GAMES[name]} is listed as {name!r}, but calls itself {found.name!r}")
    return found


def game_types() -> Iterator[type[Game]]:
    return map(game_type, GAMES)


def game_of(settings: Settings) -> Game:
    for kind in game_types():
        if isinstance(settings, kind.settings_type):
            return kind(settings)
    raise TypeError(f"expected a game's settings, such as Plinko(), and got {settings!r}")
