"""Failing disks, unreadable folders and repeated files cost no run."""

import errno
import shutil
import time
from pathlib import Path

import pytest
from PySide6.QtCore import QLockFile
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox

from gamesim_gui import api
from gamesim_gui.files.run_store import new_name
from gamesim_gui.ui.shell import autosave
from tests.support import DATA


@pytest.fixture(autouse=True)
def _quick_autosave(monkeypatch):
    monkeypatch.setattr(autosave, "_DELAY_MS", 20)


@pytest.fixture
def full(user, monkeypatch):
    """Yield the list of folders in which writes fail for lack of room. It starts with the window's own."""
    user.launch()
    folders, replace = [user.home], Path.replace

    def refuse(draft, path):
        if any(path.is_relative_to(folder) for folder in folders):
            raise OSError(errno.ENOSPC, "No space left on device")
        return replace(draft, path)

    monkeypatch.setattr(Path, "replace", refuse)
    yield folders
    folders.clear()


@pytest.fixture
def answer(monkeypatch):
    """Return a function that clicks the named buttons in the next questions, and lists what was asked."""

    def click(*titles):
        titles, asked = list(titles), []

        def ask(box):
            asked.append(box.text())
            buttons = {button.text().replace("&", ""): button for button in box.buttons()}
            assert set(buttons) == {"Save elsewhere…", "Quit anyway", "Cancel"}
            buttons[titles.pop(0)].click()

        monkeypatch.setattr(QMessageBox, "exec", ask)
        return asked

    return click


def recent(tab):
    tab.recent_runs.fill()
    return [entry.title().split(",")[0] for entry in tab.recent_runs.entries]


def test_the_warning_stays_in_every_tab_until_a_write_succeeds(user, full):
    warning = user.window.warning
    user.run(10)
    user.until(warning.isVisible)
    user.run(10)
    user.press("Ctrl+2", "F5")
    user.settle()
    assert warning.isVisible()
    assert "No space left" in warning.message.text()
    full.clear()
    user.until(warning.isHidden)
    assert [api.load(path).trials for path in user.home.glob("jai-alai/2*")] == [20]


def test_quitting_offers_to_save_every_unsaved_run_elsewhere(user, full, answer, choose, tmp_path):
    user.open_tab("plinko", seed=1)
    user.run(10)
    user.press("Ctrl+R")
    user.run(20)
    user.open_tab("monty-hall")
    user.run(30)
    asked = answer("Cancel")
    user.press("Ctrl+Q")
    assert user.window.isVisible()
    assert "would lose 3 runs" in asked[0]
    user.run(10)

    choose(tmp_path / "gone")
    asked = answer("Save elsewhere…", "Cancel")
    user.press("Ctrl+Q")
    assert user.window.isVisible()
    assert "gone" in asked[1]

    choose(tmp_path)
    answer("Save elsewhere…")
    user.press("Ctrl+Q")
    assert not user.window.isVisible()
    assert sorted(api.load(path).trials for path in tmp_path.glob("*.gamesim")) == [10, 20, 40]


def test_quit_anyway(user, full, answer):
    user.run(10)
    asked = answer("Quit anyway")
    user.press("Ctrl+Q")
    assert (len(asked), user.window.isVisible()) == (1, False)


def test_quitting_asks_nothing_about_a_run_that_the_user_has_saved(user, full, answer, choose, tmp_path):
    user.run(10)
    choose(tmp_path / "a.gamesim")
    asked = answer("Cancel")
    user.press("Ctrl+S", "Ctrl+Q")
    assert (asked, user.window.isVisible()) == ([], False)


