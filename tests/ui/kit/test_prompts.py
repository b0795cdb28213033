"""The dialogs that ask where files are."""

from PySide6.QtWidgets import QFileDialog

from gamesim_gui.ui.kit import prompts


def test_a_dialog_starts_in_the_folder_of_the_last_file(qapp, choose, tmp_path):
    choose(tmp_path / "table.csv")
    prompts.save_as(None, "Export", "table.csv", lambda path: path.touch())
    assert QFileDialog().directory().path() == tmp_path.as_posix()


def test_a_dialog_starts_in_the_folder_that_was_last_chosen(qapp, choose, tmp_path):
    choose(tmp_path)
    prompts.choose_folder(None, "Export all into")
    assert QFileDialog().directory().path() == tmp_path.as_posix()
