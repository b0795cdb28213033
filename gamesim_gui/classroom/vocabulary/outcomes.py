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
"""Words from a file, in lower case. A letter by itself keeps its case."""
_BEFORE = frozenset(
    ["no", "not", "non", "never", "without", "dont", "didnt", "doesnt", "refusing", "refused"]
)
_BETWEEN = frozenset(["to", "a", "the", "ever", "door", "any"])
_AFTER = frozenset(["no", "n", "false", "off", "never"])


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


class Way(NamedTuple):
    """One reading of an ambiguous file, such as "the numbering starts at 0", with a short name."""

    name: str
    meaning: str


SettleDoubt: TypeAlias = Callable[[Way, Way], Way]
"""A function that picks one of two readings of a file, and notes that there was a doubt.

It is given the usual reading first.
"""


class Outcome(NamedTuple):
    """What a file says was counted: a stream, a subject, numbers, a prize or a name. Any may be missing."""

    stream: int | None = None
    subject: str = ""
    """What the outcome's words name, such as a strategy or a place."""
    keys: tuple[int, ...] = ()
    """The numbers that name the outcome, such as those of its bin or its teams."""
    prize: float | None = None
    name: str = ""
    """The name of one of the game's own measures, if the outcome is spelled as one."""

    def __bool__(self) -> bool:
        return self != _NOTHING

    @property
    def is_numbered(self) -> bool:
        """True if the outcome has a number, a prize or its own name, and not only words."""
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
        """Combine this outcome with another, as a table's row label combines with its column title.

        If either has a `name`, that one is returned as it is.
        """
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
    """A reader of a game's outcomes. By default it knows just the names and labels of its rates."""

    key_nouns: ClassVar[frozenset[str]] = frozenset()
    """Words after which a number names an outcome, as in `bin 5`."""
    trial_nouns: ClassVar[frozenset[str]] = frozenset()
    """The game's own words for one trial."""
    detail_nouns: ClassVar[frozenset[str]] = frozenset()
    """Words after which a number describes a single trial, as in `door 2`, and is not a count."""
    detail_words: ClassVar[frozenset[str]] = frozenset()
    """Words, such as `path`, beside which a number is never read as a result."""
    plain_words: ClassVar[frozenset[str]] = frozenset()
    """Words, such as `board`, that may appear in a result's label without changing what it means."""
    usual_subjects: ClassVar[frozenset[str]] = frozenset()
    """Subjects, such as `bin`, that are trusted when only a heading names them.

    Any other subject that only a heading names is reported as a guess.
    """
    win_words: ClassVar[frozenset[str]] = frozenset()
    loss_words: ClassVar[frozenset[str]] = frozenset()
    order_titles: ClassVar[tuple[str, ...]] = ()
    """The titles of columns that together make an order of finish."""
    listing_heading: ClassVar[re.Pattern[str] | None] = None
    """Matches a heading which says that only outcomes with above-average counts are listed."""
    other_rules: ClassVar[re.Pattern[str] | None] = None
    """Matches words, such as `tilted board`, which suggest rules varied on purpose.

    Results that do not fit the odds may then be no fault.
    """
    trial_columns: ClassVar[Mapping[str, str]] = {}
    """A format that names a column's outcomes, by its title, in a table with a row for each trial.

    With `{"prize": "${}"}`, the value 500 under `prize` is read as `$500`.
    """
    ways: ClassVar[Sequence[Way]] = ()
    """The ways to read a file that `rate` may have to choose between."""

    def __init__(self, game: WordedModel) -> None:
        self.game = game
        self.settings = game.settings

    @property
    def numbered(self) -> int:
        """How many numbered outcomes the game has, such as bins or teams."""
        return 0

    @property
    def outcomes_have_own_trials(self) -> bool:
        """True if each outcome has its own trials, as strategies do. False for bins or teams."""
        return self.game.measures.class_counts_trials

    @property
    def first_number(self) -> int:
        return 1

    @property
    def largest_detail(self) -> int:
        """The largest number that can name a team, a bin or a door in the account of one trial."""
        return self.numbered

    @property
    def prizes(self) -> tuple[float, ...]:
        """The prize of each numbered outcome, in order."""
        return ()

    @property
    def given_names(self) -> Sequence[str]:
        return ()

    @cached_property
    def echoed_settings(self) -> Mapping[str, float | None]:
        """The value of each setting that a program may print, by a word for it, such as `rows`.

        The value is None if it is not one number.
        """
        return {}

    def spellings(self) -> Iterable[tuple[str, str]]:
        """Return texts that mean one rate and no other, each with that rate's name."""
        return (
            (text, rate.name)
            for rate in self.game.measures.rates.values()
            for text in (rate.label, rate.name)
        )

    def clean_name(self, measure: Rate | Mean) -> str:
        """Return a measure's name as it is written in a table of outcomes and counts.

        That is its own name, or one of the `spellings`.
        """
        return (isinstance(measure, Rate) and measure.file_name) or measure.name

    def outcome(self, said: Words) -> Outcome:
        """Return the outcome that some words name, or an empty one if they name none, or two rivals."""
        return Outcome()

    def is_money(self, said: Words) -> bool:
        """Say whether some words are about an amount that was won."""
        return False

    def leads_to_a_stream(self, said: Words) -> bool:
        """Say whether a number after these words names a stream, as in `Drop from slot 3`."""
        return False

    def renumbered(self, keys: Sequence[int]) -> Mapping[int, int]:
        """Map a file's outcome numbers to numbers from 1, if they follow a scheme special to this game.

        Plinko's bins may be numbered -4, -2, 0 and so on. Otherwise the map is empty.
        """
        return {}

    def rate(self, outcome: Outcome, pick: SettleDoubt) -> Rate:
        """Return the rate that a count of an outcome belongs to, or raise InputError. Keys count from 1."""
        raise InputError("this is not an outcome of the game")

    def mean(self, outcome: Outcome) -> Mean | None:
        """Return the mean that an amount of money printed beside an outcome estimates, or None.

        Raise InputError if it is unclear which mean that is.
        """
        return None


def is_negated(words: Sequence[str], at: int) -> bool:
    """Say whether the word at `at` is denied, as in `did not switch` or `switch = false`.

    A refusal counts too, as in `refused to switch`.
    """
    before = [word for word in words[max(0, at - 3) : at] if word not in _BETWEEN][-1:]
    after = [word for word in words[at + 1 : at + 3] if word not in ("door", "doors")][:1]
    return bool(_BEFORE.intersection(before) or _AFTER.intersection(after))
