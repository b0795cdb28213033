"""One file's reading, as a table to correct or as a chart beside the exact odds."""

from PySide6.QtCore import Slot
from PySide6.QtWidgets import QStackedWidget, QWidget

from gamesim_gui.grading.chart import results_chart
from gamesim_gui.grading.judgement import Alternative, worst
from gamesim_gui.grading.students import Sheet
from gamesim_gui.report.charts import Chart
from gamesim_gui.report.grid import Grid
from gamesim_gui.ui.charts.view import ChartView
from gamesim_gui.ui.export.figures import chart_figure, save_figure
from gamesim_gui.ui.grading.checking import Checking
from gamesim_gui.ui.kit.prompts import save_as
from gamesim_gui.ui.kit.widgets import ComboBox, button, column, narrow, row, toggle
from gamesim_gui.ui.panels.grid.cells import GridHost
from gamesim_gui.ui.panels.grid.view import GridView
from gamesim_gui.ui.tab_model import TabModel


class ReadingPane(QWidget):
    def __init__(self, model: TabModel, checking: Checking) -> None:
        super().__init__()
        self._appearance = model.appearance
        self._checking = checking
        self._sheet: Sheet | None = None
        self._choices: list[Alternative] = []
        self.table = GridView(model, GridHost(self._grid, checking.messages))
        self.chart = ChartView(live=False)
        self._stack = QStackedWidget()
        self._stack.addWidget(self.table)
        self._stack.addWidget(self.chart)
        self.choice = narrow(ComboBox(), 16)
        self.choice.setAccessibleName("How to read it")
        self.choice.setPlaceholderText("Say how to read it…")
        self.choice.activated.connect(self._choose)
        self.read_again = button("Forget my corrections", self._forget, role="small")
        self.save_chart = button("Save chart…", self._save_chart, role="small")
        self.charted = toggle("Chart", "Show these results beside the exact odds")
        self.charted.toggled.connect(self._refresh)
        controls = row((self.choice, 9), None, self.read_again, self.save_chart, self.charted)
        self.setLayout(column((self._stack, 1), controls, gap=4))

    def show_sheet(self, sheet: Sheet) -> None:
        is_another = not self._sheet or sheet.key != self._sheet.key
        if is_another:
            self.table.editor.finish()
        self._sheet = sheet
        self.table.show_grid(self._checking.grid(sheet))
        if is_another:
            self.table.move_to((0, 1))
        self._choices = [choice for each in sheet.judgements for choice in each.choices]
        self.choice.clear()
        self.choice.addItems([choice.meaning for choice in self._choices])
        self.choice.setCurrentIndex(-1)
        self.choice.setVisible(bool(self._choices))
        self.read_again.setVisible(self._checking.is_corrected(sheet))
        self._refresh()

    def _results_chart(self) -> Chart | None:
        tested = [each for each in (self._sheet.judgements if self._sheet else []) if each.fit]
        return results_chart(worst(tested), self._checking.grader.odds) if tested else None

    @Slot()
    def _refresh(self) -> None:
        chart = self._results_chart()
        self.charted.setVisible(bool(chart))
        is_charted = bool(chart) and self.charted.isChecked()
        self.save_chart.setVisible(is_charted)
        self._stack.setCurrentWidget(self.chart if is_charted else self.table)
        if chart and is_charted:
            self.chart.set_appearance(self._appearance.theme, self._appearance.scale)
            self.chart.show_chart(chart)

    def _save_chart(self) -> None:
        game = self._checking.grader.game
        chart = self._results_chart()
        if chart:
            figure = chart_figure(chart, f"{game.title}: {game.settings.describe()}")
            save_as(self, "Save chart", "results.png", lambda path: save_figure(figure, path))

    def _grid(self) -> Grid | None:
        return self._checking.grid(self._sheet) if self._sheet else None

    def _forget(self) -> None:
        if self._sheet:
            self._checking.correct(self._sheet, "")

    @Slot(int)
    def _choose(self, at: int) -> None:
        if self._sheet:
            self._checking.choose(self._sheet, self._choices[at])
