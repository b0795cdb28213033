"""Monty Hall's tab is played by hand, and says who has won."""

import pytest
from PySide6.QtCore import QPointF, QSizeF
from PySide6.QtTest import QTest

from gamesim_gui.files.window_state import TabState
from gamesim_gui.games.monty_hall.pages.mystery import MYSTERY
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
    """Return a function that gathers the texts that a view paints."""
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


def test_the_sign_asks_to_stay_or_switch_only_when_there_is_an_offer(user, painted):
    tab, asked = user.open_tab("monty-hall", seed=1), set()
    tab.model.commands.edit({"doors": 5, "opens": 2, "knowing": False})
    for _ in range(40):
        user.press("F8")
        user.until(lambda: tab.playback.focus.at > tab.playback.focus.step - 1)  # the picture has moved on
        scene = tab.playback.focus.narration.scene
        is_offered = len(scene.opened) == 2 and scene.cars[0] not in scene.opened and not scene.over
        assert ("Stay or switch?" in painted(tab.game_panel.view)) == is_offered
        asked.add((len(scene.opened), is_offered, scene.over))
    assert {(1, False, False), (2, True, False)} <= asked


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


def test_what_was_expected_waits_for_a_run(user, painted):
    view = user.open_tab("monty-hall").game_panel.view
    QTest.keyClicks(view, "11")
    assert f"won {int(view.hand.scene.cars == (0,))} of 1" in painted(view)
    assert "expected" not in " ".join([*painted(view), view.play.luck])
    user.run(10)
    assert "0.3 expected" in view.play.luck
    assert "expected" not in " ".join(painted(view))
    user.press("F4")
    assert not view.play.luck


def test_three_doors_stand_in_a_row_and_the_host_goes_to_the_one_that_he_opens(user):
    tab = user.open_tab("monty-hall")
    user.window.toggle_animation()
    view = tab.game_panel.view
    tab.model.commands.edit({"car_weights": [0, 1, 0]})
    QTest.keyClicks(view, "3")  # which leaves him only door 1
    for size in (QSizeF(260, 900), QSizeF(400, 500), QSizeF(1500, 150)):
        painter = view.painter(view.frame)(size)
        assert len({painter.door(door).top() for door in range(3)}) == 1
        assert painter.door(0).right() < painter.host_pose.feet.x() < painter.door(1).left()
    tab.model.commands.edit({"car_weights": [], "doors": 100, "offer_on_car": 0, "offer_on_goat": 0})
    QTest.keyClicks(view, "3")
    painter = view.locate(QPointF())[0]
    assert painter.host_pose.refuses
    assert max(painter.door(door).right() for door in range(100)) < painter.host_pose.feet.x() - 20


def test_a_mystery_keeps_the_score_and_claims_no_guess_that_was_not_made(user, painted):
    tab = user.open_tab("monty-hall")
    view = tab.game_panel.view
    page = user.open_page("mystery")
    user.click(page.controls.widgets["Draw a mystery host"])
    cars = 0
    switches = []
    for _ in range(8):
        QTest.keyClicks(view, "1")
        if not view.hand.scene.over:
            user.click(view.switch)
            switches.append(view.hand.scene.cars != (0,))
            cars += switches[-1]
        else:
            cars += view.hand.scene.cars == (0,)
        QTest.keyClicks(view, "1")
    won = f"You won {cars} car{'s' * (cars != 1)} in 8 games."
    user.relaunch()
    tab = user.window.tab
    assert tab.results.answer.text() == won
    on_stage = f"won {sum(switches)} of {len(switches)}"
    assert (on_stage if switches else "8 games") in painted(tab.game_panel.view)
    user.click(tab.results.page_view.controls.widgets["Reveal the host"])
    assert tab.results.answer.text().startswith("The host was")
    assert "guessed" not in tab.results.answer.text()
    user.open_page("trickster")
    assert not tab.model.commands.stage_taken.value
    user.until(lambda: tab.results.answer.text() == "Your best reply is to switch.")


@pytest.mark.parametrize(("picked", "guess"), [({}, ""), ({"guess": "Standard"}, "Standard")])
def test_an_old_reveal_has_a_guess_only_if_one_was_picked(picked, guess):
    state = TabState.model_validate({"choices": {"mystery": "abc", "revealed-guess": "Standard", **picked}})
    mystery = MYSTERY.value_in(state.memories)
    assert (mystery.is_revealed, mystery.guess) == (True, guess)
