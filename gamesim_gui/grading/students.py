"""One mark for each student, from all of their files and from what a grader has said of them."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from pathlib import PurePath
from types import MappingProxyType
from typing import NamedTuple, TypeAlias

from gamesim_gui.classroom.vocabulary.doubts import Hints
from gamesim_gui.classroom.vocabulary.tokens import Number
from gamesim_gui.grading.clean_table import clean_table_in
from gamesim_gui.grading.judgement import FAULTS, Judgement, unreadable
from gamesim_gui.grading.power import BlindSpots
from gamesim_gui.grading.reading import NumberMark
from gamesim_gui.grading.submissions import Submission
from gamesim_gui.grading.verdicts import Grader
from gamesim_gui.text.cells import Sheets
from gamesim_gui.text.errors import InputError, NoResultsError, NoTraceError

IGNORED = "ignored"

Corrections: TypeAlias = Mapping[str, str]
"""A grader's word: a clean table or `IGNORED` under a `Sheet.key`, or a verdict under a `Student.key`."""


class Paper(NamedTuple):
    student: str
    name: str
    read: Callable[[], Sheets]
    """Gives the file's sheets. Raises NoResultsError for a file to skip, or else InputError."""
    student_id: str = ""


class Sheet(NamedTuple):
    """A student's text file, or one sheet of a workbook, with its text and its verdicts."""

    student: str
    name: str
    text: str
    judgements: Sequence[Judgement] = ()
    rows: Sequence[Sequence[str]] = ()
    """What was read from the sheet, as the rows of a clean table. A trace has none."""
    marks: Mapping[Number, NumberMark | None] = {}
    hints: Hints = Hints()

    @property
    def key(self) -> str:
        """A digest of the student, name and text. The text is not enough, as a class may share a README."""
        return _digest(self.student, self.name, self.text)

    @property
    def is_readme(self) -> bool:
        """True for a README, whose figures may be an example, a hope or an earlier run."""
        return "readme" in PurePath(self.name).name.lower()


class Student(NamedTuple):
    name: str
    id: str
    key: str
    """A digest of all that the student handed in, so that a verdict set by hand ends with new work."""
    sheets: Sequence[Sheet]
    skipped: Mapping[str, str]
    """The reason, such as `a picture`, for each file that was not judged, by its name."""
    by_hand: Sequence[str] = ()
    """Phrases that say which files a grader has ignored or corrected."""
    verdict_by_hand: str = ""

    @property
    def findings(self) -> list[Submission]:
        return [Submission(sheet.name, each) for sheet in self.sheets for each in sheet.judgements]

    @property
    def blind_spots(self) -> BlindSpots:
        return BlindSpots.shared_by([each.judgement.blind_spots for each in self.findings])

    @property
    def own_verdict(self) -> str:
        """The verdict that the files give, whatever a grader has set."""
        verdicts = {each.judgement.verdict for each in self.findings}
        if verdicts & FAULTS:
            return "fails"
        if "unreadable" in verdicts or not verdicts:
            return "unreadable"
        return "unchecked" if verdicts == {"too few"} or self.blind_spots.are_most else "passes"

    @property
    def verdict(self) -> str:
        return self.verdict_by_hand or self.own_verdict


def _digest(*parts: str) -> str:
    return sha256(json.dumps(parts).encode()).hexdigest()[:32]


def by_student(papers: Iterable[Paper]) -> dict[str, list[Paper]]:
    grouped: dict[str, list[Paper]] = {}
    for paper in papers:
        grouped.setdefault(paper.student, []).append(paper)
    return grouped


def graded(
    papers: Sequence[Paper], grader: Grader, hints: Hints, corrections: Corrections = MappingProxyType({})
) -> Student:
    name = papers[0].student
    sheets, skipped = _opened(papers, grader, hints)
    key = _digest(name, *skipped, *(sheet.key for sheet in sheets))
    said = {sheet.name: corrections[sheet.key] for sheet in sheets if sheet.key in corrections}
    by_hand = [f"{file} was {IGNORED if text == IGNORED else 'corrected'}" for file, text in said.items()]
    ignored = {file for file, text in said.items() if text == IGNORED}

    to_judge = [sheet for sheet in sheets if not sheet.judgements and sheet.name not in ignored]
    sources = _sources_of_counts(to_judge)
    counted = [sheet for sheet in to_judge if sheet in sources or sheet.name in said]
    found = grader.judged([(said.get(sheet.name, sheet.text), sheet.hints) for sheet in counted])
    counts = {sheet.name: each for sheet, each in zip(counted, found, strict=True)}

    for at, sheet in enumerate(sheets):
        if sheet.name in ignored:
            sheets[at] = sheet._replace(judgements=())
        elif not sheet.judgements:
            sheets[at] = _judged(sheet, counts.get(sheet.name, ()), grader, is_corrected=sheet.name in said)
            if not sheets[at].judgements:
                skipped[sheet.name] = "no results" if sheet.name in counts else _why_not_counted(sheet)
    return Student(name, papers[0].student_id, key, sheets, skipped, by_hand, corrections.get(key, ""))


