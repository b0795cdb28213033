"""Everyday words for staying and switching."""

import re
from collections.abc import Iterable, Mapping

from gamesim_gui.analysis.rated_model import RatedModel
from gamesim_gui.analysis.rates import Rate
from gamesim_gui.report.vocabulary import Outcome, SettleDoubt, Vocabulary, Words
from gamesim_gui.text.errors import InputError
from gamesim_gui.text.negation import is_negated

_COIN = "coin toss"
_DOOR = r" (door|choice|pick|guess|selection)"
_STEMS = {
    "stay": r"stay|stick|stuck|keep|kept|h[oe]ld|remain(s|ed)?\b|stand(s|ing|er|ers)?\b|stood|retain"
    r"|unchanged|loyal|stubborn",
    "switch": r"switch|swap|(ex)?chang|mov(e|ing)|trad(e|ing)",
    _COIN: r"coin|random|toss",
}
_STRATEGY = {name: re.compile(rf"(no|non|not|dont)?(?:{stems})") for name, stems in _STEMS.items()}
_BY_DOOR = {
    "stay": re.compile(rf"\b(original|initial|first|same){_DOOR}"),
    "switch": re.compile(rf"\b(other|second|new|alternative|remaining){_DOOR}"),
}
_OPPOSITE = {"stay": "switch", "switch": "stay", _COIN: ""}


class MontyHallVocabulary(Vocabulary):
    rivals_share_trials = False

    def spellings(self) -> Iterable[tuple[str, str]]:
        return ((text, name) for text, name in super().spellings() if name not in ("stay", "switch"))

    def subject(self, said: Words) -> str:
        text = " ".join(said)
        named = {name for name, pattern in _BY_DOOR.items() if pattern.search(text)}
        meant = {
            _OPPOSITE[name] if bool(found[1]) != is_negated(said, at) else name
            for at, word in enumerate(said)
            for name, pattern in _STRATEGY.items()
            if (found := pattern.match(word))
        } - {""}
        # "Switching at random" is the coin tosser, and "changing from the first pick" is a switch.
        strategy, *others = ({_COIN} & meant) or meant or named or {""}
        return "" if others or not strategy else strategy + "|offered" * ("offer" in text)

    def rate(self, outcome: Outcome, stream: int | None, pick: SettleDoubt) -> Rate:
        strategy, _, offered = outcome.subject.partition("|")
        of_offers = not self.game.settings.always_offers and (
            offered or pick("all-games", "offers") == "offers"
        )
        suffix = "|offered" if of_offers else ""
        if strategy != _COIN:
            return self.game.rates[strategy + suffix]
        # Every game is listed twice, once for each side of the coin.
        stay, switch = (self.game.rates[each + suffix] for each in ("stay", "switch"))
        games = list(stay.given or range(self.game.rules[0].cells))
        return Rate(_COIN + suffix, "Tossing a coin wins", [*stay.hits, *switch.hits], games * 2)

    def mistakes(self) -> Mapping[str, RatedModel]:
        settings = self.game.settings
        host = "the host opens a door at random" if settings.knowing else "the host knows where the car is"
        try:
            return {host: type(self.game)(settings.changed(knowing=not settings.knowing, host_bias=0.5))}
        except InputError:
            return {}
