"""The Plinko view. A click on a slot drops a disk, and a click on a prize changes it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QSizeF, Qt
from PySide6.QtGui import QActionGroup, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QInputDialog

from gamesim_gui.engine.typed import write_money
from gamesim_gui.ui.views.base import Art, GameView, Moment
from gamesim_gui.ui.views.board_art import BoardArt


class BoardView(GameView):
    description = "Plinko board. Press a slot's letter, or the arrow keys and Enter, to drop a disk"
    hint = "Click a slot to drop a disk, or press Watch to pour them."
    pours = True
    draws_counts = True

    def __init__(self, moment: Moment) -> None:
        super().__init__(moment)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._pointed: int | None = None
        self.add_option("trails", "Trails")
        overlays = QActionGroup(self)
        overlays.setExclusionPolicy(QActionGroup.ExclusionPolicy.ExclusiveOptional)
        overlays.addAction(self.add_option("passing", "Chance of passing each peg"))
        overlays.addAction(self.add_option("worth", "Expected prize from each peg"))

    def art(self) -> Callable[[QSizeF], Art]:
        shown = frozenset(name for name, action in self.options.items() if action.isChecked())
        return partial(BoardArt, self.moment, shown=shown, pointed=self._pointed)

    def _point_at(self, slot: int | None) -> None:
        if slot != self._pointed:
            self._pointed = slot
            self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        art, point = self.locate(event.position())
        self._point_at(art.slot_at(point))
        on_prize = art.prize_at(point) is not None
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
        art, point = self.locate(event.position())
        if (slot := art.slot_at(point)) is not None:
            self.dropped.emit(slot)
        elif (bin_ := art.prize_at(point)) is not None:
            self._edit_prize(bin_)

    def _edit_prize(self, bin_: int) -> None:
        prizes = [write_money(prize) for prize in self.moment.run.game.settings.bin_prizes]
        typed, accepted = QInputDialog.getText(
            self, "Change a prize", f"The prize for bin {bin_ + 1}:", text=prizes[bin_]
        )
        if accepted:
            prizes[bin_] = typed.strip() or "0"
            self.edited.emit({"prizes": prizes})

    def keyPressEvent(self, event: QKeyEvent) -> None:
        game = self.moment.run.game
        slots = list(game.stream_names)
        slot = game.middle_stream if self._pointed is None else min(self._pointed, len(slots) - 1)
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self._point_at((slot + (1 if event.key() == Qt.Key.Key_Right else -1)) % len(slots))
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self.dropped.emit(slot)
        elif event.text().upper() in slots:
            self.dropped.emit(slots.index(event.text().upper()))
        else:
            super().keyPressEvent(event)
