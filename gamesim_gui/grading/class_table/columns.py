"""Says what each column of a table means, and names every doubt about that."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple, TypeAlias

from gamesim_gui.analysis.class_rows import count_in, is_blank, is_summary
from gamesim_gui.grading.class_table.layout import ClassTable
from gamesim_gui.grading.class_table.titles import TitleReader, first_number, words_of, yes_or_no
from gamesim_gui.grading.doubts import Doubts
from gamesim_gui.text import words
from gamesim_gui.text.typed import quoted

Part: TypeAlias = Literal["unused", "name", "stream", "outcome", "hits", "misses", "of", "split"]
"""What a column holds. `of` is the trials of an outcome, and `split` is trials to share among them all."""

_FEWEST_ONES_AND_ZEROS = 10
"""A column with this many rows of nothing but 1 and 0 is taken for yes and no."""


class Meaning(NamedTuple):
    part: Part
    outcome: int | None = None
    """Whose figure it is. With none, it is that of the outcome which the row names, or else of each."""
    first: int = 1
    """The number that the first outcome has, in a column that names outcomes by number."""


UNUSED, NAME, STREAM = Meaning("unused"), Meaning("name"), Meaning("stream")


class Match(NamedTuple):
    meanings: Sequence[Meaning]
    doubts: Sequence[str]
    """With none, the titles leave no question."""
    names_people: bool
    """Whether its rows plainly belong to people, and not to rounds, slots or outcomes."""

    @property
    def has_results(self) -> bool:
        return any(meaning.part in ("hits", "outcome") for meaning in self.meanings)


def labels(reader: TitleReader) -> dict[Meaning, str]:
    """Return every meaning that a column may have, with the words for it."""
    game, grid, kind = reader.game, reader.grid, reader.game.outcome_noun.capitalize()
    found = {UNUSED: "Leave out", NAME: "Name"}
    if len(game.rules) > 1:
        found[STREAM] = game.stream_noun.capitalize()
    for at, outcome in enumerate(grid.outcomes):
        if grid.trials_noun:
            found[Meaning("hits", at)] = f"{outcome} wins"
            found[Meaning("of", at)] = f"{outcome} {grid.trials_noun}"
            found[Meaning("misses", at)] = f"{outcome} losses"
        else:
            found[Meaning("hits", at)] = f"{kind} {outcome}" if reader.vocabulary.numbered else outcome
    if reader.vocabulary.numbered:
        found |= {Meaning("outcome", first=first): f"Which {kind.lower()}, from {first}" for first in (1, 0)}
    else:
        found[Meaning("outcome")] = f"Which {kind.lower()}"
    if not grid.trials_noun:
        return found | {Meaning("hits"): "How many"}
    trials = grid.trials_noun.capitalize()
    return found | {
        Meaning("hits"): "Wins",
        Meaning("misses"): "Losses",
        Meaning("of"): f"{trials} of each",
        Meaning("split"): f"{trials}, split evenly",
    }


def match_columns(table: ClassTable, reader: TitleReader, doubts: Doubts) -> Match:
    """Match a table's columns by their titles. A choice between two fair readings is noted in `doubts`."""
    titles = table.titles
    results = [line.cells for line in table.body if not any(map(is_summary, line.cells[:2]))]
    cells = [[row[at] for row in results if not is_blank(row[at])] for at in range(len(titles))]
    known = _numbered_columns(titles, reader, doubts) if table.heading else {}
    by_title = bool(known) or sum(reader.outcome_named(title) is not None for title in titles) > 1
    for at, title in enumerate(titles):
        if at not in known and (meaning := _meaning(title, cells[at], reader, doubts, by_title)):
            known[at] = meaning
    _settle_trials(known, table, reader, doubts)

    names_people = NAME in known.values()
    unknown = [at for at in range(len(titles)) if at not in known]
    if not names_people and unknown[:1] == [0]:
        is_text = not _mostly(cells[0], lambda cell: first_number(cell) is not None)
        could_be_streams = _mostly(cells[0], lambda cell: reader.stream_named(cell) is not None)
        if is_text or len(titles) > len(reader.grid.titles) - 1 or by_title:
            known[unknown.pop(0)] = NAME
            names_people = is_text and not could_be_streams
    unexplained = [at for at in unknown if any(count_in(cell) is not None for cell in cells[at])]

    found = Match([known.get(at, UNUSED) for at in range(len(titles))], [], names_people)
    if not found.has_results:
        return found._replace(
            doubts=["its titles do not say which columns hold the results"], names_people=False
        )
    return found._replace(doubts=_doubts(table, found.meanings, unexplained, reader))


