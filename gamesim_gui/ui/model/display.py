"""What a tab shows. Panels and dialogs follow it and set it, and it is saved."""

from typing import Any

from PySide6.QtCore import QObject, Signal

from gamesim_gui.files.window_state import PageState, TabState
from gamesim_gui.report.choices import Picks
from gamesim_gui.ui.kit.observable import Observable

_SAVED = (
    *("page", "picks", "memories", "tables", "selected_stream", "show_answers"),
    *("live_odds", "more_settings", "chart_alone", "trials", "speed", "view", "layers", "log"),
    *("entries", "drafts", "corrections", "grading_rules", "class_runs"),
)


class Display(QObject):
    changed = Signal()
    """Emitted when one of the values that are saved has changed."""

    def __init__(self, parent: QObject, state: TabState) -> None:
        super().__init__(parent)
        self.page = Observable(self, state.page)
        """The name of the page on show. While it is empty, the game picks the page."""
        self.picks: Observable[Picks] = Observable(self, {})
        """The picks that are not saved with the run. `PageChoices` sets them."""
        self.memories = Observable(self, state.memories)
        self.tables = Observable(self, state.tables)
        """Whether a page's table is open, for each page on which the user has decided."""
        self.selected_stream = Observable(self, state.selected_stream)
        """The stream that gets the next trials, or None for all."""
        self.show_answers = Observable(self, state.show_answers)
        """False while the headline, the notes and every exact value are kept from the class."""
        self.live_odds = Observable(self, state.live_odds)
        self.more_settings = Observable(self, state.more_settings)
        self.chart_alone = Observable(self, state.chart_alone)
        """True if the game is folded away while presenting."""
        self.trials = Observable(self, state.trials)
        """The size of the next run, as it was typed beside Run."""
        self.speed = Observable(self, state.speed)
        """The speed of Watch, from 0 to 100."""
        self.view = Observable(self, state.view)
        """The options of the game's view."""
        self.layers = Observable(self, state.layers)
        """The layers of each page's chart that the user has switched from how the page has them."""
        self.log = Observable(self, state.log)
        """Whether the log is open. While it is None, the first Step opens the log."""
        self.entries = Observable(self, state.entries)
        """All that was entered for the settings, with whatever they have no room for now."""
        self.drafts = Observable(self, state.drafts)
        """The cells that were typed and refused, by the key of their grid."""
        self.corrections = Observable(self, state.corrections)
        self.grading_rules = Observable(self, state.grading_rules)
        self.class_runs = Observable(self, state.class_runs)
        self.exploring = Observable(self, False)
        """True once a slider has moved, so that exact odds are drawn before there is any trial."""
        self.game_wanted = Observable(self, False)
        """True once a trial has been asked for, so that the game takes its place back from a table."""
        for name in _SAVED:
            getattr(self, name).changed.connect(self.changed)

    def saved(self) -> dict[str, Any]:
        """Return every value that is kept for the next launch, by its name in `TabState`."""
        return {name: getattr(self, name).value for name in _SAVED}

    @property
    def page_state(self) -> PageState:
        return PageState(**{name: getattr(self, name).value for name in PageState.model_fields})

    def restore(self, state: PageState) -> None:
        """Show the results as a saved run had them. The picks are left for `PageChoices` to restore."""
        for name, value in state:
            if name != "picks":
                getattr(self, name).set(value)

    @property
    def answers_hidden(self) -> bool:
        return not self.show_answers.value

    def switch_layer(self, page: str, name: str) -> None:
        """Show a layer of a page's chart if it is hidden, and otherwise hide it."""
        self.layers.set(self.layers.value | {page: sorted(set(self.layers.value.get(page, [])) ^ {name})})

    def toggle_answers(self) -> None:
        self.show_answers.set(self.answers_hidden)
