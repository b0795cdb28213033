"""What every game's view has in common."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, ClassVar

from PySide6.QtCore import QPointF, QSizeF, Qt, Signal
from PySide6.QtGui import QAction, QFocusEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from gamesim_gui.ui.kit.drawing import pen
from gamesim_gui.ui.kit.theme import Paint
from gamesim_gui.ui.model.tab_model import TabModel
from gamesim_gui.ui.panels.game.frame import Frame, GamePainter


class GameView(QWidget):
    said = Signal(str)
    """The view has taken over the narration."""

    description: ClassVar[str]
    """For screen readers."""
    pours: ClassVar[bool] = False
    """Whether it can show many trials at once."""
    draws_counts: ClassVar[bool] = False
    """Whether it must be drawn again as a run grows."""

    def __init__(self, model: TabModel) -> None:
        super().__init__()
        self.model = model
        self.frame = Frame(model.session.shown)
        self.options: dict[str, QAction] = {}
        self.keyboard_in_use = False
        self._backdrop: tuple[Hashable, QPixmap] | None = None
        self.setAccessibleName(self.description)
        self.setMinimumSize(260, 150)
        self.setMouseTracking(True)

    @property
    def hint(self) -> str:
        """What to try first."""
        return "Press Step to play one step at a time, or Watch."

    def add_option(self, name: str, title: str) -> QAction:
        """Something that the user may turn on."""
        action = self.options[name] = QAction(title, self)
        action.setCheckable(True)
        action.setChecked(self.model.display.view.value.get(name) is True)
        action.toggled.connect(partial(self.remember, name))
        return action

    def remember(self, name: str, value: object) -> None:
        """Until the next launch, too."""
        self.model.display.view.set(self.model.display.view.value | {name: value})
        self.update()

    def show_frame(self, frame: Frame) -> None:
        old, self.frame = self.frame, frame
        same_trials = (
            old.run.game is frame.run.game and old.trials == frame.trials and old.live_odds is frame.live_odds
        )
        if (
            self.draws_counts
            or not same_trials
            or (old.odds_wanted, old.hidden) != (frame.odds_wanted, frame.hidden)
        ):
            self.update()

    def give_way(self) -> None:
        """A trial is about to be shown, in place of anything of the view's own."""

    def painter(self, frame: Frame) -> Callable[[QSizeF], GamePainter]:
        """The picture as of now, for any size."""
        raise NotImplementedError

    def locate(self, point: QPointF) -> tuple[Any, QPointF]:
        """The picture on show, and a point of the widget in its units."""
        painter = self.painter(self.frame)(QSizeF(self.size()))
        return painter, point * (1 / painter.zoom)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.keyboard_in_use = event.reason() in (
            Qt.FocusReason.TabFocusReason,
            Qt.FocusReason.BacktabFocusReason,
        )
        super().focusInEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, ratio = self.painter(self.frame)(QSizeF(self.size())), self.devicePixelRatioF()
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
            painter.paint_action(pencil)
            if self.hasFocus() and self.keyboard_in_use:
                pencil.box(painter.whole.adjusted(2, 2, -2, -2), None, 8, pen(Paint.GOLD, 3))
