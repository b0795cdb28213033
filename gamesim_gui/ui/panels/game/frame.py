"""This module defines what a game's view draws at one moment, and the painter that draws it."""

from abc import ABC, abstractmethod
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any, NamedTuple

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QPainter

from gamesim_gui.engine.arrays import Floats
from gamesim_gui.engine.run import Run
from gamesim_gui.engine.trial import Trial
from gamesim_gui.report.game import Game
from gamesim_gui.report.one_sample import Score
from gamesim_gui.ui.kit.drawing import Pencil, around
from gamesim_gui.ui.kit.theme import NIGHT, Tones

_LEAST_SIZE = QSizeF(520, 440)
"""A view's picture is at least this large in its own units, which are scaled to fit the widget."""
_PLATE_HEIGHT = 104


class Playhead(NamedTuple):
    """A playhead is a place in a trial, which may be part of the way from one step to the next."""

    trial: Trial
    at: float

    @property
    def scenes(self) -> tuple[Any, Any, float]:
        """This gives the scenes before and after the playhead, and its place between them from 0 to 1."""
        step = int(self.at)
        before = self.trial.steps[step]
        after = self.trial.steps[min(step + (self.at > step), len(self.trial.steps) - 1)]
        return before.narration.scene, after.narration.scene, self.at - step or 1


@dataclass(frozen=True)
class Frame:
    """A frame holds what a game's view draws at one moment: the run, the trials on show and their odds.

    It never changes, so an export can hold on to it.
    """

    run: Run[Game]
    trials: tuple[Playhead, ...] = ()
    """These trials are on show, and the one being narrated comes first."""
    live_odds: Floats | None = None
    stream: int = 0
    """The chart shows the stream with this number."""
    grown: float = 1
    odds_wanted: bool = False
    hidden: bool = False
    """This is true while answers are being kept from the class."""
    tones: Tones = NIGHT
    passing: bool = False
    """This is true if the trial on show is one of many that go by while a run grows."""
    unplayed: bool = False
    """This is true on a worksheet, where a view leaves out whatever has been played by hand."""
    score: Score | None = None
    """This is the score of a sample that is on show. The frame's run then holds just that sample."""


class GamePainter(ABC):
    """A game painter draws one picture of a game, at one size."""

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

    def paint_score(self, pencil: Pencil, score: Score) -> None:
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
