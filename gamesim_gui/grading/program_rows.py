"""Turning the counts that a program printed into rows of the class's grid."""

from collections import Counter
from collections.abc import Iterator, Sequence

from gamesim_gui.analysis.rates import Rate
from gamesim_gui.classroom.rows import cells_of_counts
from gamesim_gui.classroom.tables.placing import PlacedRow
from gamesim_gui.classroom.vocabulary.doubts import Hints
from gamesim_gui.grading.reading import Count, Reading, RunCounts
from gamesim_gui.grading.series import series_of
from gamesim_gui.grading.verdicts import Grader, counts_in_words
from gamesim_gui.report.game import Game
from gamesim_gui.text.errors import InputError
from gamesim_gui.text.words import sentences


def program_rows(text: str, game: Game, stream: int) -> tuple[list[PlacedRow], str]:
    """Return the grid's rows for a program's output, and words for what was read.

    `stream` is for counts that name none.
    """
    grader = Grader(game)
    hints = Hints(stream)
    read = grader.ways_in.text(text)
    usual = read(hints)
    readings = [usual, *(read(hints.read(way)) for way in usual.doubts.noted)]
    reading = next((each for each in readings if _fills_grid(each, game)), None)
    if reading is None and usual.problem:
        raise InputError(usual.problem.words)
    if reading is None:
        count = usual.tallies[0].counts[0]
        raise InputError(f"line {count.line}: the class's grid has no column for {count.measure.label!r}")
    # Runs that may share their trials would count them twice, so only the largest is added.
    series = list(series_of(reading.tallies, grader.odds, hints))
    runs = [run for each in series for run in (each.runs if len(each.tested) == 1 else [each.largest])]
    taken = [doubt.taken.meaning for doubt in reading.doubts.noted.values() if doubt.even]
    said = sentences(
        counts_in_words(series[0].largest.counts),
        "Of its runs, which may share trials, only the largest was added."
        if len(series[0].tested) > 1
        else "",
        *reading.doubts.assumed,
        *(f"This takes it that {claim}." for claim in [*taken, *reading.doubts.guessed]),
        "Correct it in the grid if need be.",
    )
    return [row for run in runs for row in _rows(run.counts, game)], said


def _column(count: Count, game: Game) -> str | None:
    """Return the name of the grid's column that holds all of a count's trials, if one does."""
    rate = count.measure
    if not isinstance(rate, Rate):
        return None
    columns = game.measures.class_rates(rate.stream).values()
    if game.measures.class_counts_trials:
        return next((each.name for each in columns if each.name == rate.name), None)
    return next((each.name for each in columns if set(rate.hits) <= set(each.hits)), None)


def _fills_grid(reading: Reading, game: Game) -> bool:
    """Say whether a file was read without a problem, and each run gives whole rows of a class's grid."""

    def fills(tally: RunCounts) -> bool:
        kept = [count for count in tally.counts if _column(count, game)]
        trials = sum({count.measure.stream: count.of for count in kept}.values())
        slack = sum(count.below + count.above for count in kept)
        return bool(kept) and (
            game.measures.class_counts_trials or abs(sum(count.hits for count in kept) - trials) <= slack
        )

    return not reading.problem and all(map(fills, reading.tallies))


def _rows(counts: Sequence[Count], game: Game) -> Iterator[PlacedRow]:
    for stream in sorted({count.measure.stream for count in counts}):
        hits = Counter[str]()
        of = {}
        for count in counts:
            if count.measure.stream == stream and (column := _column(count, game)):
                hits[column] += int(count.hits)
                of[column] = count.of
        yield PlacedRow(f"line {counts[0].line}", stream, cells_of_counts(game, stream, "", hits, of))
