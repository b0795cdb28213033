"""Reports as plain data: a headline, and pages that each hold a chart, a table and a note."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np

from gamesim_gui.engine import words
from gamesim_gui.engine.arrays import Array, Floats
from gamesim_gui.engine.charts import Bars, Chart, Lines
from gamesim_gui.engine.rates import Rates, Reading
from gamesim_gui.engine.tally import Run


class Headline(NamedTuple):
    answer: str
    """What the sample shows, and no more."""
    detail: str = ""
    exact: str = ""


class Column(NamedTuple):
    title: str
    values: Sequence[Any] | Array
    """What is sorted and exported. NaN is an empty cell."""
    shown: Callable[[int], str] | None = None
    """A row's text, where it is not just the value."""
    edit: Callable[[int, str], dict[str, Any]] | None = None
    """Turns what is typed in a row into changes to the settings."""

    brief: Callable[[int], str] | None = None
    """A shorter text, for a table that is short of room."""

    def text(self, row: int) -> str:
        if self.shown:
            return self.shown(row)
        value = self.values[row]
        return value if isinstance(value, str) else f"{value:,}"

    def plain(self, row: int) -> Any:
        """A row's value as Python's own text or number, or None."""
        value = self.values[row]
        value = value.item() if isinstance(value, np.generic) else value
        return None if isinstance(value, float) and not np.isfinite(value) else value

    @property
    def is_text(self) -> bool:
        return len(self.values) > 0 and isinstance(self.values[0], str)


class Table(NamedTuple):
    columns: Sequence[Column]
    rates: Sequence[str] = ()
    """The rate behind each row, so that a click can find such a trial."""
    grows: bool = False
    """Whether rows are added at its foot as a run goes on."""

    @property
    def rows(self) -> int:
        return len(self.columns[0].values)


class Sheet(NamedTuple):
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
    """Left empty for the stream and the rate, which `Game.usual_choices` decides."""


@dataclass(frozen=True, eq=False)
class Results:
    """What a page is built from."""

    run: Run
    odds: Floats | None
    """Of each stream's cells. None while they are unknown or hidden."""
    choices: Mapping[str, str] = field(default_factory=dict)
    settled: bool = True
    """False while the counts are moving."""

    def read(self, rates: Rates) -> Reading:
        return rates.read(self.run.counts, self.run.trials, self.odds)

    def chosen(self, choice: Choice) -> str:
        usual = self.run.game.usual_choices(self.run.trials, self.choices)
        picks = (self.choices.get(choice.name, ""), usual.get(choice.name, ""))
        return next((pick for pick in picks if pick in choice.options), choice.default)


class Page(NamedTuple):
    name: str
    title: str
    build: Callable[[Results], Sheet]
    choices: tuple[Choice, ...] = ()
    show_table: bool = False
    """Whether the window opens the table without being asked."""


def rate_table(
    heading: str,
    reading: Reading,
    picks: Array | Sequence[int] | None = None,
    labels: Sequence[str] | None = None,
    extra: Sequence[Column] = (),
) -> Table:
    """A row for each rate of a reading, or for some of them. Columns with nothing to say are left out."""
    at = np.arange(len(reading.hits)) if picks is None else np.asarray(picks, np.intp)
    names = [reading.rates.names[index] for index in at.tolist()]
    columns = [Column(heading, labels or names)]
    if reading.of.any():
        columns.append(Column("Count", reading.hits[at]))
        if (reading.of != reading.of[0]).any():
            columns.append(Column("Out of", reading.of[at]))
        columns.append(share_column("Share", reading, at))
        for title, ends in zip(("95% low", "95% high"), reading.interval, strict=True):
            columns.append(_sampled_column(title, ends[at], _usual_margin(reading)))
    if not np.isnan(reading.exact).all():
        columns.append(exact_column("Exact", reading, at))
    return Table([*columns, *extra], names)


def _sampled_column(title: str, shares: Floats, margin: float) -> Column:
    return Column(title, shares, lambda row: words.percent(shares[row], margin))


def _usual_margin(reading: Reading) -> float:
    return float(np.median(reading.margin[reading.of > 0])) if reading.of.any() else 1


def share_column(title: str, reading: Reading, picks: Array | None = None) -> Column:
    """Sampled shares, all to the same number of decimals."""
    at, margin = np.arange(len(reading.hits)) if picks is None else picks, _usual_margin(reading)
    return Column(title, reading.share[at], lambda row: reading.percent(at[row], margin))


def exact_column(title: str, reading: Reading, picks: Array | None = None) -> Column:
    """Exact shares, with at least the decimals of the sampled ones beside them."""
    shares, margin = reading.exact[slice(None) if picks is None else picks], _usual_margin(reading)
    return Column(title, shares, lambda row: words.exact_percent(shares[row], margin=margin))


def percent_column(title: str, shares: Floats) -> Column:
    return Column(title, shares, lambda row: words.exact_percent(shares[row]))


def money_column(title: str, amounts: Floats) -> Column:
    return Column(title, amounts, lambda row: words.money(amounts[row]))


def sentences(*parts: str) -> str:
    return " ".join(part for part in parts if part)


def overlaid(chart: Chart | None, earlier: Chart | None, name: str) -> Chart | None:
    """A chart with another run's values added, where the two have something in common."""
    if isinstance(chart, Lines) and isinstance(earlier, Lines):
        lines = [
            line for line in earlier.lines if line.style in ("solid", "dots") and line.colour is not None
        ]
        added = [
            replace(line, name=name, style="rings", colour=3, low=None, high=None, tag="") for line in lines
        ]
        return replace(chart, lines=[*chart.lines, *added])
    if not (isinstance(chart, Bars) and isinstance(earlier, Bars)):
        return chart
    # Bars are matched by their rates, since two runs may rank them differently or have different numbers.
    values = {
        key: value
        for series in earlier.series
        for key, value in zip(series.rates or earlier.labels, series.values, strict=True)
        if not np.isnan(value)
    }
    matched = [
        replace(
            series,
            name=name,
            values=np.array([values.get(key, np.nan) for key in series.rates or chart.labels]),
        )
        for series in chart.series
    ]
    return replace(chart, earlier=matched)
