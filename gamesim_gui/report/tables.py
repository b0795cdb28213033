"""Tables as plain data."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from gamesim_gui.analysis.rates import Estimates
from gamesim_gui.engine.arrays import Array, Floats
from gamesim_gui.text import words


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
    columns = [Column(heading, labels or names)]
    if estimates.of.any():
        columns.append(Column("Count", estimates.hits[at]))
        if (estimates.of != estimates.of[0]).any():
            columns.append(Column("Out of", estimates.of[at]))
        columns.append(share_column("Share", estimates, at))
        for title, ends in zip(("95% low", "95% high"), estimates.interval, strict=True):
            columns.append(_sampled_column(title, ends[at], _usual_margin(estimates)))
    if not np.isnan(estimates.exact).all():
        columns.append(exact_column("Exact", estimates, at))
    return Table([*columns, *extra], names)


def _sampled_column(title: str, shares: Floats, margin: float) -> Column:
    return Column(title, shares, lambda row: words.percent(shares[row], margin))


def _usual_margin(estimates: Estimates) -> float:
    return float(np.median(estimates.margin[estimates.of > 0])) if estimates.of.any() else 1


def share_column(title: str, estimates: Estimates, picks: Array | None = None) -> Column:
    """Sampled shares, all to the same number of decimals."""
    at, margin = np.arange(len(estimates.hits)) if picks is None else picks, _usual_margin(estimates)
    return Column(title, estimates.share[at], lambda row: estimates.percent(at[row], margin))


def exact_column(title: str, estimates: Estimates, picks: Array | None = None) -> Column:
    """Exact shares, with at least the decimals of the sampled ones beside them."""
    shares, margin = estimates.exact[slice(None) if picks is None else picks], _usual_margin(estimates)
    return Column(title, shares, lambda row: words.exact_percent(shares[row], margin=margin))


def percent_column(title: str, shares: Floats) -> Column:
    return Column(title, shares, lambda row: words.exact_percent(shares[row]))


def money_column(title: str, amounts: Floats) -> Column:
    return Column(title, amounts, lambda row: words.money(amounts[row]))
