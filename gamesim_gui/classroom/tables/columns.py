"""Working out what each column of a table means, from its title and its cells."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from gamesim_gui.classroom.rows import count_in, is_blank, is_summary
from gamesim_gui.classroom.tables.layout import ClassTable
from gamesim_gui.classroom.tables.meanings import NAME, STREAM, TRIALS, UNUSED, Meaning, clashes, labels
from gamesim_gui.classroom.tables.titles import (
    TitleReader,
    first_number,
    is_about_people,
    is_ones_and_zeros,
    trials_in_title,
    words_of,
)
from gamesim_gui.classroom.vocabulary.doubts import EACH, NUMBERED_FROM, SPLIT, Doubts
from gamesim_gui.text import words
from gamesim_gui.text.typed import quoted


class Match(NamedTuple):
    """A meaning for each column of a table, and what is still unclear."""

    meanings: Sequence[Meaning]
    doubts: Sequence[str]
    """Phrases that say what is unclear about the columns, such as `it has no titles`."""
    names_people: bool
    """True if the table's rows plainly belong to people, and not to rounds, slots or outcomes."""

    @property
    def has_results(self) -> bool:
        return any(meaning.part in ("hits", "outcome") for meaning in self.meanings)


def match_columns(table: ClassTable, reader: TitleReader, doubts: Doubts) -> Match:
    """Work out what each column holds from its title and cells, and note any ambiguity in `doubts`."""
    matcher = _Matcher(table, reader, doubts)
    names_people = matcher.match()
    meanings = [matcher.known.get(at, UNUSED) for at in range(len(table.titles))]
    found = Match(meanings, ["its titles do not say which columns hold the results"], names_people)
    if not found.has_results:
        # A column of words that are not understood may only be a program's remarks, unless it comes first.
        starts_with_names = meanings[0] == NAME and not any(map(reader.is_known_title, table.column(0)[:3]))
        has_names = starts_with_names or any(map(reader.is_name_title, table.titles))
        return found._replace(names_people=names_people and has_names)
    return found._replace(doubts=doubts_about(table, meanings, matcher.unexplained, reader))


def meanings_in_order(table: ClassTable, reader: TitleReader) -> list[Meaning]:
    """Guess at columns whose titles say nothing: a name if there is one, and then the grid's own columns."""
    wanted = [
        meaning for meaning in labels(reader) if meaning.outcome is not None and meaning.part != "misses"
    ]
    numeric = [
        at
        for at in range(len(table.titles))
        if any(count_in(cell) is not None for cell in table.column(at)) or not any(table.column(at))
    ]
    if numeric[:1] == [0] and len(numeric) > len(wanted):
        del numeric[0]
    guessed = {0: NAME} | dict(zip(numeric, wanted, strict=False))
    return [guessed.get(at, UNUSED) for at in range(len(table.titles))]


def _mostly(cells: Sequence[str], test: Callable[[str], bool]) -> bool:
    """Say whether more than half of the cells pass a test."""
    return 2 * sum(map(test, cells)) > len(cells)


