"""A game's own report, put together with the pages that every game has."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from gamesim_gui.engine.run import Run
from gamesim_gui.report.choices import Choice, Picks
from gamesim_gui.report.page import Headline, Page
from gamesim_gui.report.pages import histogram
from gamesim_gui.report.results import Results
from gamesim_gui.report.wording import WordedModel
from gamesim_gui.text.typed import match

_OWN_TOPICS_BEFORE_THE_LESSON = 2


class Report(NamedTuple):
    """A game's own pages and headline, and which pages to open on and to print. All of it is optional."""

    pages: Sequence[Page] = (histogram.OUTCOMES_PAGE,)
    """The game's own pages. The window offers their first two topics before the lesson's."""
    headline: Callable[[Results], Headline] = histogram.headline
    """Answers the game's own question, for a page that asks no other."""
    opening_page: Callable[[Sequence[int]], str] | None = None
    """Names the page to open on, given each stream's trials. Without it, that is the first."""
    printed_pages: Sequence[str] = ()
    """The names of the game's own pages in the terminal's usual report. By default, just the first page."""
    listing: Callable[[Run[WordedModel]], str] | None = None
    """Writes text in a fixed format, with which the terminal's usual report opens."""
    swept_setting: str = ""
    """The setting that the Compare page varies by default. If it is empty, the first is used."""


def _topics(pages: Iterable[Page]) -> list[str]:
    return list(dict.fromkeys(page.button_title for page in pages))


class PageSet:
    """All of a game's pages, in the order in which the window offers them."""

    def __init__(self, game: WordedModel, report: Report) -> None:
        self._game = game
        self._report = report

    @cached_property
    def _pages(self) -> dict[str, Page]:
        # The terminal's usual report needs none of these pages, and starts sooner without them.
        from gamesim_gui.report.pages.shared import evidence_pages, lesson_pages

        own = self._report.pages
        first_topics = _topics(own)[:_OWN_TOPICS_BEFORE_THE_LESSON]
        first = [page for page in own if page.button_title in first_topics]
        later = [page for page in own if page not in first]
        lesson = lesson_pages(self._game, self._report.swept_setting)
        pages = [*first, *lesson, *later, *evidence_pages(self._game)]
        topics = _topics(pages)
        named: dict[str, Page] = {}
        for page in sorted(pages, key=lambda page: topics.index(page.button_title)):
            if named.setdefault(page.name, page) is not page:
                raise ValueError(f"{self._game.name} has two pages called {page.name!r}")
        return named

    @cached_property
    def topics(self) -> Sequence[str]:
        return _topics(self)

    @cached_property
    def choices(self) -> Sequence[Choice[Any]]:
        return [choice for page in self for choice in page.choices]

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
        own = {page.name: page for page in self._report.pages}
        return [own[name] for name in self._report.printed_pages] or self._report.pages[:1]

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
