"""Each game's vocabulary, by the game's name. A game that is not listed has just the names of its rates."""

from gamesim_gui.classroom.vocabulary.jai_alai import JaiAlaiVocabulary
from gamesim_gui.classroom.vocabulary.monty_hall import MontyHallVocabulary
from gamesim_gui.classroom.vocabulary.outcomes import Vocabulary
from gamesim_gui.classroom.vocabulary.plinko import PlinkoVocabulary
from gamesim_gui.report.wording import WordedModel

_VOCABULARIES = {"jai-alai": JaiAlaiVocabulary, "plinko": PlinkoVocabulary, "monty-hall": MontyHallVocabulary}


def vocabulary_of(game: WordedModel) -> Vocabulary:
    return _VOCABULARIES.get(game.name, Vocabulary)(game)
