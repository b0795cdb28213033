"""Tables as plain data."""

from collections.abc import Callable, Iterable, Sequence
from html import escape
from typing import Any, NamedTuple

import numpy as np

from gamesim_gui.analysis.rates import Estimates, Rate
from gamesim_gui.engine.arrays import Array, Floats
from gamesim_gui.text import words
from gamesim_gui.text.words import Unit

_ROWS_IN_HTML = 12
_ALL = slice(None)


class Column(NamedTuple):
    title: str
    values: Sequence[Any] | Array
    """What is sorted and exported. NaN is an empty cell."""
    write: Callable[[int], str] | None = None
    """Returns a row's text, for a column that does not show its values as they are."""
    brief: Callable[[int], str] | None = None
    """Returns a shorter text for a row, for a table that is short of room."""
    rates: Sequence[Rate] = ()
    """The rates that the rows name. An export adds columns for their parts, such as bins."""
    is_prose: bool = False
    """True of a last column of sentences, which gets the room that the others leave."""

    def text(self, row: int) -> str:
        if self.write:
            return self.write(row)
        value = self.values[row]
        return value if isinstance(value, str) else f"{value:,}"

    def plain(self, row: int) -> Any:
        """Return a row's value as Python's own text or number, or None for an empty cell."""
        value = self.values[row]
        value = value.item() if isinstance(value, np.generic) else value
        return None if isinstance(value, float) and not np.isfinite(value) else value

    @property
    def is_text(self) -> bool:
        return len(self.values) > 0 and isinstance(self.values[0], str)


class Table(NamedTuple):
    columns: Sequence[Column]
    rates: Sequence[str] = ()
    """The name of the rate behind each row, so that a click can find such a trial."""
    grows: bool = False
    """True if rows are added at the table's foot as a run goes on."""

    @property
    def rows(self) -> int:
        return len(self.columns[0].values)

    def to_dict(self) -> dict[str, list[Any]]:
        """Return the table for export, as a list of plain values under each column's title.

        Extra columns at the end give the parts of each row's rate, such as its teams or its bin.
        """
        plain = {column.title: [column.plain(row) for row in range(self.rows)] for column in self.columns}
        first = self.columns[0].title
        for row, rate in enumerate(self.columns[0].rates):
            plain[first][row] = rate.file_name or plain[first][row]
            for title, part in rate.parts.items():
                plain.setdefault(title, [None] * self.rows)[row] = part
        return plain

    def __repr__(self) -> str:
        return (
            f"<Table of {words.counted(self.rows, 'row')}:"
            f" {', '.join(column.title for column in self.columns)}>"
        )

    def _repr_html_(self) -> str:
        def row(tag: str, texts: Iterable[str]) -> str:
            return f"<tr>{''.join(f'<{tag}>{escape(text)}</{tag}>' for text in texts)}</tr>"

        rows = [
            row("td", (column.text(at) for column in self.columns))
            for at in range(min(self.rows, _ROWS_IN_HTML))
        ]
        left_out = self.rows - len(rows)
        more = f"<p>… and {words.counted(left_out, 'more row')}</p>" if left_out else ""
        return f"<table>{row('th', (column.title for column in self.columns))}{''.join(rows)}</table>{more}"


def rate_table(
    heading: str,
    estimates: Estimates,
    places: Array | Sequence[int] | None = None,
    labels: Sequence[str] | None = None,
    extra: Sequence[Column] = (),
) -> Table:
    at = np.arange(len(estimates.hits)) if places is None else np.asarray(places, np.intp)
    names = [estimates.rates.names[index] for index in at.tolist()]
    first = Column(heading, labels or names, rates=[estimates.rates[index] for index in at.tolist()])
    return Table([first, *estimate_columns(estimates, is_rate=True, at=at), *extra], names)


def estimate_columns(
    estimates: Estimates, is_rate: bool, at: Array | slice = _ALL, extra_digits: int = 0
) -> list[Column]:
    """Make the columns of figures for some estimates, leaving out any column that would be empty."""
    margin = estimates.margin / 10**extra_digits
    columns = []
    if estimates.of.any():
        if is_rate:
            columns.append(Column("Count", estimates.hits[at]))
        if (estimates.of != estimates.of[0]).any():
            columns.append(Column("Out of", estimates.of[at]))
        columns.append(value_column("Share" if is_rate else "Value", estimates, at, margin))
    if not np.isnan(estimates.low).all():
        for end, figures in (("low", estimates.low), ("high", estimates.high)):
            columns.append(_figures(f"{estimates.level_text} {end}", figures[at], estimates.unit, margin))
    if not np.isnan(estimates.exact).all():
        columns.append(exact_column("Exact", estimates, at))
    return columns


def _figures(title: str, values: Floats, unit: Unit, margin: float) -> Column:
    return Column(title, values, lambda row: words.figure(values[row], unit, margin))


def value_column(
    title: str, estimates: Estimates, at: Array | slice = _ALL, margin: float | None = None
) -> Column:
    """Make a column of estimates, all to the digits that their usual margin, or `margin`, deserves."""
    places = np.arange(len(estimates.hits))[at]
    shared = estimates.margin if margin is None else margin
    return Column(title, estimates.value[at], lambda row: estimates.text(places[row], shared))


def exact_column(title: str, estimates: Estimates, at: Array | slice = _ALL) -> Column:
    """Make a column of exact values, with at least the digits of the estimates beside them."""
    if estimates.unit == "share":
        return percent_column(title, estimates.exact[at], estimates.margin)
    return _figures(title, estimates.exact[at], estimates.unit, min(estimates.margin, 0.01))


def percent_column(title: str, shares: Floats, margin: float = 1) -> Column:
    """Make a column of percentages, with enough decimals to give the largest of them four digits."""
    largest = float(np.nan_to_num(shares).max(initial=0)) or 1
    margin = min(margin, largest / 200)
    return Column(title, shares, lambda row: words.percent(shares[row], margin))


def money_column(title: str, amounts: Floats) -> Column:
    cents = bool((np.nan_to_num(amounts) % 1 >= 0.005).any())
    return Column(title, amounts, lambda row: words.money(amounts[row], 0 if cents else None))
