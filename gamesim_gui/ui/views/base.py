"""What every game's view has in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QAction, QFocusEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QDialog, QWidget

from gamesim_gui.engine.arrays import Floats
from gamesim_gui.engine.tally import Run
from gamesim_gui.engine.trial import Trial
from gamesim_gui.ui.drawing import Pencil, pen
from gamesim_gui.ui.theme import Paint

if TYPE_CHECKING:
    from gamesim_gui.ui.tab import GameTab

_LEAST_SIZE = QSizeF(520, 440)
"""Views are laid out in units of which they always have at least this many."""


class Showing(NamedTuple):
    """A trial, part of the way from one step to the next."""

    trial: Trial
    at: float

    @property
    def scenes(self) -> tuple[Any, Any, float]:
        """The scene that it is leaving, the one that it is nearing, and how far it has got."""
        step = int(self.at)
        before, after = (
            self.trial.steps[step],
            self.trial.steps[min(step + (self.at > step), len(self.trial.steps) - 1)],
        )
        return before.picture.scene, after.picture.scene, self.at - step or 1


@dataclass(frozen=True)
class Moment:
    """Everything that a view draws. It never changes, so an export can hold on to it."""

    run: Run
    trials: tuple[Showing, ...] = ()
    """The one being narrated comes first."""
    live_odds: Floats | None = None
    aim: int | None = None
    grown: float = 1
    odds_wanted: bool = False


class Art(ABC):
    """One picture of a game, at one size."""

    def __init__(self, moment: Moment, size: QSizeF) -> None:
        self.moment = moment
        self.zoom = max(0.01, min(size.width() / _LEAST_SIZE.width(), size.height() / _LEAST_SIZE.height()))
        self.whole = QRectF(0, 0, size.width() / self.zoom, size.height() / self.zoom)

    @property
    def backdrop_key(self) -> Hashable:
        """The backdrop is drawn again only when this or the size changes."""
        return self.moment.run.game

    @abstractmethod
    def paint_backdrop(self, pencil: Pencil) -> None: ...

    @abstractmethod
    def paint_action(self, pencil: Pencil) -> None: ...

    def pencil(self, painter: QPainter) -> Pencil:
        painter.scale(self.zoom, self.zoom)
        return Pencil(painter)


class GameView(QWidget):
    dropped = Signal(int)
    """The user wants one trial from this stream."""
    edited = Signal(object)
    """The user wants these changes to the settings."""
    said = Signal(str)
    """The view has taken over the narration."""
    touched = Signal()
    """Its saved state has changed."""

    description: ClassVar[str]
    """For screen readers."""
    hint: ClassVar[str]
    """What to try first."""
    pours: ClassVar[bool] = False
    """Whether it can show many trials at once."""
    draws_counts: ClassVar[bool] = False
    """Whether it must be drawn again as a run grows."""
    tools: ClassVar[dict[str, Callable[["GameTab"], QDialog]]] = {}
    """Dialogs of the game's own, by title."""

    def __init__(self, moment: Moment) -> None:
        super().__init__()
        self.moment = moment
        self.animate = True
        self.options: dict[str, QAction] = {}
        self.keyboard_in_use = False
        self._backdrop: tuple[Hashable, QPixmap] | None = None
        self.setAccessibleName(self.description)
        self.setMinimumSize(300, 220)
        self.setMouseTracking(True)

    def add_option(self, name: str, title: str) -> QAction:
        """Something that the user may turn on."""
        action = self.options[name] = QAction(title, self)
        action.setCheckable(True)
        action.toggled.connect(self.update)
        action.toggled.connect(self.touched)
        return action

    def show_moment(self, moment: Moment) -> None:
        old, self.moment = self.moment, moment
        same_trials = (
            old.run.game is moment.run.game
            and old.trials == moment.trials
            and old.live_odds is moment.live_odds
        )
        if self.draws_counts or not same_trials or old.odds_wanted != moment.odds_wanted:
            self.update()

    def yield_stage(self) -> None:
        """A trial is about to be shown, in place of anything of the view's own."""

    def art(self) -> Callable[[QSizeF], Art]:
        """The picture as of now, for any size."""
        raise NotImplementedError

    def save_state(self) -> dict[str, Any]:
        return {name: action.isChecked() for name, action in self.options.items()}

    def restore_state(self, state: dict[str, Any]) -> None:
        for name, action in self.options.items():
            action.setChecked(state.get(name) is True)

    def locate(self, point: QPointF) -> tuple[Any, QPointF]:
        """The picture on show, and a point of the widget in its units."""
        art = self.art()(QSizeF(self.size()))
        return art, point * (1 / art.zoom)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.keyboard_in_use = event.reason() in (
            Qt.FocusReason.TabFocusReason,
            Qt.FocusReason.BacktabFocusReason,
        )
        super().focusInEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        art, ratio = self.art()(QSizeF(self.size())), self.devicePixelRatioF()
        key = (art.backdrop_key, self.width(), self.height(), ratio)
        if not self._backdrop or self._backdrop[0] != key:
            pixmap = QPixmap(self.size() * ratio)
            pixmap.setDevicePixelRatio(ratio)
            pixmap.fill(Qt.GlobalColor.transparent)
            with QPainter(pixmap) as painter:
                art.paint_backdrop(art.pencil(painter))
            self._backdrop = (key, pixmap)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._backdrop[1])
            pencil = art.pencil(painter)
            art.paint_action(pencil)
            if self.hasFocus() and self.keyboard_in_use:
                pencil.box(art.whole.adjusted(2, 2, -2, -2), None, 8, pen(Paint.GOLD, 3))
