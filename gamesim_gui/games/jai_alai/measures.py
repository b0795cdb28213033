"""Jai-alai's rates, which are read from its counts, and those of them that a lesson follows."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property

import numpy as np

from gamesim_gui.analysis.measure_set import MeasureSet
from gamesim_gui.analysis.measures import Mean, Measure, Summary
from gamesim_gui.analysis.rates import Rate, Rates
from gamesim_gui.analysis.unevenness import trials_to_move
from gamesim_gui.games.jai_alai.bets import BETS, Bet, Teams, dashed, read_bet
from gamesim_gui.games.jai_alai.court import trifectas
from gamesim_gui.games.jai_alai.rules import most_points
from gamesim_gui.games.jai_alai.settings import JaiAlaiSettings
from gamesim_gui.text import words
from gamesim_gui.text.errors import InputError


class JaiAlaiRates:
    """The rates of each trifecta, each team's finishes, each bet and each length of game.

    Finishing exactly second or third is not the same as the bet to place or show, which a better finish wins
    too.
    """

    def __init__(self, settings: JaiAlaiSettings) -> None:
        self.teams = settings.teams
        self.orders = trifectas(settings.teams)
        self._most_points = most_points(settings)
        self.trifecta = self._family("{}", BETS["trifecta"].label, BETS["trifecta"].tickets)
        self.finishes = {
            "First": self._family("win {}", BETS["win"].label, BETS["win"].tickets),
            "Second": self._family("second {}", "Team {} is exactly second", lambda order: [order[1:2]]),
            "Third": self._family("third {}", "Team {} is exactly third", lambda order: [order[2:]]),
        }
        self.win = self.finishes["First"]
        self.unfairness = Summary(
            "unfairness",
            "Unfairness",
            self.win,
            trials_to_move,
            meaning="Unfairness is the share of wins that would have to move for all teams to tie.",
        )
        lengths = np.arange(1.0, self._most_points + 1)
        self.mean_points = Mean("mean points", "Mean length in points", lengths, first_cell=len(self.orders))

    @cached_property
    def bets(self) -> dict[str, Rates]:
        made = {"win": self.win, "trifecta": self.trifecta}
        return {
            name: made.get(name) or self._family(f"{name} {{}}", kind.label, kind.tickets)
            for name, kind in BETS.items()
        }

    def of_bet(self, bet: Bet) -> Rate:
        """Return the rate at which any of a bet's tickets wins. No two of them can win together."""
        tickets = self.bets[bet.kind]
        places = {name.rpartition(" ")[2]: at for at, name in enumerate(tickets.names)}
        rates = [tickets[places[dashed(ticket)]] for ticket in bet.tickets]
        if len(rates) == 1:
            return rates[0]
        return Rate(bet.name, bet.name.capitalize(), [cell for rate in rates for cell in rate.hits])

    @cached_property
    def length(self) -> Rates:
        return Rates(
            Rate(
                f"{points} points",
                f"The game lasts {words.counted(points, 'point')}",
                [len(self.orders) + points - 1],
                parts={"length": points},
            )
            for points in range(1, self._most_points + 1)
        )

    def _family(self, name: str, label: str, tickets: Callable[[Teams], Iterable[Teams]]) -> Rates:
        """Return a rate for each ticket of one kind of bet. `tickets` lists the winners for a finish."""
        cells: dict[Teams, list[int]] = defaultdict(list)
        for cell, order in enumerate(self.orders):
            for ticket in tickets(order):
                cells[ticket].append(cell)
        rates = (Rate(name.format(dashed(t)), label.format(dashed(t)), cells[t]) for t in sorted(cells))
        if name == "{}":
            rates = (
                rate._replace(
                    parts=dict(zip(("win", "place", "show"), order, strict=True)),
                    file_name=rate.label.lower(),
                )
                for rate, order in zip(list(rates), self.orders, strict=True)
            )
        return Rates(rates)


class JaiAlaiMeasures(MeasureSet):
    def __init__(self, rates: JaiAlaiRates, partitions: Sequence[int]) -> None:
        super().__init__(rates.trifecta, partitions)
        self._rates = rates

    @property
    def families(self) -> Sequence[Rates]:
        rates = self._rates
        return list(dict.fromkeys([*rates.finishes.values(), *rates.bets.values(), rates.length]))

    @property
    def summaries(self) -> Sequence[Mean | Summary]:
        return [self._rates.unfairness, self._rates.mean_points]

    def composed_rate(self, name: str) -> Rate | None:
        """Return the winning rate of a bet such as `trifecta box 1-2-4`, or None if `name` is no bet."""
        with suppress(InputError):
            return self._rates.of_bet(read_bet(name, self._rates.teams))
        return None

    def key_rate(self, stream: int) -> str:
        return f"win {self._rates.teams}"

    def compared_rate(self, stream: int) -> str:
        return self._rates.unfairness.name

    def swept_rate(self, stream: int) -> str:
        return self._rates.unfairness.name

    def short_list(self, stream: int) -> Mapping[str, Sequence[str]]:
        return {
            "The whole game": [summary.name for summary in self.summaries],
            "Each team": self._rates.win.names,
        }

    @property
    def rivals(self) -> Mapping[str, Measure]:
        return self.class_rates(0)

    def class_rates(self, stream: int) -> Mapping[str, Rate]:
        return {str(team): rate for team, rate in enumerate(self._rates.win, 1)}