class _Matcher:
    def __init__(self, table: ClassTable, reader: TitleReader, doubts: Doubts) -> None:
        self._table = table
        self._titles = table.titles
        self._reader = reader
        self._doubts = doubts
        results = [line.cells for line in table.body if not any(map(is_summary, line.cells[:2]))]
        self._cells = [
            [row[at] for row in results if not is_blank(row[at])] for at in range(len(self._titles))
        ]
        self.known = self._numbered_columns()
        """The meaning of each column that is understood so far, by its place."""
        named = sum(reader.outcome_named(title) is not None for title in self._titles)
        self._titles_name_outcomes = bool(self.known) or named > 1

    @property
    def _unknown(self) -> list[int]:
        return [at for at in range(len(self._titles)) if at not in self.known]

    @property
    def unexplained(self) -> list[int]:
        """The places of the columns that hold counts, and are not understood."""
        return [at for at in self._unknown if any(count_in(cell) is not None for cell in self._cells[at])]

    def match(self) -> bool:
        """Fill in `known`, and say whether a column plainly names people."""
        for at in self._unknown:
            if meaning := self._as_label(at) or self._as_result(at):
                self.known[at] = meaning
        for at, meaning in list(self.known.items()):
            if meaning.outcome is None and meaning.part in ("hits", "misses", "of"):
                self._settle(at, meaning)
        return NAME in self.known.values() or self._find_untitled_names()

    def _first_outcome(self, numbers: Sequence[float]) -> int:
        """Return the number that a table's outcomes start from, 0 or 1.

        A doubt is noted unless `numbers` includes 0 or the number of outcomes.
        """
        vocabulary = self._reader.vocabulary
        if 0 in numbers or vocabulary.numbered in numbers:
            return int(0 not in numbers)
        usual = vocabulary.first_number
        return NUMBERED_FROM.index(
            self._doubts.pick(NUMBERED_FROM[usual], NUMBERED_FROM[1 - usual], even=True)
        )

    def _numbered_columns(self) -> dict[int, Meaning]:
        """Find the columns that are headed by their outcome's number or prize."""
        numbers = self._reader.numbers_over_counts(self._titles)
        if self._reader.are_prizes(list(numbers.values())):
            return {at: Meaning("hits", outcome) for outcome, at in enumerate(numbers)}
        if len(numbers) < 2:
            return {}
        first = self._first_outcome(list(numbers.values()))
        return {
            at: Meaning("hits", int(number) - first)
            for at, number in numbers.items()
            if number - first in range(self._reader.vocabulary.numbered)
        }

    def _lists_outcomes(self, at: int) -> bool:
        """Say whether a column's cells are the numbers of outcomes, as under `Bin` or `Game 3`."""
        title = self._titles[at]
        reader = self._reader
        is_so_titled = reader.is_outcome_title(title) or reader.is_trial_title(title)
        return bool(reader.vocabulary.numbered) and is_so_titled and not self._titles_name_outcomes

    def _as_label(self, at: int) -> Meaning | None:
        """Return a column's meaning if it holds students' names, streams or outcomes, and otherwise None."""
        title = self._titles[at]
        cells = self._cells[at]
        reader = self._reader
        is_name = reader.is_name_title(title) and not _mostly(cells, reader.is_own_name)
        is_titled_as_streams = bool(title) and title.casefold() == reader.game.stream_noun
        if is_titled_as_streams and cells and self._titles_name_outcomes:
            return STREAM  # whatever its cells say, so that one that names no slot is asked about
        # Groups are lettered as slots are, so the first column needs a title to say that it has slots.
        may_be_streams = reader.game.stream_noun in words_of(title) or (at > 0 and not is_name)
        if may_be_streams and _mostly(cells, lambda cell: reader.stream_named(cell) is not None):
            return STREAM
        if not self._titles_name_outcomes and _mostly(
            cells, lambda cell: reader.outcome_named(cell) is not None
        ):
            return Meaning("outcome")
        if is_name:
            return NAME
        if self._lists_outcomes(at) and _mostly(cells, lambda cell: reader.number_named(cell) is not None):
            return Meaning("outcome")
        if self._lists_outcomes(at) and any(map(first_number, cells)):
            alike = [cells for other, cells in enumerate(self._cells) if self._lists_outcomes(other)]
            numbers = [number.value for cells in alike for cell in cells if (number := first_number(cell))]
            return Meaning("outcome", first=self._first_outcome(numbers))
        return None

    def _as_result(self, at: int) -> Meaning | None:
        """Return the meaning of a column of results. It is UNUSED if it plainly holds no counts."""
        title = self._titles[at]
        cells = self._cells[at]
        reader = self._reader
        role = reader.role(title)
        outcome = reader.outcome_named(title)
        has_answers = _mostly(cells, lambda cell: reader.yes_or_no(cell) is not None)
        if role == "plain" and outcome is not None:
            if "times" in words_of(title):  # as in "Times stayed"
                return Meaning("of", outcome)
            has_wins_and_losses = {"w", "l"} & {cell[0].casefold() for cell in cells}
            is_a_question = (has_answers or is_ones_and_zeros(cells)) and not has_wins_and_losses
            return Meaning("outcome") if is_a_question else Meaning("hits", outcome)
        if role not in ("plain", "hits", "size", "misses"):
            return UNUSED
        if outcome is None and reader.named(title):
            return None  # it is about something else, such as second place
        if role == "plain":
            return Meaning("hits") if has_answers and reader.grid.trials_noun else None
        return Meaning("of" if role == "size" else role, outcome)

    def _settle(self, at: int, meaning: Meaning) -> None:
        """Decide a column, such as `Games` or `Total`, whose meaning depends on those beside it."""
        others = [each for other, each in self.known.items() if other != at]
        outcome_columns = sum(each.part == "outcome" for each in others)
        if not self._reader.grid.trials_noun:
            is_the_count = meaning.part == "hits" or (meaning.part == "of" and Meaning("hits") not in others)
            if outcome_columns != 1 or not is_the_count:
                self.known[at] = UNUSED
            elif self._reader.is_plainly_a_count(self._titles[at]):
                self.known[at] = Meaning("hits")
            else:
                del self.known[at]
        elif outcome_columns:
            return
        elif any(each.part in TRIALS and each.outcome is not None for each in others):
            self.known[at] = UNUSED
        elif meaning.part != "of":
            del self.known[at]
        elif not self._is_plainly_each(at) and self._doubts.pick(EACH, SPLIT, even=True) == SPLIT:
            self.known[at] = Meaning("split")

    def _is_plainly_each(self, at: int) -> bool:
        """Say whether a lone column of trials gives each strategy's own, and not a total to split.

        It does if its title says `each` or `per`, or if some row's wins are more than half of it.
        """
        wins_at = [other for other, meaning in self.known.items() if meaning.part == "hits"]
        return bool({"each", "per"}.intersection(words_of(self._titles[at]))) or any(
            2 * (count_in(line.cells[other]) or 0) > (count_in(line.cells[at]) or 0) > 0
            for line in self._table.body
            for other in wins_at
        )

    def _find_untitled_names(self) -> bool:
        """Pick a column of words, or else the first, as the names, and say whether they are people's."""
        reader = self._reader
        for at in self._unknown:
            cells = self._cells[at]
            if _mostly(cells, lambda cell: not first_number(cell) and reader.yes_or_no(cell) is None):
                self.known[at] = NAME
                return not _mostly(cells, lambda cell: reader.stream_named(cell) is not None)
        if self._unknown[:1] == [0] and self._titles_name_outcomes:
            self.known[0] = NAME
            title = self._titles[0]
            return bool(title) and not (
                reader.is_index_title(title) or reader.game.stream_noun in words_of(title)
            )
        return False


