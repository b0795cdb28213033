"""Turns the counts that a program printed into rows of the class's grid."""

from collections import Counter
from collections.abc import Iterator, Sequence

from gamesim_gui.analysis.class_rows import cells_of_counts
from gamesim_gui.analysis.rates import Rate
from gamesim_gui.grading.class_table.placing import PlacedRow
from gamesim_gui.grading.counts import Count
from gamesim_gui.grading.doubts import Hints
from gamesim_gui.grading.readings import Reading
from gamesim_gui.grading.verdicts import Grader
from gamesim_gui.report.game import Game
from gamesim_gui.text.errors import InputError
from gamesim_gui.text.words import sentences


def program_rows(text: str, game: Game, stream: int) -> tuple[list[PlacedRow], str]:
    """Return the rows, and words for what was read. `stream` is for counts that name none."""
    rows, said = [], []
    for readings in Grader(game, Hints(stream)).readings(text):
        reading = next((each for each in readings if _fills_grid(each, game)), None)
        if reading is None:
            count = readings[0].counts[0]
            raise InputError(
                f"line {count.line}: the grid has no column for {count.measure.name}. Check results,"
                " in the Tools menu, can test it"
            )
        rows += [row for whose, counts in reading.rows for row in _rows(whose, counts, game)]
        taken = [
            f"This takes it that {doubt.taken.meaning}."
            for doubt in reading.doubts.noted.values()
            if doubt.even
        ]
        said.append(
            sentences(
                reading.said(),
                *(each.partition(" If they did not")[0] for each in reading.doubts.assumed),
                *taken,
            )
        )
    return rows, sentences(*said[:2], "Correct it in the grid if need be.")


def _column(count: Count, game: Game) -> str | None:
    """The one that holds all of a count's trials."""
    if not isinstance(rate := count.measure, Rate):
        return None
    columns = game.class_rates(rate.stream).values()
    if game.class_counts_trials:
        return next((each.name for each in columns if each.name == rate.name), None)
    return next((each.name for each in columns if set(rate.hits) <= set(each.hits)), None)


def _fills_grid(reading: Reading, game: Game) -> bool:
    kept = [count for count in reading.counts if _column(count, game)]
    trials = sum({count.measure.stream: count.of for count in kept}.values())
    return bool(kept) and (
        game.class_counts_trials
        or abs(sum(count.hits for count in kept) - trials)
        <= sum(count.slack + 1 for count in kept if count.slack)
    )


def _rows(name: str, counts: Sequence[Count], game: Game) -> Iterator[PlacedRow]:
    for stream in sorted({count.measure.stream for count in counts}):
        hits, of = Counter[str](), {}
        for count in counts:
            if count.measure.stream == stream and (column := _column(count, game)):
                hits[column] += int(count.hits)
                of[column] = count.of
        yield PlacedRow(f"line {counts[0].line}", stream, cells_of_counts(game, stream, name, hits, of))
