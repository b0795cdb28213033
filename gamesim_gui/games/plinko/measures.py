"""Which of Plinko's rates a lesson follows."""

from collections.abc import Mapping, Sequence

from gamesim_gui.analysis.measure_set import MeasureSet
from gamesim_gui.analysis.measures import Mean, Measure, Summary
from gamesim_gui.analysis.rates import Rate, Rates
from gamesim_gui.games.plinko.rates import PlinkoRates


class PlinkoMeasures(MeasureSet):
    def __init__(self, rates: PlinkoRates) -> None:
        super().__init__(rates.landing, [rates.settings.bins])
        self._rates = rates
        self._settings = rates.settings

    @property
    def families(self) -> Sequence[Rates]:
        return [self._rates.big_money, self._rates.landing, self._rates.prize]

    @property
    def summaries(self) -> Sequence[Mean | Summary]:
        return [*self._rates.mean_prize, *self._rates.mean_bin]

    def key_rate(self, stream: int) -> str:
        if self._settings.bin_prizes:
            return self._rates.big_money.names[stream]
        return self.guessed_rate(stream).name if self._settings.walls else self._rates.mean_bin[0].name

    def compared_rate(self, stream: int) -> str:
        return (self._rates.mean_prize or self._rates.mean_bin)[stream].name

    def short_list(self, stream: int) -> Mapping[str, Sequence[str]]:
        rates = self._rates
        prizes = [rates.mean_prize[stream].name, rates.big_money.names[stream]] if rates.mean_prize else []
        bins = [rate.name for rate in self.class_rates(stream).values()]
        return {"Overall": [*prizes, rates.mean_bin[stream].name], "Each bin": bins}

    @property
    def rivals(self) -> Mapping[str, Measure]:
        return dict(zip(self._rates.slots, self._rates.mean_prize, strict=False))

    def class_rates(self, stream: int) -> Mapping[str, Rate]:
        first = stream * self._settings.bins
        numbers = self._settings.bin_numbers
        return {str(number): self._rates.landing[first + bin_] for bin_, number in enumerate(numbers)}

    def guessed_rate(self, stream: int) -> Rate:
        """Return the rate at which a slot's disks land in the middle bin."""
        return self._rates.landing[stream * self._settings.bins + (self._settings.bins - 1) // 2]
