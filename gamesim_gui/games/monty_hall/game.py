"""Monty Hall, put together as a `Game`.

The pages are imported only when asked for, so that a run starts sooner.
"""

from collections.abc import Sequence
from functools import cached_property
from threading import Event
from typing import TYPE_CHECKING

import numpy as np

from gamesim_gui.analysis.measure_set import MeasureSet
from gamesim_gui.engine.arrays import Array, Floats
from gamesim_gui.engine.rules.phases import Rules
from gamesim_gui.engine.rules.play import Outcomes
from gamesim_gui.engine.trial import Narrator, Trial
from gamesim_gui.games.monty_hall.branches import BranchRates, brief_levels, full_levels
from gamesim_gui.games.monty_hall.cells import CAR_SHOWN, OFFER, all_cells
from gamesim_gui.games.monty_hall.exact import counted_odds, players_odds
from gamesim_gui.games.monty_hall.measures import MontyHallMeasures, MontyHallRates
from gamesim_gui.games.monty_hall.narration import DoorsScene, MontyHallNarrator
from gamesim_gui.games.monty_hall.rules import monty_hall_rules
from gamesim_gui.games.monty_hall.settings import MontyHallSettings
from gamesim_gui.games.monty_hall.shortcut import quickest_opening
from gamesim_gui.report.game import Game
from gamesim_gui.report.wording import Belief, Wording
from gamesim_gui.text import words

if TYPE_CHECKING:
    from gamesim_gui.report.page_set import Report


class MontyHallGame(Game):
    settings: MontyHallSettings
    name = "monty-hall"
    title = "Monty Hall"
    settings_type = MontyHallSettings

    @cached_property
    def _rates(self) -> MontyHallRates:
        return MontyHallRates(self.settings.doors)

    @cached_property
    def _full_tree(self) -> BranchRates:
        return BranchRates(self.settings, full_levels(self.settings))

    @cached_property
    def _brief_tree(self) -> BranchRates:
        return BranchRates(self.settings, brief_levels(self.settings))

    @cached_property
    def rules(self) -> Sequence[Rules]:
        return [monty_hall_rules(self.settings, quickest_opening(self.settings))]

    @property
    def cell_names(self) -> Sequence[str]:
        return [", ".join(path) for path in self._full_tree.paths]

    def narrator(self, stream: int, numbers: range) -> Narrator:
        return MontyHallNarrator(self.settings, numbers)

    def exact(self, stop: Event | None = None) -> Floats:
        return super().exact(stop) if self.settings.doors == 3 else counted_odds(self.settings)[None]

    def live_odds(self, trial: Trial, step: int, stop: Event | None = None) -> Floats:
        """Return each door's chance of hiding a car, as the player sees it after one of a trial's steps."""
        scene: DoorsScene = trial.steps[step].narration.scene
        if scene.over:
            return np.isin(np.arange(self.settings.doors), scene.cars).astype(np.float64)
        open_goats = set(scene.opened) - set(scene.cars)
        open_cars = set(scene.opened) & set(scene.cars)
        return players_odds(self.settings, scene.pick, scene.going_on, open_goats, open_cars)

    def trial_columns(self, outcomes: Outcomes) -> dict[str, Array]:
        """Return columns with a row for each game: whether a switch was offered, and which strategies won.

        With three doors, more columns give the door numbers, with 0 for none.
        """
        odd, pick, opened, host, stay, switch = np.array(all_cells(self.settings.doors))[outcomes[:, 0]].T
        result = {"offer": (host == OFFER).astype(np.int64), "stay_wins": stay, "switch_wins": switch}
        if self.settings.doors > 3:
            return result
        if self.settings.cars > 1:
            return {"goat_door": odd + 1, "pick": pick + 1} | result
        open_door = np.select([host == OFFER, host == CAR_SHOWN], [opened + 1, odd + 1], 0)
        return {"car_door": odd + 1, "pick": pick + 1, "opened": open_door} | result

    @cached_property
    def measures(self) -> MeasureSet:
        return MontyHallMeasures(self.settings, self._rates, [self._full_tree, self._brief_tree])

    @cached_property
    def wording(self) -> Wording:
        return Wording(
            _question(self.settings),
            outcome_noun="strategy",
            rival_title="Share won, given an offer",
            preset_noun="host",
            ways_to_win={"Stay": "by staying", "Switch": "by switching"},
            belief=Belief("switching made no difference", "switching helps"),
            by_hand=_by_hand(self.settings),
            why="Did staying or switching do better, or were they alike? Why do you think that is?",
            class_advice="" if self.settings.always_offers else "Count only games with an offer.",
        )

    @cached_property
    def report(self) -> "Report":
        from gamesim_gui.games.monty_hall.pages.report import report_of

        return report_of(self.settings, self._rates, self._brief_tree, self._full_tree)


def _question(settings: MontyHallSettings) -> str:
    doors = "another" if settings.opened == 1 else f"{settings.opened} others"
    if settings.knowing:
        goats = "a goat" if settings.opened == 1 else "goats"
        host = f"The host, who knows what is where, opens {doors} to show {goats}"
        ask = "Stay or switch?"
    else:
        host = f"The host opens {doors} at random"
        ask = "If he shows no car, should you stay or switch?"
    hiding = f", which hide {settings.cars} cars" if settings.cars > 1 else ""
    if weights := settings.car_weights:
        chances = words.listed([words.exact_percent(weight / sum(weights), 3) for weight in weights])
        hiding = f" at random. In order, they hide the car {chances} of the time"
    return f"You pick one of {settings.doors} doors{hiding}. {host}.{settings.habits()} {ask}"


def _by_hand(settings: MontyHallSettings) -> str:
    hidden = "a coin under one cup" if settings.cars == 1 else f"a coin under each of {settings.cars} cups"
    hidden += ", chosen by the chances above" if settings.car_weights else ", chosen at random"
    cups = f"with {settings.doors} cups for doors and coins for cars"
    hiding = f"Work in pairs, {cups}. While the player looks away, the host hides {hidden}."
    if not settings.knowing:
        hiding = f"Work in threes, {cups}. While the player and the host look away, the third hides {hidden}."
    needs_a_cue = not settings.knowing and settings.offer_on_car != settings.offer_on_goat
    chances = {settings.offer_on_car, settings.offer_on_goat, settings.host_bias}
    is_uneven = settings.car_weights or chances - {0, 0.5, 1}
    return words.sentences(
        hiding,
        "The player picks at random.",
        "The third then says whether the host opens any." if needs_a_cue else "",
        "To switch, pick another shut cup at random." if settings.doors - settings.opened > 2 else "",
        "The host follows the rules above, and chooses at random where they leave a choice.",
        "For uneven chances, share out the numbers 1 to 100 to match, and draw one." if is_uneven else "",
        "Play 10 games in which the player stays, and 10 in which the player switches.",
    )
