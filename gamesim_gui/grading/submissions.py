"""A class's files, each with its verdicts."""

import glob
import math
import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from gamesim_gui.grading.verdicts import Judgement
from gamesim_gui.report.tables import Column, Table
from gamesim_gui.text import words
from gamesim_gui.text.errors import InputError
from gamesim_gui.text.typed import quoted


class Submission(NamedTuple):
    """A file has one of these for each table in it."""

    file: str
    judgement: Judgement
    sheet: str = ""

    def json(self) -> dict[str, Any]:
        found = self.judgement
        read = [{"name": name, "hits": hits, "of": of} for name, (hits, of) in found.read.items()]
        games = found.trace.games if found.trace else None
        return {
            "file": self.file,
            "verdict": found.verdict,
            "p_value": found.p_value,
            "games": games,
            "line": found.line,
            "words": found.words,
            "read": read,
        }


def files_named(names: Iterable[str]) -> Iterator[str]:
    """Folders are opened, and wildcards are expanded here because Windows's shell does not. Hidden
    files stay out.
    """
    for name in names:
        for match in [name] if os.path.lexists(name) else sorted(glob.glob(name, recursive=True)) or [name]:  # noqa: PTH207
            inside = sorted(
                path
                for path in Path(match).rglob("*")
                if path.is_file() and not _is_hidden(path.relative_to(match))
            )
            yield from map(str, inside) if inside else [match]


def _is_hidden(path: Path) -> bool:
    return any(part.startswith((".", "__")) for part in path.parts)


def graded(
    names: Iterable[str],
    read: Callable[[str], Mapping[str, str]],
    judge: Callable[[str, str], list[Judgement]],
) -> Iterator[Submission]:
    """Judge each sheet of each file. `read` gives a file's sheets by name."""
    for name in names:
        try:
            sheets = read(name)
        except InputError as error:
            yield Submission(name, Judgement.unreadable(error))
            continue
        for sheet, text in sheets.items():
            for found in judge(text, sheet):
                said = f"Sheet {quoted(sheet)}: {found.words}" if len(sheets) > 1 else found.words
                yield Submission(name, replace(found, words=said), sheet)


def summary(submissions: Sequence[Submission]) -> str:
    files, verdicts = (
        len({each.file for each in submissions}),
        Counter(each.judgement.verdict for each in submissions),
    )
    tables = f", with {len(submissions):,} tables" if len(submissions) > files else ""
    return (
        f"{words.counted(files, 'file')}{tables}:"
        f" {', '.join(f'{verdict} ({count:,})' for verdict, count in verdicts.most_common())}."
    )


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
            Column("Details", [each.words.replace("\n", " ") for each in found]),
        ]
    )
