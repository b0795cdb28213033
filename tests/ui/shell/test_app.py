"""The application starts, reports its errors and ends cleanly."""

import os
import subprocess
import sys

import pytest
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAction, QFileOpenEvent
from PySide6.QtWidgets import QMessageBox

from gamesim_gui import api
from gamesim_gui.ui.model.jobs import log
from gamesim_gui.ui.shell.app import FinderFiles, catch_errors


def test_an_unexpected_error_is_shown_and_logged_and_the_run_survives(user, tmp_path, monkeypatch):
    user.run(100)
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    monkeypatch.setattr(log, "handlers", [])
    catch_errors(user.window, tmp_path / "errors.log")
    action = QAction(user.window)
    action.triggered.connect(lambda: 1 / 0)
    action.trigger()
    log.handlers[0].close()
    assert "ZeroDivisionError" in user.dialog(QMessageBox).text()
    assert "ZeroDivisionError" in (tmp_path / "errors.log").read_text()
    assert user.window.tab.session.run.total == 100


def test_the_real_command_opens_a_file_collects_garbage_and_exits_cleanly(tmp_path):
    api.simulate(api.Plinko(), 7).save(tmp_path / "a.gamesim")
    script = """
import sys, weakref
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget
from gamesim_gui.cli.main import main
from gamesim_gui.ui.shell.warm_up import WarmUp
from gamesim_gui.ui.shell.window import Window

class Cycle(list):
    pass

def litter(window):
    cycles = [Cycle() for _ in range(20_000)]
    for cycle in cycles:
        cycle.append(cycle)
    window.watch = weakref.ref(cycles[0], lambda _: QTimer.singleShot(0, window.close))
    print(window.tab.transport.count.text())

def show(window):
    QWidget.show(window)
    ready = QTimer(window)

    def once_loaded():
        steps = window.findChild(WarmUp).findChildren(QTimer)
        if len(window.built) == 3 and not any(each.isActive() for each in steps):
            ready.stop()
            litter(window)

    ready.timeout.connect(once_loaded)
    ready.start(50)

Window.show = show
sys.exit(main(["a.gamesim"]))
"""
    environment = os.environ | {"GAMESIM_HOME": str(tmp_path)}
    done = subprocess.run(
        [sys.executable, "-c", script],
        cwd=tmp_path,
        env=environment,
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert (done.returncode, done.stdout.strip()) == (0, "7 disks a slot")
    assert "Error" not in done.stderr
    assert "Warning" not in done.stderr
    assert (tmp_path / "errors.log").read_text() == ""


def test_this_qt_does_not_lose_references_to_true_and_none(qapp):
    """Some wheels do, which aborts Python 3.11 after a few hundred signals. pyproject.toml avoids them."""

    class Sender(QObject):
        sent = Signal()

    sender = Sender()
    sender.sent.connect(lambda: None)
    before = sys.getrefcount(True), sys.getrefcount(None)
    for _ in range(100):
        sender.sent.emit()
        sender.setObjectName("")
    assert sys.getrefcount(True) > before[0] - 50
    assert sys.getrefcount(None) > before[1] - 50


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
    environment = os.environ | {"GAMESIM_HOME": str(tmp_path)}
    command = [sys.executable, "-c", REPORTING_WINDOW, *arguments.split()]
    assert (
        subprocess.check_output(command, cwd=tmp_path, env=environment, text=True, timeout=120).strip()
        == said
    )


def test_a_file_from_the_finder_opens(user, qapp, tmp_path):
    api.simulate(api.Plinko(), 7).save(tmp_path / "a.gamesim")
    qapp.installEventFilter(finder := FinderFiles(user.window, user.window.open_file))
    qapp.sendEvent(qapp, QFileOpenEvent(str(tmp_path / "a.gamesim")))
    qapp.removeEventFilter(finder)
    assert user.window.tab.transport.count.text() == "7 disks a slot"
