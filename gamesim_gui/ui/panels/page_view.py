"""Shows a content: its chart, its table and its note, with the ways to take them away."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal, Slot
from PySide6.QtWidgets import QMenu, QWidget

from gamesim_gui.files.spreadsheet import save_table
from gamesim_gui.report.charts import Chart
from gamesim_gui.report.page import PageContent
from gamesim_gui.ui.export.dialog import ExportDialog
from gamesim_gui.ui.export.figures import Figure, chart_figure, copy_figure, file_name
from gamesim_gui.ui.kit.prompts import save_as
from gamesim_gui.ui.kit.theme import Look
from gamesim_gui.ui.kit.widgets import Card, SteadyLabel, button, column, holding, row, splitter
from gamesim_gui.ui.panels.table import TableView

if TYPE_CHECKING:
    from gamesim_gui.ui.charts.view import ChartView


class PageView(QWidget):
    picked = Signal(str)
    """The name of a rate, from the chart or the table."""

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look = look
        self.content, self.caption = PageContent(None), ""
        self._chart: ChartView | None = None
        self.table = TableView()
        self.note = SteadyLabel("detail")
        self.table_button = button("Table", tip="Show the figures behind the chart", role="small")
        self.table_button.setCheckable(True)
        self.table_button.toggled.connect(self._show_again)
        self._copy = button(
            "Copy table", self.table.copy, "Copy the table, to paste into a spreadsheet", "small"
        )
        export, menu = button("Export ▾", role="small"), QMenu(self)
        export.setMenu(menu)
        self._chart_actions = [
            menu.addAction("Export chart…", self.export_chart),
            menu.addAction("Copy chart", self.copy_chart),
        ]
        self._table_actions = [
            menu.addAction("Save table as CSV…", self.save_table),
            menu.addAction("Copy table", self.copy_table),
        ]
        self.footer = row(self.table_button, self._copy, None, export, gap=6)
        self._bar = holding(self.footer)
        self._split = splitter(Qt.Orientation.Vertical, self.table)
        self.setLayout(column((self._split, 1), self.note, self._bar, gap=4))
        self.table.picked.connect(self.picked)
        look.changed.connect(self._restyle)
        self._restyle()

    @property
    def chart(self) -> "ChartView":
        """Made when first needed, so that the window can appear before pyqtgraph has loaded."""
        if self._chart is None:
            from gamesim_gui.ui.charts.view import ChartView

            self._chart = ChartView()
            self._chart.setMinimumHeight(130)
            self._chart.set_look(self._look.theme, self._look.scale)
            self._chart.picked.connect(self.picked)
            self._split.insertWidget(0, self._chart)
            self._split.setSizes([3200, 1800])
        return self._chart

    def show_content(
        self,
        content: PageContent,
        caption: str,
        steady: bool = False,
        grown: float = 1,
        whole: Chart | None = None,
    ) -> None:
        self.content, self.caption = content, caption
        with_table = bool(content.table and self.table_button.isChecked() and not self._look.presenting)
        if self._chart or content.chart:
            self.chart.setVisible(content.chart is not None)
        self.table.setVisible(with_table)
        self._copy.setVisible(with_table)
        if content.chart:
            self.chart.show_chart(content.chart, grown, whole)
        if content.table and with_table:
            self.table.show_table(content.table)
        self.note.say(content.note, steady)
        self.table_button.setEnabled(content.table is not None)
        for actions, part in ((self._chart_actions, content.chart), (self._table_actions, content.table)):
            for action in actions:
                action.setEnabled(part is not None)

    @Slot()
    def _show_again(self) -> None:
        self.show_content(self.content, self.caption)

    @Slot()
    def _restyle(self) -> None:
        if self._chart:
            self._chart.set_look(self._look.theme, self._look.scale)
        self._bar.setVisible(not self._look.presenting)
        self._show_again()

    def in_card(self) -> Card:
        card = Card()
        card.fill(self)
        return card

    def figure(self) -> Figure | None:
        return chart_figure(self.content.chart, self.caption) if self.content.chart else None

    def export_chart(self) -> None:
        if figure := self.figure():
            ExportDialog(self, [figure]).open()

    def copy_chart(self) -> None:
        if figure := self.figure():
            copy_figure(figure)

    def copy_table(self) -> None:
        if self.content.table:
            self.table.show_table(self.content.table)
            self.table.copy()

    def save_table(self) -> None:
        if table := self.content.table:
            self.table.show_table(table)
            order, name = (
                self.table.figures.order,
                file_name(self.content.chart.title if self.content.chart else "table"),
            )
            save_as(self, "Save table", f"{name}.csv", lambda path: save_table(table, path, order))
