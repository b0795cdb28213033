"""What a game contributes to the reading of other people's results: its words, and the usual mistakes."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import ClassVar, NamedTuple, TypeAlias

from gamesim_gui.analysis.measures import Mean
from gamesim_gui.analysis.rated_model import RatedModel
from gamesim_gui.analysis.rates import Rate
from gamesim_gui.engine.arrays import Floats
from gamesim_gui.text.errors import InputError

Words: TypeAlias = Sequence[str]
"""Words in lower case, except that a letter by itself keeps its case."""


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


class Way(NamedTuple):
    """One of two fair ways to read a file."""

    name: str
    meaning: str


SettleDoubt: TypeAlias = Callable[[Way, Way], Way]
"""A function that chooses between the usual way and another, and remembers the doubt."""


class Outcome(NamedTuple):
    """An outcome as a file names it. Any part may be missing."""

    stream: int | None = None
    subject: str = ""
    """What its words name, such as a strategy or a place."""
    keys: tuple[int, ...] = ()
    """The numbers that name it, such as those of its bin or its teams."""
    prize: float | None = None
    name: str = ""
    """The name of one of the game's own measures, if it is spelled as one."""

    def __bool__(self) -> bool:
        return self != _NOTHING

    @property
    def is_numbered(self) -> bool:
        """Whether it is known by a number, a prize or its own name, and not only by words."""
        return bool(self.keys or self.name) or self.prize is not None

    @property
    def is_only_a_stream(self) -> bool:
        return self.stream is not None and self == Outcome(self.stream)

    def prize_among(self, prizes: Sequence[float]) -> float:
        """Return its prize, given that of each numbered outcome. Without one, it is 0."""
        return (
            prizes[self.keys[-1] - 1] if self.keys and 0 < self.keys[-1] <= len(prizes) else self.prize or 0
        )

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


class Mistake(NamedTuple):
    """What a program does by mistake: it plays another game, or it miscounts this one."""

    game: RatedModel
    miscount: Callable[[Floats], Floats] | None = None
    """A function from the game's odds to those that the program would print."""
    is_usual: bool = True
    """Whether a pass should say that it could have missed this mistake."""
    is_like_a_misreading: bool = False
    """This is true if right results would show the same mistake when their words were misread."""


class Vocabulary:
    """By default, outcomes are known only by the names and labels of their rates."""

    key_nouns: ClassVar[frozenset[str]] = frozenset()
    """Words after which a number names an outcome."""
    trial_nouns: ClassVar[frozenset[str]] = frozenset()
    """The game's own words for one trial."""
    detail_nouns: ClassVar[frozenset[str]] = frozenset()
    """Words after which a number is a detail of one trial, and no result."""
    detail_words: ClassVar[frozenset[str]] = frozenset()
    """Words beside which no number is a result."""
    plain_words: ClassVar[frozenset[str]] = frozenset()
    """These words are usual beside the game's results, and leave their meaning as it is."""
    usual_subjects: ClassVar[frozenset[str]] = frozenset()
    """A heading that names one of these subjects is trusted. Any other subject that it names is a guess."""
    win_words: ClassVar[frozenset[str]] = frozenset()
    loss_words: ClassVar[frozenset[str]] = frozenset()
    order_titles: ClassVar[tuple[str, ...]] = ()
    """The titles of the columns that together make an order of finish."""
    listing_heading: ClassVar[re.Pattern[str] | None] = None
    """Words that say that only the outcomes with counts above the average are listed."""
    other_rules: ClassVar[re.Pattern[str] | None] = None
    """These words suggest that a program varied the rules on purpose, so a misfit may be no fault."""
    trial_columns: ClassVar[Mapping[str, str]] = {}
    """How to write a value as a rate's name, by the title of its column in the rows for each trial."""
    ways: ClassVar[Sequence[Way]] = ()
    """The ways to read a file between which `rate` may have to choose."""

    def __init__(self, game: RatedModel) -> None:
        self.game = game

    @property
    def numbered(self) -> int:
        """How many numbered outcomes there are, such as bins or teams."""
        return 0

    @property
    def outcomes_have_own_trials(self) -> bool:
        """This is true of strategies. It is false of outcomes that share their trials, as bins do."""
        return self.game.class_counts_trials

    @property
    def first_number(self) -> int:
        return 1

    @property
    def largest_detail(self) -> int:
        """The largest number that the story of one trial can need."""
        return self.numbered

    @property
    def prizes(self) -> tuple[float, ...]:
        """The prize of each numbered outcome."""
        return ()

    @property
    def given_names(self) -> Sequence[str]:
        """The names that a person has given to the numbered outcomes, if any."""
        return ()

    @cached_property
    def echoed_settings(self) -> Mapping[str, float | None]:
        """Words with which programs echo their settings, each with its value here if that is one number."""
        return {}

    def spellings(self) -> Iterable[tuple[str, str]]:
        """Return texts that mean one rate and no other, each with that rate's name."""
        return ((text, rate.name) for rate in self.game.rates.values() for text in (rate.label, rate.name))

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
        """Return the rate that a count of an outcome belongs to. Keys count from 1. Raises InputError."""
        raise InputError("this is not an outcome of the game")

    def mean(self, outcome: Outcome) -> Mean | None:
        """Return the mean that money beside an outcome belongs to, if there is one. Raises InputError."""
        return None

    def trials_in(self, text: str, stream: int | None) -> tuple[set[int], list[Outcome]]:
        """Return the places of the lines that tell of single trials in the game's own way, and the trials."""
        return set(), []

    def mistakes(self) -> Mapping[str, Mistake]:
        return {}
