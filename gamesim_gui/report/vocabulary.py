"""What a game contributes to the reading of other people's results: its words, and the usual mistakes."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import ClassVar, NamedTuple, TypeAlias

from gamesim_gui.analysis.measures import Mean
from gamesim_gui.analysis.rated_model import RatedModel
from gamesim_gui.analysis.rates import Rate
from gamesim_gui.text.errors import InputError

Words: TypeAlias = Sequence[str]
"""In lower case, except for a letter that stands by itself as a label."""

SettleDoubt: TypeAlias = Callable[[str, str], str]
"""Chooses between the usual way to read something and another, and remembers the doubt."""


class Outcome(NamedTuple):
    """As a file has it."""

    subject: str = ""
    """What its words name: a strategy, a slot, a place."""
    keys: tuple[int, ...] = ()
    """Its bin or its teams."""
    prize: float | None = None
    name: str = ""
    """If it is spelled as one of the game's own rates."""


class Vocabulary:
    """By default, outcomes are known only by the names and labels of their rates."""

    key_nouns: ClassVar[frozenset[str]] = frozenset()
    """Words after which a number names an outcome."""
    order_titles: ClassVar[tuple[str, ...]] = ()
    """Of the columns that together make an order of finish."""
    trial_columns: ClassVar[Mapping[str, str]] = {}
    """By a column of the rows for each trial: how to write one of its values as an outcome."""
    money_words: ClassVar[frozenset[str]] = frozenset()
    rivals_share_trials: ClassVar[bool] = True
    """If not, each may have been played by itself."""

    def __init__(self, game: RatedModel) -> None:
        self.game = game

    @property
    def numbered(self) -> int:
        """How many bins or teams there are."""
        return 0

    @property
    def first_number(self) -> int:
        return 1

    @property
    def prizes(self) -> tuple[float, ...]:
        """Of each numbered outcome."""
        return ()

    @property
    def given_names(self) -> Sequence[str]:
        """The names that a person has given to the numbered outcomes, if any."""
        return ()

    def spellings(self) -> Iterable[tuple[str, str]]:
        """Texts that mean one rate and no other, each with its name."""
        return ((text, rate.name) for rate in self.game.rates.values() for text in (rate.label, rate.name))

    def subject(self, said: Words) -> str:
        return ""

    def rate(self, outcome: Outcome, stream: int | None, pick: SettleDoubt) -> Rate:
        """Its keys count from 1. Raises InputError."""
        raise InputError("this is not an outcome of the game")

    def mean(self, outcome: Outcome, stream: int | None) -> Mean | None:
        return None

    def trials_in(self, lines: Sequence[str], stream: int | None) -> tuple[set[int], list[str]]:
        """Which lines narrate single trials in the game's own way, and each trial's rate."""
        return set(), []

    def mistakes(self) -> Mapping[str, RatedModel]:
        """The games that programs play by mistake."""
        return {}
