"""The contract that every game's tab keeps."""

import threading

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QAbstractButton, QInputDialog, QWidget

from gamesim_gui import api
from gamesim_gui.engine.replay import replay
from gamesim_gui.engine.runner import grow
from gamesim_gui.games import GAMES
from gamesim_gui.report.views import views_of
from gamesim_gui.ui.model import session, trial_cache
from tests import tutorial
from tests.ui.user import equals_a_fresh_run, fill_the_lesson, pixels


@pytest.fixture(params=[*GAMES, tutorial.NAME], autouse=True)
def game_name(request, monkeypatch):
    """Name each game in turn, and the tutorial's too, which is added before the window is built."""
    if request.param not in GAMES:
        tutorial.add_the_game(monkeypatch)
    return request.param


@pytest.fixture
def tab(game_name, user):
    """Open the game's tab. The tutorial's game keeps the contract by the defaults alone."""
    return user.open_tab(game_name, seed=5)


def test_an_empty_tab_asks_its_question_and_one_button_answers_it(user, tab):
    assert tab.results.answer.text() == tab.session.game.wording.question
    assert not tab.results.line.isVisible()
    user.click(tab.results.invitation)
    user.settle()
    expected = api.simulate(tab.session.game.settings, 1000, seed=5).headline
    assert (tab.results.answer.text(), tab.results.line.text()) == (expected.answer, expected.exact)


def test_stepping_narrates_a_trial_and_counts_it_when_it_ends(user, tab):
    trial = api.replay(tab.session.game.settings, 1, seed=5)
    for step in trial.steps[1:]:
        assert tab.session.run.total == 0
        user.press("F8")
        user.watch_the_step()
        assert tab.game_panel.caption.text() == step.narration.caption
    tab.game_panel.log.copy()
    assert QGuiApplication.clipboard().text() == trial.log + "\n"
    assert tab.session.run.total == 1


def test_back_and_forward_restore_the_view_and_the_log_and_never_count_twice(user, tab):
    user.window.toggle_animation()
    user.click(tab.game_panel.log_button)
    user.press("Shift+F8")

    def seen():
        return pixels(tab.game_panel.grab().toImage()), tab.game_panel.log.text(), tab.session.run.total

    end = seen()
    user.press("F7", "F7")
    assert not np.array_equal(seen()[0], end[0])
    user.press("F8", "F8")
    assert np.array_equal(seen()[0], end[0])
    assert seen()[1:] == end[1:] == (end[1], 1)


def test_a_click_on_a_log_line_goes_there(user, tab):
    user.press("F8", "F8", "F8")
    log = tab.game_panel.log
    line = log.model().index(1)
    log.scrollTo(line)
    user.click(log.viewport(), log.visualRect(line).center())
    assert tab.playback.focus.step == 1


def test_watching_counts_trials_and_pauses(user, tab):
    tab.transport.speed.setValue(100)
    user.press("F6")
    user.until(lambda: tab.session.run.total >= 2)
    user.click(tab.transport.watch)
    user.until(lambda: not tab.playback.moving)
    assert tab.transport.watch.text() == "Watch"
    assert equals_a_fresh_run(tab.session.run)


def test_every_tempo_adds_to_one_tally(user, tab):
    user.press("F8")
    user.run(10)
    user.run(1000)
    user.click(tab.transport.tenfold)
    user.settle()
    assert max(tab.session.run.trials) == 10 * (1 + 10 + 1000)
    assert equals_a_fresh_run(tab.session.run)


def test_a_quick_run_visibly_fills_in_through_true_checkpoints(user, tab, monkeypatch):
    shown, clock = [], iter(np.arange(0, 100, 0.1))
    monkeypatch.setattr(session, "perf_counter", lambda: 0 if tab.session.computing else next(clock))
    tab.session.progressed.connect(lambda: shown.append(tab.session.charted))
    user.run("1e6", wait=False)
    user.until(lambda: min(tab.session.charted.trials) == 10**6)
    totals = [run.total for run in shown]
    assert totals == sorted(totals)
    assert len(set(totals)) > 12
    assert equals_a_fresh_run(shown[-8])
    assert "Computed in" in tab.transport.count.toolTip()


def test_pausing_and_resuming_gives_the_run_that_was_asked_for(user, tab):
    user.run("1e11", wait=False)
    user.until(lambda: "left" in tab.transport.count.text())
    user.press("F5")
    paused = tab.session.run
    user.settle()
    assert (tab.session.run, tab.transport.run.text()) == (paused, "Resume")
    user.press("F5")
    user.until(lambda: tab.session.run.total > paused.total)
    user.press("F5")
    assert set(tab.session.goals) == {10**11}
    assert equals_a_fresh_run(tab.session.run)


def test_pause_during_the_fill_of_a_noticeable_run_adds_nothing(user, tab, monkeypatch):
    monkeypatch.setattr(session, "_NOTICEABLE_SECONDS", 0)
    monkeypatch.setattr(session, "perf_counter", lambda: 0)
    user.run(5000, wait=False)
    user.until(lambda: tab.model.jobs.idle)
    assert tab.transport.run.text() == "Pause"
    user.press("F5")
    user.settle()
    assert set(tab.session.charted.trials) == {5000}


def test_resetting_in_mid_run_is_clean_and_keeps_the_old_run(user, tab):
    user.run("1e11", wait=False)
    user.until(lambda: tab.session.run.total)
    user.press("Ctrl+R")
    user.settle()
    assert (tab.session.run.total, tab.session.run.seed) == (0, 5)
    tab.recent_runs.fill()
    tab.recent_runs.entries[0].actions()[0].trigger()
    assert tab.session.run.total
    assert equals_a_fresh_run(tab.session.run)


