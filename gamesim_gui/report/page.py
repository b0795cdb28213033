"""Reports as plain data: a headline, and pages that each make a chart, a table and a note."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from gamesim_gui.analysis.classes import Classes
from gamesim_gui.analysis.rated_model import RatedModel
from gamesim_gui.analysis.rates import Estimates, Rates
from gamesim_gui.analysis.studies import StudyOptions
from gamesim_gui.engine.arrays import Floats
from gamesim_gui.engine.model import Model
from gamesim_gui.engine.run import Run
from gamesim_gui.report.change import Change
from gamesim_gui.report.charts import Chart
from gamesim_gui.report.grid import Grid
from gamesim_gui.report.tables import Table
from gamesim_gui.text.errors import InputError
from gamesim_gui.text.names import match
from gamesim_gui.text.words import sentences

NEEDS_EXACT = "This page needs the exact odds, which are hidden or not known."


class Headline(NamedTuple):
    answer: str
    """What the sample shows, and no more."""
    detail: str = ""
    exact: str = ""


class Choice(NamedTuple):
    """Something that the reader of a page may pick, or type."""

    name: str
    title: str
    options: Mapping[str, str] = {}
    """Labels by key."""
    default: str = ""
    """Left empty for the stream and the rate, which `usual_choices` decides."""
    read: Callable[[str], Any] | None = None
    """For one that is typed. Raises InputError."""
    groups: Mapping[str, Sequence[str]] = {}
    """The options that the window lists, under titles, where that is not all of them."""
    as_buttons: bool = False

    def checked(self, text: str) -> str:
        """As the page spells it."""
        if not self.read:
            return match(text, list(self.options), self.name)
        if text.strip():
            self.read(text)
        return text.strip()


class Command(NamedTuple):
    """A button on a page."""

    title: str
    tip: str
    change: Change
    enabled: bool = True


class PageContent(NamedTuple):
    """What a page shows."""

    chart: Chart | None
    table: Table | None = None
    note: str = ""
    controls: Sequence[Choice | Command] | None = None
    """Where they are not simply the page's choices. A choice's default is then its value."""
    grid: Grid | None = None
    headline: str = ""
    """For a page that is not about the run, in place of the run's own."""

    @property
    def words(self) -> str:
        """All that it says, for a reader who may not see the chart."""
        return sentences(self.chart.subtitle if self.chart and self.chart.has_findings else "", self.note)


@dataclass(frozen=True, eq=False)
class Results:
    """What a page is built from."""

    run: Run[RatedModel]
    odds: Floats | None
    """Of each stream's cells. None while they are unknown or hidden."""
    choices: Mapping[str, str] = field(default_factory=dict)
    settled: bool = True
    """False while the counts are moving."""
    hidden: bool = False
    """Whether exact values are being kept from a class."""
    studied: Any = None
    """What the page's study has found so far."""
    classes: Classes = field(default_factory=dict)

    def read(self, rates: Rates) -> Estimates:
        return rates.read(self.run.counts, self.run.trials, self.odds)

    @cached_property
    def picked(self) -> Mapping[str, str]:
        return {**self.run.choices, **self.choices}

    @property
    def stream(self) -> int:
        return self.run.game.usual_stream(self.run.trials, self.picked)

    def chosen(self, choice: Choice) -> str:
        pick = self.picked.get(choice.name, "")
        with suppress(InputError):
            if pick in choice.options or (choice.read and choice.checked(pick)):
                return pick
        return self.run.game.usual_choices(self.run.trials, self.picked).get(choice.name, choice.default)

    def typed(self, choice: Choice) -> Any:
        """None if it is empty."""
        assert choice.read
        return choice.read(text) if (text := self.chosen(choice)) else None

    def shown(self, choice: Choice) -> Choice:
        """With its value as its default."""
        return choice._replace(default=self.chosen(choice))


class Study(NamedTuple):
    """Slow work that a page needs, which the window does on a worker."""

    key: Hashable
    """Equal for studies that find the same."""
    run: Callable[[StudyOptions, Any], Iterator[Any]]
    """Given what the page's last study found, yields ever more complete findings."""


class Page(NamedTuple):
    name: str
    title: str
    build: Callable[[Results], PageContent]
    choices: tuple[Choice, ...] = ()
    show_table: bool = False
    """Whether the window opens the table without being asked."""
    applies: bool = True
    """If not, the window leaves it out."""
    study: Callable[[Results], Study | None] | None = None
    of_lesson: bool = False
    """Whether it is of use before any trial, and its choices are saved with the run."""
    has_entries: bool = False
    """Whether it has things that a person typed, which stay on show before any trial."""
    slow: bool = False
    """Whether its study takes so long that exports leave it out, unless it is on show."""

    def content(self, results: Results, options: StudyOptions | None = None) -> PageContent:
        """With its study carried out first."""
        if study := self.study and self.study(results):
            (found,) = deque(study.run(options or StudyOptions(), None), maxlen=1)
            results = replace(results, studied=found)
        return self.build(results)


def stream_choice(game: Model) -> Choice:
    noun = game.stream_noun.capitalize()
    return Choice(game.stream_noun, noun, {name: f"{noun} {name}" for name in game.stream_names})


def rate_choice(game: RatedModel) -> Choice:
    return Choice("rate", "Result", {name: measure.label for name, measure in game.measures.items()})


def short_listed(rate: Choice, results: Results) -> Choice:
    game, shown = results.run.game, results.shown(rate)
    options = (
        rate.options
        if shown.default in rate.options
        else {**rate.options, shown.default: game.measure(shown.default).label}
    )
    return shown._replace(options=options, groups=game.short_list(results.stream))
