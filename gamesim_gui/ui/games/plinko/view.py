"""The Plinko view. A click on a slot drops a disk, and a click on a prize changes it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QSizeF, Qt
from PySide6.QtGui import QActionGroup, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QInputDialog

from gamesim_gui.engine.model import settings_of
from gamesim_gui.games.plinko.settings import PlinkoSettings
from gamesim_gui.ui.games.plinko.painter import BoardPainter
from gamesim_gui.ui.kit.widgets import announce
from gamesim_gui.ui.model.playback import Tempo
from gamesim_gui.ui.panels.game.view import Frame, GamePainter, GameView
from gamesim_gui.ui.tab_model import TabModel


class BoardView(GameView):
    description = "Plinko board. Press a slot's letter, or the arrow keys and Enter, to drop a disk"
    tempo = Tempo(pours=True)
    draws_counts = True

    @property
    def hint(self) -> str:
        return "Click above the pegs to drop a disk, or press Watch to pour them."

    def __init__(self, model: TabModel) -> None:
        super().__init__(model)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._pointed: int | None = None
        self.add_option("trails", "Trails")
        overlays = QActionGroup(self)
        overlays.setExclusionPolicy(QActionGroup.ExclusionPolicy.ExclusiveOptional)
        overlays.addAction(self.add_option("passing", "Chance of passing each peg"))
        overlays.addAction(self.add_option("worth", "Expected prize from each peg"))

    def painter(self, frame: Frame) -> Callable[[QSizeF], GamePainter]:
        options = frozenset(name for name, action in self.options.items() if action.isChecked())
        return partial(BoardPainter, frame, options=options, pointed=self._pointed)

    def _point_at(self, slot: int | None) -> None:
        if slot != self._pointed:
            self._pointed = slot
            self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        painter, point = self.locate(event.position())
        self._point_at(painter.slot_at(point))
        on_prize = painter.prize_at(point) is not None
        self.setToolTip("Click to change this prize" if on_prize else "")
        self.setCursor(
            Qt.CursorShape.PointingHandCursor
            if on_prize or self._pointed is not None
            else Qt.CursorShape.ArrowCursor
        )

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        painter, point = self.locate(event.position())
        if (slot := painter.slot_at(point)) is not None:
            self.model.commands.drop(slot)
        elif (bin_ := painter.prize_at(point)) is not None:
            self._edit_prize(bin_)

    def _edit_prize(self, bin_: int) -> None:
        settings = settings_of(self.frame.run.game, PlinkoSettings)
        prizes = list(map(settings.typed_prize, settings.bin_prizes))
        typed, accepted = QInputDialog.getText(
            self,
            "Change a prize",
            f"The prize for bin {settings.bin_numbers[bin_]}:",
            text=prizes[bin_],
        )
        if accepted:
            prize = typed.strip() or "0"
            prizes[bin_] = prize.rstrip("xX×") + "x" if settings.multipliers else prize
            self.model.commands.edit({"prizes": prizes})

    def keyPressEvent(self, event: QKeyEvent) -> None:
        game = self.frame.run.game
        slots = list(game.stream_names)
        slot = game.middle_stream if self._pointed is None else min(self._pointed, len(slots) - 1)
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self._point_at((slot + (1 if event.key() == Qt.Key.Key_Right else -1)) % len(slots))
            announce(self, f"Slot {slots[self._pointed or 0]}")
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self.model.commands.drop(slot)
        elif event.text().upper() in slots:
            self.model.commands.drop(slots.index(event.text().upper()))
        else:
            super().keyPressEvent(event)
