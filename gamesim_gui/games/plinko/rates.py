"""Everything that can be read from a tally of disks."""

from string import ascii_uppercase
from typing import NamedTuple

import numpy as np

from gamesim_gui.analysis.rates import Rate, Rates
from gamesim_gui.analysis.stats import Z95, ratio
from gamesim_gui.engine.arrays import Counts, Floats
from gamesim_gui.games.plinko.settings import PlinkoSettings
from gamesim_gui.report.page import Choice
from gamesim_gui.text import words
from gamesim_gui.text.typed import write_number


class Winnings(NamedTuple):
    """For each slot. NaN where it has had no disks."""

    mean: Floats
    error: Floats

    @property
    def margin(self) -> Floats:
        return Z95 * self.error


class PlinkoRates:
    def __init__(self, settings: PlinkoSettings) -> None:
        self.settings = settings
        self.slots = list(ascii_uppercase[: settings.slot_count])
        self.prizes = np.array(settings.bin_prizes)
        self.big_bins = [bin_ for bin_, prize in enumerate(self.prizes) if prize == self.prizes.max()]
        self.landing = Rates(
            Rate(f"{slot}>{bin_ + 1}", f"From slot {slot} to bin {bin_ + 1}", [bin_], stream=stream)
            for stream, slot in enumerate(self.slots)
            for bin_ in range(settings.bins)
        )
        self.big_money = Rates(
            Rate(f"{slot} big money", f"Big money from {slot}", self.big_bins, stream=stream)
            for stream, slot in enumerate(self.slots if self.big_bins else [])
        )
        self.prize = Rates(
            Rate(
                f"{slot} prize {write_number(prize)}",
                f"{words.money(prize)} from {slot}",
                np.flatnonzero(self.prizes == prize).tolist(),
                stream=stream,
            )
            for stream, slot in enumerate(self.slots)
            for prize in sorted(set(settings.bin_prizes))
        )
        self.slot_choice = Choice("slot", "Slot", {slot: f"Slot {slot}" for slot in self.slots})

    def winnings(self, counts: Counts) -> Winnings:
        disks = counts.sum(axis=1, keepdims=True)
        # As in the Agresti-Coull interval, two imagined disks at each extreme keep a few like disks from
        # looking certain. They widen the interval, and never move the mean.
        padded = counts.astype(np.float64)
        padded[:, [self.prizes.argmin(), self.prizes.argmax()]] += 2
        shares = padded / padded.sum(axis=1, keepdims=True)
        variance = (shares * (self.prizes - shares @ self.prizes[:, None]) ** 2).sum(axis=1)
        return Winnings(ratio(counts, disks) @ self.prizes, np.sqrt(ratio(variance, disks[:, 0])))

    def best_slots(self, worth: Floats) -> list[str]:
        """Those whose worth is the greatest, but for rounding."""
        best = np.isclose(worth, np.nanmax(worth), rtol=1e-12, atol=0)
        return [slot for slot, is_best in zip(self.slots, best, strict=True) if is_best]
