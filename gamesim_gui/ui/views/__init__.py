"""Each game's view: what it draws, and what a click on it does."""

from gamesim_gui.ui.views.base import GameView
from gamesim_gui.ui.views.board import BoardView
from gamesim_gui.ui.views.court import CourtView
from gamesim_gui.ui.views.doors import DoorsView

VIEWS: dict[str, type[GameView]] = {"jai-alai": CourtView, "plinko": BoardView, "monty-hall": DoorsView}
