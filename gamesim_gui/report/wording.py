"""A game's wording is what the shared pages call its parts."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import ClassVar, NamedTuple

from gamesim_gui.analysis.measure_set import RatedModel
from gamesim_gui.text import words


class Belief(NamedTuple):
    """A belief that a class can test, worded to follow "If", and its opposite to follow "so"."""

    supposing: str
    otherwise: str


class Wording(NamedTuple):
    question: str
    """The question that a run under the present rules will answer."""
    verb: str = "Play"
    """The first word of a button that starts some trials."""
    outcome_noun: str = "outcome"
    """The word for one of the outcomes that a class counts."""
    rival_noun: str = ""
    """The word for one of the rivals in the question, such as `team`."""
    rival_title: str = ""
    """The title of the y axis of a chart that compares the rivals, such as `Share of games won`."""
    fairness: bool = False
    """True if the rivals ought to be equal, and the compared rate says how unfair they are."""
    has_badges: bool = False
    """True if the class rates are those of numbered teams, whose badges then label their bars."""
    preset_noun: str = "preset"
    """The command line's word for a preset, so `host` gives the flag `--host`."""
    ways_to_win: Mapping[str, str] = {}
    """Words such as `by staying`, for each outcome that a class counts with trials of its own."""
    class_advice: str = ""
    """A sentence that tells a class which trials to count, if that is not all of them."""
    by_hand: str = "Play by the rules above, 10 times."
    """How to play without a computer, and how many times, for the worksheet."""
    why: str = "Why do you think that your results came out this way?"
    """The question that the worksheet ends with."""
    belief: Belief | None = None
    """The belief that only luck matters, in words. By default it is that all outcomes are alike."""

    def badges_for(self, labels: Iterable[str]) -> list[int]:
        """Return the team number for each bar's badge, or 0 for a label that is not a number.

        The list is empty in a game that has no badges.
        """
        return [int(label) if label.isdecimal() else 0 for label in labels] if self.has_badges else []


class WordedModel(RatedModel):
    """A game with measures and wording, which is all that a page needs to know of it."""

    title: ClassVar[str]

    @cached_property
    def wording(self) -> Wording:
        """The words for the shared pages. By default the question asks how often the key rate happens."""
        ending = self.measures.key_rate(self.middle_stream)
        return Wording(f"How often do {words.plural(self.noun)} end with {ending}?")


def caption_with_rules(game: WordedModel, source: str) -> str:
    """Return a caption that names the game, what its figures are drawn from, and its rules."""
    return f"{game.title}: {source}. Rules: {game.settings.describe()}"
