"""Jai-alai, put together as a `Game`.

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
from gamesim_gui.games.jai_alai.measures import JaiAlaiMeasures, JaiAlaiRates
from gamesim_gui.games.jai_alai.narration import JaiAlaiNarrator
from gamesim_gui.games.jai_alai.playoffs import PlayoffJudge
from gamesim_gui.games.jai_alai.prices import Slip
from gamesim_gui.games.jai_alai.rules import Judge, jai_alai_rules, most_points
from gamesim_gui.games.jai_alai.settings import JaiAlaiSettings
from gamesim_gui.report.game import Game
from gamesim_gui.report.wording import Belief, Wording

if TYPE_CHECKING:
    from gamesim_gui.report.page_set import Report


class JaiAlaiGame(Game):
    settings: JaiAlaiSettings
    name = "jai-alai"
    title = "Jai-alai"
    settings_type = JaiAlaiSettings

    @cached_property
    def _rates(self) -> JaiAlaiRates:
        return JaiAlaiRates(self.settings)

    @cached_property
    def _slip(self) -> Slip:
        return Slip(self._rates, self.settings.stakes, self.settings.payoffs)

    @cached_property
    def rules(self) -> Sequence[Rules]:
        judge = PlayoffJudge if self.settings.ties == "playoff" else Judge
        return [jai_alai_rules(self.settings, judge(self.settings))]

    @property
    def cell_names(self) -> Sequence[str]:
        return [*self._rates.trifecta.names, *self._rates.length.names]

    def narrator(self, stream: int, numbers: range) -> Narrator:
        return JaiAlaiNarrator(self.settings, self._slip, numbers)

    def live_odds(self, trial: Trial, step: int, stop: Event | None = None) -> Floats:
        """Return each team's chance of winning, after one of a trial's steps."""
        return self._rates.win.exact(super().live_odds(trial, step, stop)[None])

    def trial_columns(self, outcomes: Outcomes) -> dict[str, Array]:
        win, place, show = np.array(self._rates.orders)[outcomes[:, 0]].T
        points = outcomes[:, 1].astype(np.int64) - len(self._rates.orders) + 1
        return {"win": win, "place": place, "show": show, "points": points}

    @cached_property
    def measures(self) -> MeasureSet:
        return JaiAlaiMeasures(self._rates, self.rules[0].partitions)

    @cached_property
    def wording(self) -> Wording:
        return Wording(
            _question(self.settings),
            outcome_noun="winning team",
            rival_noun="team",
            rival_title="Share of games won",
            fairness=True,
            has_badges=True,
            by_hand=_by_hand(self.settings),
            why="Why might a team's place in the queue change its chance of winning?",
            belief=Belief("all teams had the same chance", "the teams' chances differ"),
        )

    @cached_property
    def report(self) -> "Report":
        from gamesim_gui.games.jai_alai.pages.report import report_of

        return report_of(self.settings, self._rates, self._slip)


def _question(settings: JaiAlaiSettings) -> str:
    if settings.skills_differ:
        return "The teams differ in skill, and in how soon they play. Do they win equally often?"
    point = settings.doubling_point
    reached = 1 < point <= most_points(settings)
    worth = f"points double from point {point}" if reached else "every point is worth the same"
    return f"Some teams start late in the queue, and {worth}. Does the scoring even out?"


def _by_hand(settings: JaiAlaiSettings) -> str:
    toss = "Toss a coin for each point."
    if settings.skills_differ:
        toss = "For each point, draw a number from 0 to 1: skill s beats skill t if it is under s/(s + t)."
    return (
        f"Play 5 games. Line up a numbered card for each team, with 1 and 2 on court. {toss} The winner"
        " scores and stays on, the loser goes to the back of the queue, and the next team comes on."
        f" A game ends when a team's score reaches {settings.target}."
    )
