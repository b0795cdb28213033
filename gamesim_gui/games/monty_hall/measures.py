"""Which of Monty Hall's rates a lesson follows."""

from collections.abc import Mapping, Sequence

from gamesim_gui.analysis.measure_set import EvenChance, MeasureSet
from gamesim_gui.analysis.measures import Measure
from gamesim_gui.analysis.rates import Rate, Rates
from gamesim_gui.games.monty_hall.branches import BranchRates
from gamesim_gui.games.monty_hall.rates import MontyHallRates
from gamesim_gui.games.monty_hall.settings import MontyHallSettings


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
