"""A run's own trials go by in the game's view while it grows."""

import pytest
from PySide6.QtTest import QTest

from gamesim_gui import api
from gamesim_gui.ui.model import replayer, session
from gamesim_gui.ui.panels.game import panel
from tests.ui.user import equals_a_fresh_run


@pytest.fixture(autouse=True)
def _hurry(monkeypatch):
    monkeypatch.setattr(replayer, "_BEAT_MS", 2)
    monkeypatch.setattr(replayer, "_BEAT_MS_WHILE_COMPUTING", 2)


def test_true_trials_go_by_and_leave_no_trace(user, monkeypatch):
    tab = user.open_tab("jai-alai", seed=3)
    view = tab.game_panel.view
    user.run(100)
    for name in ("_LONGEST_FILL_SECONDS", "_FILL_SECONDS_A_CHECKPOINT"):
        monkeypatch.setattr(session, name, 60)
    announced = []
    monkeypatch.setattr(panel, "announce", lambda _, text: announced.append(text))
    podiums = {}

    def three_have_ended():
        for playhead in view.frame.trials:
            if len(podium := playhead.scenes[1].podium) == 3:
                podiums[playhead.trial.number] = podium
        return len(podiums) >= 3

    user.run(5000, wait=False)
    user.until(three_have_ended)
    user.settle()
    games = api.simulate(api.JaiAlai(), 5100, seed=3).outcomes()
    assert podiums == {
        number: tuple(games[place][number - 1] for place in ("win", "place", "show")) for number in podiums
    }
    assert min(podiums) > 100
    assert (view.frame.trials, tab.game_panel.caption.text()) == ((), view.hint)
    assert (tab.playback.journal, tab.game_panel.log.text(), announced) == ([], "", [])
    assert tab.session.run.total == 5100
    assert equals_a_fresh_run(tab.session.run)


def test_passing_trials_give_way_to_a_player_and_need_animation(user):
    tab = user.open_tab("monty-hall")
    view = tab.game_panel.view
    user.run("1e11", wait=False)
    user.until(lambda: view.frame.passing)
    QTest.keyClicks(view, "2")
    QTest.qWait(30)
    assert (view.frame.trials, view.hand.scene.pick) == ((), 1)
    assert tab.game_panel.caption.text().endswith("Stay or switch?")
    tab.model.commands.reset()
    user.window.toggle_animation()
    user.run("1e11", wait=False)
    user.until(lambda: tab.session.run.total)
    QTest.qWait(60)
    assert view.frame.trials == ()
