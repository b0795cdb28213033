"""Plinko's rates, which are read from its counts, and those of them that a lesson follows."""

from collections.abc import Mapping, Sequence
from string import ascii_uppercase

import numpy as np

from gamesim_gui.analysis.measure_set import MeasureSet
from gamesim_gui.analysis.measures import Mean, Measure, Summary, greatest
from gamesim_gui.analysis.rates import Rate, Rates
from gamesim_gui.engine.arrays import Floats
from gamesim_gui.games.plinko.rules import reachable_bins
from gamesim_gui.games.plinko.settings import PlinkoSettings
from gamesim_gui.text.typed import write_number


class PlinkoRates:
    def __init__(self, settings: PlinkoSettings) -> None:
        self.settings = settings
        self.slots = list(ascii_uppercase[: settings.slot_count])
        self.mean_title = "Return on the stake" if settings.multipliers else "Mean prize for a disk"
        self.prizes = np.array(settings.bin_prizes)
        self.big_bins = [bin_ for bin_, prize in enumerate(self.prizes) if prize == self.prizes.max()]
        self.landing = Rates(
            Rate(
                f"{slot}>{bin_ + 1}",
                self._landing_label(slot, bin_),
                [bin_],
                stream=stream,
                parts={"slot": slot, "bin": settings.bin_numbers[bin_]},
            )
            for stream, slot in enumerate(self.slots)
            for bin_ in range(settings.bins)
        )
        self.big_money = Rates(
            Rate(f"{slot} big money", f"Big money{self.from_slot(slot)}", self.big_bins, stream=stream)
            for stream, slot in enumerate(self.slots if self.big_bins else [])
        )
        self.prize = Rates(
            Rate(
                f"{slot} prize {write_number(prize)}",
                f"{settings.prize_text(prize)}{self.from_slot(slot)}",
                np.flatnonzero(self.prizes == prize).tolist(),
                stream=stream,
            )
            for stream, slot in enumerate(self.slots)
            for prize in sorted(set(settings.bin_prizes))
        )
        self.mean_prize = [
            Mean(
                f"{slot} mean prize",
                f"{'Return' if settings.multipliers else 'Mean prize'}{self.from_slot(slot)}",
                self.prizes,
                unit=settings.unit,
                stream=stream,
                reachable=reachable_bins(settings, stream),
            )
            for stream, slot in enumerate(self.slots if self.big_bins else [])
        ]
        numbers = np.array(settings.bin_numbers, np.float64)
        self.mean_bin = [
            Mean(f"{slot} mean bin", f"Mean bin from {slot}", numbers, stream=stream)
            if settings.walls
            else Mean("mean right", "Mean moves to the right", numbers)
            for stream, slot in enumerate(self.slots)
        ]

    def from_slot(self, slot: str) -> str:
        """Return words such as ` from E` to end a phrase with, or none on a board that has no slots."""
        return f" from {slot}" if self.settings.walls else ""

    def _landing_label(self, slot: str, bin_: int) -> str:
        if self.settings.walls:
            return f"From slot {slot} to bin {bin_ + 1}"
        return f"Exactly {bin_} to the right"

    def best_slots(self, worth: Floats) -> list[str]:
        return [slot for slot, is_best in zip(self.slots, greatest(worth), strict=True) if is_best]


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
