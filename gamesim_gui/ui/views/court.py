"""The jai-alai view."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSizeF

from gamesim_gui.ui.dialogs.check import CheckDialog
from gamesim_gui.ui.views.base import Art, GameView
from gamesim_gui.ui.views.court_art import CourtArt


class CourtView(GameView):
    description = "Jai-alai court, queue and scoreboard"
    hint = "Press Step to play one point at a time, or Watch."
    tools = {"Check a trace…": CheckDialog}  # noqa: RUF012 (declared a ClassVar in the base)

    def art(self) -> Callable[[QSizeF], Art]:
        return partial(CourtArt, self.moment)
