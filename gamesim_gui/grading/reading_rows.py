"""A reading as the rows of a clean table, for a person to check or to fill in."""

import math
from collections.abc import Sequence

from gamesim_gui.analysis.measures import Mean
from gamesim_gui.classroom.vocabulary.outcomes import Vocabulary
from gamesim_gui.grading.clean_table import LISTING, TITLES
from gamesim_gui.grading.reading import PrintedResult, Reading
from gamesim_gui.text.typed import write_number


def rows_of(
    reading: Reading, vocabulary: Vocabulary, lacks_only_trials: bool = False
) -> Sequence[Sequence[str]]:
    """Return what was read as (outcome, count, trials) rows, with a blank row between runs.

    Those of a refused file hold only what is certain, and always have a blank that must be filled.
    """
    if reading.own_rows is not None:
        return [row if len(row) == len(TITLES) else (row[0], "", "") for row in reading.own_rows]
    rows: list[Sequence[str]] = []
    for results, is_listing in reading.found:
        if is_listing or rows:
            rows.append((LISTING if is_listing else "", "", ""))
        for result in results:
            if not result.measure:
                continue
            cells = (_count_cell(result), "" if result.of is None else str(result.of))
            is_certain = not reading.problem or lacks_only_trials or _is_certain(result, reading)
            rows.append((vocabulary.clean_name(result.measure), *(cells if is_certain else ("", ""))))
    if reading.problem:
        return _with_blanks(rows, reading, vocabulary)
    counts = (count for tally in reading.tallies for count in tally.counts)
    return rows or [
        (vocabulary.clean_name(each.measure), write_number(each.hits), str(each.of)) for each in counts
    ]


def _with_blanks(
    rows: Sequence[Sequence[str]], reading: Reading, vocabulary: Vocabulary
) -> list[Sequence[str]]:
    """Add a row with no outcome for each number that was not understood, and see that a blank is left."""
    placed = {number for results, _ in reading.found for each in results for number in each.numbers}
    strays = [
        ("", number.text, "")
        for number, mark in reading.marks.items()
        if mark and mark.state == "unexplained" and number not in placed
    ]
    results = [row for row in rows if row[0] not in ("", LISTING)]
    if any(count for _, count, _ in results) and (strays or not all(map(all, results))):
        return [*rows, *strays]
    names = dict.fromkeys(row[0] for row in rows if row[0]) if results else _usual_names(reading, vocabulary)
    return [*((name, "", "") for name in names), *strays]


def _usual_names(reading: Reading, vocabulary: Vocabulary) -> list[str]:
    """Return the names of the game's main outcomes, with `?` for a stream that is not known."""
    game = vocabulary.game
    stream = reading.doubts.hints.stream
    names = [vocabulary.clean_name(rate) for rate in game.measures.class_rates(stream or 0).values()]
    if stream is None and len(game.rules) > 1:
        return [name.replace(game.stream_names[0], "?", 1) for name in names]
    return names


def _is_certain(result: PrintedResult, reading: Reading) -> bool:
    """Say whether a result stands by itself, as `stay 331 of 1000` does, whatever else its file holds."""
    doubts = reading.doubts
    mark = reading.marks.get(result.numbers[0])
    is_in_doubt = doubts.noted or doubts.guessed or doubts.strange_word
    return result.has_own_trials and bool(mark and mark.state == "used") and not is_in_doubt


def _count_cell(result: PrintedResult) -> str:
    """Write a result for the count column: as its count, or else as a mean or a per cent."""
    if result.count or not result.share:
        return f"{'$' * result.numbers[0].money}{write_number(result.numbers[0].value)}"
    is_a_mean = isinstance(result.measure, Mean)
    scale = 1 if is_a_mean else 100
    decimals = max(0, round(-math.log10(result.share.step * scale)))
    digits = f"{result.share.value * scale:.{decimals}f}"
    return f"mean {digits}" if is_a_mean else f"{digits}%"
