"""The rates that are read from Monty Hall's counts, such as how often switching wins."""

from collections.abc import Callable
from itertools import permutations

from gamesim_gui.analysis.rates import Rate, Rates
from gamesim_gui.games.monty_hall.cells import CAR_SHOWN, NO_OFFER, OFFER, DoorsOutcome, all_cells


class MontyHallRates:
    def __init__(self, doors: int) -> None:
        self.cells = all_cells(doors)
        offered = self.where(lambda cell: cell.host == OFFER)
        self.overall = self._both("", "", None)
        self.given_offer = self._both("|offered", ", given an offer", offered)
        self.host = Rates(
            [
                Rate("offered", "The host makes an offer", offered),
                Rate("no offer", "The host does not go on", self.where(lambda cell: cell.host == NO_OFFER)),
                Rate("car shown", "The host shows a car", self.where(lambda cell: cell.host == CAR_SHOWN)),
            ]
        )
        self.offers = list(permutations(range(3), 2)) if doors == 3 else []
        """Each pick, paired with each door that the host may then open."""
        self.by_offer = Rates(rate for offer in self.offers for rate in self._given(*offer, offered))
        self.only_winner = Rates(
            [
                Rate(
                    "stay alone",
                    "Only staying wins",
                    self.where(lambda cell: cell.stay_wins > cell.switch_wins),
                ),
                Rate(
                    "switch alone",
                    "Only switching wins",
                    self.where(lambda cell: cell.switch_wins > cell.stay_wins),
                ),
            ]
        )
        self.listed = Rates([*self.overall, self.host[0], *self.given_offer, *self.by_offer])

    def where(self, test: Callable[[DoorsOutcome], bool]) -> list[int]:
        """Return the places in the tally of the cells that pass a test."""
        return [index for index, cell in enumerate(self.cells) if test(cell)]

    def _given(self, pick: int, opened: int, offered: list[int]) -> Rates:
        given = [
            index for index in offered if (self.cells[index].pick, self.cells[index].opened) == (pick, opened)
        ]
        condition = f"pick {pick + 1}, opened {opened + 1}"
        return self._both(f"|{condition}", f" ({condition})", given)

    def _both(self, name: str, label: str, given: list[int] | None) -> Rates:
        """Return the rates at which staying and switching win, among the `given` cells or among all."""
        among = range(len(self.cells)) if given is None else given
        return Rates(
            [
                Rate(
                    f"stay{name}",
                    f"Staying wins{label}",
                    [i for i in among if self.cells[i].stay_wins],
                    given,
                ),
                Rate(
                    f"switch{name}",
                    f"Switching wins{label}",
                    [i for i in among if self.cells[i].switch_wins],
                    given,
                ),
            ]
        )
