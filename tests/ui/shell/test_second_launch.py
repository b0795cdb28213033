"""Two real processes on one state folder."""

import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest

from gamesim_gui import api

OBEDIENT_WINDOW = """
import os, sys, threading
from PySide6.QtCore import QObject, Signal, Slot
from PySide6.QtWidgets import QMessageBox, QWidget
from gamesim_gui.cli.main import main
from gamesim_gui.ui.shell import folder_lock
from gamesim_gui.ui.shell.window import Window

class Remote(QObject):
    heard = Signal(str)

    @Slot(str)
    def obey(self, line):
        window = self.parent()
        print(eval(line, {"window": window, "tab": window.tab}), flush=True)

def show(window):
    QWidget.show(window)
    remote = Remote(window)
    remote.heard.connect(remote.obey)
    def listen():
        for line in sys.stdin:
            remote.heard.emit(line)
            if "close" in line:
                return
    threading.Thread(target=listen).start()

def answer(box):
    print("asked", flush=True)
    title = input()
    next(each for each in box.buttons() if each.text().replace("&", "").startswith(title)).click()

Window.show = show
QMessageBox.exec = answer
folder_lock._PATIENCE_SECONDS = 0.3 if os.environ.get("IMPATIENT") else 5
sys.exit(main(sys.argv[1:]))
"""
DOUBLE_CLICK_ON_A_MAC = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication
from gamesim_gui.ui.shell import app

class MacApplication(QApplication):
    def __init__(self, arguments):
        super().__init__(arguments)
        QTimer.singleShot(0, lambda: [self.sendEvent(self, QFileOpenEvent(name)) for name in sys.argv[1:]])

app.QApplication, sys.platform = MacApplication, "darwin"
sys.exit(app.launch(None))
"""


class Launch:
    """A process of the real command, whose window evaluates the lines that it is sent."""

    def __init__(self, process):
        self.process = process

    def ask(self, line):
        print(line, file=self.process.stdin, flush=True)
        return self.process.stdout.readline().strip()

    def run(self, trials):
        self.ask(f"tab.display.trials.set('{trials}'), tab.model.commands.run()")
        while self.ask("tab.session.computing") == "True":
            time.sleep(0.01)
        return int(self.ask("tab.session.run.total"))

    def quit(self):
        self.ask("window.close()")
        assert self.process.wait(60) == 0


@pytest.fixture
def launch(tmp_path):
    def start(*arguments, window=OBEDIENT_WINDOW):
        process = subprocess.Popen(
            [sys.executable, "-c", window, *arguments],
            cwd=tmp_path,
            env=os.environ | {"GAMESIM_HOME": str(tmp_path / "home")},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        stack.enter_context(process)
        stack.callback(process.kill)
        return Launch(process)

    with ExitStack() as stack:
        yield start


def test_a_second_launch_hands_over_and_a_killed_owner_is_succeeded(launch, tmp_path):
    api.simulate(api.Plinko(), 7).save(tmp_path / "café.gamesim")
    first = launch()
    assert first.run(1000) == 1000
    first.ask("window.showMinimized()")
    assert launch().process.wait(60) == 0
    assert first.ask("window.isMinimized()") == "False"
    assert launch("café.gamesim").process.wait(60) == 0
    assert first.ask("tab.transport.count.text()") == "7 disks a slot"
    first.ask("window.autosave.flush()")
    first.process.kill()
    first.process.wait()

    heir = launch()
    assert heir.ask("tab.transport.count.text(), window.warning.isVisible()") == "('7 disks a slot', False)"
    heir.ask("window.tabs.setCurrentIndex(0)")
    assert heir.run(1) == 1001
    heir.quit()
    assert not [
        path for path in (tmp_path / "home").iterdir() if path.match("launch*") or path.match("*.lock")
    ]


def test_a_second_launch_on_a_mac_hands_over_every_file_from_the_finder(launch, tmp_path):
    api.simulate(api.Plinko(), 7).save(tmp_path / "a.gamesim")
    api.simulate(api.MontyHall(), 9).save(tmp_path / "b.gamesim")
    first = launch()
    assert first.ask("len(window.recent_files)") == "0"
    assert launch("a.gamesim", "b.gamesim", window=DOUBLE_CLICK_ON_A_MAC).process.wait(60) == 0
    assert first.ask("[each.session.run.total for each in window.built.values()]") == "[0, 63, 9]"
    first.quit()


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGSTOP")
def test_a_launch_beside_a_hung_window_asks_and_overwrites_nothing(launch, monkeypatch):
    first = launch()
    first.run(1000)
    first.ask("window.autosave.flush()")
    first.process.send_signal(signal.SIGSTOP)
    monkeypatch.setenv("IMPATIENT", "yes")
    second = launch()
    assert second.process.stdout.readline() == "asked\n"
    assert second.ask("Try again") == "asked"
    assert second.ask("Open without\nwindow.warning.isVisible()") == "True"
    first.process.send_signal(signal.SIGCONT)
    assert first.run(99_000) == 100_000
    first.quit()
    assert second.run(1000) == 2000
    second.process.kill()

    third = launch()
    assert (
        third.ask("tab.session.run.total, tab.recent_runs.fill() or tab.recent_runs.entries")
        == "(100000, [])"
    )
    third.quit()
