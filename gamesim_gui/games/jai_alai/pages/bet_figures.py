"""The figures of some bets, for the grids and tables of Prices and Slip."""

from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np

from gamesim_gui.engine.arrays import Array, Floats
from gamesim_gui.games.jai_alai.pages.bet_grids import WorkedOut
from gamesim_gui.games.jai_alai.prices import HOUSE_KEEPS, Prices
from gamesim_gui.games.jai_alai.settings import JaiAlaiSettings
from gamesim_gui.report.results import Results
from gamesim_gui.report.tables import Column, Table, exact_column, value_column
from gamesim_gui.text import words


class BetFigures:
    """Each bet's chance, break-even payoff and average gain, as numbers and as text.

    They come from the exact odds if those are on show, and otherwise from the run.
    """

    def __init__(self, settings: JaiAlaiSettings, prices: Prices, results: Results, ticket: int) -> None:
        self.prices = prices
        self.is_exact = results.odds is not None
        self._estimates = results.read(prices.rates)
        self.chance = self._estimates.exact if self.is_exact else self._estimates.value
        self.gain = prices.gain(self.chance)
        self.break_even = prices.break_even(self.chance) * ticket
        self.posted = prices.posted * ticket
        self._odds = results.odds
        self._settings = settings
        self._ticket = ticket
        self._chance_column = (exact_column if self.is_exact else value_column)("Chance", self._estimates)

    def break_even_text(self, at: int) -> str:
        return words.money(self.break_even[at], 0)

    def posted_text(self, at: int) -> str:
        return words.money(self.posted[at], 0)

    def gain_text(self, at: int) -> str:
        """Write a bet's gain, with the ends of its 95% interval if it is sampled."""
        if np.isnan(self.gain[at]):
            return ""
        if self.is_exact:
            return f"{self.gain[at]:+z.1%}"
        low, high = (self.prices.gain(end)[at] for end in (self._estimates.low, self._estimates.high))
        return f"{self.gain[at]:+z.1%} ({low:+z.1%} to {high:+z.1%})"

    def _teams_text(self, at: int) -> str:
        return self._settings.names_in(self.prices.bets[at])

    @cached_property
    def _assumed(self) -> Floats:
        """The payoffs that a slip is paid at, with any that are not posted filled in."""
        return self.prices.filled_in(self._odds).posted * self._ticket

    def _slip_gain_text(self, at: int) -> str:
        """Write a placed bet's gain and, if it has no posted payoff, the payoff that is assumed."""
        if np.isnan(self.posted[at]) and self._assumed[at] > 0:
            return f"{-HOUSE_KEEPS:+.0%} at {words.money(self._assumed[at], 0)} for ${self._ticket}"
        return self.gain_text(at)

    def worked_out(self, costs: Sequence[Column] = (), on_a_slip: bool = False) -> WorkedOut:
        """Return a grid's read-only columns for these bets: any `costs`, then Chance, Return and others."""
        texts: dict[str, Callable[[int], str]] = {column.title: column.text for column in costs}
        texts["Chance" if self.is_exact else "Won so far"] = self._chance_column.text
        if not on_a_slip:
            texts["Break-even"] = self.break_even_text
        texts["Return"] = self._slip_gain_text if on_a_slip else self.gain_text
        if self._settings.names:
            texts["Teams"] = self._teams_text
        return texts

    def table(self, order: Array, costs: Sequence[Column] = ()) -> Table:
        """Make a table of the bets in some order. Any columns of `costs` must be in that order already."""
        columns = [Column("Bet", [self.prices.bets[at] for at in order]), *costs]
        if self._estimates.of.any():
            columns.append(value_column("Chance", self._estimates, order))
        if self.is_exact:
            columns.append(exact_column("Exact", self._estimates, order))
        columns += [
            Column("Break-even", self.break_even[order], lambda row: self.break_even_text(order[row])),
            Column("Posted", self.posted[order], lambda row: self.posted_text(order[row])),
            Column("Return", self.gain[order], lambda row: self.gain_text(order[row])),
        ]
        if self._settings.names:
            columns.append(Column("Teams", [*map(self._teams_text, order)]))
        return Table(columns, [self.prices.rates.names[at] for at in order])