def doubts_about(
    table: ClassTable, meanings: Sequence[Meaning], unexplained: Sequence[int], reader: TitleReader
) -> list[str]:
    """Return a phrase for each thing that is unclear about a table's columns, such as `it has no titles`.

    `unexplained` has the indices of the columns that hold counts, and were not understood.
    """
    return [
        *clashes(meanings, reader),
        *_about_titles(table, meanings, reader),
        *_about_counts(table, meanings, unexplained, reader),
    ]


def _about_titles(table: ClassTable, meanings: Sequence[Meaning], reader: TitleReader) -> Iterator[str]:
    if not table.heading:
        yield "it has no titles"
    elif reader.heading(table.titles) == "maybe":
        yield "its top line may be titles, or may be results"
    noun = reader.game.wording.outcome_noun
    outcome_titles = []
    for title, meaning in zip(table.titles, meanings, strict=True):
        is_numbered = meaning.outcome is not None and reader.vocabulary.numbered
        if is_numbered and not reader.plainly_numbers_an_outcome(title):
            yield f"it is not clear that {quoted(title)} is a {noun}"
            break
        if meaning.part == "outcome":
            outcome_titles.append(title)
    if len(outcome_titles) > 1 and not all(map(reader.is_trial_title, outcome_titles)):
        yield f"it is not clear which of {words.some(list(map(quoted, outcome_titles)))} is the {noun}"
    if table.is_turned and not _are_plainly_groups(table):
        yield f"it is not clear that each column, such as {quoted(table.body[0].cells[0])}, is a group"


def _are_plainly_groups(turned: ClassTable) -> bool:
    """Say whether a transposed table clearly had a column for each group of students.

    It did if the titles are like `Group 1`, or a total adds those columns up.
    """
    groups = [line.cells for line in turned.body if not is_summary(line.cells[0])]
    sums = [sum(count_in(cells[at]) or 0 for cells in groups) for at in range(1, len(turned.titles))]
    totals = [
        [count_in(cell) or 0 for cell in line.cells[1:]] for line in turned.body if is_summary(line.cells[0])
    ]
    return all(is_about_people(cells[0]) for cells in groups) or sums in totals


def _about_counts(
    table: ClassTable, meanings: Sequence[Meaning], unexplained: Sequence[int], reader: TitleReader
) -> Iterator[str]:
    titles = table.titles
    grid = reader.grid
    with_column = {meaning.outcome for meaning in meanings if meaning.part == "hits"}
    if any(meaning.part == "outcome" for meaning in meanings):
        has_every_count = None in with_column
    else:
        lacking = [outcome for at, outcome in enumerate(grid.outcomes) if at not in with_column]
        if lacking and (unexplained or not grid.trials_noun):
            yield f"it has no column for {reader.game.wording.outcome_noun} {words.some(lacking)}"
        gives_trials = any(meaning.part in TRIALS for meaning in meanings) or any(
            map(trials_in_title, titles)
        )
        has_trials = gives_trials or not grid.trials_noun
        has_every_count = has_trials and not lacking
    first_result = next(at for at, meaning in enumerate(meanings) if meaning.part in ("hits", "outcome"))
    for at in unexplained:
        if not titles[at] and at > first_result:
            place = next(line.place for line in table.body if count_in(line.cells[at]) is not None)
            yield f"a column with no title has a number, on {place}"
        may_be_needed = not has_every_count or at in reader.numbers_over_counts(titles)
        if titles[at] and may_be_needed and not reader.is_index_title(titles[at]):
            yield f"it is not clear what the numbers under {quoted(titles[at])} count"
