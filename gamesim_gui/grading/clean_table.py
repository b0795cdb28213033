"""The clean table, which is CSV with the titles `outcome,count,of`. Nothing in it is inferred.

It is what students are asked to print, and what a grader fills in for a file that cannot be read.
"""

import csv
import io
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
from gamesim_gui.text.typed import quoted, read_cell_count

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
