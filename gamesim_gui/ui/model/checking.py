"""The window checks other people's results here, with the corrections that a person has made."""

from collections.abc import Callable, Sequence
from pathlib import Path
from threading import Event
from typing import Any

from PySide6.QtCore import QObject, QThread, Signal

from gamesim_gui.files.feedback import is_feedback
from gamesim_gui.files.hand_ins import papers_in
from gamesim_gui.grading.clean_table import clean_rows, clean_text, rows_of
from gamesim_gui.grading.doubts import Hints
from gamesim_gui.grading.judgement import Choice
from gamesim_gui.grading.students import Paper, Sheet, Student, by_student, graded
from gamesim_gui.grading.verdicts import Grader
from gamesim_gui.report.change import NO_CHANGE
from gamesim_gui.report.grid import Edit, Grid, Typed, written
from gamesim_gui.ui.kit.notice import Messages
from gamesim_gui.ui.model.jobs import Job
from gamesim_gui.ui.model.tab_model import TabModel

_MOST_ROWS = 5000


class _StopOfThisJob(Event):
    """This event is set when the job on the asking thread is cancelled.

    It lets one grader, and the odds that it keeps, serve one job after another.
    """

    def is_set(self) -> bool:
        job = QThread.currentThread()
        return isinstance(job, Job) and job.stop.is_set()


class Checking(QObject):
    graded = Signal()
    """This signal says that the students, or their marks, have changed."""

    def __init__(self, parent: QObject, tab: TabModel) -> None:
        super().__init__(parent)
        self._tab = tab
        self._corrections = tab.display.corrections
        self.messages = Messages(self)
        self.grader = Grader(tab.session.game, stop=_StopOfThisJob())
        self.hints = Hints()
        self.students: list[Student] = []
        self.is_typed = True
        """This is true if what is checked was typed or pasted, and not opened from files."""
        self._papers: Sequence[Paper] = []
        self._stale: set[str] = set()
        """These students' marks are still to be worked out."""
        self._job: Job | None = None

    def follow_rules(self) -> None:
        """Switch to the tab's present rules and stream, and grade every file not yet graded under them."""
        game = self._tab.session.game
        hints = Hints(self._tab.display.selected_stream.value)
        if game is not self.grader.game or hints != self.hints:
            self.grader = Grader(game, stop=_StopOfThisJob())
            self.hints = hints
            self._take(self._papers)
        elif self._stale:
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
        if self._job:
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
        self.stop()
        self._job = self._tab.jobs.start(work, done, self.messages.complain)

    # Corrections

    def is_corrected(self, sheet: Sheet) -> bool:
        return sheet.key in self._corrections.value

    def grid(self, sheet: Sheet) -> Grid:
        """Return a grid of the outcomes and counts that were read from a sheet, with any corrections."""
        key = sheet.key
        rows = clean_rows(self._corrections.value.get(key, "")) or sheet.rows

        def write(typed: Typed) -> Edit:
            self.correct(sheet, clean_text(written(rows, 3, typed)))
            return Edit(NO_CHANGE)

        refused = [each for each in sheet.judgements if each.verdict == "unreadable" and each.line]
        doubts = {((each.line or 0) - 2, 1): each.words for each in refused if self.is_corrected(sheet)}
        titles = ["Outcome", "Count", "Out of"]
        return Grid("Reading", titles, rows, write, grows_to=_MOST_ROWS, subject=key, doubts=doubts)

    def correct(self, sheet: Sheet, table: str | None) -> None:
        """Grade a corrected table in place of a sheet from now on. None goes back to the sheet itself."""
        key = sheet.key
        others = {other: kept for other, kept in self._corrections.value.items() if other != key}
        self._corrections.set(others if table is None else others | {key: table})
        self._stale.add(sheet.student)
        self._grade()

    def choose(self, sheet: Sheet, choice: Choice) -> None:
        """Read a sheet again with the hints of `choice`, and keep that reading as the sheet's correction."""
        text = self._corrections.value.get(sheet.key, sheet.text)
        grader = self.grader
        self._start(
            lambda _: rows_of(grader.ways_in.text(text)(choice.hints), grader.vocabulary),
            lambda rows: self.correct(sheet, clean_text(rows)),
        )
