"""The words that other programs use for teams and places, for reading their output."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from types import MappingProxyType

from gamesim_gui.analysis.rates import Rate
from gamesim_gui.classroom.vocabulary.outcomes import Outcome, SettleDoubt, Vocabulary, Way, Words, word_set
from gamesim_gui.games.jai_alai.bets import dashed
from gamesim_gui.games.jai_alai.settings import JaiAlaiSettings
from gamesim_gui.text.errors import InputError

_FINISHES = Way("finishes", "place and show mean exactly second and third")
_BETS = Way("bets", "place and show mean the bets")
_PLACES = {"second": "second", "2nd": "second", "third": "third", "3rd": "third"}
_TO_SHOW = re.compile(r"\bshow (?=the|each|every|all|full|detail|debug|trace|output|game|point|play|step)")
"""`Show` as a verb, as in the prompt `Show details?`."""
_BET_OR_PLACE = {"place": "second", "show": "third"}
"""The finish that `place` or `show` means, when a program does not mean the bet.

`Team 3 place` may count only second places, or the bet to place, which a first place wins too.
"""


class JaiAlaiVocabulary(Vocabulary):
    settings: JaiAlaiSettings
    key_nouns = word_set("team player post position pos winner trifecta")
    trial_nouns = word_set("race")
    detail_words = word_set("score scores scoreboard standings queue skill skills rating strength")
    trial_columns = MappingProxyType({"place": "second {}", "show": "third {}", "points": "{} points"})
    order_titles = ("win", "place", "show")
    listing_heading = re.compile(
        r"(than|above|over|exceed\w*|beat\w*)\W{1,3}(the )?(average|avg|mean)", re.IGNORECASE
    )
    plain_words = word_set("jai alai exacta order occurred than above exceed exceeding beat beating")
    other_rules = re.compile(
        r"\b(without|no)\W(point )?doubling|doubling\W+(off|false|disabled)", re.IGNORECASE
    )
    ways = (_FINISHES, _BETS)

    @property
    def numbered(self) -> int:
        return self.settings.teams

    @property
    def given_names(self) -> Sequence[str]:
        return tuple(self.settings.names)

    @cached_property
    def echoed_settings(self) -> Mapping[str, float | None]:
        settings = self.settings
        return {"teams": settings.teams, "players": settings.teams, "target": settings.target, "points": None}

    def spellings(self) -> Iterable[tuple[str, str]]:
        """Return (text, rate name) pairs by which a file may name a rate, such as `win 3`.

        Bare trifectas and labels such as `Team 3 wins` are left out, since their teams may count from 0.
        """
        return ((text, name) for text, name in super().spellings() if " " in name and "Team" not in text)

    def outcome(self, said: Words) -> Outcome:
        said = _TO_SHOW.sub("", " ".join(said)).split()
        singular = [word.removesuffix("s").removesuffix("ed") for word in said]
        if {"first", "1st", "win"}.intersection(said):
            return Outcome()
        places = [_PLACES[word] for word in singular if word in _PLACES]
        bets = [word for word in ("place", "show") if word in singular or word.rstrip("e") in singular]
        return Outcome(subject=[*places, *bets, ""][0])

    def rate(self, outcome: Outcome, pick: SettleDoubt) -> Rate:
        kind = outcome.subject or "win"
        if len(outcome.keys) > 1:
            kind = "exacta" if len(outcome.keys) == 2 else ""
        elif kind in _BET_OR_PLACE and pick(_FINISHES, _BETS) == _FINISHES:
            kind = _BET_OR_PLACE[kind]
        if (name := f"{kind} {dashed(outcome.keys)}".strip()) not in self.game.measures.rates:
            raise InputError(f"this is not understood as an outcome of a game among {self.numbered} teams")
        return self.game.measures.rates[name]
