"""What every game's view is made of: a frame, the painter that draws it, and the widget."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QAction, QFocusEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from gamesim_gui.engine.arrays import Floats
from gamesim_gui.engine.run import Run
from gamesim_gui.engine.trial import Playhead
from gamesim_gui.report.game import Game
from gamesim_gui.report.one_sample import SampleScore
from gamesim_gui.ui.kit.drawing import Pencil, around, pen
from gamesim_gui.ui.kit.theme import NIGHT, Paint, Tones
from gamesim_gui.ui.model.playback import Tempo
from gamesim_gui.ui.tab_model import TabModel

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


class GameView(QWidget):
    said = Signal(str)
    """Emitted with text to show as the narration, such as what happened in a game played by hand."""

    description: ClassVar[str]
    """The view's name for screen readers."""
    tempo: ClassVar[Tempo] = Tempo()
    draws_counts: ClassVar[bool] = False
    """True if the view must be drawn again as a run grows."""

    def __init__(self, model: TabModel) -> None:
        super().__init__()
        self.model = model
        self.frame = Frame(model.session.charted)
        self.options: dict[str, QAction] = {}
        self.keyboard_in_use = False
        self._backdrop: tuple[Hashable, QPixmap] | None = None
        self.setAccessibleName(self.description)
        self.setMinimumSize(260, 150)
        self.setMouseTracking(True)

    @property
    def hint(self) -> str:
        """What the user should try first."""
        return "Press Step to play one step at a time, or Watch."

    def add_option(self, name: str, title: str) -> QAction:
        """Add something that the user may turn on to the Show menu, and return its action."""
        action = QAction(title, self)
        self.options[name] = action
        action.setCheckable(True)
        action.setChecked(self.model.display.view.value.get(name) is True)
        action.toggled.connect(partial(self.remember, name))
        return action

    def remember(self, name: str, value: object) -> None:
        """Keep one of the view's choices, for the next launch too, and draw the view again."""
        self.model.display.view.set(self.model.display.view.value | {name: value})
        self.update()

    def show_frame(self, frame: Frame) -> None:
        old = self.frame
        self.frame = frame
        same_trials = (
            old.run.game is frame.run.game and old.trials == frame.trials and old.live_odds is frame.live_odds
        )
        same_answers = (old.odds_wanted, old.hidden, old.score) == (
            frame.odds_wanted,
            frame.hidden,
            frame.score,
        )
        if self.draws_counts or not same_trials or not same_answers:
            self.update()

    def give_way(self) -> None:
        """Clear the view's own display, such as a game played by hand, to make way for a trial."""

    def painter(self, frame: Frame) -> Callable[[QSizeF], GamePainter]:
        """Return a function that makes the painter of this frame, as things are now, for any size."""
        raise NotImplementedError

    def locate(self, point: QPointF) -> tuple[Any, QPointF]:
        """Return the painter of the picture on show, and a point of the widget in that painter's units."""
        painter = self.painter(self.frame)(QSizeF(self.size()))
        return painter, point * (1 / painter.zoom)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.keyboard_in_use = event.reason() in (
            Qt.FocusReason.TabFocusReason,
            Qt.FocusReason.BacktabFocusReason,
        )
        super().focusInEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = self.painter(self.frame)(QSizeF(self.size()))
        ratio = self.devicePixelRatioF()
        key = (painter.backdrop_key, self.width(), self.height(), ratio)
        if not self._backdrop or self._backdrop[0] != key:
            pixmap = QPixmap(self.size() * ratio)
            pixmap.setDevicePixelRatio(ratio)
            pixmap.fill(Qt.GlobalColor.transparent)
            with QPainter(pixmap) as surface:
                painter.paint_backdrop(painter.pencil(surface))
            self._backdrop = (key, pixmap)
        with QPainter(self) as surface:
            surface.drawPixmap(0, 0, self._backdrop[1])
            pencil = painter.pencil(surface)
            painter.paint_front(pencil)
            if self.hasFocus() and self.keyboard_in_use:
                pencil.box(painter.whole.adjusted(2, 2, -2, -2), None, 8, pen(Paint.GOLD, 3))
