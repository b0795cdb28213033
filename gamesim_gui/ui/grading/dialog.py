"""The Check dialog: a class's marks, and under them one file beside its reading."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt, Slot
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QHideEvent, QShowEvent
from PySide6.QtWidgets import QCheckBox, QDialog, QWidget

from gamesim_gui.files.destinations import changed_by
from gamesim_gui.files.disk import MAX_BYTES, WriteError, write_files
from gamesim_gui.files.spreadsheet import save_table
from gamesim_gui.grading.clean_table import clean_text
from gamesim_gui.grading.games.catalogue import grading_of
from gamesim_gui.grading.gradebook import class_summary, coverage, details, feedback_files, gradebook
from gamesim_gui.grading.judgement import FAULTS, Judgement, worst
from gamesim_gui.grading.students import IGNORED, Sheet, Student
from gamesim_gui.grading.trace_verdict import Verdict, checked_trial
from gamesim_gui.report.tables import Table
from gamesim_gui.text import words
from gamesim_gui.ui.classroom.importer import ClassImporter
from gamesim_gui.ui.grading.checking import Checking
from gamesim_gui.ui.grading.marked_text import MarkedText, legend
from gamesim_gui.ui.grading.reading_pane import ReadingPane
from gamesim_gui.ui.grading.rules_bar import RulesBar
from gamesim_gui.ui.kit.notice import Message, Notice
from gamesim_gui.ui.kit.prompts import (
    Question,
    ask,
    choose_files,
    choose_folder,
    dropped_paths,
    save_as,
    warn,
)
from gamesim_gui.ui.kit.theme import MARGIN
from gamesim_gui.ui.kit.widgets import ComboBox, button, column, label, narrow, row, timer
from gamesim_gui.ui.panels.results.table import TableView
from gamesim_gui.ui.tab_model import TabModel

_PAUSE_IN_TYPING_MS = 300
_NO_SHEET = Sheet("", "", "")
_VERDICTS_BY_HAND = {"Verdict from the files": "", "Passes, by hand": "passes", "Fails, by hand": "fails"}


class CheckDialog(QDialog):
    """Checks results. A tab keeps the dialog, so what was typed is there when it is opened again."""

    def __init__(self, parent: QWidget, model: TabModel, importer: ClassImporter) -> None:
        super().__init__(parent)
        self.setWindowTitle("Check results")
        self.setAcceptDrops(True)
        self.resize(QSize(1040, 680).boundedTo(parent.window().size()))
        self._model = model
        self._importer = importer
        self.checking = Checking(self, model)
        self._sheet = _NO_SHEET
        self.rules = RulesBar(model, self.checking)
        self.summary, self._legend = (label(role="detail") for _ in range(2))
        self.verdict = ComboBox()
        self.verdict.setAccessibleName("This student's verdict")
        for title, verdict in _VERDICTS_BY_HAND.items():
            self.verdict.addItem(title, verdict)
        self.verdict.activated.connect(self._set_verdict)
        self.ignore = QCheckBox("Ignore this file")
        self.ignore.clicked.connect(
            lambda wanted: self.checking.correct(self._sheet, IGNORED if wanted else "")
        )
        self._legend.setTextFormat(Qt.TextFormat.RichText)
        self._legend.setWordWrap(False)
        self.marks = TableView()
        self.marks.setAccessibleName("A mark for each student")
        self.marks.selectionModel().currentRowChanged.connect(self._show_student)
        self.marks.horizontalHeader().sortIndicatorChanged.connect(self._show_student)
        self.file = narrow(ComboBox(), 12)
        self.file.setAccessibleName("File")
        self.file.activated.connect(self._show_sheet)
        self.text = MarkedText(model.appearance)
        kinds = "trace or counts" if grading_of(model.session.game).check_trace else "counts"
        self.text.setPlaceholderText(f"Paste a program's {kinds}, or drop a class's folder or zip here.")
        self.reading = ReadingPane(model, self.checking)
        self._pause = timer(self, _PAUSE_IN_TYPING_MS, self._check_typed, once=True)
        self.text.textChanged.connect(self._pause.start)
        self.answer = Notice(self.checking.messages, model.appearance, 5, dismissible=False)
        self.open_button = button(
            "Open files…", lambda: self.open_files(choose_files(self, "Open results", several=True))
        )
        folder = button(
            "Open folder…", lambda: self.open_files([*filter(None, [choose_folder(self, "Open results")])])
        )
        self.clear = button(
            "Clear", lambda: self.checking.check_text(""), "Put these files away, to paste a text"
        )
        self.export = button("Save gradebook…", self._save_gradebook)
        self.feedback = button("Save feedback…", self._save_feedback, "A text to send to each student")
        file_side = column((self.text, 1), self._legend, gap=4)
        overruling = row((self.file, 2), self.ignore, None, self.verdict)
        buttons = row(
            self.open_button,
            folder,
            self.clear,
            None,
            self.export,
            self.feedback,
            button("Close", self.reject),
        )
        panes = row((file_side, 3), (self.reading, 2))
        self.setLayout(
            column(
                self.rules,
                (self.marks, 2),
                self.summary,
                overruling,
                (panes, 3),
                self.answer,
                buttons,
                margin=MARGIN,
            )
        )
        self.checking.graded.connect(self._show_marks)
        self._show_marks()
        self.text.setFocus()

    def open_files(self, paths: Sequence[Path]) -> None:
        if paths:
            self._pause.stop()
            self.checking.open_files(paths)

    @Slot()
    def _check_typed(self) -> None:
        text = self.text.toPlainText()
        if len(text) > MAX_BYTES:
            self.checking.messages.complain(f"This is more than the limit of {MAX_BYTES // 2**20} MB.")
        else:
            self.checking.check_text(text)

    @property
    def _student(self) -> Student | None:
        students = self.checking.students
        order = self.marks.cells.order
        return students[order[max(0, self.marks.currentIndex().row())]] if students else None

    @Slot()
    def _show_marks(self) -> None:
        students = self.checking.students
        is_typed = self.checking.is_typed
        for part in (self.marks, self.summary):
            part.setVisible(len(students) > 1)
        for control in (self.verdict, self.export, self.feedback):
            control.setVisible(bool(students) and not is_typed)
        self.clear.setVisible(not is_typed)
        if is_typed and self.text.isReadOnly():
            self._put_text("")
        self.text.setReadOnly(not is_typed)
        self.summary.setText(class_summary(students) if students else "")
        # A correction can change the order, and the student on show must stay so.
        current = self.marks.currentIndex()
        student_at = self.marks.cells.order[current.row()] if current.isValid() else 0
        self.marks.show_table(Table(gradebook(students, self.checking.grader.game).columns[:3]))
        if students:
            self.marks.selectRow(self.marks.cells.order.index(min(student_at, len(students) - 1)))
        self._show_student()

    @Slot()
    def _show_student(self) -> None:
        student = self._student
        sheets = student.sheets if student else []
        keys = [sheet.key for sheet in sheets]
        at = keys.index(self._sheet.key) if self._sheet.key in keys else _deciding(sheets)
        self.file.clear()
        self.file.addItems([sheet.name for sheet in sheets])
        self.file.setCurrentIndex(at)
        for part in (self.file, self.ignore):
            part.setVisible(bool(sheets) and not self.checking.is_typed)
        self.verdict.setCurrentIndex(self.verdict.findData(student.verdict_by_hand if student else ""))
        self._show_sheet()

    @Slot()
    def _set_verdict(self) -> None:
        if student := self._student:
            self.checking.set_verdict(student, self.verdict.currentData())

    @Slot()
    def _show_sheet(self) -> None:
        student = self._student
        sheet = student.sheets[self.file.currentIndex()] if student and student.sheets else _NO_SHEET
        if not self.checking.is_typed and sheet.text != self._sheet.text:
            self._put_text(sheet.text)
        self._sheet = sheet
        self.text.show_marks(sheet.marks)
        self._legend.setText(legend(self._model.appearance.theme) if sheet.marks else "")
        is_only_a_trace = bool(sheet.judgements) and all(each.trace for each in sheet.judgements)
        self.ignore.setChecked(self.checking.is_ignored(sheet))
        self.reading.setVisible(
            self.checking.is_corrected(sheet) or (bool(sheet.text and sheet.rows) and not is_only_a_trace)
        )
        self.reading.show_sheet(sheet)
        if student and sheet.judgements:
            self._tell(sheet, student)
            return
        self.text.point_at(None)
        if self.checking.is_ignored(sheet):
            self.checking.messages.say("This file is ignored.")
        elif student and sheet.text and not sheet.rows and sheet.name in student.skipped:
            self.checking.messages.say(f"This file is skipped: {student.skipped[sheet.name]}.")
        elif sheet.text:
            self.checking.messages.complain("No results were found. You can type them in the table.")
        elif student:
            self.checking.messages.complain(details(student, self.checking.grader.game))
        else:
            self.checking.messages.clear()

    def _put_text(self, text: str) -> None:
        self.text.show_marks({})
        self.text.setPlainText("\n".join(text.splitlines()))
        self._pause.stop()

    def _tell(self, sheet: Sheet, student: Student) -> None:
        """Say a sheet's verdict, offer the next thing to do, and point at any line that is at fault."""
        first = worst(sheet.judgements)
        is_corrected = self.checking.is_corrected(sheet)
        action: tuple[str, Callable[[], object]] | None = None
        if first.trace:
            action = ("Step through it", partial(self._step_through, first.trace))
        elif first.counts:
            action = (
                "Add to Class",
                partial(self._add_to_class, clean_text(first.rows) if is_corrected else sheet.text),
            )
        others = [each.feedback for each in sheet.judgements if each is not first]
        said = words.sentences(
            _in_words(first, is_corrected),
            *dict.fromkeys(others),
            coverage(student, self.checking.grader.game),
        )
        is_amiss = first.verdict in (*FAULTS, "unreadable")
        self.checking.messages.set(Message(said, action, alarm=is_amiss))
        has_faulty_line = is_amiss and not first.counts and (first.trace or not is_corrected)
        self.text.point_at(first.line if has_faulty_line else None)

    def _leave_for_the_tab(self) -> None:
        """Close, and give the tab the rules for grading if its own differ. Undo there brings those back."""
        self.accept()
        settings = self.checking.grader.game.settings
        if not settings.plays_like(self._model.session.game.settings):
            self._model.commands.use_rules(settings)

    def _step_through(self, verdict: Verdict) -> None:
        self._leave_for_the_tab()
        trial, step = checked_trial(self._model.session.game, verdict)
        self._model.playback.inspect(trial, "checked", step)
        self._model.display.log.set(True)
        self._model.messages.set(Message(verdict.feedback, alarm=verdict.fault is not None))

    def _add_to_class(self, text: str) -> None:
        self._leave_for_the_tab()
        if (stream := self.checking.hints.stream) is not None:
            self._model.choices.chart_stream(stream)
        self._importer.add_text(text)

    def _save_gradebook(self) -> None:
        table = gradebook(self.checking.students, self.checking.grader.game)
        order = self.marks.cells.order
        save_as(self, "Save gradebook", "gradebook.csv", lambda path: save_table(table, path, order))

    def _save_feedback(self) -> None:
        if not (folder := choose_folder(self, "Save feedback in")):
            return
        files = feedback_files(self.checking.students, self.checking.grader.game, folder)

        def write() -> None:
            try:
                write_files(files)
            except WriteError as error:
                warn(self, str(error))
            else:
                self.checking.messages.say(f"Saved a text for each student in {folder}.")

        if changed := [path.name for path in changed_by(files)]:
            question = (
                f"Replace {words.some(changed, 3)}? Anything that was written there by hand would be lost."
            )
            ask(self, Question(question, {"&Replace": write}))
        else:
            write()

    def showEvent(self, event: QShowEvent) -> None:
        self.checking.resume()
        self.rules.catch_up()
        super().showEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.reading.table.editor.finish()
            self.checking.stop()
        super().hideEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(dropped_paths(event)))

    def dropEvent(self, event: QDropEvent) -> None:
        self.open_files(dropped_paths(event))


def _deciding(sheets: Sequence[Sheet]) -> int:
    """Return the place of the sheet that most needs attention.

    If no sheet has results, return the place of the one with the most numbers.
    """
    if found := [each for sheet in sheets for each in sheet.judgements]:
        return next(at for at, sheet in enumerate(sheets) if worst(found) in sheet.judgements)
    return max(range(len(sheets)), key=lambda at: len(sheets[at].marks), default=0)


def _in_words(judgement: Judgement, is_corrected: bool) -> str:
    if judgement.verdict != "unreadable":
        opening = "With your table: " if is_corrected and not judgement.trace else ""
        return opening + (judgement.brief or judgement.feedback)
    advice = " Mend the table beside the file." if judgement.rows and not is_corrected else ""
    return f"No verdict: {judgement.words.rstrip('.')}.{advice}"
