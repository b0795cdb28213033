"""Teams and places as other programs print them, and the rules that they play by mistake."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from types import MappingProxyType

import numpy as np

from gamesim_gui.analysis.rated_model import RatedModel
from gamesim_gui.analysis.rates import Rate
from gamesim_gui.engine.rules.phases import Exits, Which
from gamesim_gui.games.jai_alai.bets import dashed
from gamesim_gui.games.jai_alai.court import leader, without
from gamesim_gui.games.jai_alai.rules import Judge, Placing, jai_alai_rules
from gamesim_gui.games.jai_alai.traces.claims import read_games
from gamesim_gui.games.jai_alai.traces.lines import numbered_lines
from gamesim_gui.games.jai_alai.traces.mistakes import TIES_TO_THE_LOWEST, mistaken_rules
from gamesim_gui.report.vocabulary import Outcome, SettleDoubt, Vocabulary, Words
from gamesim_gui.text.errors import InputError

_PLACES = {
    "second": "second",
    "seconds": "second",
    "2nd": "second",
    "third": "third",
    "thirds": "third",
    "3rd": "third",
}
_BETS = {"place": "second", "places": "second", "show": "third", "shows": "third"}
"""Which may mean the bet, or finishing exactly there."""


class _TiesToTheLowest(Judge):
    def give_next_place(self, game: Placing, placed: int, which: Which) -> Exits:
        best = np.where(self.court.level_with(game.line, leader(game.line)), game.line, 255).min(axis=0)
        return self.settle(self.place(game, best, without(game.line, best)), placed + 1, which)


class JaiAlaiVocabulary(Vocabulary):
    key_nouns = frozenset(["team", "player", "post", "position", "winner", "trifecta"])
    trial_columns = MappingProxyType({"place": "second {}", "show": "third {}", "points": "{} points"})
    order_titles = ("win", "place", "show")

    @property
    def numbered(self) -> int:
        return int(self.game.settings.teams)

    @property
    def given_names(self) -> Sequence[str]:
        return tuple(self.game.settings.names)

    def spellings(self) -> Iterable[tuple[str, str]]:
        """Not wins or trifectas, whose teams may count from 0."""
        return (each for each in super().spellings() if " " in each[1] and not each[1].startswith("win"))

    def subject(self, said: Words) -> str:
        if "first" in said or "1st" in said or "win" in said:
            return ""
        places = [_PLACES[word] for word in said if word in _PLACES] + [
            word for word in said if word in _BETS
        ]
        return places[0] if places else ""

    def rate(self, outcome: Outcome, stream: int | None, pick: SettleDoubt) -> Rate:
        kind = outcome.subject or "win"
        if len(outcome.keys) > 1:
            kind = "exacta" if len(outcome.keys) == 2 else ""
        elif kind in _BETS:
            kind = _BETS[kind] if pick("finishes", "bets") == "finishes" else kind.removesuffix("s")
        if (name := f"{kind} {dashed(outcome.keys)}".strip()) not in self.game.rates:
            raise InputError(f"this is not an outcome of a game among {self.numbered} teams")
        return self.game.rates[name]

    def trials_in(self, lines: Sequence[str], stream: int | None) -> tuple[set[int], list[str]]:
        with suppress(InputError):
            games = read_games(numbered_lines("\n".join(lines), self.numbered), self.numbered)
            if any(len(game) > 6 and game[-1].kind == "result" for game in games):
                results = [dashed(game[-1].numbers) for game in games if game[-1].kind == "result"]
                return {at for game in games for at in range(game[0].line - 1, game[-1].line)}, results
        return set(), []

    def mistakes(self) -> Mapping[str, RatedModel]:
        kind, settings = type(self.game), self.game.settings
        found = {mistake: kind(rules) for mistake, rules in mistaken_rules(settings, furthest=1).items()}
        lowest = found[TIES_TO_THE_LOWEST] = kind(settings)
        vars(lowest)["rules"] = [jai_alai_rules(settings, _TiesToTheLowest(settings))]
        return found
