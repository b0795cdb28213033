"""Monty Hall's rates, which are read from its counts, and those of them that a lesson follows."""

from collections.abc import Callable, Mapping, Sequence
from itertools import permutations

from gamesim_gui.analysis.measure_set import EvenChance, MeasureSet
from gamesim_gui.analysis.measures import Measure
from gamesim_gui.analysis.rates import Rate, Rates
from gamesim_gui.games.monty_hall.branches import BranchRates
from gamesim_gui.games.monty_hall.cells import CAR_SHOWN, NO_OFFER, OFFER, DoorsOutcome, all_cells
from gamesim_gui.games.monty_hall.settings import MontyHallSettings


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


class MontyHallMeasures(MeasureSet):
    class_counts_trials = True

    def __init__(
        self, settings: MontyHallSettings, rates: MontyHallRates, trees: Sequence[BranchRates]
    ) -> None:
        super().__init__(rates.listed, [len(rates.cells)])
        self._settings = settings
        self._rates = rates
        self._trees = trees

    @property
    def families(self) -> Sequence[Rates]:
        rates = self._rates
        branches = [tree.rates for tree in self._trees]
        return [rates.overall, rates.given_offer, rates.host, rates.by_offer, *branches]

    def are_rivals(self, rates: Sequence[Rate]) -> bool:
        """Say whether exactly one of these rates' events happens in each game that they count.

        That is so of staying and switching, given an offer, one car, and one door to switch to.
        """
        settings = self._settings
        if [rate.name.partition("|")[0] for rate in rates] != ["stay", "switch"]:
            return super().are_rivals(rates)
        has_an_offer = settings.always_offers or rates[0].given is not None
        return has_an_offer and settings.cars == 1 and settings.opened == settings.doors - 2

    def key_rate(self, stream: int) -> str:
        return "switch"

    def compared_rate(self, stream: int) -> str:
        return self._rates.given_offer[1].name

    def short_list(self, stream: int) -> Mapping[str, Sequence[str]]:
        rates = self._rates
        return {
            "Of all games": [*rates.overall.names, rates.host[0].name],
            "Of games with an offer": rates.given_offer.names,
        }

    @property
    def rivals(self) -> Mapping[str, Measure]:
        return self.class_rates(0)

    def class_rates(self, stream: int) -> Mapping[str, Rate]:
        rates = self._rates.overall if self._settings.always_offers else self._rates.given_offer
        return dict(zip(("Stay", "Switch"), rates, strict=True))

    @property
    def even_chance(self) -> EvenChance:
        """The chance of switching if it made no difference: every shut door would be as good as another."""
        shut = self._settings.doors - self._settings.opened
        return EvenChance("Switch", min(self._settings.cars, shut), shut)
