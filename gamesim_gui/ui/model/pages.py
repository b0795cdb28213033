"""A tab's pages as the window shows them: which one is open, and what each says while answers are hidden."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from gamesim_gui.analysis.studies import Study
from gamesim_gui.report.change import Change
from gamesim_gui.report.game import page_caption
from gamesim_gui.report.grid import Grid
from gamesim_gui.report.page import Headline, Pace, Page, PageContent, Shows
from gamesim_gui.report.pages.shared import with_the_guess
from gamesim_gui.report.repeats import Repeats
from gamesim_gui.report.results import Results
from gamesim_gui.report.views import present_view, views_of
from gamesim_gui.text.words import sentences
from gamesim_gui.ui.kit.notice import Messages
from gamesim_gui.ui.model.display import Display
from gamesim_gui.ui.model.sample_player import SamplePlayer
from gamesim_gui.ui.model.session import Session
from gamesim_gui.ui.model.studies import Studies


class ShownPages:
    def __init__(
        self,
        session: Session,
        display: Display,
        studies: Studies,
        samples: SamplePlayer,
        messages: Messages,
        results: Callable[[], Results],
    ) -> None:
        """Follow a tab. Calling `results` gives all that pages are built from, with any hidden answers."""
        self._session = session
        self._display = display
        self._studies = studies
        self._samples = samples
        self._messages = messages
        self._results = results
        self._asked_for: Study[Any] | None = None
        self._last_opened: dict[str, str] = {}

    # Turning pages

    @property
    def offered(self) -> list[Page]:
        return [page for page in self._session.game.pages if page.applies]

    @property
    def current(self) -> Page:
        session = self._session
        picked = next((page for page in self.offered if page.name == self._display.page.value), None)
        return picked or session.game.pages.opening(session.goals or session.run.trials)

    def open(self, name: str) -> None:
        if name != self.current.name:
            self._messages.clear_alarm()
            self._samples.finish()
        self._asked_for = None
        self._display.page.set(name)
        self._display.game_wanted.set(False)
        self._last_opened[self.current.button_title] = name

    def open_topic(self, title: str) -> None:
        """Turn to the page that was last open under a topic, or else to its first."""
        names = [page.name for page in self.offered if page.button_title == title]
        self.open(self._last_opened[title] if self._last_opened.get(title) in names else names[0])

    def next_view(self) -> Change:
        """Return the change that turns to the next view of the topic on show, or else to the next topic."""
        page = self.current
        views = views_of(self.offered)
        keys = list(views)
        # A page may show another view than its choice's default, as Class does once it has rows.
        controls = self.content(page, self._results()).controls if page.views else None
        at = keys.index(present_view(page, controls or ()))
        return views[keys[(at + 1) % len(keys)]].opening

    @property
    def taken(self) -> tuple[Repeats, int] | None:
        """The samples that the page on show builds up, and how many it has, or None if it takes none."""
        page = self.current
        if page.repeats and page.study and page.study(results := self._results()):
            return page.repeats, results.value(page.repeats.choice)
        return None

    def play_sample(self, number: int) -> None:
        """Play the sample of this number in the game's view, once the page has it."""
        self._display.game_wanted.set(True)
        self._samples.expect(number)

    # What they say

    @property
    def answers_hidden(self) -> bool:
        return self._display.answers_hidden

    def content(self, page: Page, results: Results, revealed: bool = False) -> PageContent:
        """Build a page with its controls and, unless it is `revealed`, without any hidden answers."""
        if page.study and page.study(results):
            results = replace(results, finding=self._studies.findings.get(page.name))
        if self.answers_hidden and not revealed:
            results = replace(results, odds=None, hidden=True)
        content = page.build(results)
        if content.controls is None:
            content = content._replace(controls=[results.picker(choice) for choice in page.choices])
        if results.hidden:
            content = content._replace(headline=Headline(""))
        if not content.chart:
            return content
        switched = set(self._display.layers.value.get(page.name, ()))
        chart = replace(content.chart, hidden=content.chart.hidden ^ switched)
        return content._replace(chart=chart, note="" if results.hidden else content.note)

    def headline(self, content: PageContent, results: Results, revealed: bool = False) -> Headline:
        """Return the words to put over a page, which ask its question until there is an answer to show."""
        game = self._session.game
        question = content.question or game.wording.question
        if self.answers_hidden and not revealed:
            so_far = f"{game.size(results.run.trials)} so far. The verdict and the theory are hidden."
            return Headline(question, so_far if results.run.total else "The answers are hidden.")
        said = content.headline
        if not (content.question or any(said)):
            said = with_the_guess(game.report.headline(results), results)
        return said._replace(answer=said.answer or question)

    @property
    def grid(self) -> Grid | None:
        return self.content(self.current, self._results()).grid

    # Their studies

    def study(self, pages: Sequence[Page], then: Callable[[Results], None] | None = None) -> None:
        """Start these pages' studies. When they end, call `then` with the results that they started from."""
        results = self._results()
        studies = {}
        for page in pages:
            study = page.study(results) if page.study else None
            if study and (study == self._asked_for or page.pace is not Pace.ON_REQUEST):
                studies[page.name] = study
        are_slow = any(page.pace is not Pace.QUICK for page in pages)
        self._studies.ask(studies, partial(then, results) if then else None, are_slow=are_slow)

    def study_afresh(self) -> None:
        """Start the study of the page on show, as a person has asked, whatever it found before."""
        self._session.skip_fill()
        page = self.current
        self._asked_for = page.study(self._results()) if page.study else None
        self._studies.forget(page.name)
        self.study([page])

    def study_for_export(self, then: Callable[[list[Page], Results], None]) -> None:
        """Call `then` with the page on show and each quick one, once their studies are done."""
        self._session.skip_fill()
        self._samples.finish()
        others = [page for page in self.offered if page.name != self.current.name and page.pace is Pace.QUICK]
        pages = [self.current, *others]
        self.study(pages, partial(then, pages))


def chart_caption(page: Page, content: PageContent, results: Results) -> str:
    """Return the words to put under a page's exported chart, which for a lesson start with its answer."""
    answer = content.headline.answer if page.shows is Shows.LESSON else ""
    return sentences(answer, page_caption(page, content, results.run))
