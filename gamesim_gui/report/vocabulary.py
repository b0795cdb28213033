"""A vocabulary holds the words by which a game's outcomes are known in other people's results."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import ClassVar, NamedTuple, TypeAlias

from gamesim_gui.analysis.measures import Mean
from gamesim_gui.analysis.rates import Rate
from gamesim_gui.report.wording import WordedModel
from gamesim_gui.text.errors import InputError

Words: TypeAlias = Sequence[str]
"""These words are in lower case, except that a letter by itself keeps its case."""


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


class Way(NamedTuple):
    """A way is one of two fair readings of a file."""

    name: str
    meaning: str


SettleDoubt: TypeAlias = Callable[[Way, Way], Way]
"""A function of this type chooses between the usual way and another, and remembers the doubt."""


class Outcome(NamedTuple):
    """This is an outcome as a file names it, so any part of it may be missing."""

    stream: int | None = None
    subject: str = ""
    """The subject is what the outcome's words name, such as a strategy or a place."""
    keys: tuple[int, ...] = ()
    """These numbers name the outcome, such as those of its bin or its teams."""
    prize: float | None = None
    name: str = ""
    """If the outcome is spelled as one of the game's own measures, this is that measure's name."""

    def __bool__(self) -> bool:
        return self != _NOTHING

    @property
    def is_numbered(self) -> bool:
        """This is true if the outcome has a number, a prize or its own name, and not only words."""
        return bool(self.keys or self.name) or self.prize is not None

    @property
    def is_only_a_stream(self) -> bool:
        return self.stream is not None and self == Outcome(self.stream)

    def prize_among(self, prizes: Sequence[float]) -> float:
        """Return this outcome's prize, given that of each numbered outcome, or 0 if it has none."""
        if self.keys and 0 < self.keys[-1] <= len(prizes):
            return prizes[self.keys[-1] - 1]
        return self.prize or 0

    def joined(self, other: "Outcome") -> "Outcome":
        """Return what this and another name together, as a row and a column do. A name overrules the rest."""
        if self.name or other == _NOTHING:
            return self
        if other.name or self == _NOTHING:
            return other
        is_a_repeat = len(self.keys) > 2 and set(other.keys) <= set(self.keys)
        stream = self.stream if other.stream is None else other.stream
        prize = self.prize if other.prize is None else other.prize
        return Outcome(
            stream, other.subject or self.subject, self.keys + (() if is_a_repeat else other.keys), prize
        )

    def within(self, wider: "Outcome") -> "Outcome":
        """Return this outcome with its missing parts taken from a wider one, such as that of its heading."""
        if self.name or wider == _NOTHING:
            return self
        stream = wider.stream if self.stream is None else self.stream
        numbered = self if self.keys or self.prize is not None else wider
        name = "" if self else wider.name
        return Outcome(stream, self.subject or wider.subject, numbered.keys, numbered.prize, name)


_NOTHING = Outcome()


class Vocabulary:
    """A vocabulary reads a game's outcomes. By default it knows just the names and labels of its rates."""

    key_nouns: ClassVar[frozenset[str]] = frozenset()
    """A number that follows one of these words names an outcome."""
    trial_nouns: ClassVar[frozenset[str]] = frozenset()
    """These are the game's own words for one trial."""
    detail_nouns: ClassVar[frozenset[str]] = frozenset()
    """A number that follows one of these words is a detail of one trial, and no result."""
    detail_words: ClassVar[frozenset[str]] = frozenset()
    """No number that stands beside one of these words is a result."""
    plain_words: ClassVar[frozenset[str]] = frozenset()
    """These words are usual beside the game's results, and leave their meaning as it is."""
    usual_subjects: ClassVar[frozenset[str]] = frozenset()
    """A heading that names one of these subjects is trusted. Any other subject that it names is a guess."""
    win_words: ClassVar[frozenset[str]] = frozenset()
    loss_words: ClassVar[frozenset[str]] = frozenset()
    order_titles: ClassVar[tuple[str, ...]] = ()
    """Columns with these titles together make an order of finish."""
    listing_heading: ClassVar[re.Pattern[str] | None] = None
    """These words say that only the outcomes with counts above the average are listed."""
    other_rules: ClassVar[re.Pattern[str] | None] = None
    """These words suggest that a program varied the rules on purpose, so a misfit may be no fault."""
    trial_columns: ClassVar[Mapping[str, str]] = {}
    """A value in a row for one trial becomes a rate's name by the format under its column's title."""
    ways: ClassVar[Sequence[Way]] = ()
    """The method `rate` may have to choose between these ways to read a file."""

    def __init__(self, game: WordedModel) -> None:
        self.game = game
        self.settings = game.settings

    @property
    def numbered(self) -> int:
        """The game has this many numbered outcomes, such as bins or teams."""
        return 0

    @property
    def outcomes_have_own_trials(self) -> bool:
        """This is true if each outcome has its own trials, as strategies do, and false for bins or teams."""
        return self.game.measures.class_counts_trials

    @property
    def first_number(self) -> int:
        return 1

    @property
    def largest_detail(self) -> int:
        """The story of one trial needs no number larger than this."""
        return self.numbered

    @property
    def prizes(self) -> tuple[float, ...]:
        """Each numbered outcome wins one of these prizes, in order."""
        return ()

    @property
    def given_names(self) -> Sequence[str]:
        """A person has given these names to the numbered outcomes."""
        return ()

    @cached_property
    def echoed_settings(self) -> Mapping[str, float | None]:
        """Programs echo their settings with these words. Each has its value here, if that is one number."""
        return {}

    def spellings(self) -> Iterable[tuple[str, str]]:
        """Return texts that mean one rate and no other, each with that rate's name."""
        return (
            (text, rate.name)
            for rate in self.game.measures.rates.values()
            for text in (rate.label, rate.name)
        )

    def clean_name(self, measure: Rate | Mean) -> str:
        """Return what a clean table calls a measure. It is its name, or one of the `spellings`."""
        return (isinstance(measure, Rate) and measure.file_name) or measure.name

    def outcome(self, said: Words) -> Outcome:
        """Return what some words name. Words that name two rival outcomes name neither."""
        return Outcome()

    def is_money(self, said: Words) -> bool:
        """Say whether some words are about an amount that was won."""
        return False

    def leads_to_a_stream(self, said: Words) -> bool:
        """Say whether a number that ends a line after these words is that of a stream."""
        return False

    def renumbered(self, keys: Sequence[int]) -> Mapping[int, int]:
        """Return each key's number from 1, if the keys follow a numbering that is the game's own."""
        return {}

    def rate(self, outcome: Outcome, pick: SettleDoubt) -> Rate:
        """Return the rate that a count of an outcome belongs to, or raise InputError. Keys count from 1."""
        raise InputError("this is not an outcome of the game")

    def mean(self, outcome: Outcome) -> Mean | None:
        """Return any mean that money beside an outcome belongs to, or raise InputError if that is unclear."""
        return None

    def trials_in(self, text: str, stream: int | None) -> tuple[set[int], list[Outcome]]:
        """Return the places of the lines that tell of single trials in the game's own way, and the trials."""
        return set(), []
