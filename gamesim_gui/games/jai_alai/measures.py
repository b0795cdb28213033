"""Which of jai-alai's rates a lesson follows."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from gamesim_gui.analysis.measure_set import MeasureSet
from gamesim_gui.analysis.measures import Mean, Measure, Summary
from gamesim_gui.analysis.rates import Rate, Rates
from gamesim_gui.games.jai_alai.bets import read_bet
from gamesim_gui.games.jai_alai.rates import JaiAlaiRates
from gamesim_gui.text.errors import InputError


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
