"""A game's own report and the pages that every game has are put together here."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from gamesim_gui.engine.run import Run
from gamesim_gui.report.choices import Choice, Picks
from gamesim_gui.report.page import Headline, Page
from gamesim_gui.report.pages import histogram
from gamesim_gui.report.pages.belief import belief_page
from gamesim_gui.report.pages.classroom import class_page
from gamesim_gui.report.pages.compare import compare_page
from gamesim_gui.report.pages.convergence import convergence_page
from gamesim_gui.report.pages.fit import FIT_PAGE
from gamesim_gui.report.pages.groups import groups_page
from gamesim_gui.report.pages.samples.page import samples_page
from gamesim_gui.report.pages.speed_up import SPEED_UP_PAGE
from gamesim_gui.report.results import Results
from gamesim_gui.report.wording import WordedModel
from gamesim_gui.text.names import match

_OWN_TOPICS_BEFORE_THE_LESSON = 2


class Report(NamedTuple):
    """A report holds a game's own pages and headline, and says which pages to open on and to print.

    All of it is optional.
    """

    pages: Sequence[Page] = (histogram.OUTCOMES_PAGE,)
    """These are the game's own pages. The window offers their first two topics before the lesson's."""
    headline: Callable[[Results], Headline] = histogram.headline
    """This function answers the game's own question, for a page that asks no other."""
    opening_page: Callable[[Sequence[int]], str] | None = None
    """This function names the page to open on, given each stream's trials. Without it, that is the first."""
    printed_pages: Sequence[str] = ()
    """The terminal's usual report has the pages of these names, or else just the first page."""
    listing: Callable[[Run[WordedModel]], str] | None = None
    """This function writes text in a fixed format, with which the terminal's usual report opens."""
    swept_setting: str = ""
    """The Compare page varies the setting of this name by default. If it is empty, the first is used."""


class PageSet:
    """A page set has all of a game's pages, in the order in which the window offers them."""

    def __init__(self, game: WordedModel, report: Report) -> None:
        self._report = report
        own_topics = list(dict.fromkeys(page.button_title for page in report.pages))
        first = [
            page for page in report.pages if page.button_title in own_topics[:_OWN_TOPICS_BEFORE_THE_LESSON]
        ]
        later = [page for page in report.pages if page not in first]
        of_class = [class_page(game), groups_page(game), belief_page(game)]
        lesson = [*of_class, samples_page(game), compare_page(game, report.swept_setting)]
        pages = [*first, *lesson, *later, convergence_page(game), FIT_PAGE, SPEED_UP_PAGE]
        self.topics = list(dict.fromkeys(page.button_title for page in pages))
        self._pages: dict[str, Page] = {}
        for page in sorted(pages, key=lambda page: self.topics.index(page.button_title)):
            if self._pages.setdefault(page.name, page) is not page:
                raise ValueError(f"{game.name} has two pages called {page.name!r}")
        self.choices: Sequence[Choice[Any]] = [choice for page in self for choice in page.choices]

    def __iter__(self) -> Iterator[Page]:
        return iter(self._pages.values())

    def find(self, name: str) -> Page:
        """Return the page that a person has named, in any letter case, or raise InputError."""
        return self._pages[match(name, list(self._pages), "page")]

    def opening(self, trials: Sequence[int]) -> Page:
        """Return the page to show unless another is asked for, given how many trials each stream has."""
        if self._report.opening_page:
            return self._pages[self._report.opening_page(trials)]
        return self._report.pages[0]

    @property
    def printed(self) -> Sequence[Page]:
        """The terminal's usual report has these pages."""
        return [self._pages[name] for name in self._report.printed_pages] or self._report.pages[:1]

    def picks(self, named: Mapping[str, object], pages: Sequence[Page]) -> Picks:
        """Return the picks that some choices' names and values stand for, or raise InputError.

        A name means the choice of one of `pages` if they have one so called, and otherwise any page's.
        """
        names = list(dict.fromkeys(choice.name for choice in self.choices))
        nearest = [choice for page in pages for choice in page.choices]
        picks: dict[str, str] = {}
        for typed, value in named.items():
            name = match(typed, names, "choice")
            meant = [each for each in nearest if each.name == name] or self.choices
            picks |= {each.key: each.checked(str(value)) for each in meant if each.name == name}
        return picks
