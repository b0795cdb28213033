"""What a tab shows. Panels and dialogs follow it and set it, and it is saved as it stands."""

from typing import Any

from PySide6.QtCore import QObject, Signal

from gamesim_gui.engine.run import Run
from gamesim_gui.files.window_state import TabState
from gamesim_gui.report.game import Game
from gamesim_gui.ui.kit.observable import Observable

_SAVED = (
    *("page", "choices", "tables", "selected_stream", "show_exact", "show_headline"),
    *("live_odds", "more_settings", "trials", "speed", "view"),
)


class Display(QObject):
    changed = Signal()
    """Anything that is saved."""

    def __init__(self, parent: QObject, state: TabState) -> None:
        super().__init__(parent)
        self.page = Observable(self, state.page)
        """Until the user picks one, the game does."""
        self.choices = Observable(self, state.choices)
        self.tables = Observable(self, state.tables)
        """Whether each page's table is open, where the user has said."""
        self.selected_stream = Observable(self, state.selected_stream)
        """The one that gets the trials. None is all of them."""
        self.show_exact = Observable(self, state.show_exact)
        self.show_headline = Observable(self, state.show_headline)
        self.live_odds = Observable(self, state.live_odds)
        self.more_settings = Observable(self, state.more_settings)
        self.trials = Observable(self, state.trials)
        """As typed beside Run."""
        self.speed = Observable(self, state.speed)
        """Of Watch, from 0 to 100."""
        self.view = Observable(self, state.view)
        """The game view's own options and scores."""
        self.compared: Observable[Run[Game] | None] = Observable(self, None)
        for name in _SAVED:
            getattr(self, name).changed.connect(self.changed)

    def saved(self) -> dict[str, Any]:
        return {name: getattr(self, name).value for name in _SAVED}

    def toggle_answers(self) -> None:
        """The headline and the exact values together, for a class that has yet to guess."""
        shown = not (self.show_headline.value and self.show_exact.value)
        self.show_headline.set(shown)
        self.show_exact.set(shown)
