"""Jai-alai, as the rest of the program sees it."""

from collections.abc import Sequence
from functools import cached_property, partial
from threading import Event

from gamesim_gui.engine.arrays import Floats
from gamesim_gui.engine.game import Game
from gamesim_gui.engine.rates import Rates
from gamesim_gui.engine.report import Headline, Page, Results
from gamesim_gui.engine.rules import Rules
from gamesim_gui.engine.tally import Run
from gamesim_gui.engine.trial import Narrator, Trial
from gamesim_gui.games.jai_alai import bets, finishes, trifectas
from gamesim_gui.games.jai_alai.narration import JaiAlaiNarrator
from gamesim_gui.games.jai_alai.rates import JaiAlaiRates
from gamesim_gui.games.jai_alai.rules import jai_alai_rules, most_points
from gamesim_gui.games.jai_alai.settings import JaiAlaiSettings

_SYNONYMS = {
    "team": "win",
    "winner": "win",
    "post": "win",
    "position": "win",
    "player": "win",
    "first": "win",
}


class JaiAlai(Game[JaiAlaiSettings]):
    name = "jai-alai"
    title = "Jai-alai"
    settings_type = JaiAlaiSettings
    key_setting = "double_from"

    @cached_property
    def _rates(self) -> JaiAlaiRates:
        return JaiAlaiRates(self.settings)

    @cached_property
    def rules(self) -> Sequence[Rules]:
        return [jai_alai_rules(self.settings)]

    @property
    def cell_names(self) -> Sequence[str]:
        return [*self._rates.trifecta.names, *self._rates.length.names]

    def narrator(self, stream: int, numbers: range) -> Narrator:
        return JaiAlaiNarrator(self.settings, numbers)

    def live_odds(self, trial: Trial, step: int, stop: Event | None = None) -> Floats:
        """Each team's chance to win."""
        return self._rates.win.exact(self.odds_from(trial, step, stop)[None])

    @property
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
        rates, winner = self._rates, trifectas.winner_choice(self.settings.teams)
        return [
            Page("finishes", "Finishes", partial(finishes.finishes_sheet, rates)),
            Page(
                "trifectas", "Trifectas", partial(trifectas.trifectas_sheet, rates), (trifectas.ORDER,), True
            ),
            Page("heat-map", "Trifecta heat map", partial(trifectas.heat_sheet, rates), (winner,)),
            Page("length", "Length of games", partial(finishes.length_sheet, rates)),
            Page("bets", "Bets", partial(bets.bets_sheet, rates, self.settings.payoffs), (bets.BET,), True),
        ]

    def headline(self, results: Results) -> Headline:
        return finishes.headline(self._rates, results, self.settings.skills_differ)

    def standings(self, table: Floats) -> dict[str, float]:
        return {f"team {team}": wins for team, wins in enumerate(self._rates.win.exact(table).tolist(), 1)}

    def listing(self, run: Run) -> str:
        return trifectas.listing(self._rates, run) if run.total else ""

    def outcome_name(self, parts: Sequence[str], stream: int | None) -> str:
        numbers = [str(int(part)) for part in parts if part.isdecimal() and len(part) < 4]
        kinds = [_SYNONYMS.get(part, part) for part in parts if not part.isdecimal() and part != "trifecta"]
        if kinds in (["point"], ["points"]):
            return " ".join([*numbers, "points"])
        kind = kinds[-1] if kinds else {1: "win", 2: "exacta"}.get(len(numbers), "")
        return f"{'win' if kind == 'wins' else kind} {'-'.join(numbers)}".strip()
