"""Jai-alai, as the rest of the program sees it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property, partial
from threading import Event

import numpy as np

from gamesim_gui.analysis.measures import Mean, Measure, Summary
from gamesim_gui.analysis.rated_model import RatedModel
from gamesim_gui.analysis.rates import Rate, Rates
from gamesim_gui.engine.arrays import Array, Floats
from gamesim_gui.engine.rules.phases import Rules
from gamesim_gui.engine.rules.play import Outcomes
from gamesim_gui.engine.run import Run
from gamesim_gui.engine.trial import Narrator, Trial
from gamesim_gui.games.jai_alai.bets import read_bet
from gamesim_gui.games.jai_alai.narration import JaiAlaiNarrator
from gamesim_gui.games.jai_alai.pages import bets, fairest, finishes, season, trifectas
from gamesim_gui.games.jai_alai.pages.teams import teams_content
from gamesim_gui.games.jai_alai.playoffs import PlayoffJudge
from gamesim_gui.games.jai_alai.rates import JaiAlaiRates
from gamesim_gui.games.jai_alai.rules import Judge, jai_alai_rules, most_points
from gamesim_gui.games.jai_alai.settings import JaiAlaiSettings
from gamesim_gui.games.jai_alai.traces.checker import check_trace
from gamesim_gui.games.jai_alai.vocabulary import JaiAlaiVocabulary
from gamesim_gui.report.game import Game
from gamesim_gui.report.page import Headline, Page
from gamesim_gui.report.results import Results
from gamesim_gui.report.verdict import Verdict
from gamesim_gui.text.errors import InputError


class JaiAlai(Game):
    settings: JaiAlaiSettings
    name = "jai-alai"
    title = "Jai-alai"
    settings_type = JaiAlaiSettings
    key_setting = "double_from"
    rival_noun, rival_title, outcome_noun = "team", "Share of games won", "winning team"
    vocabulary_type, has_traces = JaiAlaiVocabulary, True

    @cached_property
    def _rates(self) -> JaiAlaiRates:
        return JaiAlaiRates(self.settings)

    @cached_property
    def rules(self) -> Sequence[Rules]:
        return [
            jai_alai_rules(
                self.settings, (PlayoffJudge if self.settings.ties == "playoff" else Judge)(self.settings)
            )
        ]

    @property
    def cell_names(self) -> Sequence[str]:
        return [*self._rates.trifecta.names, *self._rates.length.names]

    def narrator(self, stream: int, numbers: range) -> Narrator:
        return JaiAlaiNarrator(self.settings, numbers)

    def live_odds(self, trial: Trial, step: int, stop: Event | None = None) -> Floats:
        """Each team's chance to win."""
        return self._rates.win.exact(super().live_odds(trial, step, stop)[None])

    @cached_property
    def listed_rates(self) -> Rates:
        return self._rates.trifecta

    @property
    def families(self) -> Sequence[Rates]:
        rates = self._rates
        return list(dict.fromkeys([*rates.finishes.values(), *rates.bets.values(), rates.length]))

    @property
    def question(self) -> str:
        if self.settings.skills_differ:
            return "The teams differ in skill, and in how soon they play. Do they win equally often?"
        point = self.settings.doubling_point
        reached = 1 < point <= most_points(self.settings)
        worth = f"points double from point {point}" if reached else "every point is worth the same"
        return f"Some teams start late in the queue, and {worth}. Does the scoring even out?"

    def key_rate(self, stream: int) -> str:
        return f"win {self.settings.teams}"

    @cached_property
    def own_pages(self) -> Sequence[Page]:
        rates = self._rates
        settings = self.settings
        return [
            Page("finishes", "Result", partial(finishes.finishes_content, rates, settings.team_labels)),
            trifectas.trifectas_page(rates),
            trifectas.heat_map_page(rates),
            Page("length", "Length of games", partial(finishes.length_content, rates)),
            Page("teams", "Teams and skills", partial(teams_content, rates, settings), has_entries=True),
            bets.bets_page(rates, settings.payoffs),
            season.season_page(rates, settings.payoffs),
            fairest.fairest_page(settings),
        ]

    @property
    def printed_pages(self) -> Sequence[Page]:
        return [self.own_pages[0], *([self.page("bets")] if self.settings.payoffs else [])]

    def trial_columns(self, outcomes: Outcomes) -> dict[str, Array]:
        win, place, show = np.array(self._rates.orders)[outcomes[:, 0]].T
        return {
            "win": win,
            "place": place,
            "show": show,
            "points": outcomes[:, 1].astype(np.int64) - len(self._rates.orders) + 1,
        }

    def composed_rate(self, name: str) -> Rate | None:
        """Boxes, wheels and other spellings of bets."""
        with suppress(InputError):
            return self._rates.of_bet(read_bet(name, self.settings.teams))
        return None

    def headline(self, results: Results) -> Headline:
        return finishes.headline(self._rates, results, self.settings.skills_differ)

    @property
    def summaries(self) -> Sequence[Mean | Summary]:
        return [self._rates.unfairness, self._rates.mean_points]

    def key_figure(self, stream: int) -> str:
        return self._rates.unfairness.name

    swept_rate = key_figure

    def short_list(self, stream: int) -> Mapping[str, Sequence[str]]:
        return {
            "The whole game": [summary.name for summary in self.summaries],
            "Each team": self._rates.win.names,
        }

    def class_rates(self, stream: int) -> Mapping[str, Rate]:
        return {str(team): rate for team, rate in enumerate(self._rates.win, 1)}

    @property
    def rivals(self) -> Mapping[str, Measure]:
        return self.class_rates(0)

    def listing(self, run: Run[RatedModel]) -> str:
        return trifectas.listing(self._rates, run) if run.total else ""

    def check_trace(self, text: str, stop: Event | None = None) -> Verdict:
        return check_trace(text, self, stop)
