"""Each game's view, by the game's name. It is imported when first wanted, so that the window opens sooner."""

from pkgutil import resolve_name

from gamesim_gui.report.game import Game
from gamesim_gui.ui.games.plain import PlainView
from gamesim_gui.ui.panels.game.view import GameView

_VIEWS = {
    "jai-alai": "gamesim_gui.ui.games.jai_alai.view:CourtView",
    "plinko": "gamesim_gui.ui.games.plinko.view:BoardView",
    "monty-hall": "gamesim_gui.ui.games.monty_hall.view:DoorsView",
}


def view_type_of(kind: type[Game]) -> type[GameView]:
    found: type[GameView] = resolve_name(_VIEWS[kind.name]) if kind.name in _VIEWS else PlainView
    return found
