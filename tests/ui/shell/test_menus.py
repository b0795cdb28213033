"""Menus and keys work on every system, as far as macOS's can be simulated."""

from types import SimpleNamespace

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QGuiApplication
from PySide6.QtWidgets import QMenu

from gamesim_gui.ui.kit import keys


def test_no_menu_is_empty_and_tab_reaches_buttons(user):
    assert not [menu.title() for menu in user.window.findChildren(QMenu) if menu.isEmpty()]
    assert QGuiApplication.styleHints().tabFocusBehavior() == Qt.TabFocusBehavior.TabFocusAllControls


def test_a_mac_shows_and_takes_keys_that_a_laptop_has(user, monkeypatch):
    monkeypatch.setattr(keys, "sys", SimpleNamespace(platform="darwin"))
    user.launch()
    tab = user.window.tab
    shortcuts = [key.toString() for action in user.window.findChildren(QAction) for key in action.shortcuts()]
    assert len(shortcuts) == len(set(shortcuts))
    assert "F8" not in tab.transport.step.toolTip()
    user.press("Ctrl+]", "Ctrl+]", "Ctrl+[")
    assert tab.playback.focus.step == 1
    user.press("Ctrl+Return", "Ctrl+Meta+F")
    user.settle()
    assert (tab.session.run.total, user.window.appearance.presenting) == (1001, True)
