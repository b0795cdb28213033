"""Monty Hall's tab is played by hand, and says who has won."""

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest

from gamesim_gui.ui.kit.drawing import Pencil


def test_playing_by_hand_keeps_its_own_score(user):
    view = user.open_tab("monty-hall").game_panel.view
    painter = view.locate(QPointF())[0]
    user.click(view, painter.door(0).center() * painter.zoom)
    QTest.keyClicks(view, str(4 - view.hand.scene.opened[0]))
    switch_won = view.hand.scene.cars != (0,)
    QTest.keyClicks(view, "122")
    stay_won = view.hand.scene.cars == (1,)
    user.relaunch()
    tab = user.window.tab
    score = tab.game_panel.view.play.score
    assert (score.switched.games, score.switched.cars, score.stayed.games, score.stayed.cars) == (
        1,
        switch_won,
        1,
        stay_won,
    )
    assert tab.session.run.total == 0
    user.pick(tab.settings.preset, "Devil")
    assert tab.game_panel.view.play.score.stayed.games == 0


@pytest.fixture
def painted(monkeypatch):
    """Gather the texts that a view paints."""
    texts, fitted = [], Pencil.fitted

    def note(pencil, box, text, *style, **more):
        texts.append(text)
        return fitted(pencil, box, text, *style, **more)

    def paint(view):
        texts.clear()
        view.grab()
        return texts

    monkeypatch.setattr(Pencil, "fitted", note)
    return paint


def test_the_sign_names_the_strategy_that_won(user, painted):
    tab, seen = user.open_tab("monty-hall", seed=1), set()
    for _ in range(12):
        user.press("Shift+F8")
        scene = tab.playback.focus.narration.scene
        # With three doors and the standard host, staying wins just when the first pick hides the car.
        expected = "This game: staying won" if scene.cars == (scene.pick,) else "This game: switching won"
        assert {text for text in painted(tab.game_panel.view) if "won" in text} == {expected}
        seen.add(expected)
    assert len(seen) == 2


@pytest.mark.parametrize(
    ("pick", "last", "sign"),
    [
        ("1", "1", "You stayed, and won a car!"),
        ("2", "2", "You stayed, and won a goat."),
        ("2", "1", "You switched, and won a car!"),
        ("1", "23", "You switched, and won a goat."),
    ],
)
def test_the_sign_tells_a_player_what_was_done_and_won(user, painted, pick, last, sign):
    tab = user.open_tab("monty-hall")
    view = tab.game_panel.view
    tab.settings.more.setChecked(True)
    user.type(tab.settings.form.editors["car_weights"], "1, 0, 0")
    QTest.keyClicks(view, pick)
    QTest.keyClicks(view, next(door for door in last if int(door) - 1 not in view.hand.scene.opened))
    assert sign in painted(view)


def test_stay_and_switch_are_buttons_and_a_run_clears_the_stage(user):
    view = user.open_tab("monty-hall").game_panel.view
    for button, doors in ((view.stay, "1"), (view.switch, "11")):
        assert button.isHidden()
        QTest.keyClicks(view, doors)
        user.click(button)
    assert (view.play.score.stayed.games, view.play.score.switched.games) == (1, 1)
    user.press("Shift+F8")
    user.run(10)
    assert (view.hand, view.frame.trials) == (None, ())