def test_closing_in_mid_run_is_clean_and_the_run_can_be_resumed(user, tab):
    user.run("1e11", wait=False)
    user.until(lambda: tab.session.run.total)
    name = tab.session.game.name
    user.relaunch()
    again = user.window.tab
    assert (again.session.game.name, again.transport.run.text()) == (name, "Resume")
    assert equals_a_fresh_run(again.session.run)


def test_an_error_in_a_worker_is_shown_and_loses_nothing(user, tab, monkeypatch):
    def fails_later(*arguments):
        yield next(grow(*arguments))
        raise MemoryError("no room")

    with monkeypatch.context() as patched:
        patched.setattr(session, "grow", fails_later)
        user.run(5000)
    assert "no room" in tab.notice.message.text()
    assert tab.session.run.total == 1024
    user.press("F5")
    user.settle()
    assert set(tab.session.run.trials) == {5000}
    assert equals_a_fresh_run(tab.session.run)


def test_going_to_any_trial_leaves_the_tally_alone(user, tab, monkeypatch):
    monkeypatch.setattr(QInputDialog, "getText", lambda *_: ("1e12", True))
    user.press("F8", "Ctrl+G")
    user.settle()
    user.press("Shift+F8")
    assert tab.playback.focus.trial == api.replay(tab.session.game.settings, 10**12, seed=5)
    assert tab.session.run.total == 0
    assert "not counted" in tab.game_panel.caption.text()


def test_a_click_on_a_bar_finds_such_a_trial_and_next_finds_another(user, tab):
    user.run(1000)
    user.click(next(iter(tab.results.page_bar.buttons.values())))
    chart, game = tab.results.page_view.chart, tab.session.game
    point = QPointF(chart.area.x(0.8), chart.area.box.bottom() - 5)
    probe = chart.probe(point)
    assert "95% interval" in probe.tip
    assert "Exact" in probe.tip
    rate, found = game.measures.find(probe.change.rate), []
    for click in (
        lambda: user.click(chart.viewport(), point),
        lambda: user.click(tab.notice.action),
    ):
        click()
        user.settle()
        found.append(tab.playback.focus.trial.number)
    assert (
        found
        == [
            trial.number
            for trial in replay(game, 5, rate.stream, range(1, 400))
            if trial.cells[0] in rate.hits
        ][:2]
    )


def test_live_odds_follow_the_step(user, tab):
    tab.game_panel.live_odds.trigger()
    user.press("F8", "F8", "F8")
    user.watch_the_step()
    user.settle()
    assert tab.game_panel.view.frame.live_odds == pytest.approx(
        tab.session.game.live_odds(tab.playback.focus.trial, 3)
    )


def test_the_answers_can_be_hidden_until_the_class_has_guessed(user, tab):
    user.run(1000)
    user.press("F11", "B")
    assert not tab.settings.isVisible()
    assert tab.results.line.text().endswith("The verdict and the theory are hidden.")
    assert tab.results.answer.text() == tab.session.game.wording.question
    assert all(np.isnan(series.exact).all() for series in tab.results.page_view.content.chart.series)
    user.press("B", "PgDown", "PgDown", "PgUp", "Esc")
    assert tab.results.line.text().startswith("In theory")
    assert tab.playback.focus.step == 1
    assert not user.window.isFullScreen()


def test_every_page_draws_in_both_themes(user, tab):
    user.run(5000)
    fill_the_lesson(user)
    for theme, dark in (("light", False), ("dark", True)):
        user.window.use_theme(theme)
        for _ in views_of(tab.model.pages.offered):
            user.press("F9")
            user.settle()
            chart = tab.results.page_view.content.chart
            if not chart or chart.y_title == "Hands":
                continue  # nobody has guessed, so that chart has no bars
            image = pixels(tab.results.page_view.chart.grab().toImage())
            assert (np.median(image[:4]) < 128) == dark
            is_marked = np.abs(image - np.median(image[:4], axis=(0, 1))).max(axis=2) > 90
            box = tab.results.page_view.chart.area.box.adjusted(4, 4, -4, -4).toRect()
            assert is_marked[box.top() : box.bottom(), box.left() : box.right()].sum() > 50, chart.title


def test_whatever_the_keyboard_reaches_has_a_name(user, tab):
    tab.settings.more.setChecked(True)
    user.run(1000)
    for widget in tab.findChildren(QWidget):
        if widget.isVisible() and widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy():
            assert widget.accessibleName() or (isinstance(widget, QAbstractButton) and widget.text()), widget
    assert tab.transport.trials.accessibleName() == "Trials"
    assert tab.results.page_view.chart.accessibleName().startswith("Chart: ")


def test_f1_explains_the_game(user, tab):
    user.press("F1")
    text = user.dialog().page.toPlainText()
    assert tab.session.game.title in text
    assert "The rules" in text


def test_a_step_late_in_a_run_is_fetched_off_the_windows_thread_and_none_is_lost(user, tab, monkeypatch):
    user.run("1e5")
    user.relaunch()
    tab, threads = user.window.tab, set()
    monkeypatch.setattr(
        trial_cache, "replay", lambda *arguments: threads.add(threading.get_ident()) or replay(*arguments)
    )
    user.press("F8", "F8")
    user.until(lambda: tab.playback.focus and tab.playback.focus.step == 2)
    assert (tab.playback.focus.trial.number, threading.get_ident() in threads) == (100_001, False)
