"""The account of a file's numbers: what each was taken for."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from gamesim_gui.classroom.vocabulary.doubts import Doubts
from gamesim_gui.classroom.vocabulary.lexicon import Lexicon, Role
from gamesim_gui.classroom.vocabulary.outcomes import Outcome
from gamesim_gui.classroom.vocabulary.tokens import Number
from gamesim_gui.grading.reading import NumberMark, NumberState, Problem
from gamesim_gui.text.errors import InputError


class Quantity(NamedTuple):
    """A number in a program's output, with what its words say: its outcome (team 3) and role (wins)."""

    number: Number
    outcome: Outcome
    role: Role
    of: Number | None = None
    """The number of trials that follows the quantity, as in `338 of 1000`."""
    position: int = 0
    """The number's position in a printed list, which names its outcome, or 0 outside a list."""


class Ledger:
    """The account of reading a file: its quantities, what each number was taken for, and any problems."""

    def __init__(self, lexicon: Lexicon, doubts: Doubts) -> None:
        self.lexicon = lexicon
        self.vocabulary = lexicon.vocabulary
        self.doubts = doubts
        self.marks: dict[Number, NumberMark | None] = {}
        self.words_on: dict[int, list[str]] = {}
        self.quantities: list[Quantity] = []
        self.mentions: dict[Outcome, int] = {}
        """Each outcome that the file names, and so must have a result, with its first line."""
        self.new_runs: dict[int, bool] = {}
        """The lines after which a run plainly starts, each with whether that run is a listing."""
        self.largest_unproved = 0.0
        """The largest count whose total is only assumed. A larger stray number may be the total."""
        self.problems: list[Problem] = []

    @cached_property
    def number_texts(self) -> set[str]:
        """The file's numbers as printed, but with a range such as `(0 to 8)` written `(0-8)`."""
        return {re.sub(r"[ to-]+", "-", number.text) for number in self.marks}

    def enter(self, numbers: Iterable[Number]) -> None:
        self.marks |= dict.fromkeys(numbers)

    def mark(self, numbers: Iterable[Number], state: NumberState, reason: str) -> None:
        self.marks |= dict.fromkeys(numbers, NumberMark(state, reason))

    def refuse(self, number: Number, cause: str | InputError) -> None:
        """Mark a number as unexplained, and note the cause as a reason to give no verdict."""
        self.mark([number], "unexplained", str(cause))
        self.problems.append(Problem.at(number.line, cause))
