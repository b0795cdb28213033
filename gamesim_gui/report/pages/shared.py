"""The list of pages that every game has besides its own, which puts the classroom's among them."""

from gamesim_gui.classroom.pages.belief import belief_page
from gamesim_gui.classroom.pages.chosen_class import class_value
from gamesim_gui.classroom.pages.groups import groups_page
from gamesim_gui.classroom.pages.guess import guess_summary
from gamesim_gui.classroom.pages.results import class_page
from gamesim_gui.report.page import Headline, Page
from gamesim_gui.report.pages.compare import compare_page
from gamesim_gui.report.pages.convergence import convergence_page
from gamesim_gui.report.pages.fit import FIT_PAGE
from gamesim_gui.report.pages.samples.page import samples_page
from gamesim_gui.report.pages.speed_up import SPEED_UP_PAGE
from gamesim_gui.report.results import Results
from gamesim_gui.report.wording import WordedModel
from gamesim_gui.text.words import sentences


def lesson_pages(game: WordedModel, swept_setting: str) -> list[Page]:
    of_class = [class_page(game), groups_page(game), belief_page(game)]
    return [*of_class, samples_page(game, class_value), compare_page(game, swept_setting)]


def evidence_pages(game: WordedModel) -> list[Page]:
    return [convergence_page(game), FIT_PAGE, SPEED_UP_PAGE]


def with_the_guess(said: Headline, results: Results) -> Headline:
    """Add to the answer to the game's own question how many of the class had guessed it."""
    return said._replace(detail=sentences(guess_summary(results), said.detail))
