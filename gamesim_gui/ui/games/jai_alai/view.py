"""The widget that shows a game of jai-alai."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSizeF

from gamesim_gui.ui.games.jai_alai.painter import RALLY, CourtPainter
from gamesim_gui.ui.model.playback import Tempo
from gamesim_gui.ui.panels.game.view import Frame, GamePainter, GameView


class CourtView(GameView):
    description = "Jai-alai court, queue and scoreboard"
    tempo = Tempo(slowness=6, aftermath=1 - RALLY)

    @property
    def hint(self) -> str:
        return "Press Step to play one point at a time, or Watch."

    def painter(self, frame: Frame) -> Callable[[QSizeF], GamePainter]:
        return partial(CourtPainter, frame)
