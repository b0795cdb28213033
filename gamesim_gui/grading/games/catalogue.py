"""Each game's grading, by the game's name. A game that is not listed has its counts tested, and no more."""

from gamesim_gui.grading.games import jai_alai, monty_hall, plinko
from gamesim_gui.grading.games.parts import Grading
from gamesim_gui.report.wording import WordedModel

_GRADINGS = {"jai-alai": jai_alai.grading, "plinko": plinko.grading, "monty-hall": monty_hall.grading}


def grading_of(game: WordedModel) -> Grading:
    return _GRADINGS[game.name](game) if game.name in _GRADINGS else Grading()