@pytest.mark.parametrize("name", ["jai-alai", ""], ids=["a game's", "the whole"])
def test_an_unreadable_folder_is_reported_and_loses_nothing(user, monkeypatch, name):
    user.run(10)
    user.quit()
    stat = Path.stat

    def refuse(path, **options):  # patched, since root may read anything
        if user.home / name in path.parents:
            raise PermissionError(errno.EACCES, "Permission denied")
        return stat(path, **options)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "stat", refuse)
        user.launch()
        assert "Permission denied" in user.window.tab.notice.message.text()
        assert recent(user.window.tab) == []
        user.run(20)
        user.until(user.window.warning.isVisible)
    user.relaunch()
    tab = user.window.tab
    assert {tab.transport.count.text(), *recent(tab)} == {"10 games", "20 games"}


def test_a_file_opened_many_times_is_one_recent_run(user, tmp_path):
    api.simulate(api.JaiAlai(), 77).save(tmp_path / "a.gamesim")
    tab = user.window.tab
    user.run(10)
    for _ in range(13):
        user.window.open_file(tmp_path / "a.gamesim")
        user.press("Ctrl+R")
    assert recent(tab) == ["77 games", "10 games"]
    for more in (100, 1):
        user.window.open_file(tmp_path / "a.gamesim")
        user.run(more)
    user.press("Ctrl+R")
    user.relaunch()
    assert recent(user.window.tab) == ["78 games", "177 games", "10 games"]
    assert len(list(user.home.glob("jai-alai/2*"))) == 3


def test_the_drafts_of_a_killed_window_are_swept_at_the_next_launch(user):
    user.launch()
    user.quit()
    drafts = [folder / ".gamesim-0123456789ab.tmp" for folder in (user.home, user.home / "jai-alai")]
    for draft in drafts:
        draft.write_text("{")
    user.launch()
    assert not any(draft.exists() for draft in drafts)


def test_a_window_that_does_not_own_the_folder_changes_nothing_in_it(
    user, monkeypatch, answer, choose, tmp_path
):
    shutil.copytree(DATA / "state-1.1", user.home)
    (user.home / "classes.json").write_text("damaged")
    owner = QLockFile(str(user.home / "window.lock"))
    assert owner.tryLock(0)

    def contents():
        return {path: path.read_bytes() for path in user.home.rglob("*.*") if path.suffix != ".lock"}

    before = contents()
    tab = user.open_tab("monty-hall")
    assert "Another GameSim window" in user.window.warning.message.text()
    monkeypatch.setattr(QMessageBox, "question", lambda *_: QMessageBox.StandardButton.Yes)
    tab.recent_runs.fill()
    tab.recent_runs.actions()[-1].trigger()
    owner.unlock()
    user.run(100)
    choose(tmp_path)
    answer("Save elsewhere…")
    user.press("Ctrl+Q")
    assert contents() == before
    assert [api.load(path).trials for path in tmp_path.glob("*.gamesim")] == [108]


def test_quitting_offers_to_save_a_hand_played_score(user, full, answer, choose, tmp_path):
    QTest.keyClicks(user.open_tab("monty-hall").game_panel.view, "11")
    choose(tmp_path)
    asked = answer("Save elsewhere…")
    user.press("Ctrl+Q")
    assert "your classes" in asked[0]
    assert '"games": 1' in (tmp_path / "monty-hall-classes.gamesim").read_text()


def test_quitting_asks_nothing_about_classes_that_the_user_has_saved(user, full, answer, choose, tmp_path):
    user.open_results("monty-hall")
    user.paste("Ann\t3\t10\n")
    choose(tmp_path / "a.gamesim")
    user.press("Ctrl+S")
    user.answer("Include")
    asked = answer("Cancel")
    user.press("Ctrl+Q")
    assert (asked, user.window.isVisible()) == ([], False)


def test_a_later_name_sorts_later_across_the_turn_of_a_second(monkeypatch):
    ticks = iter([1_999_999_999, 2_000_000_001])
    monkeypatch.setattr(time, "time_ns", lambda: next(ticks))
    assert [new_name()[:25] for _ in range(2)] == ["19700101-000001-999999999", "19700101-000002-000000001"]
