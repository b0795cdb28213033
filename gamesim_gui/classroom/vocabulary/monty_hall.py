"""The words that other programs use for staying and switching, for reading their output."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property

from gamesim_gui.analysis.rates import Rate
from gamesim_gui.classroom.vocabulary.outcomes import (
    Outcome,
    SettleDoubt,
    Vocabulary,
    Way,
    Words,
    is_negated,
    word_set,
)
from gamesim_gui.games.monty_hall.settings import MontyHallSettings
from gamesim_gui.text.errors import InputError

_ALL_GAMES = Way("all-games", "they count all games")
_OFFERS = Way("offers", "they count only games with an offer")
_COIN = "coin toss"
_STEMS = {
    "stay": r"stay|stick|stuck|keep|kept|h[oe]ld|remain(s|ed)?\b|stand(s|ing|er|ers)?\b|stood|retain"
    r"|unchanged|loyal|stubborn",
    "switch": r"switch|swap|(ex)?chang|mov(e|ing)|trad(e|ing)",
    _COIN: r"coin|random|toss",
}
_STRATEGY = {name: re.compile(rf"(no|non|not|dont)?(?:{stems})") for name, stems in _STEMS.items()}
_OPPOSITE = {"stay": "switch", "switch": "stay", _COIN: ""}
_ALSO_RANDOM = word_set("host monty seed generator number numbers placed placement hidden")
"""Words beside which `random` is not about a strategy."""


class MontyHallVocabulary(Vocabulary):
    settings: MontyHallSettings
    detail_nouns = word_set("door pick picked picks chose opened opens behind")
    plain_words = word_set("monty hall player prize choice guess")
    win_words = word_set("car cars right")
    loss_words = word_set("goat goats")
    other_rules = re.compile(r"monty fall|(random|ignorant|clueless|forgetful) (host|monty)", re.IGNORECASE)
    ways = (_ALL_GAMES, _OFFERS)

    @property
    def largest_detail(self) -> int:
        return self.settings.doors

    @cached_property
    def echoed_settings(self) -> Mapping[str, float | None]:
        return {"doors": self.settings.doors}

    def spellings(self) -> Iterable[tuple[str, str]]:
        return ((text, name) for text, name in super().spellings() if name not in ("stay", "switch"))

    def outcome(self, said: Words) -> Outcome:
        said = [word.lower() for word in said]
        text = " ".join(said)
        meant = {
            _OPPOSITE[name] if bool(found[1]) != is_negated(said, at) else name
            for at, word in enumerate(said)
            for name, pattern in _STRATEGY.items()
            if (found := pattern.match(word))
        } - {"", _COIN if _ALSO_RANDOM.intersection(said) else ""}
        # "Switching at random" is the coin tosser.
        strategy, *others = ({_COIN} & meant) or meant or {""}
        if others or not strategy:
            return Outcome()
        return Outcome(subject=f"{strategy}|offered" if "offer" in text else strategy)

    def rate(self, outcome: Outcome, pick: SettleDoubt) -> Rate:
        strategy, _, offered = outcome.subject.partition("|")
        if strategy not in _STEMS:
            raise InputError("this does not name one strategy")
        of_offers = not self.settings.always_offers and (offered or pick(_ALL_GAMES, _OFFERS) == _OFFERS)
        suffix = "|offered" if of_offers else ""
        if strategy != _COIN:
            return self.game.measures.rates[strategy + suffix]
        # Every game is listed twice, once for each side of the coin.
        stay, switch = (self.game.measures.rates[each + suffix] for each in ("stay", "switch"))
        games = list(stay.given or range(self.game.rules[0].cells))
        return Rate(_COIN + suffix, "Tossing a coin wins", [*stay.hits, *switch.hits], games * 2)
