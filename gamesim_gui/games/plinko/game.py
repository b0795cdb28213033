"""Plinko, put together as a `Game`.

The pages are imported only when asked for, so that a run starts sooner.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from gamesim_gui.analysis.measure_set import MeasureSet
from gamesim_gui.engine.arrays import Array
from gamesim_gui.engine.checkpoints import CHECKPOINTS
from gamesim_gui.engine.rules.phases import Rules
from gamesim_gui.engine.rules.play import Outcomes
from gamesim_gui.engine.trial import Narrator
from gamesim_gui.games.plinko import doubling
from gamesim_gui.games.plinko.measures import PlinkoMeasures, PlinkoRates
from gamesim_gui.games.plinko.narration import PlinkoNarrator
from gamesim_gui.games.plinko.rules import plinko_rules
from gamesim_gui.games.plinko.settings import PlinkoSettings
from gamesim_gui.report.game import Game
from gamesim_gui.report.wording import Wording
from gamesim_gui.text import words

if TYPE_CHECKING:
    from gamesim_gui.report.page_set import Report


class PlinkoGame(Game):
    settings: PlinkoSettings
    name = "plinko"
    title = "Plinko"
    settings_type = PlinkoSettings
    noun = "disk"
    stream_noun = "slot"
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

    def trial_columns(self, outcomes: Outcomes) -> dict[str, Array]:
        landed = outcomes[:, 0]
        columns = {"bin" if self.settings.walls else "right": np.array(self.settings.bin_numbers)[landed]}
        if self.settings.bin_prizes:
            columns["prize"] = self._rates.prizes[landed]
        return columns

    @cached_property
    def measures(self) -> MeasureSet:
        return PlinkoMeasures(self._rates)

    @cached_property
    def wording(self) -> Wording:
        return Wording(
            _question(self.settings),
            verb="Drop",
            outcome_noun="bin",
            rival_noun="slot",
            by_hand=_by_hand(self.settings),
            why="Why do you think that some bins caught more of your disks than others?",
            rival_title="What a disk wins on average",
        )

    @cached_property
    def report(self) -> "Report":
        from gamesim_gui.games.plinko.pages.report import report_of

        return report_of(self, self._rates)


def _question(settings: PlinkoSettings) -> str:
    if settings.walls and settings.bin_prizes:
        return (
            "You may drop your disk from any slot. Which pays most, and how often does it hit the big money?"
        )
    odds = "at even odds"
    if settings.right != 0.5:
        odds = f"going right {words.exact_percent(settings.right)} of the time"
    ask = "What will it win, on average?" if settings.bin_prizes else "Where will it land?"
    return f"A disk makes {words.counted(settings.rows, 'move')} left or right, {odds}. {ask}"


def _by_hand(settings: PlinkoSettings) -> str:
    toss = "toss a coin, and go right on heads"
    if settings.right != 0.5:
        toss = f"draw a random number from 0 to 1, and go right if it is under {settings.right:g}"
    ending = "Its bin is its number of moves to the right."
    if settings.walls:
        ending = "A move is half a slot. At a wall it is always inward."
    moves = words.counted(settings.rows, "move")
    return f"Play 10 disks of {moves} each. For each move, {toss}. Otherwise go left. {ending}"
