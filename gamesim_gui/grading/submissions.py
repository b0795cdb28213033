"""Files paired with their verdicts, and the summary of them."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from gamesim_gui.grading.clean_table import clean_text
from gamesim_gui.grading.judgement import Judgement, unreadable
from gamesim_gui.report.tables import Column, Table
from gamesim_gui.text import words
from gamesim_gui.text.cells import Sheets
from gamesim_gui.text.errors import InputError


class Submission(NamedTuple):
    """A file's name with one verdict. A file has one for each table in it."""

    file: str
    judgement: Judgement

    @property
    def best_guess(self) -> str:
        """CSV of what is certain in an unreadable file, with blanks to fill in, or else ""."""
        found = self.judgement
        return clean_text(found.rows) if found.rows and found.verdict == "unreadable" else ""

    def json(self) -> dict[str, Any]:
        found = self.judgement
        read = [{"name": count.measure.name, "hits": count.hits, "of": count.of} for count in found.counts]
        games = found.trace.games if found.trace else None
        return {
            "file": self.file,
            "verdict": found.verdict,
            "p_value": found.p_value,
            "games": games,
            "line": found.line,
            "words": found.words,
            "read": read,
            "best_guess": self.best_guess or None,
        }


def judged_files(
    names: Iterable[str], read: Callable[[str], Sheets], judge: Callable[[Sheets], Sequence[Judgement]]
) -> Iterator[Submission]:
    """Judge each file. `read` gives a file's sheets, and `judge` the verdicts on them."""
    for name in names:
        try:
            sheets = read(name)
        except InputError as error:
            yield Submission(name, unreadable(error))
        else:
            yield from (Submission(name, found) for found in judge(sheets))


def summary(submissions: Sequence[Submission]) -> str:
    """Return a sentence that counts the files, and each kind of verdict."""
    files = len({each.file for each in submissions})
    verdicts = Counter(each.judgement.verdict for each in submissions)
    tables = f", with {len(submissions):,} tables" if len(submissions) > files else ""
    counted = ", ".join(f"{verdict} ({count:,})" for verdict, count in verdicts.most_common())
    return f"{words.counted(files, 'file')}{tables}: {counted}."


def submissions_table(submissions: Sequence[Submission]) -> Table:
    found = [each.judgement for each in submissions]
    p_values = [math.nan if each.p_value is None else each.p_value for each in found]
    lines = [each.line or math.nan for each in found]
    return Table(
        [
            Column("File", [each.file for each in submissions]),
            Column("Verdict", [each.verdict for each in found]),
            Column("Line", lines, lambda row: str(found[row].line or "")),
            Column(
                "p",
                p_values,
                lambda row: (
                    "" if math.isnan(p_values[row]) else words.p_value(p_values[row])[2:].lstrip("= ")
                ),
            ),
            Column("Details", [each.words.replace("\n", " ") for each in found], is_prose=True),
        ]
    )
