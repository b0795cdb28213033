"""The view of a game that has none of its own: the trial's state, as names and values."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF, QSizeF

from gamesim_gui.ui.kit.drawing import Pencil, around
from gamesim_gui.ui.kit.theme import Paint
from gamesim_gui.ui.panels.frame import GamePainter
from gamesim_gui.ui.panels.game_view import GameView


class PlainPainter(GamePainter):
    def paint_backdrop(self, pencil: Pencil) -> None:
        pencil.box(self.whole, Paint.NIGHT, 8)
        pencil.fitted(
            QRectF(0, 12, self.whole.width(), 40), self.frame.run.game.title, 24, Paint.MIST, bold=True
        )

    def paint_action(self, pencil: Pencil) -> None:
        scene = self.frame.trials[0].scenes[1] if self.frame.trials else {}
        for line, (name, value) in enumerate(scene.items()):
            box = around(
                self.whole.center().x(),
                self.whole.center().y() + (line - (len(scene) - 1) / 2) * 50,
                self.whole.width() - 40,
                40,
            )
            pencil.fitted(box, f"{name.replace('_', ' ')}: {value}", 32, Paint.WHITE)


class PlainView(GameView):
    description = "The state of the trial on show"
    hint = "Press Step to play one step at a time, or Watch."

    def painter(self) -> Callable[[QSizeF], GamePainter]:
        return partial(PlainPainter, self.frame)
