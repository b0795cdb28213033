"""The account of a file's numbers: what each was taken for."""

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
    state: State
    reason: str


class Figure(NamedTuple):
    """A figure is a number, with the outcome and the role that its words give it."""

    number: Number
    outcome: Outcome
    role: Role
    of: Number | None = None
    """This is the number of trials that follows the figure, as in `338 of 1000`."""
    position: int = 0
    """In a list, a figure's place names its outcome. Places count from 1, and 0 means no list."""

    @property
    def numbers(self) -> list[Number]:
        return [self.number, self.of] if self.of else [self.number]


class Ledger:
    def __init__(self, lexicon: Lexicon, doubts: Doubts) -> None:
        self.lexicon, self.vocabulary, self.doubts = lexicon, lexicon.vocabulary, doubts
        self.marks: dict[Number, Mark | None] = {}
        self.words_on: dict[int, list[str]] = {}
        self.figures: list[Figure] = []
        self.theory: list[Figure] = []
        self.mentions: dict[Outcome, int] = {}
        """This holds each outcome that the file names, with the first line that does so."""
        self.new_runs: dict[int, bool] = {}
        """A run plainly starts after each of these lines. The value says whether it is a listing."""
        self.prompts: set[int] = set()
        """These lines ask a question after some results, so their answers are for the next run."""
        self.headings_without_streams: set[int] = set()
        """On each of these lines, a heading keeps the stream of the one before it."""
        self.problems: list[Problem] = []

    @cached_property
    def first_numbers(self) -> list[int]:
        """Give the numbers that the file may count from, likeliest first. A prompt's `(0-8)` leaves one."""
        texts = {number.text for number in self.marks}
        offered = {int(text[1]) for text in texts if text.startswith(("(0", "(1"))}
        if len(offered) == 1:
            return list(offered)
        return [0, 1] if "0" in texts else [1, 0]

    def enter(self, numbers: Iterable[Number]) -> None:
        self.marks |= dict.fromkeys(numbers)

    def add(self, figures: Iterable[Figure]) -> None:
        """Keep figures, except those whose words say that they are no results."""
        for figure in figures:
            if figure.role not in SET_ASIDE:
                self.figures.append(figure)
                continue
            self.mark(figure.numbers, "set aside", "its words say that it is no result")
            if figure.role == "theory" and figure.outcome and not self.is_small(figure.number):
                self.theory.append(figure)

    def is_small(self, number: Number) -> bool:
        """Say whether a number is no larger than that of a team, a bin or a door."""
        return number.whole and number.value <= self.vocabulary.largest_detail

    def is_a_detail(self, number: Number) -> bool:
        """Say whether a number could be from the story of one trial: it is small, or it is a prize."""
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
        self.mark([number], "unexplained", str(cause))
        self.problems.append(Problem.at(number.line, cause))
