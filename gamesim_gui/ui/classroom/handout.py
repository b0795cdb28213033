"""The handout with answers, and the dialog that saves it or a worksheet as a PDF."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal, Slot
from PySide6.QtWidgets import QCheckBox, QDialog, QLayout, QPlainTextEdit, QRadioButton, QWidget

from gamesim_gui.classroom.handout_question import handout_question, remember_question
from gamesim_gui.files.disk import write_whole
from gamesim_gui.report.change import Change
from gamesim_gui.report.game import caption_of
from gamesim_gui.report.page import Headline, Page, PageContent, Shows
from gamesim_gui.report.results import Results
from gamesim_gui.text.words import sentences
from gamesim_gui.ui.classroom.worksheet import worksheet_bytes
from gamesim_gui.ui.export.figures import Figure, chart_figure
from gamesim_gui.ui.export.printout import WIDTH, Printout, printed, text_height
from gamesim_gui.ui.kit.prompts import save_as
from gamesim_gui.ui.kit.theme import LIGHT, MARGIN
from gamesim_gui.ui.kit.widgets import button, column, holding, label, row
from gamesim_gui.ui.model.pages import ShownPages

_PICTURE_HEIGHT = 250
_CHART_HEIGHT = 330
_LARGE = 16
_SMALL = 12


class HandoutDialog(QDialog):
    saved = Signal(str)
    """Emitted with a sentence that says where the file is."""

    def __init__(
        self,
        parent: QWidget,
        shown: ShownPages,
        pages: Sequence[Page],
        results: Results,
        picture: Callable[[bool], Figure],
        apply: Callable[[Change], None],
    ) -> None:
        """Offer each page that has a chart, with the first ticked, and each that the class has filled."""
        super().__init__(parent)
        self.setWindowTitle("Handout or worksheet")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._results = results
        self._answer = shown.headline(PageContent(None), results, revealed=True)
        self._picture = picture
        self._apply = apply
        game = results.run.game
        self.question = QPlainTextEdit(handout_question(game, results.memories))
        self.question.setPlaceholderText(game.wording.question)
        self.question.setAccessibleName("Question")
        self.question.setTabChangesFocus(True)
        self.question.textChanged.connect(self._keep_question)
        line = parent.fontMetrics().height()
        self.question.setFixedSize(32 * line, 5 * line)
        self._contents: dict[str, PageContent] = {}
        self.boxes: dict[str, QCheckBox] = {}
        for page in pages:
            content = shown.content(page, results, revealed=True)
            if content.chart:
                headline = shown.headline(content, results, revealed=True)
                self._contents[page.name] = content._replace(headline=headline)
                is_filled = page.shows is Shows.LESSON and not content.is_blank
                is_first = not self.boxes
                self.boxes[page.name] = QCheckBox(page.full_title)
                self.boxes[page.name].setChecked(is_filled or (is_first and results.run.total > 0))
        boxes = list(self.boxes.values())
        halves = (boxes[: (len(boxes) + 1) // 2], boxes[(len(boxes) + 1) // 2 :])
        self._charts = holding(row(*(column(*half, None, gap=4) for half in halves)))
        self._charts.setContentsMargins(2 * MARGIN, 0, 0, 0)
        self.worksheet = QRadioButton("A worksheet: one page to predict, tally and chart, with no answers")
        self.answers = QRadioButton("A handout, with the answers and charts")
        (self.worksheet if shown.answers_hidden else self.answers).setChecked(True)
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
        self._charts.setVisible(self.answers.isChecked())

    @Slot()
    def _keep_question(self) -> None:
        results = self._results
        self._apply(remember_question(results.run.game, results.memories, self.question.toPlainText()))

    def _pdf(self) -> bytes:
        game = self._results.run.game
        question = self.question.toPlainText().strip() or game.wording.question
        if not self.answers.isChecked():
            return worksheet_bytes(game, self._results.stream, question, self._picture(False))
        chosen = [self._contents[name] for name, box in self.boxes.items() if box.isChecked()]
        return printed(game.title, partial(self._write, question, chosen))

    def _write(self, question: str, pages: Sequence[PageContent], printout: Printout) -> None:
        """Print the question, the rules, the game's picture, and some charts under their headlines."""
        run = self._results.run
        printout.text(run.game.title, 24, bold=True)
        printout.text(question, _LARGE)
        printout.text(caption_of(run).removeprefix(f"{run.game.title}: "), _SMALL, LIGHT.muted)
        printout.space()
        printout.figure(self._picture(True), _PICTURE_HEIGHT * 1.5, _PICTURE_HEIGHT)
        if run.total and self._answer not in [content.headline for content in pages]:
            _write_headline(printout, self._answer, 0)
        for content in pages:
            assert content.chart
            _write_headline(printout, content.headline, _CHART_HEIGHT + 5 + text_height(content.note, _SMALL))
            printout.figure(chart_figure(content.chart, "", padding=2, text_scale=1), WIDTH, _CHART_HEIGHT)
            printout.text(content.note, _SMALL)

    def save(self) -> None:
        kind = "handout" if self.answers.isChecked() else "worksheet"
        name = f"{self._results.run.game.name}-{kind}.pdf"
        if path := save_as(self, f"Save the {kind}", name, lambda path: write_whole(path, self._pdf())):
            self.saved.emit(f"Saved the {kind} as {path}")
            self.accept()


def _write_headline(printout: Printout, headline: Headline, below: float) -> None:
    """Write a headline on a page that also has room for the height `below` it."""
    detail = sentences(headline.detail, headline.exact)
    printout.space()
    printout.make_room(text_height(headline.answer, _LARGE, bold=True) + text_height(detail, _SMALL) + below)
    printout.text(headline.answer, _LARGE, bold=True)
    printout.text(detail, _SMALL)
