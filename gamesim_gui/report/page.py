"""A page turns results into a chart, a table and a note, all as plain data."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any, NamedTuple

from gamesim_gui.analysis.studies import Finding, Study, StudyOptions
from gamesim_gui.report.charts import Chart
from gamesim_gui.report.choices import SHARED, Choice
from gamesim_gui.report.controls import Control
from gamesim_gui.report.grid import Grid
from gamesim_gui.report.one_sample import ShownSample
from gamesim_gui.report.results import Results
from gamesim_gui.report.tables import Table
from gamesim_gui.text.words import sentences


def why_no_odds(results: Results) -> str:
    """Say why a page that is built from the exact odds has nothing to show."""
    if results.hidden:
        return "This page is all answers. Reveal them to see it."
    return "This page needs the exact odds, which are not known."


class Headline(NamedTuple):
    """A headline answers a page's question, above its chart."""

    answer: str
    """The answer says what the sample shows, and no more."""
    detail: str = ""
    exact: str = ""
    """This sentence says what theory predicts."""


class PageContent(NamedTuple):
    """A page's content holds its chart, table, note, controls, grid and headline."""

    chart: Chart | None
    table: Table | None = None
    note: str = ""
    controls: Sequence[Control] | None = None
    """These controls stand above the chart. With None, the window shows a picker for each choice."""
    grid: Grid | None = None
    headline: Headline = Headline("")
    """While the headline has no answer, or answers are hidden, the window asks the question in its place."""
    question: str = ""
    """The page asks this question until it has an answer. If it is empty, the game's own is asked."""
    hint: str = ""
    """This says what to click or type, after the note. The terminal and exports leave it out."""
    sample: ShownSample | None = None
    """The game's view shows this sample in place of the run."""

    @property
    def words(self) -> str:
        """These sentences are all that the page says, for a reader who cannot see its chart."""
        findings = self.chart.subtitle if self.chart and self.chart.has_findings else ""
        return sentences(*self.headline, findings, self.note)


@dataclass(frozen=True)
class Page:
    """A page has a name, a title, the reader's choices, and a function that builds its content from results.

    The window, the terminal and Python all build it alike.
    """

    name: str
    title: str
    build: Callable[[Results], PageContent]
    choices: Sequence[Choice[Any]] = ()
    _: KW_ONLY
    topic: str = ""
    """The pages of one topic share a button in the window, as its views. By default a page has its own."""
    views: Choice[str] | None = None
    """If one of the page's choices is given here, each of its options is a view of the topic."""
    show_table: bool = False
    """If this is true, the window opens the page's table without being asked."""
    applies: bool = True
    """If this is false, the page says nothing under the present rules, and the window leaves it out."""
    study: Callable[[Results], Study[Any] | None] | None = None
    """This function returns the slow work, if any, that the page needs done before it is built."""
    waits_to_be_asked: bool = False
    """If this is true, the window starts the page's study only on a `StartStudy`."""
    of_lesson: bool = False
    """This is true of a lesson's page, which shows before any trial and saves its picks with the run."""
    has_entries: bool = False
    """This is true if a person types things into the page, which then stay on show before any trial."""
    stands_alone: bool = False
    """This is true if the page has something to show before any trial, or a button that starts its own."""
    slow: bool = False
    """This is true if the page's study takes so long that exports leave it out, unless it is on show."""

    def __post_init__(self) -> None:
        for choice in self.choices:
            if choice.page not in (self.name, SHARED):
                raise ValueError(
                    f"the page {self.name!r} lists the choice {choice.name!r}, whose page is {choice.page!r}"
                )

    @property
    def needs_trials(self) -> bool:
        """This is true if the window waits for a run before it draws the page, which would give it away."""
        return not (self.stands_alone or self.of_lesson or self.has_entries or self.study)

    @property
    def button_title(self) -> str:
        return self.topic or self.title

    @property
    def full_title(self) -> str:
        """This title includes the page's topic, as in `Topic: title`, unless the two are the same."""
        return self.title if self.button_title == self.title else f"{self.topic}: {self.title.lower()}"

    def content(self, results: Results) -> PageContent:
        """Carry out the page's study on this thread, if it has one, and then build the page."""
        study = self.study(results) if self.study else None
        if study:
            results = replace(results, finding=Finding(study, study.finish(StudyOptions())))
        return self.build(results)
