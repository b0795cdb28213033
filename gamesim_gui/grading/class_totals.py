"""A class's table as one reading: the totals of its rows, and what was left out."""

from collections.abc import Iterator, Sequence

from gamesim_gui.classroom.rows import CountedRows, count_rows
from gamesim_gui.classroom.tables.columns import match_columns
from gamesim_gui.classroom.tables.layout import ClassTable
from gamesim_gui.classroom.tables.meanings import TRIALS
from gamesim_gui.classroom.tables.placing import Placed, PlacedRow, placed_rows
from gamesim_gui.classroom.tables.titles import TitleReader
from gamesim_gui.classroom.vocabulary.doubts import Doubts, Hints
from gamesim_gui.classroom.vocabulary.outcomes import Outcome
from gamesim_gui.grading.reading import Count, Problem, Reading, RunCounts
from gamesim_gui.text import words
from gamesim_gui.text.errors import InputError, LackError
from gamesim_gui.text.typed import quoted


def reading_of_class(table: ClassTable, reader: TitleReader, hints: Hints) -> Reading:
    doubts = Doubts(hints)
    try:
        counts = _counts_of_class(table, reader, doubts)
    except InputError as error:
        return Reading([], doubts, Problem.of(error), has_results=not table.is_unfilled)
    return Reading([RunCounts(counts)], doubts)


def _counts_of_class(table: ClassTable, reader: TitleReader, doubts: Doubts) -> list[Count]:
    """Add up a table's rows. Raise InputError if any column or row is in doubt."""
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
    for stream, rows in _by_stream(placed, reader, doubts).items():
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


def _by_stream(placed: Placed, reader: TitleReader, doubts: Doubts) -> dict[int, list[PlacedRow]]:
    game = reader.game
    streams: dict[int, list[PlacedRow]] = {}
    named = [row.stream for row in placed.rows if row.stream is not None]
    for row in placed.rows:
        stream = doubts.usual_stream(game) if row.stream is None else row.stream
        if stream is None:
            state = count_rows(reader.grid, (tuple(row.cells),)).states[0]
            if state in ("counted", "in doubt"):
                cause = f"{row.place}: this does not say which {game.stream_noun} it is from"
                raise LackError(cause, "stream")
            stream = min(named, default=0)
        streams.setdefault(stream, []).append(row)
    return streams


def _with_trials(cells: Sequence[str], reader: TitleReader, hints: Hints) -> tuple[str, ...]:
    """Return a row with the hinted number of trials beside each count that has none."""
    grid = reader.grid
    filled = list(cells)
    if grid.trials_noun and hints.trials:
        for outcome in range(len(grid.outcomes)):
            if filled[grid.hits_at(outcome)] and not filled[grid.trials_at(outcome)]:
                filled[grid.trials_at(outcome)] = str(hints.trials)
    return tuple(filled)


def _account(rows: Sequence[PlacedRow], counted: CountedRows) -> Iterator[str]:
    """Yield sentences that name the rows which were empty, were not a student's, or deserve a second look."""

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
    vocabulary = reader.vocabulary
    rates = reader.game.measures.class_rates(stream)
    for (title, rate), hits, of in zip(
        rates.items(), counted.hits.tolist(), counted.of.tolist(), strict=True
    ):
        # A title alone may not say which trials it counts, and the vocabulary knows of that doubt.
        subject = reader.named(title).subject if reader.grid.trials_noun else ""
        if of:
            yield Count(
                vocabulary.rate(Outcome(stream, subject), doubts.pick) if subject else rate, hits, of, line
            )
