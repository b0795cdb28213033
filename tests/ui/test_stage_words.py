"""What the stage says is what happened."""

import re

import pytest
from PySide6.QtTest import QTest

from gamesim_gui.ui.kit.drawing import Pencil

PRIZES = "11, 22, 33, 44, 55, 66, 77, 88, 99"


def prizes_named(text):
    """Each landing, as its bin and its prize."""
    return [(int(bin_), prize) for bin_, prize in re.findall(r"bin (\d) and wins \$([\d,]+)", text)]


def all_new(landings):
    return landings and all(prize == str(11 * bin_) for bin_, prize in landings)


@pytest.fixture
def plinko(user):
    tab = user.open_tab("plinko", seed=1)
    tab.settings.more.setChecked(True)
    return tab


def test_prizes_changed_in_mid_drop_reach_the_caption_and_the_log(user, plinko):
    user.press("Shift+F8", "F8", "F8")
    user.type(plinko.settings.form.editors["prizes"], PRIZES)
    user.press("Shift+F8")
    assert all_new(prizes_named(plinko.game_panel.caption.text()))
    logged = prizes_named("\n".join(row.text for row in plinko.game_panel.log.rows))
    assert (len(logged), all_new(logged)) == (2, True)
    user.press("Ctrl+Z")
    assert not all_new(prizes_named(plinko.game_panel.caption.text()))
    assert plinko.session.run.total == 2


def test_prizes_changed_during_a_pour_reach_the_disks_in_the_air_and_those_fetched_ahead(user, plinko):
    plinko.transport.speed.setValue(90)
    user.press("F6")
    user.until(lambda: len(plinko.playback.open) > 20)
    paths = [(shown.trial.number, shown.trial.choices, shown.at) for shown in plinko.playback.open]
    user.type(plinko.settings.form.editors["prizes"], PRIZES)
    assert [(shown.trial.number, shown.trial.choices, shown.at) for shown in plinko.playback.open] == paths
    counted = plinko.session.run.total
    user.until(lambda: plinko.session.run.total > counted + 2 * len(paths))
    user.press("F6")
    assert all_new(prizes_named("\n".join(shown.trial.log for shown in plinko.playback.open)))
    assert all_new(prizes_named(plinko.game_panel.log.text()))


def test_prizes_changed_during_a_search_reach_the_disk_that_is_found(user, plinko):
    plinko.model.finder.go_to(4, 500)
    user.type(plinko.settings.form.editors["prizes"], PRIZES)
    user.settle()
    assert all_new(prizes_named(plinko.playback.focus.trial.log))


@pytest.fixture
def painted(monkeypatch):
    """The texts that a view paints."""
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
