"""This module gives each student one mark, from all of their files."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from types import MappingProxyType
from typing import Any, NamedTuple

from gamesim_gui.analysis.stats import LEVEL
from gamesim_gui.grading.doubts import Hints
from gamesim_gui.grading.judgement import FAULTS, Judgement, unreadable
from gamesim_gui.grading.reader.ledger import Mark
from gamesim_gui.grading.reader.tokens import Number
from gamesim_gui.grading.submissions import Submission
from gamesim_gui.grading.verdicts import Grader
from gamesim_gui.report.tables import Column, Table
from gamesim_gui.text import words
from gamesim_gui.text.cells import Sheets
from gamesim_gui.text.errors import InputError, NoTraceError


class Paper(NamedTuple):
    """A paper is one of a student's files."""

    student: str
    name: str
    read: Callable[[], Sheets]
    """This gives the text of each of the file's sheets, by name, or raises InputError."""
    skipped: str = ""
    """For a file that is not to be read, this says what kind it is, such as `source code`."""


class Sheet(NamedTuple):
    """A sheet holds a student's text file, or one sheet of a workbook, with its text and its verdicts."""

    student: str
    name: str
    text: str
    judgements: Sequence[Judgement]
    rows: Sequence[Sequence[str]] = ()
    """These (outcome, count, trials) rows are what was read from the sheet, or the best guess at it."""
    marks: Mapping[Number, Mark | None] = {}

    @property
    def key(self) -> str:
        """This digest identifies the sheet by its student, its name and its text.

        The text is not enough, since a whole class may hand in the same README.
        """
        return sha256(json.dumps([self.student, self.name, self.text]).encode()).hexdigest()[:32]


class Student(NamedTuple):
    name: str
    sheets: Sequence[Sheet]
    skipped: Mapping[str, str]
    """This maps the name of each file that was not judged to the reason, such as `a picture`."""

    @property
    def findings(self) -> list[Submission]:
        return [Submission(sheet.name, each) for sheet in self.sheets for each in sheet.judgements]

    @property
    def verdict(self) -> str:
        verdicts = {each.judgement.verdict for each in self.findings}
        if verdicts & FAULTS:
            return "fails"
        return "unreadable" if "unreadable" in verdicts or not verdicts else "passes"

    @property
    def is_untested(self) -> bool:
        """This is true if the student passes only because there are too few trials to fail."""
        return {each.judgement.verdict for each in self.findings} == {"too few"}

    @property
    def words(self) -> str:
        """These words tell the findings that decide the student's verdict."""
        deciding = {"fails": FAULTS, "unreadable": {"unreadable"}}.get(self.verdict)
        said = _told([each for each in self.findings if not deciding or each.judgement.verdict in deciding])
        return " ".join(said) or words.sentences("No results were found.", self.skipped_words)

    @property
    def skipped_words(self) -> str:
        named = [f"{name} ({reason})" for name, reason in self.skipped.items()]
        return f"Skipped: {words.some(named, 10)}." if named else ""

    @property
    def feedback(self) -> str:
        """This is a short text to send back to the student."""
        opening = {
            "passes": "Your results pass.",
            "fails": "Your results show a fault.",
            "unreadable": "Your results could not all be read.",
        }
        headline = (
            "No fault was found, but nothing could be tested." if self.is_untested else opening[self.verdict]
        )
        parts = [f"{self.name}\n{headline}", *_told(self.findings), self.skipped_words]
        return "\n\n".join(filter(None, parts)) + "\n"

    def json(self) -> dict[str, Any]:
        return {
            "student": self.name,
            "verdict": self.verdict,
            "words": self.words,
            "findings": [each.json() for each in self.findings],
            "skipped": [{"file": name, "reason": reason} for name, reason in self.skipped.items()],
        }


def _told(findings: Sequence[Submission]) -> list[str]:
    """Return each finding's feedback after the name of its file, without repeats."""
    return list(dict.fromkeys(f"{each.file}: {each.judgement.feedback}" for each in findings))


