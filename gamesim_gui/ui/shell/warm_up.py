"""Loading what the first frame does not need just after it, so that no later click waits for it."""

import gc

from pyqtgraph.util.garbage_collector import GarbageCollector
from PySide6.QtCore import QObject, Slot

from gamesim_gui.analysis.stats import load_scipy
from gamesim_gui.ui.kit.widgets import timer
from gamesim_gui.ui.shell.window import Window

_FIRST_FRAME_MS = 120
_BETWEEN_STEPS_MS = 5
"""The steps follow closely, so that the tabs are ready before anyone can click on one."""
_DONE = object()
_ALLOCATIONS_BETWEEN_COLLECTIONS = 700
"""Garbage is collected often in the window, so that no collection is long enough to see."""


class WarmUp(QObject):
    """Imports SciPy on a worker, then prepares the tabs in brief steps, and then ends."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window = window
        self._preparations = window.preparations()
        self._steps = timer(self, _BETWEEN_STEPS_MS, self._step, once=True)
        gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
        # Collections happen on this thread only, or one could destroy a widget from a worker.
        self._collector = GarbageCollector(interval=1)
        timer(self, _FIRST_FRAME_MS, self._begin, once=True).start()

    @Slot()
    def _begin(self) -> None:
        _spare_from_collection()
        self._window.tab.model.jobs.start(lambda _: load_scipy(), lambda _: self._steps.start())

    @Slot()
    def _step(self) -> None:
        if self._window.isVisible() and next(self._preparations, _DONE) is not _DONE:
            self._steps.start()
        _spare_from_collection()


def _spare_from_collection() -> None:
    """Exempt what is loaded by now. It lives to the end, and looking through it would cost a frame or two."""
    gc.freeze()
