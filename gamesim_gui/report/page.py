"""A page turns results into a chart, a table and a note, all as plain data."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from enum import Enum, auto
from typing import Any, NamedTuple

from gamesim_gui.analysis.studies import Finding, Study, StudyOptions
from gamesim_gui.report.charts import Chart
from gamesim_gui.report.choices import SHARED, Choice
from gamesim_gui.report.controls import Control
from gamesim_gui.report.grid import Grid
from gamesim_gui.report.one_sample import ShownSample
from gamesim_gui.report.repeats import Repeats
from gamesim_gui.report.results import Results
from gamesim_gui.report.tables import Table
from gamesim_gui.text.words import sentences


def why_no_odds(results: Results) -> str:
    """Say why a page that is built from the exact odds has nothing to show."""
    if results.hidden:
        return "This page is all answers. Reveal them to see it."
    return "This page needs the exact odds, which are not known."


class Headline(NamedTuple):
    answer: str
    """What the sample shows, and no more."""
    detail: str = ""
    exact: str = ""
    """A sentence on what theory predicts."""


class TooClose(Headline):
    """A headline that has no verdict yet, and would have one after more trials."""


class PageContent(NamedTuple):
    chart: Chart | None
    table: Table | None = None
    note: str = ""
    controls: Sequence[Control] | None = None
    """The controls above the chart. With None, the window shows a picker for each choice."""
    grid: Grid | None = None
    headline: Headline = Headline("")
    """While the headline has no answer, or answers are hidden, the window asks the question in its place."""
    question: str = ""
    """What the page asks until it has an answer. If it is empty, the game's own question is asked."""
    hint: str = ""
    """What to click or type, shown after the note. The terminal and exports leave it out."""
    method: str = ""
    """The name and figures of the test or interval, which the window keeps to a tooltip."""
    caption: str = ""
    """The words for under an exported chart, where the run's own would not describe it."""
    leads_with_detail: bool = False
    """True if the one line under the headline in the window is its `detail`, and not its `exact`."""
    is_blank: bool = False
    """True while the chart only waits for entries, so that exports leave it out."""
    sample: ShownSample | None = None
    """A sample for the game's view to show in place of the run."""

    @property
    def words(self) -> str:
        """All that the page says, for a reader who cannot see its chart."""
        findings = self.chart.subtitle if self.chart and self.chart.has_findings else ""
        return sentences(*self.headline, findings, self.note, self.method)


class Shows(Enum):
    """What a page shows, which decides when it can be drawn and where its picks are kept."""

    RUN = auto()
    """The run. Unless the page has a study, the window waits for trials, so as not to give it away."""
    OWN = auto()
    """Something of its own, such as what a person has typed, which is there before any trial."""
    LESSON = auto()
    """A step of the lesson, which is there before any trial, and whose picks are saved with the run."""


class Pace(Enum):
    """How long a page's study takes, which decides when the window carries it out."""

    QUICK = auto()
    SLOW = auto()
    """Exports leave the page out, unless it is on show."""
    ON_REQUEST = auto()
    """As for a slow one, and the study starts only on a `StartStudy`."""


@dataclass(frozen=True)
class Page:
    """A recipe for showing results: the reader's choices, and a function that builds the content.

    The window, the terminal and Python all build it alike.
    """

    name: str
    title: str
    build: Callable[[Results], PageContent]
    choices: Sequence[Choice[Any]] = ()
    _: KW_ONLY
    topic: str = ""
    """The button in the window that the page shares with others, as a view. By default it has its own."""
    views: Choice[str] | None = None
    """One of the page's choices, each of whose options is a view of the topic."""
    shows: Shows = Shows.RUN
    study: Callable[[Results], Study[Any] | None] | None = None
    """Returns the slow work, if any, that the page needs done before it is built."""
    pace: Pace = Pace.QUICK
    show_table: bool = False
    """True if the window opens the page's table without being asked."""
    repeats: Repeats | None = None
    applies: bool = True
    """False if the page says nothing under the present rules, so that the window leaves it out."""

    def __post_init__(self) -> None:
        for choice in self.choices:
            if choice.page not in (self.name, SHARED):
                raise ValueError(
                    f"the page {self.name!r} lists the choice {choice.name!r}, whose page is {choice.page!r}"
                )

    @property
    def button_title(self) -> str:
        return self.topic or self.title

    @property
    def full_title(self) -> str:
        """The title with its topic, as in `Topic: title`, unless the two are the same."""
        return self.title if self.button_title == self.title else f"{self.topic}: {self.title.lower()}"

    def content(self, results: Results) -> PageContent:
        """Carry out the page's study on this thread, if it has one, and then build the page."""
        if self.repeats:
            usual = {self.repeats.choice.key: str(self.repeats.without_buttons)}
            results = replace(results, picks={**usual, **results.all_picks})
        study = self.study(results) if self.study else None
        if study:
            results = replace(results, finding=Finding(study, study.finish(StudyOptions())))
        return self.build(results)
