"""This module keeps the account of a file's numbers: what each was taken for."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

from gamesim_gui.grading.doubts import Doubts, Problem
from gamesim_gui.grading.reader.lexicon import Lexicon, Role
from gamesim_gui.grading.reader.tokens import Number
from gamesim_gui.report.vocabulary import Outcome
from gamesim_gui.text.errors import InputError

State: TypeAlias = Literal["used", "confirmed", "set aside", "unexplained"]


class Mark(NamedTuple):
    """A mark says whether a number in a file was used, confirmed, ignored or left unexplained, and why."""

    state: State
    reason: str


class Quantity(NamedTuple):
    """A quantity is a printed number with its outcome, such as team 3, and its role, such as wins."""

    number: Number
    outcome: Outcome
    role: Role
    of: Number | None = None
    """This is the number of trials that follows the quantity, as in `338 of 1000`."""
    position: int = 0
    """This is the number's position in a printed list, which names its outcome. It is 0 outside a list."""


class Ledger:
    """A ledger records the reading of a file: its labelled numbers, what became of each, and any problems."""

    def __init__(self, lexicon: Lexicon, doubts: Doubts) -> None:
        self.lexicon = lexicon
        self.vocabulary = lexicon.vocabulary
        self.doubts = doubts
        self.marks: dict[Number, Mark | None] = {}
        self.words_on: dict[int, list[str]] = {}
        self.quantities: list[Quantity] = []
        self.mentions: dict[Outcome, int] = {}
        """This holds each outcome that the file names, and so must have a result, with its first line."""
        self.new_runs: dict[int, bool] = {}
        """A run plainly starts after each of these lines. The value says whether that run is a listing."""
        self.largest_unproved = 0.0
        """This is the largest count whose total is only assumed. A larger stray number may be the total."""
        self.problems: list[Problem] = []

    @cached_property
    def number_texts(self) -> set[str]:
        """The file's numbers as printed, but with a range such as `(0 to 8)` written `(0-8)`."""
        return {re.sub(r"[ to-]+", "-", number.text) for number in self.marks}

    def enter(self, numbers: Iterable[Number]) -> None:
        """Record numbers that have yet to be accounted for."""
        self.marks |= dict.fromkeys(numbers)

    def mark(self, numbers: Iterable[Number], state: State, reason: str) -> None:
        self.marks |= dict.fromkeys(numbers, Mark(state, reason))

    def refuse(self, number: Number, cause: str | InputError) -> None:
        """Mark a number as unexplained, and note the cause as a reason to give no verdict."""
        self.mark([number], "unexplained", str(cause))
        self.problems.append(Problem.at(number.line, cause))
