"""Test my counts."""

from PySide6.QtWidgets import QWidget

from gamesim_gui.analysis.fit import Fit
from gamesim_gui.grading.verdicts import fit_counts
from gamesim_gui.report.page import PageContent
from gamesim_gui.report.pages.fit import fit_content
from gamesim_gui.ui.dialogs.pasted import PastedDialog
from gamesim_gui.ui.kit.widgets import label, row
from gamesim_gui.ui.model.tab_model import TabModel
from gamesim_gui.ui.panels.page_view import PageView


class FitDialog(PastedDialog):
    def __init__(self, parent: QWidget, model: TabModel) -> None:
        intro = "Give a row to each outcome and its count, from a program or from a class's own tally."
        super().__init__(
            parent, model, "Test my counts", intro, f"{model.session.game.listed_rates.names[0]}, 12"
        )
        self.verdict = label(role="headline")
        self.page_view = PageView(model.look)
        self.page_view.table_button.setChecked(True)
        self.fill(
            (row((self.text, 2), (self.page_view.in_card(), 3)), 1), self.verdict, buttons=(self.open_button,)
        )

    def forget(self) -> None:
        self.verdict.clear()
        self.page_view.show_content(PageContent(None), "")

    def judge(self, text: str) -> None:
        game, known, stream = (
            self.model.session.game,
            self.model.session.odds,
            self.model.display.selected_stream.value,
        )

        def show(fit: Fit) -> None:
            self.verdict.setText(fit.answer)
            caption = f"{game.title}. {game.settings.describe()} {fit.words}"
            self.page_view.show_content(fit_content(fit, rows=10)._replace(note=fit.evidence), caption)

        self.start(
            lambda job: fit_counts(text, game, game.exact(job.stop) if known is None else known, stream), show
        )
