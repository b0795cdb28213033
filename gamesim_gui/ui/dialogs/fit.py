"""Test my counts."""

from typing import TYPE_CHECKING

from gamesim_gui.engine.fit import Fit
from gamesim_gui.engine.report import Sheet
from gamesim_gui.files.counts_fit import fit_counts
from gamesim_gui.ui.dialogs.pasted import PastedDialog
from gamesim_gui.ui.sheet_view import SheetView
from gamesim_gui.ui.widgets import label, row

if TYPE_CHECKING:
    from gamesim_gui.ui.tab import GameTab


class FitDialog(PastedDialog):
    def __init__(self, tab: "GameTab") -> None:
        intro = "Give a row to each outcome and its count, from a program or from a class's own tally."
        super().__init__(tab, "Test my counts", intro, f"{tab.session.game.listed_rates.names[0]}, 12")
        self.verdict = label(role="headline")
        self.sheet = SheetView(tab.look)
        self.sheet.table_button.setChecked(True)
        self.fill(
            (row((self.text, 2), (self.sheet.in_card(), 3)), 1), self.verdict, buttons=(self.open_button,)
        )

    def forget(self) -> None:
        self.verdict.clear()
        self.sheet.show_sheet(Sheet(None), "")

    def judge(self, text: str) -> None:
        game, known, stream = self.tab.session.game, self.tab.session.odds, self.tab.playback.aim

        def show(fit: Fit) -> None:
            self.verdict.setText(fit.answer)
            caption = f"{game.title}. {game.settings.describe()} {fit.words}"
            self.sheet.show_sheet(fit.sheet(rows=10)._replace(note=fit.evidence), caption)

        self.start(
            lambda job: fit_counts(text, game, game.exact(job.stop) if known is None else known, stream), show
        )
