"""A class's table as one reading to test: the totals of its rows, and what was left out of them."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from gamesim_gui.analysis.class_rows import CountedRows, count_rows
from gamesim_gui.grading.class_table.columns import match_columns
from gamesim_gui.grading.class_table.layout import LINES_TO_FIND_TITLES, MAX_COLUMNS, ClassTable, table_in
from gamesim_gui.grading.class_table.meanings import TRIALS
from gamesim_gui.grading.class_table.placing import Placed, PlacedRow, placed_rows
from gamesim_gui.grading.class_table.titles import TitleReader
from gamesim_gui.grading.counts import Count, Tally
from gamesim_gui.grading.doubts import Doubts, Hints, Problem
from gamesim_gui.grading.reader.reading import Reading
from gamesim_gui.report.vocabulary import Outcome
from gamesim_gui.text import words
from gamesim_gui.text.cells import likeliest_separator
from gamesim_gui.text.errors import InputError, LackError
from gamesim_gui.text.typed import quoted

_LABELLED = re.compile(r"[^(]*[:=] *(\w+( \w+)?)")
_SHARE = re.compile(r"[\d.,]+ ?%")
_TOP_LINES = MAX_COLUMNS + LINES_TO_FIND_TITLES
"""Enough of a file to tell what kind it is, even if its groups run across the top."""


def class_table_in(text: str, reader: TitleReader) -> ClassTable | None:
    """Return the text as a table if its rows belong to people, and None if it is a program's output."""
    top = "\n".join(islice(text[: 2**20].splitlines(), _TOP_LINES))
    separator = likeliest_separator(top)
    try:
        start = table_in(top, separator, reader)
    except InputError:
        return None
    # A line such as "Name: Ann, Class: 4B" or "Stay wins = 3, losses = 7" has labels, and not titles.
    values = [found[1] for title in start.titles if (found := _LABELLED.fullmatch(title))]
    has_titles = start.heading and all(map(reader.is_known_title, values))
    has_rows = any(sum(map(bool, line.cells)) > 1 for line in start.body)
    # GameSim's own tables have `name` over the names of rates.
    has_rows = has_rows and not all(map(reader.is_own_name, start.column(0)))
    is_a_result = reader.is_trial_title(start.titles[0]) or any(map(_SHARE.fullmatch, start.titles))
    has_titles = has_titles and not is_a_result
    if not (has_titles and has_rows):
        return None
    match = match_columns(start, reader, Doubts(Hints()))
    is_a_postscript = not match.has_results and len(start.above) > len(start.body)
    # Words above and below a table that is drawn with bars make a first column, which holds no names.
    are_rows_named = match.has_results or any(line.cells[0] and any(line.cells[1:]) for line in start.body)
    is_a_class = match.names_people and are_rows_named and not is_a_postscript
    return table_in(text, separator, reader) if is_a_class else None


def reading_of_class(table: ClassTable, reader: TitleReader, hints: Hints) -> Reading:
    doubts = Doubts(hints)
    try:
        counts = _counts_of_class(table, reader, doubts)
    except InputError as error:
        return Reading([], doubts, Problem.of(error))
    return Reading([Tally(counts)], doubts)


def _counts_of_class(table: ClassTable, reader: TitleReader, doubts: Doubts) -> list[Count]:
    """Add up a table's rows. Raises InputError while any column or row is in doubt."""
    assert table.heading
    match = match_columns(table, reader, doubts)
    if match.doubts:
        titles = reader.grid.titles
        example = ", ".join(titles if len(titles) < 7 else [*titles[:3], "…", titles[-1]])
        raise InputError(f"{table.heading.place}: {match.doubts[0]}. Give it these columns alone: {example}")
    placed = placed_rows(table, match.meanings, reader)
    if placed.unplaced:
        raise InputError(placed.unplaced[0])
    counts: list[Count] = []
    doubts.assume(f"It has {words.counted(placed.lines_taken, 'row')}.")
    for stream, rows in _by_stream(placed, reader, doubts.hints).items():
        counted = count_rows(
            reader.grid, tuple(_with_trials(row.cells, reader, doubts.hints) for row in rows)
        )
        for doubt in counted.doubts:
            lacks_trials = reader.grid.trials_noun and not any(each.part in TRIALS for each in match.meanings)
            cause = f"{rows[doubt.row].place} {doubt.reason}"
            raise LackError(cause, "trials") if lacks_trials else InputError(cause)
        for said in _account(rows, counted):
            doubts.assume(said)
        counts += _counts(counted, stream, table.heading.number, reader, doubts)
    if not counts:
        raise InputError(f"{table.heading.place}: there are no results under these titles")
    if placed.left_out:
        doubts.assume(f"Left out: {'; '.join(placed.left_out)}.")
    return counts


def _by_stream(placed: Placed, reader: TitleReader, hints: Hints) -> dict[int, list[PlacedRow]]:
    game, streams = reader.game, dict[int, list[PlacedRow]]()
    named = [row.stream for row in placed.rows if row.stream is not None]
    usual = hints.stream if hints.stream is not None or len(game.rules) > 1 else 0
    for row in placed.rows:
        stream = usual if row.stream is None else row.stream
        if stream is None and count_rows(reader.grid, (tuple(row.cells),)).states[0] in (
            "counted",
            "in doubt",
        ):
            raise LackError(f"{row.place}: this does not say which {game.stream_noun} it is from", "stream")
        streams.setdefault(min(named, default=0) if stream is None else stream, []).append(row)
    return streams


def _with_trials(cells: Sequence[str], reader: TitleReader, hints: Hints) -> tuple[str, ...]:
    """Return a row with the hinted number of trials beside each count that has none."""
    grid, filled = reader.grid, list(cells)
    if grid.trials_noun and hints.trials:
        for outcome in range(len(grid.outcomes)):
            if filled[grid.hits_at(outcome)] and not filled[grid.trials_at(outcome)]:
                filled[grid.trials_at(outcome)] = str(hints.trials)
    return tuple(filled)


def _account(rows: Sequence[PlacedRow], counted: CountedRows) -> Iterator[str]:
    """Say what became of every row."""

    def named(state: str) -> str:
        found = [row for row, its in zip(rows, counted.states, strict=True) if its == state]
        names = [f"{quoted(row.cells[0])} ({row.place})" if row.cells[0] else row.place for row in found]
        return words.listed(names) if names else ""

    if empty := named("empty"):
        yield f"No results are given for {empty}."
    if summaries := named("summary"):
        yield f"Not counted as a student: {summaries}."
    for remark in counted.remarks:
        yield f"{rows[remark.row].place.capitalize()} {remark.reason}."


def _counts(
    counted: CountedRows, stream: int, line: int, reader: TitleReader, doubts: Doubts
) -> Iterator[Count]:
    vocabulary, rates = reader.vocabulary, reader.game.class_rates(stream)
    for (title, rate), hits, of in zip(
        rates.items(), counted.hits.tolist(), counted.of.tolist(), strict=True
    ):
        # A title alone may not say which trials it counts, and the vocabulary knows of that doubt.
        subject = reader.named(title).subject if reader.grid.trials_noun else ""
        if of:
            yield Count(
                vocabulary.rate(Outcome(stream, subject), doubts.pick) if subject else rate, hits, of, line
            )
