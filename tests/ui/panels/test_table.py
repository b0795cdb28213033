"""A page's table can be selected and copied, and a double click on a row finds such a trial."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gamesim_gui.report.tables import Column, Table
from gamesim_gui.ui.panels.results.table import TableView


def test_a_click_selects_a_row_and_a_double_click_finds_its_trial(user):
    tab = user.open_tab("jai-alai", seed=5)
    user.run(1000)
    view = user.open_page("finishes")
    user.click(view.table_button)
    table = view.table
    row = table.visualRect(table.cells.index(3, 0)).center()
    user.click(table.viewport(), row)
    user.settle()
    assert table.isVisible()
    assert [index.row() for index in table.selectionModel().selectedRows()] == [3]

    QTest.mouseDClick(table.viewport(), Qt.MouseButton.LeftButton, pos=row)
    user.until(tab.game_panel.view.isVisible)
    assert tab.model.playback.focus.kind == "replay"


@pytest.mark.parametrize("names", ["abcde", "abc"])
def test_a_selection_outlasts_a_change_in_the_number_of_rows(qtbot, names):
    table = TableView()
    qtbot.addWidget(table)
    table.show_table(Table([Column("Name", list("abcd"))]))
    table.selectRow(1)
    table.show_table(Table([Column("Name", list(names))]))
    table.copy(selected_only=True)
    assert QApplication.clipboard().text().split() == ["Name", "b"]
    assert table.verticalHeader().count() == len(names)
