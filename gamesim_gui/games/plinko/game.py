"""Plinko, as the rest of the program sees it."""

from collections.abc import Mapping, Sequence
from functools import cached_property, partial

import numpy as np

from gamesim_gui.analysis.measures import Mean, Measure, Summary
from gamesim_gui.analysis.rates import Rate, Rates
from gamesim_gui.engine.arrays import Array
from gamesim_gui.engine.checkpoints import CHECKPOINTS
from gamesim_gui.engine.rules.phases import Rules
from gamesim_gui.engine.rules.play import Outcomes
from gamesim_gui.engine.trial import Narrator
from gamesim_gui.games.plinko.narration import PlinkoNarrator
from gamesim_gui.games.plinko.pages import bins, contestant, doubling, slots
from gamesim_gui.games.plinko.rates import PlinkoRates
from gamesim_gui.games.plinko.rules import plinko_rules
from gamesim_gui.games.plinko.settings import PlinkoSettings
from gamesim_gui.games.plinko.vocabulary import PlinkoVocabulary
from gamesim_gui.report.game import Game
from gamesim_gui.report.page import Headline, Page
from gamesim_gui.report.results import Results
from gamesim_gui.report.shared_choices import stream_choice
from gamesim_gui.text import words


class Plinko(Game):
    settings: PlinkoSettings
    name = "plinko"
    title = "Plinko"
    settings_type = PlinkoSettings
    noun = "disk"
    stream_noun = "slot"
    key_setting = "right"
    rival_noun, rival_title, outcome_noun = "slot", "What a disk wins on average", "bin"
    vocabulary_type = PlinkoVocabulary
    experiment = doubling.EXPERIMENT
    checkpoints = tuple(sorted({*CHECKPOINTS, *doubling.ROUND_ENDS}))

    @cached_property
    def _rates(self) -> PlinkoRates:
        return PlinkoRates(self.settings)

    @cached_property
    def rules(self) -> Sequence[Rules]:
        return plinko_rules(self.settings)

    @property
    def cell_names(self) -> Sequence[str]:
        return [str(bin_) for bin_ in range(1, self.settings.bins + 1)]

    @property
    def stream_names(self) -> Sequence[str]:
        return self._rates.slots

    def narrator(self, stream: int, numbers: range) -> Narrator:
        return PlinkoNarrator(self.settings, self.stream_names[stream], numbers)

    @cached_property
    def listed_rates(self) -> Rates:
        return self._rates.landing

    @property
    def families(self) -> Sequence[Rates]:
        return [self._rates.big_money, self._rates.landing, self._rates.prize]

    @property
    def question(self) -> str:
        settings = self.settings
        if settings.walls and settings.bin_prizes:
            return (
                "You may drop your disk from any slot. Which pays most, and how often does it hit the big"
                " money?"
            )
        odds = (
            "at even odds"
            if settings.right == 0.5
            else f"going right {words.exact_percent(settings.right)} of the time"
        )
        ask = "What will it win, on average?" if settings.bin_prizes else "Where will it land?"
        return f"A disk makes {words.counted(settings.rows, 'move')} left or right, {odds}. {ask}"

    @property
    def summaries(self) -> Sequence[Mean | Summary]:
        return [*self._rates.mean_prize, *self._rates.mean_bin]

    def trial_columns(self, outcomes: Outcomes) -> dict[str, Array]:
        bins, prizes = outcomes[:, 0], self._rates.prizes
        landed = {"bin" if self.settings.walls else "right": np.array(self.settings.bin_numbers)[bins]}
        return landed | ({"prize": prizes[bins]} if len(prizes) else {})

    def key_rate(self, stream: int) -> str:
        rates = self._rates
        if self.settings.bin_prizes:
            return rates.big_money.names[stream]
        return self.guessed_rate(stream).name if self.settings.walls else rates.mean_bin[0].name

    def key_figure(self, stream: int) -> str:
        return (self._rates.mean_prize or self._rates.mean_bin)[stream].name

    def guessed_rate(self, stream: int) -> Rate:
        return self._rates.landing[stream * self.settings.bins + (self.settings.bins - 1) // 2]

    def class_rates(self, stream: int) -> Mapping[str, Rate]:
        first, numbers = stream * self.settings.bins, self.settings.bin_numbers
        return {str(number): self._rates.landing[first + bin_] for bin_, number in enumerate(numbers)}

    def short_list(self, stream: int) -> Mapping[str, Sequence[str]]:
        rates = self._rates
        prizes = [rates.mean_prize[stream].name, rates.big_money.names[stream]] if rates.mean_prize else []
        bins = [rate.name for rate in self.class_rates(stream).values()]
        return {"Overall": [*prizes, rates.mean_bin[stream].name], "Each bin": bins}

    @property
    def rivals(self) -> Mapping[str, Measure]:
        return dict(zip(self.stream_names, self._rates.mean_prize, strict=False))

    @cached_property
    def own_pages(self) -> Sequence[Page]:
        rates = self._rates
        slot = stream_choice(self)
        has_slots = self.settings.walls
        slots_compete = has_slots and bool(self.settings.bin_prizes)
        return [
            bins.bins_page(rates, slot),
            Page("slots", "Slots", partial(slots.slots_content, rates), applies=slots_compete),
            Page(
                "big-money",
                "Big money by slot",
                partial(slots.big_money_content, rates),
                applies=slots_compete,
            ),
            Page(
                "heat-map", "Slot-by-bin heat map", partial(bins.heat_map_content, rates), applies=has_slots
            ),
            doubling.doubling_page(rates, slot),
            contestant.contestant_page(rates, slot),
        ]

    def main_page(self, trials: Sequence[int]) -> Page:
        """The slots, once all of them can be compared."""
        return self.own_pages[bool(self.settings.bin_prizes) and len(trials) > 1 and min(trials) > 0]

    @property
    def printed_pages(self) -> Sequence[Page]:
        return self.own_pages[: 2 if self.settings.bin_prizes else 1]

    def headline(self, results: Results) -> Headline:
        return (slots.headline if self.settings.bin_prizes else bins.headline)(self._rates, results)
