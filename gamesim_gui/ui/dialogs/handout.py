"""This dialog asks what goes in a handout, and saves it."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QWidget

from gamesim_gui.files.disk import write_whole
from gamesim_gui.report.page import Page, PageContent
from gamesim_gui.report.pages.class_choice import has_class_work
from gamesim_gui.ui.export.figures import Figure
from gamesim_gui.ui.export.handout import Handout, handout_bytes
from gamesim_gui.ui.kit.prompts import save_as
from gamesim_gui.ui.kit.theme import MARGIN
from gamesim_gui.ui.kit.widgets import button, column, label, row
from gamesim_gui.ui.model.snapshot import Snapshot


class HandoutDialog(QDialog):
    def __init__(
        self, parent: QWidget, snapshot: Snapshot, pages: Sequence[Page], picture: Callable[[bool], Figure]
    ) -> None:
        """Offer each page that has a chart, with the first ticked, and each that the class has filled."""
        super().__init__(parent)
        self.setWindowTitle("Export handout")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._snapshot = snapshot
        self._picture = picture
        self._pages = {page.name: page for page in pages if snapshot.with_answers(True).content(page).chart}
        self.boxes = {name: QCheckBox(page.full_title) for name, page in self._pages.items()}
        for name, box in self.boxes.items():
            filled = self._pages[name].of_lesson and (name != "class" or has_class_work(snapshot.results))
            box.setChecked(filled or (name == pages[0].name and snapshot.run.total > 0))
        self.answers = QCheckBox("With the answers: the headline, the notes and the exact values")
        self.answers.setChecked(snapshot.show_answers)
        self.answers.toggled.connect(self._offer_charts)
        self._offer_charts(self.answers.isChecked())
        save = button("Save…", self.save, role="primary")
        save.setDefault(True)
        intro = label(
            "The handout has the question, the rules, the seed, the game's picture and these charts:"
        )
        self.setLayout(
            column(
                intro,
                *self.boxes.values(),
                None,
                self.answers,
                row(None, button("Cancel", self.reject), save),
                margin=MARGIN,
            )
        )

    def _offer_charts(self, answers: bool) -> None:
        """Enable only the pages that still have a chart, since some charts are nothing but answers."""
        for name, box in self.boxes.items():
            box.setEnabled(self._snapshot.with_answers(answers).content(self._pages[name]).chart is not None)

    def save(self) -> None:
        answers = self.answers.isChecked()
        snapshot = self._snapshot.with_answers(answers)
        game = self._snapshot.run.game
        contents = [
            snapshot.content(self._pages[name]) for name, box in self.boxes.items() if box.isChecked()
        ]
        handout = Handout(
            game.title,
            game.wording.question,
            snapshot.caption.removeprefix(f"{game.title}: "),
            self._picture(answers),
            snapshot.headline(PageContent(None)) if answers and snapshot.run.total else None,
            [content for content in contents if content.chart],
        )
        if save_as(
            self,
            "Export handout",
            f"{game.name}-handout.pdf",
            lambda path: write_whole(path, handout_bytes(handout)),
        ):
            self.accept()
