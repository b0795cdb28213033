"""A screen reader is told what happens."""

from types import SimpleNamespace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox, QLabel

from gamesim_gui import api
from gamesim_gui.ui.kit import widgets


@pytest.fixture
def heard(monkeypatch):
    said = []
    reader = SimpleNamespace(
        isActive=lambda: True, updateAccessibility=lambda event: said.append(event.message())
    )
    monkeypatch.setattr(widgets, "QAccessible", reader)
    return said


def test_steps_headlines_and_errors_are_announced_once(user, tab, heard):
    user.press("F8")
    user.watch_the_step()
    captions = [step.narration.caption for step in api.replay(tab.session.game.settings, 1, seed=5).steps]
    # In jai-alai there is time to say who starts, while the first point is played.
    assert heard == captions[tab.session.game.name != "jai-alai" : 2]
    user.press("Shift+F8")
    del heard[1:]
    user.run(1000)
    answer = tab.results.answer.text()
    tab.results.refresh()
    user.run("many")
    assert [text.startswith(answer) for text in heard[1:]] == [True, False]
    assert "'many' is not a number" in heard[-1]
    assert all(tab.game_panel.log.model().stringList())
    named = {label.buddy() for label in tab.findChildren(QLabel) if label.text()}
    assert set(tab.findChildren(QComboBox)) <= named


def test_moves_on_the_board_and_the_doors_are_announced(user, heard):
    tab = user.open_tab("plinko", seed=1)
    tab.transport.speed.setValue(100)
    for key in (Qt.Key.Key_Right, Qt.Key.Key_Return):
        QTest.keyClick(tab.game_panel.view, key)
    user.until(lambda: not tab.playback.moving)
    QTest.keyClick(user.open_tab("monty-hall").game_panel.view, Qt.Key.Key_Right)
    landing = api.replay(api.Plinko(), 1, seed=1, slot="F").steps[-1].narration.caption
    assert heard == ["Slot F", landing, "Door 1, shut"]
