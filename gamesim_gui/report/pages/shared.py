"""Every game has the pages that are listed here, besides its own."""

from gamesim_gui.report.page import Page
from gamesim_gui.report.pages.belief import belief_page
from gamesim_gui.report.pages.classroom import class_page
from gamesim_gui.report.pages.compare import compare_page
from gamesim_gui.report.pages.convergence import convergence_page
from gamesim_gui.report.pages.fit import FIT_PAGE
from gamesim_gui.report.pages.groups import groups_page
from gamesim_gui.report.pages.samples.page import samples_page
from gamesim_gui.report.pages.speed_up import SPEED_UP_PAGE
from gamesim_gui.report.wording import WordedModel


def lesson_pages(game: WordedModel, swept_setting: str) -> list[Page]:
    of_class = [class_page(game), groups_page(game), belief_page(game)]
    return [*of_class, samples_page(game), compare_page(game, swept_setting)]


def evidence_pages(game: WordedModel) -> list[Page]:
    return [convergence_page(game), FIT_PAGE, SPEED_UP_PAGE]
