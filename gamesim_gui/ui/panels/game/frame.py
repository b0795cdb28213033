"""What a game's view draws at one moment, and the painter that draws it."""

from abc import ABC, abstractmethod
from collections.abc import Hashable
from dataclasses import dataclass

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QPainter

from gamesim_gui.engine.arrays import Floats
from gamesim_gui.engine.run import Run
from gamesim_gui.engine.trial import Playhead
from gamesim_gui.report.game import Game
from gamesim_gui.report.one_sample import SampleScore
from gamesim_gui.ui.kit.drawing import Pencil, around
from gamesim_gui.ui.kit.theme import NIGHT, Tones

_LEAST_SIZE = QSizeF(520, 440)
"""A view's picture is at least this large in its own units, which are scaled to fit the widget."""
_PLATE_HEIGHT = 104


@dataclass(frozen=True)
class Frame:
    """All that a game's view draws at one moment: the run, the trials on show and their odds.

    It never changes, so an export can hold on to it.
    """

    run: Run[Game]
    trials: tuple[Playhead, ...] = ()
    """The trials on show. The one being narrated comes first."""
    live_odds: Floats | None = None
    stream: int = 0
    """The stream that the chart shows."""
    grown: float = 1
    odds_wanted: bool = False
    hidden: bool = False
    """True while answers are hidden."""
    tones: Tones = NIGHT
    passing: bool = False
    """True if the trial on show is one of many that go by while a run grows or a sample plays."""
    unplayed: bool = False
    """True on a worksheet, where a view leaves out whatever has been played by hand."""
    score: SampleScore | None = None
    """The score of a sample that is on show. The frame's run then holds just that sample."""


class GamePainter(ABC):
    """A painter draws one frame of a game at one size, on screen or in an export."""

    def __init__(self, frame: Frame, size: QSizeF) -> None:
        self.frame = frame
        self.tones = frame.tones
        self.zoom = max(0.01, min(size.width() / _LEAST_SIZE.width(), size.height() / _LEAST_SIZE.height()))
        self.whole = QRectF(0, 0, size.width() / self.zoom, size.height() / self.zoom)

    @property
    def backdrop_key(self) -> Hashable:
        """The backdrop is drawn again only when this key or the size changes."""
        return self.frame.run.game

    @abstractmethod
    def paint_backdrop(self, pencil: Pencil) -> None: ...

    @abstractmethod
    def paint_action(self, pencil: Pencil) -> None: ...

    def paint_score(self, pencil: Pencil, score: SampleScore) -> None:
        """Draw a sample's score, on a plate along the foot of the picture."""
        plate = QRectF(8, self.whole.height() - _PLATE_HEIGHT - 8, self.whole.width() - 16, _PLATE_HEIGHT)
        pencil.box(plate, self.tones.raised, 6)
        x = plate.center().x()
        pencil.fitted(around(x, plate.top() + 26, plate.width() - 20, 0), score.label, 20, self.tones.soft)
        pencil.fitted(
            around(x, plate.top() + 68, plate.width() - 20, 0), score.figure, 38, self.tones.ink, bold=True
        )

    def paint_front(self, pencil: Pencil) -> None:
        """Draw all that goes over the backdrop."""
        self.paint_action(pencil)
        if self.frame.score:
            self.paint_score(pencil, self.frame.score)

    def pencil(self, painter: QPainter) -> Pencil:
        """Scale a QPainter to the picture's units, and return a pencil that draws with it."""
        painter.scale(self.zoom, self.zoom)
        return Pencil(painter)