def _opened(papers: Sequence[Paper], grader: Grader, hints: Hints) -> tuple[list[Sheet], dict[str, str]]:
    """Return a student's sheets, and why other files are skipped. One that fails to open has a verdict."""
    sheets = []
    skipped = {}
    for paper, file in zip(papers, _distinct(paper.name for paper in papers), strict=True):
        try:
            own = paper.read()
        except NoResultsError as error:
            skipped[file] = error.kind
            continue
        except InputError as error:
            sheets.append(Sheet(paper.student, file, "", [unreadable(error)]))
            continue
        for title, text in own.items():
            name = f"{file}, sheet {title}" if len(own) > 1 else file
            if text is None:
                skipped[name] = "a hidden sheet"
            else:
                sheets.append(
                    Sheet(paper.student, name, text, hints=grader.ways_in.hints_for_sheet(title, hints))
                )
    return sheets, skipped


def _sources_of_counts(sheets: Sequence[Sheet]) -> Sequence[Sheet]:
    """Return the outputs whose counts are a student's results: the clean tables, or else all of them."""
    outputs = [sheet for sheet in sheets if not sheet.is_readme]
    with_tables = [
        sheet
        for sheet in outputs
        if (table := clean_table_in(sheet.text)) and any(map(any, table.rows)) and not table.is_gamesims
    ]
    return with_tables or outputs


def _why_not_counted(sheet: Sheet) -> str:
    return "counts are not taken from a README" if sheet.is_readme else "the counts are in another file"


def _distinct(names: Iterable[str]) -> Iterator[str]:
    """Yield the names with a number on each repeat, as when two downloads are graded together."""
    seen = Counter[str]()
    for name in names:
        seen[name] += 1
        yield name if seen[name] == 1 else f"{name} ({seen[name]})"


def _judged(sheet: Sheet, counts: Sequence[Judgement], grader: Grader, is_corrected: bool) -> Sheet:
    """Return a sheet with the verdict on any trace in it, and those of `counts` that are about results."""
    if counts:
        reading = grader.ways_in.text(sheet.text)(sheet.hints) if is_corrected else counts[0].reading
        sheet = sheet._replace(rows=counts[0].rows, marks=reading.marks if reading else {})
    found = [_citing_rows(each) if is_corrected else _if_whole(each) for each in counts if each.has_results]
    if grader.grading.check_trace:
        with suppress(NoTraceError):
            trace = grader.trace(sheet.text, with_blind_spots=True)
            # A few traced games say no more by being counted, and an unclear trace needs one refusal.
            needless = ("too few", "unreadable") if trace.verdict == "unreadable" else ("too few",)
            found = [trace, *(each for each in found if each.verdict not in needless)]
    return sheet._replace(judgements=found)


def _if_whole(found: Judgement) -> Judgement:
    """Refuse to pass a student's own clean table if it leaves out trials, since it was to have them all."""
    if (
        found.reading
        and found.reading.own_rows is not None
        and found.is_partial
        and found.verdict not in FAULTS
    ):
        cause = f"line {found.line}: rows are missing, since the counts do not add up to the trials"
        return replace(unreadable(InputError(cause)), reading=found.reading)
    return found


def _citing_rows(found: Judgement) -> Judgement:
    """Reword an `unreadable` verdict on a corrected table, to cite its row and not a line of the file."""
    if found.verdict != "unreadable" or not found.line:
        return found
    line = f"line {found.line}:"
    row = f"row {found.line - 1} of the corrected table:"
    return replace(found, words=found.words.replace(line, row), feedback=found.feedback.replace(line, row))
