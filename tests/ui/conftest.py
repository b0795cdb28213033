import gc
import threading

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QFileDialog

from gamesim_gui.games import GAMES
from tests.ui.user import User


@pytest.fixture(autouse=True)
def _collect_on_this_thread_only(qapp):
    """As the app does, since a collection on a worker could destroy a widget there."""
    qapp.setStyle("Fusion")
    gc.disable()
    yield
    gc.collect()
    gc.enable()


@pytest.fixture
def user(qtbot, tmp_path):
    """Someone at the real window. No thread or window may outlive it."""
    threads = set(threading.enumerate())
    someone = User(qtbot, tmp_path / "home")
    yield someone
    someone.quit()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert not [
        thread for thread in set(threading.enumerate()) - threads if not thread.name.startswith("Dummy")
    ]
    assert not [widget for widget in QApplication.topLevelWidgets() if widget.isVisible()]


@pytest.fixture(params=GAMES)
def tab(request, user):
    """Each game's tab in turn, with a typed seed."""
    return user.open_tab(request.param, seed=5)


@pytest.fixture
def choose(monkeypatch):
    """Answers the next file dialogs with these paths."""

    def answer(*paths):
        monkeypatch.setattr(QFileDialog, "exec", lambda _: 1)
        monkeypatch.setattr(QFileDialog, "selectedFiles", lambda _: [str(path) for path in paths])

    return answer
