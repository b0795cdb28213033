"""What every game's view has in common."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, ClassVar

from PySide6.QtCore import QPointF, QSizeF, Qt, Signal
from PySide6.QtGui import QAction, QFocusEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from gamesim_gui.ui.kit.drawing import pen
from gamesim_gui.ui.kit.theme import Paint
from gamesim_gui.ui.panels.game.frame import Frame, GamePainter
from gamesim_gui.ui.tab_model import TabModel


class GameView(QWidget):
    said = Signal(str)
    """Emitted with text to show as the narration, such as what happened in a game played by hand."""

    description: ClassVar[str]
    """The view's name for screen readers."""
    pours: ClassVar[bool] = False
    """True if the view can show many trials at once."""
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
