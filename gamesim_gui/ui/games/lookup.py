"""This module finds a game's view, which is the class `View` in `ui/games/GAME/view.py` if it has one."""

from importlib import import_module
from importlib.util import find_spec

from gamesim_gui.report.game import Game
from gamesim_gui.ui.games.plain import PlainView
from gamesim_gui.ui.panels.game.view import GameView


def view_type_of(kind: type[Game]) -> type[GameView]:
    package = f"{__package__}.{kind.name.replace('-', '_')}"
    found: type[GameView] = import_module(f"{package}.view").View if find_spec(package) else PlainView
    return found
