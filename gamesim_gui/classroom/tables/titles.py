"""What the words in a table's cell mean, and whether a line is a row of titles."""

import re
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Literal

from gamesim_gui.classroom.rows import GridColumns, count_in
from gamesim_gui.classroom.vocabulary.catalogue import vocabulary_of
from gamesim_gui.classroom.vocabulary.lexicon import SET_ASIDE, Lexicon, Role, spelling
from gamesim_gui.classroom.vocabulary.outcomes import Outcome
from gamesim_gui.classroom.vocabulary.tokens import SPACE, Number, numbers_in, tokens_of, words_in
from gamesim_gui.report.game import Game

_PEOPLE = frozenset(
    word + ending
    for word in ("name", "student", "pupil", "group", "pair", "partner", "table", "period", "class", "id")
    for ending in ("", "s")
)
_FILLERS = frozenset(["number", "no", "of", "how", "many", "times", "in", "that", "landed"])
_INITIALS = {"W": "wins", "L": "losses"}
_OUT_OF = re.compile(r"\(?(?:\b(?:out )?of|/) ?(\d+)( games| tries)?\)?$", re.IGNORECASE)
_FEWEST_ONES_AND_ZEROS = 10
"""A column of nothing but 1 and 0 is read as yes and no if it has at least this many rows."""
_MOST_THAT_COULD_BE_COUNTS = 4
"""A line of up to this many numbers in order may be a student's counts, and not titles.

A student may well count 1, 2, 3 in three bins, but not 0 to 8 in nine.
"""


@lru_cache(maxsize=4096)
def words_of(cell: str) -> Sequence[str]:
    return words_in(tokens_of(cell))


@lru_cache(maxsize=4096)
def first_number(cell: str) -> Number | None:
    return next(iter(numbers_in(tokens_of(cell))), None)


def trials_in_title(title: str) -> str:
    """Return the number of trials that a title such as `Stay wins (out of 10)` gives, if it gives one."""
    found = _OUT_OF.search(title)
    return found[1] if found else ""


def is_about_people(cell: str) -> bool:
    return bool(_PEOPLE.intersection(words_of(cell)))


def is_ones_and_zeros(cells: Sequence[str]) -> bool:
    return len(cells) >= _FEWEST_ONES_AND_ZEROS and set(cells) <= {"0", "1"}


