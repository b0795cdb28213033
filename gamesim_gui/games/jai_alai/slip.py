"""A bet slip says what its bets cost, and what they pay."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gamesim_gui.engine.arrays import Floats
from gamesim_gui.games.jai_alai.bets import BETS, Bet, Teams, read_bet
from gamesim_gui.games.jai_alai.prices import Payoffs, Prices
from gamesim_gui.games.jai_alai.rates import JaiAlaiRates


@dataclass(frozen=True)
class Slip:
    rates: JaiAlaiRates
    stakes: Mapping[str, float]
    """The amount staked on each ticket of each bet."""
    payoffs: Payoffs

    @cached_property
    def bets(self) -> list[Bet]:
        return [read_bet(name, self.rates.teams) for name in self.stakes]

    @cached_property
    def prices(self) -> Prices:
        return Prices.of(self.rates, self.bets, self.payoffs)

    @cached_property
    def costs(self) -> Floats:
        return np.array([self.stakes[bet.name] * len(bet.tickets) for bet in self.bets], np.float64)

    @property
    def cost(self) -> float:
        return float(self.costs.sum())

    def winners(self, finish: Teams) -> list[str]:
        """Return the bets that win on a finish."""
        winning = {name: set(kind.tickets(finish)) for name, kind in BETS.items()}
        return [bet.name for bet in self.bets if not winning[bet.kind].isdisjoint(bet.tickets)]

    def winnings(self, odds: Floats | None) -> Floats:
        """Return what the slip pays for each order of the first three teams.

        A bet with no posted payoff is paid its break-even payoff less the house's share. That is NaN if the
        odds are not known.
        """
        prices = self.prices.filled_in(odds)
        paid = np.zeros(len(self.rates.orders))
        for rate, payoff, stake in zip(prices.rates, prices.posted, self.stakes.values(), strict=True):
            paid[list(rate.hits)] += stake * payoff
        return paid
