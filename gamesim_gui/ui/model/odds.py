"""A tab's exact odds, worked out on a worker."""

from PySide6.QtCore import QObject, Signal, Slot

from gamesim_gui.engine.arrays import Floats
from gamesim_gui.engine.model import Model
from gamesim_gui.ui.model.jobs import Jobs, JobSlot


class ExactOdds(QObject):
    """Works out the odds of one game at a time, and holds them."""

    changed = Signal()
    """Emitted when the odds are known, or are known to be out of reach."""

    def __init__(self, parent: QObject, jobs: Jobs, game: Model) -> None:
        super().__init__(parent)
        self._game = game
        self._job = JobSlot(jobs)
        self.value: Floats | None = None
        self.problem = ""
        """Sentences on why the game has no exact odds, if it has none."""
        self._start()

    @property
    def is_pending(self) -> bool:
        return self._job.is_busy

    def follow(self, game: Model) -> None:
        """Switch to another game, and work out the odds again unless its trials play the same way."""
        plays_alike = game.settings.plays_like(self._game.settings)
        self._game = game
        if not plays_alike:
            self._start()

    @Slot(bool)
    def set_wanted(self, is_wanted: bool) -> None:
        """Cancel the work on odds that are not wanted, or start it again once they are."""
        if not is_wanted:
            self._job.cancel()
        elif self.value is None and not self.is_pending and not self.problem:
            self._start()

    def _start(self) -> None:
        game = self._game
        self.value = None
        self.problem = ""
        self._job.start(lambda job: game.exact(job.stop), self._succeed, self._fail)

    def _succeed(self, odds: Floats) -> None:
        self.value = odds
        self.changed.emit()

    def _fail(self, problem: str) -> None:
        self.problem = f"{problem} The simulation stands alone."
        self.changed.emit()
