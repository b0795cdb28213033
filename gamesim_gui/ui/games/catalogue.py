"""Each game's view by the game's name, and a plain one for a game that has none of its own."""

from collections.abc import Callable
from functools import partial
from pkgutil import resolve_name
from typing import Any

from PySide6.QtCore import QRectF, QSizeF

from gamesim_gui.report.game import Game
from gamesim_gui.ui.kit.drawing import Pencil, around
from gamesim_gui.ui.panels.game.view import Frame, GamePainter, GameView

_VIEWS = {
    "jai-alai": "gamesim_gui.ui.games.jai_alai.view:CourtView",
    "plinko": "gamesim_gui.ui.games.plinko.view:BoardView",
    "monty-hall": "gamesim_gui.ui.games.monty_hall.view:DoorsView",
}


class PlainPainter(GamePainter):
    def paint_backdrop(self, pencil: Pencil) -> None:
        pencil.box(self.whole, self.tones.deep, 8)
        pencil.fitted(
            QRectF(0, 12, self.whole.width(), 40), self.frame.run.game.title, 24, self.tones.soft, bold=True
        )

    def _start(self) -> dict[str, Any]:
        start: Any = self.frame.run.game.rules[self.frame.stream].start
        return {name: field[..., 0].tolist() for name, field in start._asdict().items()}

    def paint_action(self, pencil: Pencil) -> None:
        scene = self.frame.trials[0].scenes[1] if self.frame.trials else None
        scene = scene or self._start()
        for line, (name, value) in enumerate(scene.items()):
            box = around(
                self.whole.center().x(),
                self.whole.center().y() + (line - (len(scene) - 1) / 2) * 50,
                self.whole.width() - 40,
                40,
            )
            pencil.fitted(box, f"{name.replace('_', ' ')}: {value}", 32, self.tones.ink)


class PlainView(GameView):
    description = "The state of the trial on show"

    def painter(self, frame: Frame) -> Callable[[QSizeF], GamePainter]:
        return partial(PlainPainter, frame)


def view_type_of(kind: type[Game]) -> type[GameView]:
    found: type[GameView] = resolve_name(_VIEWS[kind.name]) if kind.name in _VIEWS else PlainView
    return found
