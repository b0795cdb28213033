"""A bet slip says what each of its bets costs, and what it returns."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from gamesim_gui.analysis.rates import Rates
from gamesim_gui.analysis.stats import ratio
from gamesim_gui.engine.arrays import Floats
from gamesim_gui.games.jai_alai.bets import Bet, read_bet
from gamesim_gui.games.jai_alai.rates import JaiAlaiRates

HOUSE_KEEPS = 0.2


class Slip(NamedTuple):
    bets: list[Bet]
    rates: Rates
    tickets: Floats
    posted: Floats
    """The return of $1 on each bet's winning ticket, or NaN where the track's figure is not known."""

    @classmethod
    def of(cls, rates: JaiAlaiRates, payoffs: Mapping[str, float | None]) -> "Slip":
        bets = [read_bet(name, rates.teams) for name in payoffs]
        tickets = [len(bet.tickets) for bet in bets]
        posted = [payoff or np.nan for payoff in payoffs.values()]
        return cls(
            bets, Rates(map(rates.of_bet, bets)), np.array(tickets, np.float64), np.array(posted, np.float64)
        )

    def break_even(self, chances: Floats) -> Floats:
        """Return the payoff at which each bet is fair, given its chance of winning."""
        return ratio(self.tickets, chances)

    def winnings(self, odds: Floats, cells: int) -> Floats:
        """Return what the slip pays on each trifecta, with $1 on every ticket.

        A bet with no posted payoff pays the house's usual price.
        """
        usual = np.nan_to_num((1 - HOUSE_KEEPS) * self.break_even(self.rates.exact(odds)))
        paid = np.zeros(cells)
        for rate, payoff in zip(self.rates, np.where(np.isnan(self.posted), usual, self.posted), strict=True):
            paid[list(rate.hits)] += payoff
        return paid