def by_student(papers: Iterable[Paper]) -> dict[str, list[Paper]]:
    grouped: dict[str, list[Paper]] = {}
    for paper in papers:
        grouped.setdefault(paper.student, []).append(paper)
    return grouped


def graded(
    papers: Sequence[Paper],
    grader: Grader,
    hints: Hints,
    corrections: Mapping[str, str] = MappingProxyType({}),
) -> Student:
    """Judge all of one student's files. `corrections` maps a `Sheet.key` to a table to judge in its place."""
    student = papers[0].student
    unjudged: list[tuple[Sheet, Hints]] = []
    sheets: list[Sheet] = []
    skipped = {paper.name: paper.skipped for paper in papers if paper.skipped}
    for paper in (paper for paper in papers if not paper.skipped):
        try:
            own = paper.read()
        except InputError as error:
            sheets.append(Sheet(student, paper.name, "", [unreadable(error)]))
            continue
        for sheet, text in own.items():
            name = f"{paper.name}, sheet {sheet}" if len(own) > 1 else paper.name
            if text is None:
                skipped[name] = "a hidden sheet"
                continue
            unjudged.append((Sheet(student, name, text, []), grader.ways_in.hints_for_sheet(sheet, hints)))
    judged = grader.judged([(corrections.get(each.key) or each.text, its) for each, its in unjudged])
    for (bare, its_hints), counts in zip(unjudged, judged, strict=True):
        is_corrected = bare.key in corrections
        reading = grader.ways_in.text(bare.text)(its_hints) if is_corrected else counts[0].reading
        findings = _findings(bare.text, [*map(_citing_rows, counts)] if is_corrected else counts, grader)
        sheets.append(
            bare._replace(judgements=findings, rows=counts[0].rows, marks=reading.marks if reading else {})
        )
    return Student(
        student, sheets, skipped | {each.name: "no results" for each in sheets if not each.judgements}
    )


def _citing_rows(found: Judgement) -> Judgement:
    """Reword an `unreadable` verdict on a corrected table, to cite its row and not a line of the file."""
    if found.verdict != "unreadable" or not found.line:
        return found
    line = f"line {found.line}:"
    row = f"row {found.line - 1} of the corrected table:"
    return replace(found, words=found.words.replace(line, row), feedback=found.feedback.replace(line, row))


def _findings(text: str, counts: Sequence[Judgement], grader: Grader) -> list[Judgement]:
    """Return the verdict on any trace in a text, and those of `counts` that are about actual results."""
    traces = []
    if grader.game.grading.check_trace:
        with suppress(NoTraceError):
            traces.append(grader.trace(text))
    found = [each for each in counts if each.has_results]
    # A few games that were checked point by point say no more by being counted.
    return traces + [each for each in found if not (traces and each.verdict == "too few")]


def class_summary(students: Sequence[Student]) -> str:
    verdicts = Counter(student.verdict for student in students)
    tested = sum(any(each.judgement.p_value is not None for each in student.findings) for student in students)
    counted = ", ".join(f"{verdict} ({count:,})" for verdict, count in verdicts.most_common())
    alarms = (
        f"Luck alone fails up to {LEVEL:.0%} of correct programs, so expect at most"
        f" {round(tested * LEVEL, 2):g} false alarms among the {tested:,} whose counts were tested."
    )
    untested = [student.name for student in students if student.is_untested]
    return words.sentences(
        f"{words.counted(len(students), 'student')}: {counted}.",
        f"With too few trials to test, these pass unchecked: {words.some(untested, 10)}." if untested else "",
        alarms if tested > 1 else "",
    )


def gradebook(students: Sequence[Student]) -> Table:
    return Table(
        [
            Column("Student", [student.name for student in students]),
            Column("Verdict", [student.verdict for student in students]),
            Column("Details", [student.words for student in students]),
        ]
    )
