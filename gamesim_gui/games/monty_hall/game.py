"""Monty Hall, as the rest of the program sees it."""

from collections.abc import Mapping, Sequence
from functools import cached_property, partial
from threading import Event

import numpy as np

from gamesim_gui.analysis.measures import Measure
from gamesim_gui.analysis.rates import Rate, Rates
from gamesim_gui.engine.arrays import Array, Floats
from gamesim_gui.engine.rules.phases import Rules
from gamesim_gui.engine.rules.play import Outcomes
from gamesim_gui.engine.trial import Narrator, Trial
from gamesim_gui.games.monty_hall.branches import BranchRates, brief_levels, full_levels
from gamesim_gui.games.monty_hall.cells import CAR_SHOWN, OFFER, all_cells
from gamesim_gui.games.monty_hall.exact import counted_odds, players_odds
from gamesim_gui.games.monty_hall.hand import Score, read_scores
from gamesim_gui.games.monty_hall.narration import DoorsScene, MontyHallNarrator
from gamesim_gui.games.monty_hall.pages import strategies
from gamesim_gui.games.monty_hall.pages.mystery import mystery_page
from gamesim_gui.games.monty_hall.pages.tree import tree_page
from gamesim_gui.games.monty_hall.rates import MontyHallRates
from gamesim_gui.games.monty_hall.rules import monty_hall_rules
from gamesim_gui.games.monty_hall.settings import MontyHallSettings
from gamesim_gui.games.monty_hall.shortcut import quickest_opening
from gamesim_gui.games.monty_hall.vocabulary import MontyHallVocabulary
from gamesim_gui.report.game import Game
from gamesim_gui.report.page import Headline, Page
from gamesim_gui.report.results import Results


class MontyHall(Game):
    settings: MontyHallSettings
    name = "monty-hall"
    title = "Monty Hall"
    settings_type = MontyHallSettings
    key_setting = "doors"
    preset_noun = "host"
    vocabulary_type = MontyHallVocabulary
    rival_title, outcome_noun, class_counts_trials = "Share won, given an offer", "strategy", True

    @cached_property
    def _rates(self) -> MontyHallRates:
        return MontyHallRates(self.settings.doors)

    @cached_property
    def _branches(self) -> BranchRates:
        return BranchRates(self.settings, full_levels(self.settings))

    @cached_property
    def _brief_branches(self) -> BranchRates:
        return BranchRates(self.settings, brief_levels(self.settings))

    @cached_property
    def rules(self) -> Sequence[Rules]:
        return [monty_hall_rules(self.settings, quickest_opening(self.settings))]

    @property
    def cell_names(self) -> Sequence[str]:
        return [", ".join(path) for path in self._branches.paths]

    def narrator(self, stream: int, numbers: range) -> Narrator:
        return MontyHallNarrator(self.settings, numbers)

    def exact(self, stop: Event | None = None) -> Floats:
        return super().exact(stop) if self.settings.doors == 3 else counted_odds(self.settings)[None]

    def live_odds(self, trial: Trial, step: int, stop: Event | None = None) -> Floats:
        """Each door's chance of a car, as the player sees it."""
        scene: DoorsScene = trial.steps[step].narration.scene
        if scene.over:
            return np.isin(np.arange(self.settings.doors), scene.cars).astype(np.float64)
        goats, cars = set(scene.opened) - set(scene.cars), set(scene.opened) & set(scene.cars)
        return players_odds(self.settings, scene.pick, scene.going_on, goats, cars)

    @cached_property
    def listed_rates(self) -> Rates:
        return self._rates.listed

    @property
    def families(self) -> Sequence[Rates]:
        rates = self._rates
        return [
            rates.overall,
            rates.given_offer,
            rates.host,
            rates.by_offer,
            self._branches.rates,
            self._brief_branches.rates,
        ]

    @property
    def question(self) -> str:
        settings = self.settings
        doors, goats = (
            ("another", "a goat") if settings.opened == 1 else (f"{settings.opened} others", "goats")
        )
        host = (
            f"The host, who knows what is where, opens {doors} to show {goats}"
            if settings.knowing
            else f"The host opens {doors} at random"
        )
        hiding = f", which hide {settings.cars} cars" if settings.cars > 1 else ""
        placed = (
            f" The car is placed by weights {settings.text('car_weights')}." if settings.car_weights else ""
        )
        ask = "Stay or switch?" if settings.knowing else "If he shows no car, should you stay or switch?"
        stage = f"You pick one of {settings.doors} doors{hiding}.{placed}"
        return f"{stage} {host}.{settings.habits()} {ask}"

    def trial_columns(self, outcomes: Outcomes) -> dict[str, Array]:
        """Doors are told apart only when there are three. Door 0 is none."""
        odd, pick, opened, host, stay, switch = np.array(all_cells(self.settings.doors))[outcomes[:, 0]].T
        shown = np.select(
            [host == OFFER, (host == CAR_SHOWN) & (self.settings.cars == 1)], [opened + 1, odd + 1], 0
        )
        doors = {"car_door" if self.settings.cars == 1 else "goat_door": odd + 1, "pick": pick + 1}
        doors |= {"opened": shown} if self.settings.cars == 1 else {}
        offer = {"offer": (host == OFFER).astype(np.int64), "stay_wins": stay, "switch_wins": switch}
        return (doors if self.settings.doors == 3 else {}) | offer

    def key_rate(self, stream: int) -> str:
        return "switch"

    @cached_property
    def own_pages(self) -> Sequence[Page]:
        rates = self._rates
        return [
            Page("strategies", "Result", partial(strategies.strategies_content, rates, self.settings)),
            tree_page(rates, self._brief_branches, self._branches),
            Page(
                "offers",
                "By pick and door opened",
                partial(strategies.offers_content, rates, self.settings),
                applies=bool(rates.offers),
            ),
            mystery_page(rates, self.settings),
        ]

    def headline(self, results: Results) -> Headline:
        return strategies.headline(self._rates, results)

    def key_figure(self, stream: int) -> str:
        return self._rates.given_offer[1].name

    def short_list(self, stream: int) -> Mapping[str, Sequence[str]]:
        rates = self._rates
        return {
            "Of all games": [*rates.overall.names, rates.host[0].name],
            "Of games with an offer": rates.given_offer.names,
        }

    def class_rates(self, stream: int) -> Mapping[str, Rate]:
        rates = self._rates.overall if self.settings.always_offers else self._rates.given_offer
        return dict(zip(("Stay", "Switch"), rates, strict=True))

    def are_rivals(self, rates: Sequence[Rate]) -> bool:
        """Staying and switching are, where there is an offer of the one other door, and one car."""
        settings = self.settings
        if [rate.name.partition("|")[0] for rate in rates] != ["stay", "switch"]:
            return super().are_rivals(rates)
        return (
            settings.cars == 1
            and settings.opened == settings.doors - 2
            and (settings.always_offers or rates[0].given is not None)
        )

    def played_by_hand(self, scores: Mapping[str, object]) -> tuple[dict[str, int], dict[str, int]] | None:
        score = read_scores(scores).get(self.settings.describe(), Score())
        records = zip(self.class_rates(0).values(), (score.stayed, score.switched), strict=True)
        played = {rate.name: record for rate, record in records if record.games}
        hits = {name: record.cars for name, record in played.items()}
        return (hits, {name: record.games for name, record in played.items()}) if played else None

    @property
    def class_advice(self) -> str:
        return "" if self.settings.always_offers else "Count only games with an offer."

    @property
    def rivals(self) -> Mapping[str, Measure]:
        return self.class_rates(0)
