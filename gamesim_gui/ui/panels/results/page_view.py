"""One page's controls, chart, table or grid, and note."""

from PySide6.QtCore import Qt, Signal, Slot
from PySide6.QtWidgets import QSizePolicy, QWidget

from gamesim_gui.files.spreadsheet import save_table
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
from gamesim_gui.ui.kit.theme import TEXT
from gamesim_gui.ui.kit.widgets import Card, as_tip, button, column, holding, keep_place, label, row, toggle
from gamesim_gui.ui.model.pages import chart_caption
from gamesim_gui.ui.panels.grid.view import GridView
from gamesim_gui.ui.panels.results.controls import PageControls
from gamesim_gui.ui.panels.results.table import TableView
from gamesim_gui.ui.tab_model import TabModel


class PageView(QWidget):
    place_wanted = Signal(bool)
    """Emitted with True if `rows` should have the game's place, and with False if not."""

    def __init__(self, model: TabModel) -> None:
        super().__init__()
        self._model = model
        self._appearance = model.appearance
        self.content = PageContent(None)
        self.caption = ""
        self._chart: ChartView | None = None
        self.controls = keep_place(PageControls(model))
        self.footer_controls = PageControls(model, wraps=False)
        self.table = TableView()
        self.grid = GridView(model)
        self.table.asked.connect(model.apply)
        self.empty = label()
        self.empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.empty.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.note = Paragraph(TEXT - 1)
        self._note = TextBlock(self._appearance, 1.9, self.note, centred=True)
        self.table_button = toggle("Table", "Show the figures behind the chart, in the game's place")
        self.table_button.clicked.connect(self._remember_table)
        self.open_results = button("Open class results…", tip="Add a table or a workbook", role="small")
        self.export = button("Export", role="small")
        """The window gives this button the same menu as File has."""
        self._beside = column((self.table, 1))
        self.rows = Card()
        """The card for a table or a grid that stands beside the chart, in the game's place."""
        self.rows.setLayout(column((self._beside, 1), row(self.open_results, None), gap=2, margin=3))
        self._below = column((self.empty, 1), (self.grid, 5), gap=4)
        self.grid.hide()  # a grid takes the keyboard when it appears, even on a page that will not need it
        self._footer = holding(
            row((self._note, 1), self.footer_controls, self.table_button, self.export, gap=4)
        )
        self.setLayout(column(self.controls, (self._below, 1), self._footer, gap=2))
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
            self._below.insertWidget(0, self._chart, 1)
            self._chart.hide()
            self._restyle()
        return self._chart

    def show_page(
        self, page: Page, results: Results, keeps_chart: bool = False, is_waiting: bool = False
    ) -> None:
        """Show a page as it is now or, if it `keeps_chart`, change only its controls and its grid.

        A page that `is_waiting` for its first trial shows only its question, its controls and its axes.
        """
        session = self._model.session
        content = self._model.pages.content(page, results)
        # Until a page is picked, the first screen has just the game's own question.
        is_first_screen = is_waiting and not self._model.display.page.value
        self.controls.setVisible(not is_first_screen)
        if is_waiting:
            question = "" if is_first_screen else content.question
            axes = content.chart if isinstance(content.chart, Bars) else None
            content = PageContent(axes, controls=content.controls, question=question)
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
        if self._chart or chart:
            self.chart.setVisible(chart is not None)
        if session.filling and isinstance(chart, Bars) and page.shows is not Shows.LESSON:
            whole = self._model.pages.content(page, self._model.results(session.run))
            self.chart.show_chart(chart, session.grown, whole.chart)
        elif chart:
            self.chart.show_chart(chart)
        self.empty.setVisible(not chart)
        self._show_rows(page, content)
        note = sentences(chart.subtitle if chart else "", content.note, content.hint)
        self.empty.setText("" if chart else note)
        self._note.say(note if chart and not self.has_small_grid else "")
        self._note.setToolTip(as_tip(note if chart else "", content.method))
        self.export.setVisible(
            bool(chart or content.table) and not (is_waiting or self._appearance.presenting)
        )
        self._footer.setVisible(not (self.has_small_grid and self._appearance.presenting))

    @property
    def has_small_grid(self) -> bool:
        """True if the page has a grid of one row, which stands under the chart in place of its note."""
        return bool(self.content.grid and self.content.grid.most_rows == 1)

    def _show_rows(self, page: Page, content: PageContent) -> None:
        """Show the page's grid or else its table: in the game's place, unless it belongs under the chart."""
        display = self._model.display
        grid = content.grid
        is_below = bool(grid and (self.has_small_grid or not content.chart))
        by_default = page.show_table and not self._appearance.presenting
        is_open = bool(grid) or display.tables.value.get(page.name, by_default)
        can_be_beside = bool(grid or content.table) and not is_below
        is_folded = display.chart_alone.value and self._appearance.presenting
        is_beside = can_be_beside and is_open and not (display.game_wanted.value or is_folded)
        if self.grid.hasFocus() and not (grid and (is_below or is_beside)):
            self.setFocus()  # or Qt would pass the keyboard to a button, which Space would then press
        if content.table and is_beside and not grid:
            self.table.show_table(content.table)
        self.table.setVisible(is_beside and not grid)
        if grid:
            layout = self._below if is_below else self._beside
            if layout.indexOf(self.grid) < 0:
                layout.addWidget(self.grid, 5)
            self.grid.show_grid(grid)
        self.grid.setVisible(grid is not None)
        self.open_results.setVisible(bool(grid and grid.takes_tables))
        self.table_button.setChecked(is_beside)
        self.table_button.setVisible(can_be_beside)
        self.place_wanted.emit(is_beside)

    @Slot(bool)
    def _remember_table(self, shown: bool) -> None:
        display = self._model.display
        if shown:
            display.chart_alone.set(False)
        if not self.content.grid:  # a grid is there each time that its page is opened
            display.tables.set(display.tables.value | {self._model.pages.current.name: shown})
        display.game_wanted.set(not shown)

    @Slot()
    def _restyle(self) -> None:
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