def in_order(table: ClassTable, reader: TitleReader) -> list[Meaning]:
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
    return 2 * sum(map(test, cells)) > len(cells)


def _first_outcome(numbers: Sequence[float], reader: TitleReader, doubts: Doubts) -> int:
    """Decide whether outcomes count from 0 or from 1. Only the first or the last of them can show that."""
    if 0 in numbers or reader.vocabulary.numbered in numbers:
        return int(0 not in numbers)
    usual = reader.vocabulary.first_number
    is_usual = doubts.pick(f"from-{usual}", f"from-{1 - usual}", even=True) == f"from-{usual}"
    return usual if is_usual else 1 - usual


def _numbered_columns(titles: Sequence[str], reader: TitleReader, doubts: Doubts) -> dict[int, Meaning]:
    """Find the columns that are headed by their outcome's number or prize."""
    numbers = reader.numbers_over_counts(titles)
    if reader.are_prizes(list(numbers.values())):
        return {at: Meaning("hits", outcome) for outcome, at in enumerate(numbers)}
    if len(numbers) < 2:
        return {}
    first = _first_outcome(list(numbers.values()), reader, doubts)
    return {
        at: Meaning("hits", int(number) - first)
        for at, number in numbers.items()
        if number - first in range(reader.vocabulary.numbered)
    }


def _meaning(
    title: str, cells: Sequence[str], reader: TitleReader, doubts: Doubts, by_title: bool
) -> Meaning | None:
    """Return what one column means, or None. `by_title` says that the table's titles name the outcomes."""
    role, outcome = reader.role(title), reader.outcome_named(title)
    is_yes_or_no = _mostly(cells, lambda cell: yes_or_no(cell) is not None) or is_ones_and_zeros(cells)
    if reader.game.stream_noun in words_of(title) and _mostly(
        cells, lambda cell: reader.stream_named(cell) is not None
    ):
        return STREAM
    if not by_title and _mostly(cells, lambda cell: reader.outcome_named(cell) is not None):
        return Meaning("outcome")
    if reader.is_name_title(title):
        return NAME
    if reader.is_outcome_title(title) and not by_title:
        numbers = [number.value for cell in cells if (number := first_number(cell))]
        return Meaning("outcome", first=_first_outcome(numbers, reader, doubts)) if numbers else None
    if outcome is not None and role == "plain":
        answers_a_question = is_yes_or_no and not {"w", "l"} & {cell[0].casefold() for cell in cells}
        return Meaning("outcome") if answers_a_question else Meaning("hits", outcome)
    if outcome is None and (
        reader.vocabulary.subject(words_of(title)) or (by_title and reader.vocabulary.numbered)
    ):
        return None if role in ("plain", "hits") else UNUSED
    if role == "hits" or (role == "plain" and _mostly(cells, lambda cell: yes_or_no(cell) is not None)):
        return Meaning("hits", outcome)
    if role in ("size", "misses"):
        return Meaning("of" if role == "size" else "misses", outcome)
    return None if role == "plain" else UNUSED


def is_ones_and_zeros(cells: Sequence[str]) -> bool:
    return len(cells) >= _FEWEST_ONES_AND_ZEROS and set(cells) <= {"0", "1"}


