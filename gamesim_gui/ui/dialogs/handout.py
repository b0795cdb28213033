"""This dialog asks for a handout's question and whether it has the answers, and saves it."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt, Signal, Slot
from PySide6.QtWidgets import QCheckBox, QDialog, QLayout, QPlainTextEdit, QRadioButton, QWidget

from gamesim_gui.files.disk import write_whole
from gamesim_gui.report.change import Change
from gamesim_gui.report.handout_question import handout_question, remember_question
from gamesim_gui.report.page import Page
from gamesim_gui.report.pages.class_choice import has_class_work
from gamesim_gui.ui.export.figures import Figure
from gamesim_gui.ui.export.handout import handout_bytes
from gamesim_gui.ui.export.worksheet import worksheet_bytes
from gamesim_gui.ui.kit.prompts import save_as
from gamesim_gui.ui.kit.theme import MARGIN
from gamesim_gui.ui.kit.widgets import button, column, holding, label, row
from gamesim_gui.ui.model.snapshot import Snapshot


class HandoutDialog(QDialog):
    saved = Signal(str)
    """This signal carries a sentence that says where the file is."""

    def __init__(
        self,
        parent: QWidget,
        snapshot: Snapshot,
        pages: Sequence[Page],
        picture: Callable[[bool], Figure],
        apply: Callable[[Change], None],
    ) -> None:
        """Offer each page that has a chart, with the first ticked, and each that the class has filled."""
        super().__init__(parent)
        self.setWindowTitle("Handout or worksheet")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._snapshot = snapshot.with_answers(True)
        self._picture = picture
        self._apply = apply
        game = snapshot.run.game
        self.question = QPlainTextEdit(handout_question(game, snapshot.results.memories))
        self.question.setPlaceholderText(game.wording.question)
        self.question.setAccessibleName("Question")
        self.question.setTabChangesFocus(True)
        self.question.textChanged.connect(self._keep_question)
        line = parent.fontMetrics().height()
        self.question.setFixedSize(32 * line, 5 * line)
        contents = {page.name: self._snapshot.content(page) for page in pages}
        self._contents = {name: content for name, content in contents.items() if content.chart}
        self.boxes: dict[str, QCheckBox] = {}
        for page in pages:
            if page.name in self._contents:
                filled = page.of_lesson and (page.name != "class" or has_class_work(snapshot.results))
                is_first = not self.boxes
                self.boxes[page.name] = QCheckBox(page.full_title)
                self.boxes[page.name].setChecked(filled or (is_first and snapshot.run.total > 0))
        boxes = list(self.boxes.values())
        halves = (boxes[: (len(boxes) + 1) // 2], boxes[(len(boxes) + 1) // 2 :])
        self._charts = holding(row(*(column(*half, None, gap=4) for half in halves)))
        self._charts.setContentsMargins(2 * MARGIN, 0, 0, 0)
        self.worksheet = QRadioButton("A worksheet: one page to predict, tally and chart, with no answers")
        self.answers = QRadioButton("A handout, with the answers and charts")
        (self.answers if snapshot.show_answers else self.worksheet).setChecked(True)
        self.answers.toggled.connect(self._charts.setVisible)
        save = button("Save…", self.save, role="primary")
        save.setDefault(True)
        layout = column(
            label("Your question for these rules:"),
            self.question,
            self.worksheet,
            self.answers,
            self._charts,
            row(None, button("Close", self.reject), save),
            margin=MARGIN,
        )
        layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self.setLayout(layout)
        self._charts.setVisible(snapshot.show_answers)

    @Slot()
    def _keep_question(self) -> None:
        snapshot = self._snapshot
        self._apply(
            remember_question(snapshot.run.game, snapshot.results.memories, self.question.toPlainText())
        )

    def _pdf(self) -> bytes:
        snapshot = self._snapshot
        game = snapshot.run.game
        question = self.question.toPlainText().strip() or game.wording.question
        if not self.answers.isChecked():
            return worksheet_bytes(game, snapshot.results.stream, question, self._picture(False))
        chosen = [self._contents[name] for name, box in self.boxes.items() if box.isChecked()]
        return handout_bytes(snapshot, question, self._picture(True), chosen)

    def save(self) -> None:
        kind = "handout" if self.answers.isChecked() else "worksheet"
        name = f"{self._snapshot.run.game.name}-{kind}.pdf"
        if path := save_as(self, f"Save the {kind}", name, lambda path: write_whole(path, self._pdf())):
            self.saved.emit(f"Saved the {kind} as {path}")
            self.accept()
