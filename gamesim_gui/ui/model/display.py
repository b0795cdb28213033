"""What a tab shows. Panels and dialogs follow it and set it, and it is saved as it stands."""

from typing import Any

from PySide6.QtCore import QObject, Signal

from gamesim_gui.files.window_state import PageState, TabState
from gamesim_gui.ui.kit.observable import Observable

_SAVED = (
    *("page", "choices", "tables", "selected_stream", "show_exact", "show_headline"),
    *("live_odds", "more_settings", "trials", "speed", "view", "layers", "log"),
    *("entries", "drafts", "corrections"),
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
        """The stream that gets the trials. None is all of them."""
        self.show_exact = Observable(self, state.show_exact)
        self.show_headline = Observable(self, state.show_headline)
        self.live_odds = Observable(self, state.live_odds)
        self.more_settings = Observable(self, state.more_settings)
        self.trials = Observable(self, state.trials)
        """As typed beside Run."""
        self.speed = Observable(self, state.speed)
        """Of Watch, from 0 to 100."""
        self.view = Observable(self, state.view)
        """The game view's own options."""
        self.layers = Observable(self, state.layers)
        """By page, the layers of its chart that the user has switched."""
        self.log = Observable(self, state.log)
        """Whether it is open. Until the user says, the first Step opens it."""
        self.entries = Observable(self, state.entries)
        """All that was entered for the settings, with what they have no room for now."""
        self.drafts = Observable(self, state.drafts)
        """The cells that were typed and refused, by the key of their grid."""
        self.corrections = Observable(self, state.corrections)
        """The clean tables that stand for files in Check results, by a digest of each file's text."""
        self.exploring = Observable(self, False)
        """Whether pages are drawn before there is any trial. If not, the tab asks its question."""
        for name in _SAVED:
            getattr(self, name).changed.connect(self.changed)

    def saved(self) -> dict[str, Any]:
        return {name: getattr(self, name).value for name in _SAVED}

    @property
    def page_state(self) -> PageState:
        return PageState(**{name: getattr(self, name).value for name in PageState.model_fields})

    def restore(self, state: PageState) -> None:
        """Show the results as a saved run had them."""
        for name, value in state:
            getattr(self, name).set(value)

    @property
    def answers_hidden(self) -> bool:
        return not (self.show_headline.value and self.show_exact.value)

    def switch_layer(self, page: str, name: str) -> None:
        self.layers.set(self.layers.value | {page: sorted(set(self.layers.value.get(page, [])) ^ {name})})

    def toggle_answers(self) -> None:
        """The headline and the exact values together, for a class that has yet to guess."""
        shown = self.answers_hidden
        self.show_headline.set(shown)
        self.show_exact.set(shown)
