"""The figures and sentences that the views of betting share."""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import compress

import numpy as np

from gamesim_gui.engine.arrays import Array, Floats
from gamesim_gui.games.jai_alai.pages.bet_grids import WorkedOut
from gamesim_gui.games.jai_alai.prices import HOUSE_KEEPS, Prices, Slip
from gamesim_gui.games.jai_alai.settings import JaiAlaiSettings
from gamesim_gui.report.results import Results
from gamesim_gui.report.tables import Column, Table, exact_column, value_column
from gamesim_gui.text import words

_LONGEST_WITH_NAMES = 50


class BetFigures:
    """Each bet's chance, break-even payoff and average gain, as numbers and as text.

    They come from the exact odds if those are on show, and otherwise from the run.
    """

    def __init__(self, settings: JaiAlaiSettings, prices: Prices, results: Results, ticket: int) -> None:
        self.prices = prices
        self.is_exact = results.odds is not None
        self.estimates = results.read(prices.rates)
        self.chance = self.estimates.exact if self.is_exact else self.estimates.value
        self.gain = prices.gain(self.chance)
        self.break_even = prices.break_even(self.chance) * ticket
        self.posted = prices.posted * ticket
        self._odds = results.odds
        self._settings = settings
        self._ticket = ticket
        self._chance_column = (exact_column if self.is_exact else value_column)("Chance", self.estimates)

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
        low, high = (self.prices.gain(end)[at] for end in (self.estimates.low, self.estimates.high))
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
        if self.estimates.of.any():
            columns.append(value_column("Chance", self.estimates, order))
        if self.is_exact:
            columns.append(exact_column("Exact", self.estimates, order))
        columns += [
            Column("Break-even", self.break_even[order], lambda row: self.break_even_text(order[row])),
            Column("Posted", self.posted[order], lambda row: self.posted_text(order[row])),
            Column("Return", self.gain[order], lambda row: self.gain_text(order[row])),
        ]
        if self._settings.names:
            columns.append(Column("Teams", [*map(self._teams_text, order)]))
        return Table(columns, [self.prices.rates.names[at] for at in order])


def some_bets(settings: JaiAlaiSettings, bets: Sequence[str], joiner: str = "and") -> str:
    """List the first few bets, with their teams' names if that is not too long to read out."""
    named = words.some([settings.bet_label(bet) for bet in bets], 3, joiner)
    return named if len(named) <= _LONGEST_WITH_NAMES else words.some(bets, 3, joiner)


def opening(sentence: str) -> str:
    """Capitalise a sentence's first letter, and leave the rest as it is."""
    return sentence[:1].upper() + sentence[1:]


def in_theory(gain: float, cost: float) -> str:
    """Say what a slip brings back in a game, given its cost and its mean gain."""
    if abs(gain) < cost * 1e-9:
        return "In theory the slip breaks even."
    side = "gain" if gain > 0 else "loss"
    share = words.fixed_percent(abs(gain) / cost, 1)
    returned = max(0, round(cost + gain, 9))
    return f"In theory the slip brings back {words.money(returned)} a game, a {side} of {share}."


def assumptions(settings: JaiAlaiSettings, slip: Slip, odds: Floats) -> str:
    """Name the bets that can never win, and say what is assumed of any others that have no payoff."""
    prices = slip.prices
    can_win = prices.rates.exact(odds) > 0
    hopeless = list(compress(prices.bets, ~can_win))
    said = []
    if hopeless:
        said.append(opening(f"{some_bets(settings, hopeless)} can never win under these rules."))
    if np.isnan(prices.posted[can_win]).any():
        which = "any other bet" if hopeless else "a bet"
        said.append(f"On {which} with no payoff posted, the house is taken to keep {HOUSE_KEEPS:.0%}.")
    return words.sentences(*said)
