"""This module keeps the account of a file's numbers: what each was taken for."""

from collections.abc import Iterable
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

from gamesim_gui.grading.doubts import Doubts, Problem
from gamesim_gui.grading.reader.lexicon import SET_ASIDE, Label, Lexicon, Role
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

    @property
    def numbers(self) -> list[Number]:
        return [self.number, self.of] if self.of else [self.number]


class Ledger:
    """A ledger records the reading of a file: its labelled numbers, what became of each, and any problems."""

    def __init__(self, lexicon: Lexicon, doubts: Doubts) -> None:
        self.lexicon = lexicon
        self.vocabulary = lexicon.vocabulary
        self.doubts = doubts
        self.marks: dict[Number, Mark | None] = {}
        self.words_on: dict[int, list[str]] = {}
        self.quantities: list[Quantity] = []
        self.theory: list[Quantity] = []
        self.mentions: dict[Outcome, int] = {}
        """This holds each outcome that the file names, with the first line that does so."""
        self.new_runs: dict[int, bool] = {}
        """A run plainly starts after each of these lines. The value says whether that run is a listing."""
        self.prompts: set[int] = set()
        """These lines ask a question after some results, so their answers are for the next run."""
        self.headings_without_streams: set[int] = set()
        """On each of these lines, a heading keeps the stream of the one before it."""
        self.problems: list[Problem] = []

    @cached_property
    def first_numbers(self) -> list[int]:
        """These are the numbers that the file's numbering may start at, 0 or 1, with the likelier first.

        A prompt such as `(0-8)` leaves just one.
        """
        texts = {number.text for number in self.marks}
        offered = {int(text[1]) for text in texts if text.startswith(("(0", "(1"))}
        if len(offered) == 1:
            return list(offered)
        return [0, 1] if "0" in texts else [1, 0]

    def enter(self, numbers: Iterable[Number]) -> None:
        """Record numbers that have yet to be accounted for."""
        self.marks |= dict.fromkeys(numbers)

    def add(self, quantities: Iterable[Quantity]) -> None:
        """Record quantities as possible results, except those labelled as theory or as other statistics."""
        for quantity in quantities:
            if quantity.role not in SET_ASIDE:
                self.quantities.append(quantity)
                continue
            self.mark(quantity.numbers, "set aside", "its words say that it is no result")
            if quantity.role == "theory" and quantity.outcome and not self.is_small(quantity.number):
                self.theory.append(quantity)

    def is_small(self, number: Number) -> bool:
        """Say whether a number is no larger than that of a team, a bin or a door."""
        return number.whole and number.value <= self.vocabulary.largest_detail

    def is_a_detail(self, number: Number) -> bool:
        """Say whether a number could describe a single trial, as a team, bin, door or prize does."""
        return (
            number.value in range(self.vocabulary.largest_detail + 1)
            or number.value in self.vocabulary.prizes
        )

    def mention(self, label: Label, line: int) -> None:
        """Note that a line names an outcome, which must then have a result."""
        if label.outcome and label.role != "remark":
            self.mentions.setdefault(label.outcome, line)

    def mark(self, numbers: Iterable[Number], state: State, reason: str) -> None:
        mark = Mark(state, reason)
        for number in numbers:
            self.marks[number] = mark

    def refuse(self, number: Number, cause: str | InputError) -> None:
        """Mark a number as unexplained, and note the cause as a reason to give no verdict."""
        self.mark([number], "unexplained", str(cause))
        self.problems.append(Problem.at(number.line, cause))