def _settle_trials(known: dict[int, Meaning], table: ClassTable, reader: TitleReader, doubts: Doubts) -> None:
    """Decide the columns, such as `Games` or `Total`, whose meaning depends on those beside them."""
    meanings = set(known.values())
    rows_name_outcomes = any(meaning.part == "outcome" for meaning in meanings)
    for at, meaning in known.items():
        if meaning.outcome is not None or meaning.part not in ("hits", "misses", "of"):
            continue
        if not reader.grid.trials_noun:
            is_the_count = meaning.part == "hits" or (
                meaning.part == "of" and Meaning("hits") not in meanings
            )
            known[at] = Meaning("hits") if rows_name_outcomes and is_the_count else UNUSED
        elif not rows_name_outcomes:
            has_own_trials = any(
                each.part in ("of", "misses") and each.outcome is not None for each in meanings
            )
            if meaning.part != "of" or has_own_trials:
                known[at] = UNUSED
            elif (
                not _is_plainly_each(at, known, table) and doubts.pick("each", "split", even=True) == "split"
            ):
                known[at] = Meaning("split")


def _is_plainly_each(at: int, known: dict[int, Meaning], table: ClassTable) -> bool:
    """Say whether shared trials must be each outcome's: by their title, or by wins over half of them."""
    wins_at = [other for other, meaning in known.items() if meaning.part == "hits"]
    return bool({"each", "per"}.intersection(words_of(table.titles[at]))) or any(
        2 * (count_in(line.cells[other]) or 0) > (count_in(line.cells[at]) or 0) > 0
        for line in table.body
        for other in wins_at
    )


def _doubts(
    table: ClassTable, meanings: Sequence[Meaning], unexplained: Sequence[int], reader: TitleReader
) -> list[str]:
    titles, found = table.titles, clashes(meanings, reader)
    if not table.heading:
        found.append("it has no titles")
    elif reader.heading(titles) == "maybe":
        found.append("its top line may be titles, or may be results")
    with_column = {meaning.outcome for meaning in meanings if meaning.part == "hits"}
    lacking = [outcome for at, outcome in enumerate(reader.grid.outcomes) if at not in with_column]
    rows_name_outcomes = any(meaning.part == "outcome" for meaning in meanings)
    if lacking and not rows_name_outcomes and (unexplained or not reader.grid.trials_noun):
        found.append(f"it has no column for {reader.game.outcome_noun} {words.some(lacking)}")
    is_complete = None in with_column if rows_name_outcomes else not lacking
    first_result = next(at for at, meaning in enumerate(meanings) if meaning.part in ("hits", "outcome"))
    for at in unexplained:
        if not titles[at] and at > first_result:
            place = next(line.place for line in table.body if count_in(line.cells[at]) is not None)
            found.append(f"{place} has a number in a column with no title")
        elif titles[at] and (not is_complete or at in reader.numbers_over_counts(titles)):
            found.append(f"it is not clear what the numbers under {quoted(titles[at])} count")
    return found


def clashes(meanings: Sequence[Meaning], reader: TitleReader) -> list[str]:
    """Say why a table cannot be read with these meanings, if it cannot."""
    named, parts = labels(reader), Counter(meaning.part for meaning in meanings)
    found = [
        f"two columns are taken for {quoted(named[meaning])}"
        for meaning, times in Counter(meanings).items()
        if times > 1 and meaning.part not in ("name", "unused", "outcome")
    ]
    if parts["outcome"] > 1:
        found.append(f"two columns say which {reader.game.outcome_noun} a row is about")
    if parts["outcome"] and any(meaning.outcome is not None for meaning in meanings):
        found.append(f"both its rows and its titles name a {reader.game.outcome_noun}")
    if not parts["outcome"] and (Meaning("hits") in meanings or not parts["hits"]):
        found.append(f"no column is taken for a {reader.game.outcome_noun}")
    return found
