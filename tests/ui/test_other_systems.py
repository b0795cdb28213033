"""Windows, macOS and screen readers, as far as they can be simulated anywhere."""

import importlib.util
import os
import plistlib
import subprocess
import sys
from types import SimpleNamespace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QFileOpenEvent, QGuiApplication, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox, QLabel, QMenu

from gamesim_gui import api
from gamesim_gui.ui.kit import keys, speech
from gamesim_gui.ui.shell import outputs
from gamesim_gui.ui.shell.app import FinderFiles
from tests.support import ROOT

REPORTING_WINDOW = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QMessageBox, QWidget
from gamesim_gui.cli.main import main
from gamesim_gui.ui.shell.window import Window

def show(window):
    def report():
        boxes = window.findChildren(QMessageBox)
        print(window.tab.session.game.name, *(box.text() for box in boxes), file=out)
        [box.reject() for box in boxes]
        window.close()
    QWidget.show(window)
    QTimer.singleShot(0, report)

Window.show, out = show, sys.stdout
if sys.argv[1] == "windowed":
    sys.stdout = sys.stderr = None
status = main(sys.argv[2:])
sys.stdout = out
sys.exit(status)
"""


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("terminal bad.gamesim", "jai-alai Could not open bad.gamesim: it is not a GameSim file."),
        ("windowed bad.gamesim", "jai-alai Could not open bad.gamesim: it is not a GameSim file."),
        ("windowed plinko", "plinko"),
        (
            "windowed fit plinko",
            "jai-alai This program only opens the window. For 'fit plinko', run gamesim in a terminal.",
        ),
    ],
)
def test_a_launch_always_ends_in_a_window_that_says_what_went_wrong(tmp_path, arguments, said):
    (tmp_path / "bad.gamesim").write_text("{}")
    environment = os.environ | {"GAMESIM_HOME": str(tmp_path), "PYTHONPATH": str(ROOT)}
    command = [sys.executable, "-c", REPORTING_WINDOW, *arguments.split()]
    assert (
        subprocess.check_output(command, cwd=tmp_path, env=environment, text=True, timeout=120).strip()
        == said
    )


def test_redirected_output_is_utf_8_whatever_the_code_page(gamesim, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    assert "χ²" in gamesim("monty-hall", "--page", "fit").stdout


def test_no_menu_is_empty_and_tab_reaches_buttons(user):
    assert not [menu.title() for menu in user.window.findChildren(QMenu) if menu.isEmpty()]
    assert QGuiApplication.styleHints().tabFocusBehavior() == Qt.TabFocusBehavior.TabFocusAllControls


def test_a_mac_shows_and_takes_keys_that_a_laptop_has(user, monkeypatch):
    monkeypatch.setattr(keys, "sys", SimpleNamespace(platform="darwin"))
    user.relaunch()
    tab = user.window.tab
    shortcuts = [key.toString() for action in user.window.findChildren(QAction) for key in action.shortcuts()]
    assert len(shortcuts) == len(set(shortcuts))
    assert "F8" not in tab.transport.step.toolTip()
    user.press("Ctrl+]", "Ctrl+]", "Ctrl+[")
    assert tab.playback.focus.step == 1
    user.press("Ctrl+Return", "Ctrl+Meta+F")
    user.settle()
    assert (tab.session.run.total, user.window.look.presenting) == (1001, True)


def test_a_file_from_the_finder_opens(user, qapp, tmp_path):
    api.simulate(api.Plinko(), 7).save(tmp_path / "a.gamesim")
    qapp.installEventFilter(finder := FinderFiles(user.window))
    qapp.sendEvent(qapp, QFileOpenEvent(str(tmp_path / "a.gamesim")))
    qapp.removeEventFilter(finder)
    assert user.window.tab.transport.count.text() == "7 disks a slot"


@pytest.fixture
def extras():
    spec = importlib.util.spec_from_file_location("bundle_extras", ROOT / "packaging" / "bundle_extras.py")
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    return module


def test_the_bundles_filter_knows_each_systems_names(extras):
    unused = (
        r"Qt/lib/libQt6Pdf.so.6 PySide6\Qt6Quick.dll Qt/lib/QtQml.framework/Versions/A/QtQml"
        r" imageformats\qtiff.dll libqwebp.dylib"
    )
    needed = (
        r"libQt6Svg.so.6 PySide6\Qt6Gui.dll QtWidgets.framework/QtWidgets platforms\qwindows.dll"
        r" libqcocoa.dylib qsvg.dll"
    )
    assert all(map(extras.is_unused, unused.split()))
    assert not any(map(extras.is_unused, needed.split()))


@pytest.mark.parametrize(("system", "side"), [("win32", 256), ("darwin", 512)])
def test_the_bundle_has_an_icon_and_a_file_type(qapp, extras, tmp_path, system, side):
    assert QImage(extras.write_icon(ROOT / "resources" / "gamesim.svg", tmp_path, system)).width() == side
    assert b"<string>gamesim</string>" in plistlib.dumps(extras.MAC_INFO)


@pytest.fixture
def heard(monkeypatch):
    said = []
    reader = SimpleNamespace(
        isActive=lambda: True, updateAccessibility=lambda event: said.append(event.message())
    )
    monkeypatch.setattr(speech, "QAccessible", reader)
    return said


def test_steps_headlines_and_errors_are_announced_once(user, tab, heard):
    user.press("F8")
    assert heard == [api.replay(tab.session.game.settings, 1, seed=5).steps[1].narration.caption]
    user.press("Shift+F8")
    del heard[1:]
    user.run(1000)
    user.press("F9")
    user.run("many")
    assert [text.partition(tab.results.answer.text())[1] != "" for text in heard[1:]] == [True, False]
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


def test_the_window_saves_each_trial(user, choose, tmp_path):
    tab = user.open_tab("plinko", seed=1)
    user.run(20)
    choose(tmp_path / "a.csv")
    outputs.save_each_trial(tab)
    user.settle()
    assert len((tmp_path / "a.csv").read_text().splitlines()) == 1 + 9 * 20
