"""The clean table, which is CSV with the titles `outcome,count,of`. Nothing in it is inferred.

It is what students are asked to print, and what a grader fills in for a file that cannot be read.
"""

import csv
import io
import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from gamesim_gui.analysis.measures import Mean
from gamesim_gui.analysis.rates import Rate
from gamesim_gui.classroom.vocabulary.doubts import Doubts, Hints
from gamesim_gui.classroom.vocabulary.lexicon import spelling
from gamesim_gui.classroom.vocabulary.outcomes import Outcome, Vocabulary
from gamesim_gui.classroom.vocabulary.tokens import SPACE, Number, tokens_of
from gamesim_gui.grading.reading import Count, PrintedResult, Problem, Reading, RunCounts, as_fraction
from gamesim_gui.text.cells import MAX_LINES, split_cells
from gamesim_gui.text.errors import InputError
from gamesim_gui.text.typed import quoted, read_cell_count, write_number

TITLES = ("outcome", "count", "of")
LISTING = "above average only"
"""A row with this name says that the rows under it list only the outcomes with above-average counts."""

_TITLE_LINE = re.compile(
    r"""^(?:.{0,300}[?:>])?\ *   # a prompt, whose answer was not echoed
    (?P<titles>"?(?:outcome|(?P<own>name))"?\ *(?P<gap>[,;\t|])\ *"?(?(own)hits|count)"?\ *(?P=gap)\ *"?of"?
    (?(own)(?:(?P=gap).*)?|[,;\t|\ ]*))\r?$   # GameSim's own CSV has other titles, and more of them""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)


class CleanTable(NamedTuple):
    titles_line: int
    rows: Sequence[Sequence[str]]
    """Each line's outcome, count and trials, and then any cells that it should not have."""
    around: str
    """The text with the table's own lines blank. That leaves any prompts, trace or console's remarks."""
    is_gamesims: bool
    """True of a CSV that GameSim wrote, and no student's program."""


def clean_table_in(text: str) -> CleanTable | None:
    """Return the clean table in a text, or GameSim's own CSV, or None if it has neither.

    A line under the titles that is prose, such as `Done` or `Run 2, seed 5`, is no row of the table.
    """
    if not (found := _TITLE_LINE.search(text)):
        return None
    start = found.start("titles")
    rows: list[Sequence[str]] = []
    around = [text[:start]]
    for cells in split_cells(text[start:], found["gap"])[1:]:
        is_a_row = len(cells) > 2 or (len(cells) == 2 and not any(map(str.isalpha, cells[1])))
        name, count, trials, *more = (*cells, "", "") if is_a_row else ("", "", "")
        rows.append([name, count, trials, *([] if found["own"] else filter(None, more))])
        around.append("" if is_a_row else f"{found['gap']} ".join(cells))
    return CleanTable(text.count("\n", 0, start) + 1, rows, "\n".join(around), bool(found["own"]))


def clean_text(rows: Sequence[Sequence[str]]) -> str:
    """Write rows as CSV text under the titles `outcome,count,of`, so that the first row is on line 2."""
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows([TITLES, *rows])
    return out.getvalue()


def reading_of_table(table: CleanTable, vocabulary: Vocabulary, hints: Hints) -> Reading:
    """Read every row of a clean table, or name the first that is not right."""
    doubts = Doubts(hints)
    if re.search(r"\d", table.around):
        doubts.assume("Only the table was read for counts, and not the lines around it.")
    reading = Reading([], doubts, own_rows=table.rows)
    if len(table.rows) > MAX_LINES:
        return reading._replace(problem=Problem(None, f"it has more than {MAX_LINES:,} lines"))
    blocks = [_Block({})]
    for line, row in enumerate(table.rows, table.titles_line + 1):
        name = row[0].lower()
        repeats_titles = name.endswith(TITLES[0]) and row[1].lower() == TITLES[1]
        if repeats_titles or name == LISTING or not any(row):
            blocks.append(_Block({}, is_listing=name == LISTING, may_go_on=name != LISTING))
            continue
        try:
            count = _count_in(row, line, vocabulary)
        except InputError as error:
            return reading._replace(problem=Problem.at(line, error))
        if count.measure.name in blocks[-1].counts:
            blocks.append(_Block({}))
        blocks[-1].counts[count.measure.name] = count
    tallies = _runs_of(blocks)
    problem = None if tallies else Problem.at(table.titles_line, "there are no rows under these titles")
    return reading._replace(tallies=tallies, problem=problem)


class _Block(NamedTuple):
    """Rows that stand together, by their outcomes."""

    counts: dict[str, Count]
    is_listing: bool = False
    may_go_on: bool = False
    """True if only a blank line or the titles part these rows from those before."""


def _runs_of(blocks: Sequence[_Block]) -> list[RunCounts]:
    """Join a block to the run before if it may go on, repeats no outcome, and has trials left to count."""
    runs = [blocks[0]]
    for block in blocks[1:]:
        so_far = runs[-1].counts
        counted = Counter[int]()
        for count in so_far.values():
            counted[count.measure.stream] += round(count.hits)
        are_new = so_far.keys().isdisjoint(block.counts)
        has_room = all(
            counted[each.measure.stream] < each.of or not each.hits for each in block.counts.values()
        )
        if block.may_go_on and are_new and has_room:
            so_far.update(block.counts)
        else:
            runs.append(block)
    return [RunCounts(list(run.counts.values()), run.is_listing) for run in runs if run.counts]


def _count_in(row: Sequence[str], line: int, vocabulary: Vocabulary) -> Count:
    name, figure, trials, *more = row
    if more:
        raise InputError("a row has three cells, so numbers must be written without commas")
    measure = _measure_named(name, vocabulary)
    if not (figure and trials):
        raise InputError(f"{quoted(name)} has no {'number under `of`' if figure else 'count'}")
    *said, number = [token for token in tokens_of(figure, line) if token != SPACE] or [""]
    is_a_mean = said == ["mean"] and isinstance(measure, Mean)
    if not isinstance(number, Number) or (said and not is_a_mean):
        raise InputError(f"{quoted(figure)} is not a count or a share")
    if is_a_mean:
        result = PrintedResult(Outcome(), [number], None, number)
    elif isinstance(measure, Rate) and (number.percent or 0 < number.value < 1):
        result = PrintedResult(Outcome(), [number], None, as_fraction(number))
    else:
        result = PrintedResult(Outcome(), [number], number, None)
    return result.counted(measure, read_cell_count(trials))


def _measure_named(name: str, vocabulary: Vocabulary) -> Rate | Mean:
    measures = vocabulary.game.measures
    if not name:
        raise InputError("this row has no outcome. Name one, or clear the row")
    with suppress(InputError):
        exact = _exact_names(vocabulary).get(spelling(tokens_of(name)))
        measure = measures.by_name[exact] if exact else measures.composed_rate(name)
        if isinstance(measure, Rate | Mean):
            return measure
        # Only the vocabulary knows an outcome that is no rate of the game's, such as a coin toss.
        return vocabulary.rate(Outcome(subject=name.lower()), lambda usual, _: usual)
    example = vocabulary.clean_name(measures.listed[0])
    raise InputError(
        f"{quoted(name)} is not the name of an outcome under these rules, as {example!r} is."
        " Rename the row, or remove it"
    )


@lru_cache(maxsize=8)
def _exact_names(vocabulary: Vocabulary) -> Mapping[tuple[str | float, ...], str]:
    """Map the `spelling` of each text that names a measure to that measure's own name."""
    measures = vocabulary.game.measures
    texts = [
        *vocabulary.spellings(),
        *((vocabulary.clean_name(rate), name) for name, rate in measures.rates.items()),
        *((name, name) for name in measures.by_name),
    ]
    return {spelling(tokens_of(text)): name for text, name in texts}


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
