"""The questions that are left once a table's columns have been matched."""

from collections.abc import Iterator, Sequence

from gamesim_gui.classroom.rows import count_in, is_summary
from gamesim_gui.classroom.tables.layout import ClassTable
from gamesim_gui.classroom.tables.meanings import TRIALS, Meaning, clashes
from gamesim_gui.classroom.tables.titles import (
    TitleReader,
    is_about_people,
    trials_in_title,
)
from gamesim_gui.text import words
from gamesim_gui.text.typed import quoted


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
