"""Reports as plain data: a headline, and pages that each hold a chart, a table and a note."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from gamesim_gui.analysis.rated_model import RatedModel
from gamesim_gui.analysis.rates import Estimates, Rates
from gamesim_gui.engine.arrays import Floats
from gamesim_gui.engine.run import Run
from gamesim_gui.report.charts import Chart
from gamesim_gui.report.tables import Table

NEEDS_EXACT = "This page needs the exact odds, which are hidden or not known."


class Headline(NamedTuple):
    answer: str
    """What the sample shows, and no more."""
    detail: str = ""
    exact: str = ""


class PageContent(NamedTuple):
    """What a page shows."""

    chart: Chart | None
    table: Table | None = None
    note: str = ""


class Choice(NamedTuple):
    """Something that the reader of a page may pick."""

    name: str
    title: str
    options: Mapping[str, str]
    """Labels by key."""
    default: str = ""
    """Left empty for the stream and the rate, which `usual_choices` decides."""


@dataclass(frozen=True, eq=False)
class Results:
    """What a page is built from."""

    run: Run[RatedModel]
    odds: Floats | None
    """Of each stream's cells. None while they are unknown or hidden."""
    choices: Mapping[str, str] = field(default_factory=dict)
    settled: bool = True
    """False while the counts are moving."""

    def read(self, rates: Rates) -> Estimates:
        return rates.read(self.run.counts, self.run.trials, self.odds)

    @property
    def stream(self) -> int:
        return self.run.game.usual_stream(self.run.trials, self.choices)

    def chosen(self, choice: Choice) -> str:
        usual = self.run.game.usual_choices(self.run.trials, self.choices)
        picks = (self.choices.get(choice.name, ""), usual.get(choice.name, ""))
        return next((pick for pick in picks if pick in choice.options), choice.default)


class Page(NamedTuple):
    name: str
    title: str
    build: Callable[[Results], PageContent]
    choices: tuple[Choice, ...] = ()
    show_table: bool = False
    """Whether the window opens the table without being asked."""
