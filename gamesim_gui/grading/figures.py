"""A figure is a number from a file, with the outcome that it is about and the part that it plays."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

from gamesim_gui.grading.tokens import Number, Token, spelling, tokens_of
from gamesim_gui.report.vocabulary import Outcome, Vocabulary
from gamesim_gui.text.negation import is_negated

Role: TypeAlias = Literal["hits", "misses", "of", "size", "share", "mean", "sum", "trial", "plain", "aside"]
"""`size` is worded as a number of trials, and `of` follows a count. `trial` is 1 or 0 for a single trial.
`plain` has no telling word, and `aside` is no result at all.
"""

SIZE_NOUNS = frozenset(
    [
        "games",
        "trials",
        "rounds",
        "runs",
        "plays",
        "attempts",
        "tries",
        "simulations",
        "iterations",
        "repetitions",
        "reps",
        "samples",
        "experiments",
        "matches",
        "races",
        "disks",
        "discs",
        "balls",
        "marbles",
        "beans",
        "beads",
        "chips",
        "pucks",
        "tokens",
        "drops",
        "contestants",
        "players",
    ]
)
INDEX_NOUNS = frozenset(
    [
        "game",
        "trial",
        "round",
        "run",
        "attempt",
        "simulation",
        "iteration",
        "experiment",
        "test",
        "disk",
        "disc",
        "ball",
        "marble",
        "chip",
        "drop",
        "student",
        "name",
        "pair",
        "group",
        "table",
        "door",
        "period",
        "class",
        "room",
        "id",
    ]
)
"""A number after one of these only says which it is."""
TOTAL_WORDS = frozenset(["total", "totals", "sum", "overall"])
WINS = frozenset(
    [
        "win",
        "wins",
        "won",
        "winning",
        "winner",
        "winners",
        "victories",
        "success",
        "successes",
        "correct",
        "hit",
        "hits",
        "car",
        "cars",
    ]
)
LOSSES = frozenset(
    [
        "lose",
        "loses",
        "lost",
        "loss",
        "losses",
        "losing",
        "fail",
        "fails",
        "failed",
        "failures",
        "wrong",
        "misses",
        "goat",
        "goats",
    ]
)
_COUNTS = frozenset(
    ["count", "counts", "occurrences", "occurences", "frequency", "freq", "tally", "observed"]
)
_SIZES = SIZE_NOUNS | TOTAL_WORDS | frozenset(["n", "played", "tried", "ran", "dropped", "repeated"])
_SHARE = re.compile(r"%|rates?$|shares?$|pct|percent|prob|chance|fraction|proportion|relative|likelihood")
_MEAN = frozenset(["mean", "average", "avg", "per"])
_ASIDE = re.compile(
    r"expect|theor|exact$|ideal|should|predict|analytic|seed|elapsed|time$|took$|ratio$|differen|error|deviat|sd$|std"
    r"|varian|interval|confiden|ci$|low$|high$|rating|skill|cumul|version|thread|date$|year|verdict|unfair|length$"
)
_SETTINGS = frozenset(
    [
        "doors",
        "rows",
        "levels",
        "pegs",
        "teams",
        "bins",
        "slots",
        "s",
        "ms",
        "sec",
        "secs",
        "seconds",
        "minutes",
    ]
)


class Figure(NamedTuple):
    line: int
    outcome: Outcome
    role: Role
    number: Number
    words: Sequence[str] = ()
    row: str | None = None
    """In a table with titles: whose row it is, or nothing."""


class Namer:
    """A game's vocabulary, with the words that all games share."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary

    @cached_property
    def _spelled(self) -> dict[tuple[str | float, ...], str]:
        return {spelling(tokens_of(text)): name for text, name in self.vocabulary.spellings()}

    def own_name(self, tokens: Sequence[Token]) -> str:
        """A slot and a number are a bin's own name only with `>` between them."""
        spelled = spelling(tokens)
        loose = len(spelled) == 2 and len(str(spelled[0])) == 1 and ">" not in tokens
        return "" if loose else self._spelled.get(spelled, "")

    def role(self, words: Sequence[str], number: Number | None = None) -> Role:
        said, money = set(words), self.vocabulary.money_words
        won = [is_negated(words, at) for at, word in enumerate(words) if word in WINS]
        if any(_ASIDE.match(word) for word in words) and not ("took" in said and won):
            return "aside"
        if number and number.percent:
            return "aside" if said & LOSSES or any(won) else "share"
        if money and said & _MEAN:
            return "mean"
        in_money = said & money and not (said & {"big", "times", "hits", "top"} or said & _COUNTS)
        if money and (in_money or (number and number.money)):
            return "sum"
        if (any(map(_SHARE.match, words)) and not (number and number.whole and number.value > 100)) or (
            number and 0 < number.value < 1
        ):
            return "aside" if said & LOSSES or any(won) else "share"
        if said & LOSSES or any(won):
            return "misses"
        if won or (said & _COUNTS and not said & _SIZES):
            return "hits"
        if said & _SIZES:
            return "size"
        return (
            "aside"
            if number
            and said & (_SETTINGS - {"slots", "bins", "teams"} | _MEAN)
            and not self.vocabulary.subject(words)
            else "plain"
        )


def is_setting(word: str) -> bool:
    """Whether a number just before it is no result, as in `3 doors`."""
    return word.lower() in _SETTINGS
