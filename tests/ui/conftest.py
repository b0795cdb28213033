import gc
import threading

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QFileDialog

from gamesim_gui.games import GAMES
from tests.ui.user import User


@pytest.fixture(autouse=True)
def _collect_on_this_thread_only(qapp):
    """Collect garbage on the window's thread only, as the app does, or a worker could destroy a widget."""
    qapp.setStyle("Fusion")
    gc.disable()
    yield
    gc.collect(1)  # all that the last two tests made is still young
    gc.enable()


@pytest.fixture(autouse=True, scope="module")
def _leave_no_garbage_for_other_threads():
    yield
    gc.collect()


@pytest.fixture
def user(qtbot, tmp_path):
    """Seat a user at the real window, and check afterwards that no thread or window is left."""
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
    """Open each game's tab in turn, with a typed seed."""
    return user.open_tab(request.param, seed=5)


@pytest.fixture
def choose(monkeypatch):
    """Return a function that answers the next file dialogs with the paths that it is given."""

    def answer(*paths):
        monkeypatch.setattr(QFileDialog, "exec", lambda _: 1)
        monkeypatch.setattr(QFileDialog, "selectedFiles", lambda _: [str(path) for path in paths])

    return answer
