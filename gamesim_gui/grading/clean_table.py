"""The clean table, which is CSV with the titles `outcome,count,of`. Nothing in it is inferred.

It is what students are asked to print, and what a grader fills in for a file that cannot be read.
"""

import csv
import io
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from gamesim_gui.analysis.measures import Mean
from gamesim_gui.analysis.rates import Rate
from gamesim_gui.grading.counts import Count, Tally
from gamesim_gui.grading.doubts import Doubts, Hints, Problem
from gamesim_gui.grading.reader.lexicon import spelling
from gamesim_gui.grading.reader.reading import Reading
from gamesim_gui.grading.reader.recognisers import MAX_LINES
from gamesim_gui.grading.reader.results import Result, as_fraction
from gamesim_gui.grading.reader.tokens import SPACE, Number, tokens_of
from gamesim_gui.report.vocabulary import Outcome, Vocabulary
from gamesim_gui.text.cells import split_cells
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
    above: str
    """The text before the titles, such as prompts or a trace."""
    rows: Sequence[Sequence[str]]
    """Each row's outcome, count and trials, and then any cells that it should not have."""


def clean_table_in(text: str) -> CleanTable | None:
    """Return the clean table with which a text ends, or GameSim's own CSV, or None if it has neither."""
    if not (found := _TITLE_LINE.search(text)):
        return None
    start = found.start("titles")
    _, *rows = split_cells(text[start:], found["gap"])
    table = []
    for row in rows:
        name, count, trials, *more = *row, "", ""
        table.append([name, count, trials, *([] if found["own"] else filter(None, more))])
    return CleanTable(text[:start], table)


def clean_text(rows: Sequence[Sequence[str]]) -> str:
    """Write rows as CSV text under the titles `outcome,count,of`, so that the first row is on line 2."""
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows([TITLES, *rows])
    return out.getvalue()


def reading_of_table(table: CleanTable, vocabulary: Vocabulary, hints: Hints) -> Reading:
    """Read every row of a clean table, or name the first that is not right."""
    doubts = Doubts(hints)
    if re.search(r"\d", table.above):
        doubts.assume("Only the table was read for counts, and not the lines above it.")
    reading = Reading([], doubts, own_rows=table.rows)
    if len(table.rows) > MAX_LINES:
        return reading._replace(problem=Problem(None, f"it has more than {MAX_LINES:,} lines"))
    runs: list[dict[str, Count]] = [{}]
    listings = set()
    titles_line = table.above.count("\n") + 1
    for line, row in enumerate(table.rows, titles_line + 1):
        name = row[0].lower()
        is_blank = not any(map(str.isalnum, "".join(row)))  # or a rule, or the end of a fenced block
        repeats_titles = name.endswith(TITLES[0]) and row[1].lower() == TITLES[1]
        if is_blank or repeats_titles or name == LISTING:
            if name == LISTING:
                listings.add(len(runs))
            runs.append({})
            continue
        try:
            count = _count_in(row, line, vocabulary)
        except InputError as error:
            return reading._replace(problem=Problem.at(line, error))
        if count.measure.name in runs[-1]:
            runs.append({})
        runs[-1][count.measure.name] = count
    tallies = [Tally(list(run.values()), at in listings) for at, run in enumerate(runs) if run]
    problem = None if tallies else Problem.at(titles_line, "there are no rows under these titles")
    return reading._replace(tallies=tallies, problem=problem)


def _count_in(row: Sequence[str], line: int, vocabulary: Vocabulary) -> Count:
    name, figure, trials, *more = row
    if more:
        raise InputError("a row has three cells, so numbers must be written without commas")
    measure = _measure_named(name, vocabulary)
    if not (figure and trials):
        raise InputError(f"{quoted(name)} has no {'number under `of`' if figure else 'count'}")
    *said, number = [token for token in tokens_of(figure, line) if token != SPACE] or [""]
    if not isinstance(number, Number) or said not in ([], ["mean"] * isinstance(measure, Mean)):
        raise InputError(f"{quoted(figure)} is not a count or a share")
    result = Result(Outcome(), [number], number, None)
    if said:
        result = Result(Outcome(), [number], None, number)
    elif isinstance(measure, Rate) and (number.percent or 0 < number.value < 1):
        result = Result(Outcome(), [number], None, as_fraction(number))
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
    raise InputError(f"{quoted(name)} is not the name of an outcome under these rules, as {example!r} is")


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
