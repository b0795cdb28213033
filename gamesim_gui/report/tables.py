"""Tables are described here as plain data."""

from collections.abc import Callable, Iterable, Sequence
from html import escape
from typing import Any, NamedTuple

import numpy as np

from gamesim_gui.analysis.measures import Values
from gamesim_gui.analysis.rates import Estimates, Rate
from gamesim_gui.engine.arrays import Array, Floats
from gamesim_gui.text import words

_ROWS_IN_HTML = 12


class Column(NamedTuple):
    title: str
    values: Sequence[Any] | Array
    """The values are what is sorted and exported. NaN is an empty cell."""
    write: Callable[[int], str] | None = None
    """This function returns a row's text, for a column that does not show its values as they are."""
    brief: Callable[[int], str] | None = None
    """This function returns a shorter text for a row, for a table that is short of room."""
    rates: Sequence[Rate] = ()
    """These are the rates that the rows name. An export adds columns for their parts, such as bins."""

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
    """These name the rate behind each row, so that a click can find such a trial."""
    grows: bool = False
    """This is true if rows are added at the table's foot as a run goes on."""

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
    """Make a table with a row for each of the estimates, or for those at some `places`."""
    at = np.arange(len(estimates.hits)) if places is None else np.asarray(places, np.intp)
    names = [estimates.rates.names[index] for index in at.tolist()]
    columns = [Column(heading, labels or names, rates=[estimates.rates[index] for index in at.tolist()])]
    if estimates.of.any():
        columns.append(Column("Count", estimates.hits[at]))
        if (estimates.of != estimates.of[0]).any():
            columns.append(Column("Out of", estimates.of[at]))
        columns.append(share_column("Share", estimates, at))
        for title, ends in zip(("95% low", "95% high"), estimates.interval, strict=True):
            columns.append(_sampled_column(title, ends[at], estimates.usual_margin))
    if not np.isnan(estimates.exact).all():
        columns.append(exact_column("Exact", estimates, at))
    return Table([*columns, *extra], names)


def _sampled_column(title: str, shares: Floats, margin: float) -> Column:
    return Column(title, shares, lambda row: words.percent(shares[row], margin))


def share_column(title: str, estimates: Estimates, places: Array | None = None) -> Column:
    """Make a column of sampled shares, all to the same number of decimals."""
    at = np.arange(len(estimates.hits)) if places is None else places
    margin = estimates.usual_margin
    return Column(title, estimates.share[at], lambda row: estimates.percent(at[row], margin))


def exact_column(title: str, estimates: Estimates, places: Array | None = None) -> Column:
    """Make a column of exact shares, with at least the decimals of the sampled ones beside them."""
    return percent_column(
        title, estimates.exact[slice(None) if places is None else places], estimates.usual_margin
    )


def percent_column(title: str, shares: Floats, margin: float = 1) -> Column:
    """Make a column of percentages, with enough decimals to give the largest of them four digits."""
    largest = float(np.nan_to_num(shares).max(initial=0)) or 1
    margin = min(margin, largest / 200)
    return Column(title, shares, lambda row: words.percent(shares[row], margin))


def values_table(first: Column, values: Values, is_rate: bool, extra_digits: int = 0) -> Table:
    """Make a table with a row for each of a measure's values, after a `first` column that names them."""
    margin = values.margin / 10**extra_digits

    def sampled(title: str, figures: Floats) -> Column:
        return Column(title, figures, lambda row: words.figure(figures[row], values.unit, margin))

    columns = [first]
    if values.of.any():
        if is_rate:
            columns.append(Column("Count", values.total))
        if (values.of != values.of[0]).any():
            columns.append(Column("Out of", values.of))
        columns.append(sampled("Share" if is_rate else "Value", values.value))
    if not np.isnan(values.low).all():
        columns += [
            sampled(f"{values.level_text} low", values.low),
            sampled(f"{values.level_text} high", values.high),
        ]
    if values.unit == "share" and not np.isnan(values.exact).all():
        columns.append(percent_column("Exact", values.exact, values.margin))
    elif not np.isnan(values.exact).all():
        columns.append(
            Column(
                "Exact",
                values.exact,
                lambda row: words.figure(values.exact[row], values.unit, min(values.margin, 0.01)),
            )
        )
    return Table(columns)


def money_column(title: str, amounts: Floats) -> Column:
    cents = bool((np.nan_to_num(amounts) % 1 >= 0.005).any())
    return Column(title, amounts, lambda row: words.money(amounts[row], 0 if cents else None))
