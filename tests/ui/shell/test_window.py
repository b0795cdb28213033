"""The window opens and saves files, and comes back as it was left."""

import json

import pytest
from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QMessageBox

from gamesim_gui import api
from gamesim_gui.files.run_store import RunStore
from tests.ui.user import equals_a_fresh_run


def test_tabs_run_independently(user):
    first = user.open_tab("jai-alai")
    user.run("1e11", wait=False)
    second = user.open_tab("monty-hall")
    user.run(1000)
    user.press("Ctrl+R")
    total = first.session.run.total
    user.until(lambda: first.session.run.total > total)
    assert (first.session.computing, second.session.run.total) == (True, 0)


def test_no_part_flashes_up_as_a_window_of_its_own(user, qapp):
    class Watcher(QObject):
        def eventFilter(self, watched, event):
            if event.type() == QEvent.Type.Show and watched.isWidgetType() and watched.isWindow():
                shown.append(watched)
            return False

    shown, watcher = [], Watcher()
    qapp.installEventFilter(watcher)
    for game in ("plinko", "monty-hall", "jai-alai"):
        user.open_tab(game)
        user.run(10)
    qapp.removeEventFilter(watcher)
    assert shown == [user.window]


def test_reset_draws_a_fresh_seed_unless_one_was_typed(user):
    session = user.window.tab.session
    seeds = set()
    for _ in range(3):
        user.press("Ctrl+R")
        seeds.add(session.run.seed)
    assert len(seeds) > 1
    user.type(user.window.tab.settings.seed, 2**64 - 1)
    user.press("Ctrl+R")
    assert session.run.seed == 2**64 - 1


def test_a_saved_run_opens_in_its_tab_and_continues(user, choose, tmp_path):
    tab = user.open_tab("plinko", seed=3)
    user.run(700)
    choose(tmp_path / "class.gamesim")
    user.press("Ctrl+S", "Ctrl+R", "Ctrl+1", "Ctrl+O")
    user.run(300)
    assert api.Result(tab.session.run).tally == api.simulate(api.Plinko(), 1000, seed=3).tally
    assert user.window.recent_files == [str(tmp_path / "class.gamesim")]


def test_a_file_dropped_on_the_window_opens(user, tmp_path):
    api.simulate(api.MontyHall(doors=5), 77).save(tmp_path / "a.gamesim")
    user.drop(tmp_path / "a.gamesim")
    assert (user.window.tab.settings.form.editors["doors"].text(), user.window.tab.session.run.total) == (
        "5",
        77,
    )


def test_a_bad_file_is_refused_and_what_is_open_stays_open(user, choose, tmp_path):
    user.run(500)
    (tmp_path / "a.gamesim").write_text("{}")
    choose(tmp_path / "a.gamesim")
    user.press("Ctrl+O")
    assert "not a GameSim file" in user.dialog(QMessageBox).text()
    assert user.window.tab.session.run.total == 500


def test_a_save_that_fails_says_why(user, choose, tmp_path):
    choose(tmp_path / "nowhere" / "a.gamesim")
    user.press("Ctrl+S")
    assert "Could not write" in user.dialog(QMessageBox).text()


def test_a_file_of_an_older_stream_keeps_its_counts_and_continuing_starts_afresh(user, tmp_path):
    path = tmp_path / "old.gamesim"
    api.simulate(api.MontyHall(), 900).save(path)
    path.write_text(json.dumps(json.loads(path.read_text()) | {"stream_version": 0}))
    user.window.open_file(path)
    tab = user.window.tab
    assert tab.session.run.total == 900
    assert "fresh run" in tab.notice.message.text()
    user.run(10)
    assert tab.session.run.total == 10
    assert equals_a_fresh_run(tab.session.run)


def test_the_app_comes_back_as_it_was_left_in_every_tab(user):
    user.window.use_theme("dark")
    for game, preset in (
        ("jai-alai", "Spectacular Nine"),
        ("monty-hall", "Devil"),
        ("plinko", "Big Money Week"),
    ):
        user.pick(user.open_tab(game, seed=8).settings.preset, preset)
        user.run(321)
        user.press("F9", "F8", "F8", "F4")

    def narration():
        return {
            name: (tab.model.state(), tab.session.game.settings, tab.session.run.counts.tolist())
            for name, tab in user.window.built.items()
        }

    left = narration()
    user.relaunch()
    user.relaunch()  # a tab that was never looked at is kept too
    assert (user.window.tab.session.game.name, user.window.appearance.choice) == ("plinko", "dark")
    user.press("Ctrl+1", "Ctrl+3")
    assert narration() == left


def test_a_run_reaches_the_disk_while_it_is_still_going(user):
    user.run("1e12", wait=False)
    store = RunStore(user.home)
    user.until(
        lambda: (state := store.read_state().tabs.get("jai-alai")) and store.get("jai-alai", state.run).total
    )
    assert user.window.tab.session.computing


@pytest.mark.parametrize("pattern", ["window.json", "jai-alai/2*.gamesim"])
def test_damaged_state_is_set_aside_with_a_message(user, pattern):
    user.run(10)
    user.quit()
    (path,) = user.home.glob(pattern)
    path.write_text(path.read_text()[:90])
    user.launch()
    assert "set aside" in user.window.tab.notice.message.text()
    assert len(list(user.home.rglob("*.damaged"))) == 1


def test_tabs_that_are_prepared_ahead_stay_out_of_sight_and_then_work(user, qapp):
    window = user.window
    list(window.preparations())
    window.built["plinko"].model.messages.complain("Of Plinko alone.")
    assert list(window.built) == ["jai-alai", "plinko", "monty-hall"]
    assert [each for each in qapp.topLevelWidgets() if each.isVisible()] == [window]
    assert not window.built["plinko"].notice.isVisible()
    window.use_theme("dark")
    user.open_tab("monty-hall")
    user.run(50)
    assert window.tab.transport.count.text() == "50 games"
    window.tabs.setCurrentIndex(1)
    assert window.tab.isVisible()
    assert window.tab.notice.isVisible()


def test_a_restored_run_that_was_prepared_ahead_shows_as_it_was_left(user):
    user.open_tab("monty-hall", seed=3)
    user.run(500)
    headline = user.window.tab.results.answer.text()
    user.open_tab("jai-alai")
    user.relaunch()
    list(user.window.preparations())
    assert user.window.built["monty-hall"].results.page_view.content.chart
    user.window.tabs.setCurrentIndex(2)
    assert user.window.tab.results.answer.text() == headline


def test_a_restored_run_leaves_the_keyboard_off_the_buttons_under_its_chart(user):
    user.run(500)
    user.relaunch()
    assert not user.window.tab.results.page_view.isAncestorOf(user.window.focusWidget() or user.window)


def test_a_damaged_run_is_reported_even_if_its_tab_is_only_prepared(user):
    user.open_tab("plinko")
    user.run(5)
    user.open_tab("jai-alai")
    user.quit()
    for saved in user.home.glob("plinko/*.gamesim"):
        saved.write_text("{")
    user.launch()
    list(user.window.preparations())
    assert "set aside" in user.window.tab.notice.message.text()
