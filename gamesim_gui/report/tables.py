"""Tables as plain data."""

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
    """What is sorted and exported. NaN is an empty cell."""
    shown: Callable[[int], str] | None = None
    """A row's text, where it is not just the value."""
    brief: Callable[[int], str] | None = None
    """A shorter text, for a table that is short of room."""
    rates: Sequence[Rate] = ()
    """For a column that names rates, which have columns of their own in a file."""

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

    def to_dict(self) -> dict[str, list[Any]]:
        """Named columns of plain values, as they go to a file. A rate's teams, bin or length come last."""
        plain = {column.title: [column.plain(row) for row in range(self.rows)] for column in self.columns}
        first, rates = self.columns[0].title, self.columns[0].rates
        for row, rate in enumerate(rates):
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
        more = f"<p>… and {words.counted(self.rows - len(rows), 'more row')}</p>" * (self.rows > len(rows))
        return f"<table>{row('th', (column.title for column in self.columns))}{''.join(rows)}</table>{more}"


def rate_table(
    heading: str,
    estimates: Estimates,
    picks: Array | Sequence[int] | None = None,
    labels: Sequence[str] | None = None,
    extra: Sequence[Column] = (),
) -> Table:
    """A row for each of the estimates, or for some of them. Columns with nothing to say are left out."""
    at = np.arange(len(estimates.hits)) if picks is None else np.asarray(picks, np.intp)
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


def share_column(title: str, estimates: Estimates, picks: Array | None = None) -> Column:
    """Sampled shares, all to the same number of decimals."""
    at, margin = np.arange(len(estimates.hits)) if picks is None else picks, estimates.usual_margin
    return Column(title, estimates.share[at], lambda row: estimates.percent(at[row], margin))


def exact_column(title: str, estimates: Estimates, picks: Array | None = None) -> Column:
    """Exact shares, with at least the decimals of the sampled ones beside them."""
    return percent_column(
        title, estimates.exact[slice(None) if picks is None else picks], estimates.usual_margin
    )


def percent_column(title: str, shares: Floats, margin: float = 1) -> Column:
    """All to one number of decimals, at which the largest has four digits."""
    largest = float(np.nan_to_num(shares).max(initial=0)) or 1
    margin = min(margin, largest / 200)
    return Column(title, shares, lambda row: words.percent(shares[row], margin))


def values_table(first: Column, values: Values, rate: bool) -> Table:
    """A row for each of a measure's values."""

    def sampled(title: str, figures: Floats) -> Column:
        return Column(title, figures, lambda row: values.text(figures[row]))

    columns = [first]
    if values.of.any():
        columns += [Column("Count", values.total)] * rate
        columns += [Column("Out of", values.of)] * bool((values.of != values.of[0]).any())
        columns.append(sampled("Share" if rate else "Value", values.value))
    if not np.isnan(values.low).all():
        columns += [sampled("95% low", values.low), sampled("95% high", values.high)]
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