class TitleReader:
    """Reads titles and cells in the words for one game's outcomes."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.vocabulary = vocabulary_of(game)
        self.grid = GridColumns.of(game)
        self.lexicon = Lexicon(self.vocabulary)

    @cached_property
    def _outcomes(self) -> dict[str, int]:
        """Each outcome's index in the class's grid, by its title, rate name and everyday word."""
        return {
            spelling.casefold(): at
            for at, (title, rate) in enumerate(self.game.measures.class_rates(0).items())
            for spelling in (title, rate.name, self.named(title).subject)
            if spelling
        }

    @cached_property
    def _names_in_files(self) -> set[str]:
        return {rate.file_name or rate.name for rate in self.game.measures.listed}

    def named(self, text: str) -> Outcome:
        """Return the outcome that a cell's words name. A bare noun such as `Bin` or `Team` names none."""
        outcome = self.vocabulary.outcome(words_of(text))
        return outcome._replace(subject="") if outcome.subject in self.vocabulary.key_nouns else outcome

    def yes_or_no(self, cell: str) -> bool | None:
        """Say whether a cell such as `yes` or `lost` tells of a win. Return None if it is no such word."""
        return self.lexicon.answer(cell)

    def is_index_title(self, title: str) -> bool:
        """Say whether a title is like `Trial #`, over numbers that only say which row is which."""
        said = set(words_of(title)) - {"no", "number"}
        return bool(said) and said <= self.lexicon.label_nouns

    def role(self, title: str) -> Role:
        """Return the role that a title gives to the numbers under it, such as hits or size."""
        title = _OUT_OF.sub("", title)
        # In "Wins (no switch)", the "no" belongs to what is in the brackets.
        before, _, bracketed = title.partition("(")
        said = words_of(before if self.outcome_named(bracketed.rstrip(")")) is not None else title)
        return self.lexicon.label(
            [_INITIALS.get(word.upper(), word) for word in said] if self.grid.trials_noun else said
        ).role

    def is_plainly_a_count(self, title: str) -> bool:
        """Say whether a title is like `Count` or `Number of disks`. `Points played` counts something else."""
        return all(
            word in _FILLERS
            or self.lexicon.label([word]).role != "plain"
            or word in self.vocabulary.key_nouns
            for word in words_of(title)
        )

    def number_named(self, text: str) -> int | None:
        """Return the number of the team or other outcome that the user has named `text`, if just one is."""
        named = [
            at for at, name in enumerate(self.vocabulary.given_names, 1) if name.casefold() == text.casefold()
        ]
        return named[0] if text and len(named) == 1 else None

    def outcome_named(self, text: str) -> int | None:
        """Return the outcome that some words name, in a game whose outcomes have no numbers."""
        if self.vocabulary.numbered:
            return None
        text = _OUT_OF.sub("", text).strip()
        subject = "" if first_number(text) else self.named(text).subject
        return self._outcomes.get(text.casefold(), self._outcomes.get(subject))

    def stream_named(self, cell: str) -> int | None:
        """Return the stream that a cell such as `E` or `Slot E` names, in a game that has several."""
        named = self.named(cell)
        return None if named.subject else named.stream

    def stream_headed(self, heading: str) -> int | None:
        """Return the stream that a heading or a sheet's name such as `Slot E` says its rows are from."""
        return self.stream_named(heading) if self.game.stream_noun in words_of(heading) else None

    def is_name_title(self, title: str) -> bool:
        """Say whether a title is like `Group` or `Student name`. `Group 3` is a name, and not a title."""
        is_a_result = self.role(title) != "plain" or self.outcome_named(title) is not None
        is_lettered = any(len(word) == 1 for word in words_of(title))
        return is_about_people(title) and not (first_number(title) or is_lettered or is_a_result)

    def is_outcome_title(self, title: str) -> bool:
        """Say whether a title is like `Bin` or `Winning team`."""
        return bool(self.vocabulary.key_nouns.intersection(words_of(title))) and not first_number(title)

    def is_trial_title(self, title: str) -> bool:
        """Say whether a title is like `Game 3` or `Drop 3`, whose number is that of a trial."""
        tokens = (token for token in tokens_of(title) if token != SPACE)
        numbered = [word for word, after in pairwise(tokens) if isinstance(after, Number)]
        return bool(self.lexicon.label_nouns.intersection(numbered)) and not is_about_people(title)

    def plainly_numbers_an_outcome(self, title: str) -> bool:
        """Say whether a title's number is surely an outcome's, as in `3` or `Bin 3`.

        Beside an unknown word, as in `Partie 3`, it could number anything.
        """
        said = set(words_of(title.rstrip("xX")))
        is_named = self.is_own_name(title) or self.number_named(title) is not None
        return not said or bool(said & self.vocabulary.key_nouns) or is_named

    def is_own_name(self, text: str) -> bool:
        return text in self._names_in_files or spelling(tokens_of(text)) in self.lexicon.names

    def numbers_over_counts(self, titles: Sequence[str]) -> dict[int, float]:
        """Map the index of each title that may head an outcome's counts to its number, as 3 for `Bin 3`."""
        if not self.vocabulary.numbered:
            return {}
        named = {at: float(place) for at, title in enumerate(titles) if (place := self.number_named(title))}
        numbered = {
            at: number.value
            for at, title in enumerate(titles)
            if (number := first_number(title))
            and not (is_about_people(title) or self.is_trial_title(title) or self.named(title.rstrip("xX")))
            and self.role(title) not in ("share", "misses", "remark", *SET_ASIDE)
            and (not named or count_in(title) is not None)
        }
        return dict(sorted((numbered | named).items()))

    def are_prizes(self, numbers: Sequence[float]) -> bool:
        return bool(numbers) and tuple(numbers) == self.vocabulary.prizes

    def heading(self, cells: Sequence[str]) -> Literal["sure", "maybe", "no"]:
        filled = [cell for cell in cells if cell]
        if len(filled) < 2:
            return "no"
        has_counts = any(count_in(cell) is not None for cell in filled)
        names_its_rows = self.is_name_title(filled[0]) or self.is_outcome_title(filled[0])
        by_place = self.numbers_over_counts(filled)
        # A row's own name may hold a number, so only the last ones are looked at.
        numbers = list(by_place.values())[-self.vocabulary.numbered :]
        in_order = any(numbers == list(range(first, first + self.vocabulary.numbered)) for first in (0, 1))
        if numbers and (in_order or self.are_prizes(numbers)):
            is_plain = names_its_rows or self.role(filled[0]) == "sum" or not has_counts
            return "sure" if is_plain or len(numbers) > _MOST_THAT_COULD_BE_COUNTS else "maybe"
        if sum(self.number_named(cell) is not None for cell in filled) > 1:
            return "sure"
        if has_counts:
            could_number_outcomes = len(numbers) > 1 and numbers == sorted(set(numbers))
            return "maybe" if names_its_rows and could_number_outcomes else "no"
        # `Switch` beside `Win` is more likely one trial's result than two titles.
        is_a_result = any(self.yes_or_no(cell) is not None for cell in filled) and not any(
            map(self.is_name_title, filled)
        )
        return "sure" if sum(map(self.is_known_title, set(filled))) > 1 and not is_a_result else "no"

    def is_known_title(self, title: str) -> bool:
        return (
            self.is_name_title(title)
            or self.number_named(title) is not None
            or self.outcome_named(title) is not None
            or self.role(title) != "plain"
            or bool(self.vocabulary.key_nouns.intersection(words_of(title)))
        )
