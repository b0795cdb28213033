"""One page's controls, chart, table or grid, and note."""

from PySide6.QtCore import Qt, Slot
from PySide6.QtWidgets import QSizePolicy, QWidget

from gamesim_gui.files.spreadsheet import save_table
from gamesim_gui.report.change import AskFor
from gamesim_gui.report.charts import Bars
from gamesim_gui.report.controls import Picker
from gamesim_gui.report.page import Page, PageContent, Shows
from gamesim_gui.report.results import Results
from gamesim_gui.report.views import with_views
from gamesim_gui.text.words import sentences
from gamesim_gui.ui.charts.view import ChartView
from gamesim_gui.ui.export.figures import Figure, chart_figure, file_name
from gamesim_gui.ui.kit.prompts import save_as
from gamesim_gui.ui.kit.text_block import Paragraph, TextBlock
from gamesim_gui.ui.kit.theme import ROW_HEIGHT, TEXT
from gamesim_gui.ui.kit.widgets import button, column, label, row, splitter, toggle
from gamesim_gui.ui.model.pages import chart_caption
from gamesim_gui.ui.panels.grid.view import GridView
from gamesim_gui.ui.panels.results.controls import PageControls
from gamesim_gui.ui.panels.results.table import TableView
from gamesim_gui.ui.tab_model import TabModel


class PageView(QWidget):
    def __init__(self, model: TabModel) -> None:
        super().__init__()
        self._model = model
        self._appearance = model.appearance
        self.content = PageContent(None)
        self.caption = ""
        self._chart: ChartView | None = None
        self.controls = PageControls(model)
        self.footer_controls = PageControls(model, wraps=False)
        model.text_wanted.connect(self._ask)
        self.table = TableView()
        self.grid = GridView(model)
        self.table.asked.connect(model.apply)
        self.empty = label()
        self.empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.empty.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.note = Paragraph(TEXT - 1)
        self._note = TextBlock(self._appearance, 2.8, self.note, centred=True)
        self.table_button = toggle("Table", "Show the figures behind the chart")
        self.table_button.clicked.connect(self._remember_table)
        self.open_results = button("Open class results…", tip="Add a table or a workbook", role="small")
        self.export = button("Export", role="small")
        """The window gives this button the same menu as File has."""
        self._split = splitter(Qt.Orientation.Vertical, self.empty, self.table, self.grid)
        self.grid.hide()  # a grid takes the keyboard when it appears, even on a page that will not need it
        self._arranged: object = None
        buttons = (self.open_results, self.table_button, self.export)
        footer = row((self._note, 1), self.footer_controls, *buttons, gap=4)
        self.setLayout(column(self.controls, (self._split, 1), footer, gap=4))
        self._appearance.changed.connect(self._restyle)
        self._restyle()

    @property
    def chart(self) -> ChartView:
        """The chart's widget, made on first use so that a tab is quick to build."""
        if self._chart is None:
            self._chart = ChartView()
            self._chart.setMinimumHeight(100)
            self._chart.asked.connect(self._model.apply)
            self._chart.switched.connect(
                lambda layer: self._model.display.switch_layer(self._model.pages.current.name, layer)
            )
            self._split.insertWidget(0, self._chart)
            self._chart.hide()
            self._restyle()
        return self._chart

    @Slot(object)
    def _ask(self, wanted: AskFor) -> None:
        self.controls.ask(wanted)
        self.chart.setFocus()  # so that the arrow keys adjust what was typed

    def show_page(self, page: Page, results: Results, keeps_chart: bool = False) -> None:
        """Show a page as it is now or, if it `keeps_chart`, change only its controls and its grid."""
        session = self._model.session
        content = self._model.pages.content(page, results)
        if keeps_chart:
            content = self.content._replace(controls=content.controls, grid=content.grid)
        else:
            self.caption = chart_caption(page, content, results)
        chart = content.chart
        self.content = content
        controls = content.controls or ()
        in_footer = [each for each in controls if isinstance(each, Picker) and each.in_footer]
        above = [each for each in controls if each not in in_footer]
        self.controls.offer(with_views(page, self._model.pages.offered, above))
        self.footer_controls.offer(in_footer)
        wanted = self._model.display.tables.value.get(
            page.name, page.show_table and not self._appearance.presenting
        )
        with_table = bool(content.table and wanted and not content.grid)
        if self._chart or chart:
            self.chart.setVisible(chart is not None)
        if session.filling and isinstance(chart, Bars) and page.shows is not Shows.LESSON:
            whole = self._model.pages.content(page, self._model.results(session.run))
            self.chart.show_chart(chart, session.grown, whole.chart)
        elif chart:
            self.chart.show_chart(chart)
        self.empty.setVisible(not chart)
        note = sentences(content.note, content.hint)
        self.empty.setText("" if chart else note)
        self._note.say(note if chart else "")
        self.table.setVisible(with_table)
        if content.table and with_table:
            self.table.show_table(content.table)
        if content.grid:
            self.grid.show_grid(content.grid)
        elif self.grid.hasFocus():
            self.setFocus()  # or Qt would pass the keyboard to a button, which Space would then press
        self.grid.setVisible(content.grid is not None)
        self._share_out(with_table)
        self.table_button.setChecked(with_table)
        self.table_button.setVisible(bool(content.table and not content.grid))
        self.open_results.setVisible(bool(content.grid and content.grid.takes_tables))
        self.export.setVisible(bool(chart or content.table) and not self._appearance.presenting)

    def _share_out(self, with_table: bool) -> None:
        """Share the height among the chart, the table and the grid. A grid of one row gets just its own."""
        grid = self.content.grid
        has_one_row = bool(grid and grid.most_rows == 1)
        arranged = (
            self.content.chart is not None,
            with_table,
            grid and grid.name,
            has_one_row,
            self._appearance.scale,
        )
        if arranged == self._arranged:
            return
        self._arranged = arranged
        height = self._appearance.px(2 * ROW_HEIGHT + 8)
        scroll_bar = self._appearance.px(12) if grid and len(grid.titles) > 10 else 0
        self.grid.setMinimumHeight(height)
        self.grid.setMaximumHeight(height + scroll_bar if has_one_row else 2**20)
        shares = [2000 if grid else 6400, 3600, 6400 if grid and grid.worked_out else 4400]
        self._split.setSizes([6400, *shares] if self._chart else shares)

    @Slot(bool)
    def _remember_table(self, shown: bool) -> None:
        tables = self._model.display.tables
        tables.set(tables.value | {self._model.pages.current.name: shown})

    @Slot()
    def _restyle(self) -> None:
        self._note.lines = 1.9 if self._appearance.short else 2.8
        self._note.arrange()
        if self._chart:
            self._chart.set_appearance(self._appearance.theme, self._appearance.chart_scale)

    def figure(self) -> Figure | None:
        return chart_figure(self.content.chart, self.caption) if self.content.chart else None

    def copy_table(self) -> None:
        if self.content.table:
            self.table.show_table(self.content.table)
            self.table.copy()

    def save_table(self) -> None:
        if table := self.content.table:
            self.table.show_table(table)
            order = self.table.cells.order
            name = file_name(self.content.chart.title if self.content.chart else "table")
            save_as(self, "Save table", f"{name}.csv", lambda path: save_table(table, path, order))
