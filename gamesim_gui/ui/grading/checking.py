"""Checking other people's results in the window, with the corrections that a person has made."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from threading import Event
from typing import Any

from PySide6.QtCore import QObject, QThread, Signal

from gamesim_gui.classroom.vocabulary.doubts import Hints
from gamesim_gui.engine.settings import Settings, SettingsError
from gamesim_gui.grading.clean_table import clean_table_in, clean_text
from gamesim_gui.grading.gradebook import is_feedback
from gamesim_gui.grading.hand_ins import papers_in
from gamesim_gui.grading.judgement import Alternative
from gamesim_gui.grading.students import IGNORED, Paper, Sheet, Student, by_student, graded
from gamesim_gui.grading.verdicts import Grader
from gamesim_gui.report.change import NO_CHANGE
from gamesim_gui.report.grid import Edit, Grid, Typed, written
from gamesim_gui.ui.kit.notice import Messages
from gamesim_gui.ui.model.jobs import Job, JobSlot
from gamesim_gui.ui.tab_model import TabModel

_MOST_ROWS = 5000


class _StopOfThisJob(Event):
    """An event that is set when the job on the asking thread is cancelled.

    It lets one grader, and the odds that it keeps, serve one job after another.
    """

    def is_set(self) -> bool:
        job = QThread.currentThread()
        return isinstance(job, Job) and job.stop.is_set()


class Checking(QObject):
    graded = Signal()
    """Emitted when the students, or their marks, have changed."""

    def __init__(self, parent: QObject, tab: TabModel) -> None:
        super().__init__(parent)
        self._tab = tab
        self._corrections = tab.display.corrections
        self.messages = Messages(self)
        game = type(tab.session.game)()
        with suppress(SettingsError):  # a state that was edited by hand
            game = type(game)(game.settings.read(tab.display.grading_rules.value))
        self.grader = Grader(game, stop=_StopOfThisJob())
        """The grader, whose game holds the rules for grading. Those are separate from the tab's rules."""
        self.hints = Hints()
        self.students: list[Student] = []
        self.is_typed = True
        """True if what is checked was typed or pasted, and not opened from files."""
        self._papers: Sequence[Paper] = []
        self._stale: set[str] = set()
        """The students whose marks are still to be worked out."""
        self._job = JobSlot(tab.jobs)

    def use_rules(self, settings: Settings) -> None:
        self._tab.display.grading_rules.set(settings.model_dump(mode="json", exclude_defaults=True))
        self.grader = Grader(type(self.grader.game)(settings), stop=_StopOfThisJob())
        self.use_stream(None)

    def use_stream(self, stream: int | None) -> None:
        """Grade everything again, with results that name no stream taken to be from this one, if any."""
        self.hints = Hints(stream)
        self._take(self._papers)

    def resume(self) -> None:
        """Grade whatever was left when the work was last stopped."""
        if self._stale:
            self._grade()

    def check_text(self, text: str) -> None:
        self.is_typed = True
        self._take([Paper("", "", lambda: {"": text})] if text.strip() else [])

    def open_files(self, paths: Sequence[Path]) -> None:
        def opened(papers: Sequence[Paper]) -> None:
            self.is_typed = False
            self._take(papers)
            if not papers:
                self.messages.complain("There are no files there.")

        self._start(lambda _: papers_in(paths, is_feedback), opened)

    def stop(self) -> None:
        self._job.cancel()

    def _take(self, papers: Sequence[Paper]) -> None:
        self._papers = papers
        self._stale = {paper.student for paper in papers}
        self.students = []
        if not (self.is_typed and papers):  # a verdict stays on show while the next is typed
            self.graded.emit()
        self._grade()

    def _grade(self) -> None:
        papers = [paper for paper in self._papers if paper.student in self._stale]
        grader = self.grader
        hints = self.hints
        corrections = self._corrections.value

        def work(_: Job) -> list[Student]:
            return [graded(own, grader, hints, corrections) for own in by_student(papers).values()]

        if len(self._stale) > 1:
            self.messages.say("Checking…")
        self._start(work, self._show_marks)

    def _show_marks(self, students: Sequence[Student]) -> None:
        by_name = {student.name: student for student in (*self.students, *students)}
        self.students = list(by_name.values())
        self._stale = set()
        self.graded.emit()

    def _start(self, work: Callable[[Job], Any], done: Callable[[Any], object]) -> None:
        self._job.start(work, done, self.messages.complain)

    # Corrections

    def is_ignored(self, sheet: Sheet) -> bool:
        return self._corrections.value.get(sheet.key) == IGNORED

    def is_corrected(self, sheet: Sheet) -> bool:
        return sheet.key in self._corrections.value and not self.is_ignored(sheet)

    def grid(self, sheet: Sheet) -> Grid:
        """Return a grid of the outcomes and counts that were read from a sheet, with any corrections."""
        key = sheet.key
        corrected = clean_table_in(self._corrections.value.get(key, ""))
        rows = corrected.rows if corrected else sheet.rows

        def write(typed: Typed) -> Edit:
            self.correct(sheet, clean_text(written(rows, 3, typed)))
            return Edit(NO_CHANGE)

        doubts = {}
        for each in sheet.judgements if corrected else ():
            row = (each.line or 0) - 2
            if each.verdict == "unreadable" and row in range(len(rows)):
                doubts[row, rows[row].index("") if "" in rows[row] else 1] = each.words
        titles = ["Outcome", "Count", "Out of"]
        return Grid("Reading", titles, rows, write, grows_to=_MOST_ROWS, subject=key, doubts=doubts)

    def correct(self, sheet: Sheet, table: str) -> None:
        """Grade a clean table in place of a sheet, or ignore it for `IGNORED`, or go back to it for ""."""
        self._say_by_hand(sheet.student, sheet.key, table)

    def set_verdict(self, student: Student, verdict: str) -> None:
        """Overrule a student's verdict, or with "", go back to that of the files."""
        self._say_by_hand(student.name, student.key, verdict)

    def _say_by_hand(self, student: str, key: str, said: str) -> None:
        others = {other: kept for other, kept in self._corrections.value.items() if other != key}
        self._corrections.set(others | {key: said} if said else others)
        self._stale.add(student)
        self._grade()

    def choose(self, sheet: Sheet, choice: Alternative) -> None:
        """Read a sheet again with the hints of `choice`, and keep that reading as the sheet's correction."""
        text = self._corrections.value.get(sheet.key, sheet.text)
        grader = self.grader
        self._start(
            lambda _: grader.judged([(text, choice.hints)])[0][0].rows,
            lambda rows: self.correct(sheet, clean_text(rows)),
        )
