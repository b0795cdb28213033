"""The money in jai-alai: what bets must pay to break even, what the track pays, and a slip of bets."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeAlias

import numpy as np

from gamesim_gui.analysis.rates import Rates
from gamesim_gui.analysis.stats import ratio
from gamesim_gui.engine.arrays import Floats
from gamesim_gui.games.jai_alai.bets import BETS, Bet, Teams, read_bet
from gamesim_gui.games.jai_alai.measures import JaiAlaiRates

HOUSE_KEEPS = 0.2

Payoffs: TypeAlias = Mapping[str, float | None]
"""What $1 on each bet returns if it wins, by the bet's name, or None if that is not known."""


class Prices(NamedTuple):
    bets: Sequence[str]
    rates: Rates
    tickets: Floats
    posted: Floats
    """The return of $1 on each bet's winning ticket, or NaN where none is posted."""

    @classmethod
    def of(cls, rates: JaiAlaiRates, bets: Sequence[Bet], payoffs: Payoffs) -> "Prices":
        names = [bet.name for bet in bets]
        tickets = np.array([len(bet.tickets) for bet in bets], np.float64)
        return cls(names, Rates(map(rates.of_bet, bets)), tickets, _posted(names, payoffs))

    @classmethod
    def of_kind(cls, rates: JaiAlaiRates, kind: str, payoffs: Payoffs) -> "Prices":
        family = rates.bets[kind]
        names = [name if " " in name else f"trifecta {name}" for name in family.names]
        return cls(names, family, np.ones(len(names)), _posted(names, payoffs))

    def break_even(self, chances: Floats) -> Floats:
        """Return the payoff at which each bet is fair, given its chance of winning."""
        return ratio(self.tickets, chances)

    def gain(self, chances: Floats) -> Floats:
        """Return the share of its cost that each bet gains at its posted payoff, on average."""
        return chances * self.posted / self.tickets - 1

    def filled_in(self, odds: Floats | None) -> "Prices":
        """Return these prices with each missing payoff set to break-even less the house's share.

        Without `odds`, they are returned as they are.
        """
        if odds is None:
            return self
        usual = np.nan_to_num((1 - HOUSE_KEEPS) * self.break_even(self.rates.exact(odds)))
        return self._replace(posted=np.where(np.isnan(self.posted), usual, self.posted))


def _posted(bets: Sequence[str], payoffs: Payoffs) -> Floats:
    return np.array([payoffs.get(bet) or np.nan for bet in bets], np.float64)


@dataclass(frozen=True)
class Slip:
    rates: JaiAlaiRates
    stakes: Mapping[str, float]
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
