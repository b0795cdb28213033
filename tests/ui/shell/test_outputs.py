"""The window writes the files that it is asked for, and never over a saved run."""

import pytest
from PySide6.QtWidgets import QMessageBox

from gamesim_gui import api
from gamesim_gui.ui.export.dialog import ExportDialog
from gamesim_gui.ui.shell import outputs


@pytest.mark.parametrize("what", ["table", "log", "chart"])
def test_no_export_replaces_a_saved_run(user, choose, tmp_path, what):
    user.run(10)
    choose(tmp_path / "a.gamesim")
    user.press("Ctrl+S", "F8", "F8")
    if what == "chart":
        user.press("Ctrl+E")
        user.settle()
        user.dialog(ExportDialog).save()
    else:
        {"table": outputs.save_table_on_show, "log": outputs.save_log}[what](user.window.tab)
    assert "is a saved run" in user.dialog(QMessageBox).text()
    assert api.load(tmp_path / "a.gamesim").trials == 10


def test_the_window_saves_each_trial(user, choose, tmp_path):
    tab = user.open_tab("plinko", seed=1)
    user.run(20)
    choose(tmp_path / "a.csv")
    outputs.save_each_trial(tab)
    user.settle()
    assert len((tmp_path / "a.csv").read_text().splitlines()) == 1 + 9 * 20
