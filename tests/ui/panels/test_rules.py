"""The panel of rules takes what is typed, or explains why not."""

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QComboBox, QSlider

from gamesim_gui import api


def test_an_impossible_setting_is_explained_at_its_field_and_nothing_runs(user):
    tab = user.open_tab("monty-hall")
    form = tab.settings.form
    user.type(form.editors["opens"], 2)
    user.press("F5")
    assert "Doors opened" in tab.settings.problem.text()
    assert form.editors["opens"].property("role") == "wrong"
    assert not tab.session.computing
    user.type(form.editors["doors"], 4, enter=False)
    user.press("F5")
    user.settle()
    assert (tab.session.game.settings, tab.session.run.total) == (api.MontyHall(doors=4, opens=2), 1000)


@pytest.mark.parametrize("turn", [lambda user: user.open_page("repeat"), lambda user: user.press("F9")])
def test_a_setting_that_is_typed_and_not_entered_applies_on_the_next_page(user, turn):
    tab = user.open_tab("monty-hall")
    user.type(tab.settings.form.editors["doors"], 5, enter=False)
    turn(user)
    assert tab.session.game.settings.doors == 5


@pytest.mark.parametrize("typed", ["4.5", "-5", "1e3", "six", "1"])
def test_a_number_box_refuses_what_it_cannot_take_and_drops_no_key(user, typed):
    tab = user.open_tab("monty-hall")
    box = tab.settings.form.editors["doors"]
    user.type(box, typed)
    assert (box.text(), tab.session.game.settings.doors) == (typed, 3)
    assert tab.settings.problem.text().startswith("Doors: ")


def test_a_number_past_its_limit_is_refused_whole_and_the_arrows_stop_there(user):
    tab = user.open_tab("jai-alai")
    box = tab.settings.form.editors["teams"]
    user.type(box, 35)
    assert (box.text(), box.property("role"), tab.session.game.settings.teams) == ("35", "wrong", 8)
    assert "12" in tab.settings.problem.text()
    for _ in range(2):
        user.press_in(box, "Up")
        assert (box.text(), tab.session.game.settings.teams) == ("12", 12)


def test_a_third_stays_a_third_in_its_box(user):
    box = user.open_tab("monty-hall").settings.form.editors["offer_on_car"]
    user.window.tab.settings.more.click()
    user.type(box, "2/6")
    assert box.text() == "1/3"


def test_a_users_text_stays_text(user):
    tab = user.open_tab("monty-hall")
    user.run("<b>many</b>")
    assert "<b>many</b>" in tab.notice.message.text()
    assert tab.notice.message.textFormat() == Qt.TextFormat.PlainText


def test_the_opening_question_follows_the_rules(user):
    tab = user.open_tab("monty-hall")
    user.pick(tab.settings.preset, "Ignorant host")
    assert "at random" in tab.results.answer.text()


def test_the_wheel_changes_no_box_and_only_a_number_that_has_the_keyboard(user, tab):
    def value_after_wheel(control):
        for turn in (-120, -120, 120):
            keys = (Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase)
            QApplication.sendEvent(
                control, QWheelEvent(QPointF(), QPointF(), QPoint(), QPoint(0, turn), *keys, False)
            )
        return value_of(control)

    def value_of(control):
        if isinstance(control, QAbstractSpinBox):
            return control.text()
        return control.currentIndex() if isinstance(control, QComboBox) else control.value()

    user.open_page("repeat")
    tab.transport.trials.setFocus()
    for kind in (QComboBox, QSlider, QAbstractSpinBox):
        for control in tab.findChildren(kind):
            assert kind is QComboBox or control.focusPolicy() != Qt.FocusPolicy.WheelFocus
            assert value_of(control) == value_after_wheel(control), control.accessibleName()
    tab.settings.preset.setFocus()
    assert value_after_wheel(tab.settings.preset) == 0
    tab.transport.speed.setFocus()
    assert value_of(tab.transport.speed) > value_after_wheel(tab.transport.speed)
