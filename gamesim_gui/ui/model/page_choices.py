"""This module keeps what the user has picked or typed in the pages' controls.

A pick on a lesson's page is saved with the run, and any other with the tab's display.
"""

from typing import Any

from PySide6.QtCore import QObject, Signal

from gamesim_gui.report.choices import Choice, Picks, with_pick
from gamesim_gui.report.shared_choices import ANY_RATE, stream_choice
from gamesim_gui.ui.model.display import Display
from gamesim_gui.ui.model.session import Session


class PageChoices(QObject):
    """This class reads and sets the values picked in the controls of all a tab's pages."""

    changed = Signal()

    def __init__(self, session: Session, display: Display) -> None:
        super().__init__(session)
        self._session = session
        self._display = display
        for changed in (display.picks.changed, session.annotated, session.replaced):
            changed.connect(self.changed)

    @property
    def picks(self) -> Picks:
        return {**self._display.picks.value, **self._session.run.picks}

    def choose(self, choice: Choice[Any], text: str) -> None:
        """Set a choice to a text, and drop the picks that depended on it."""
        game = self._session.game
        picks = with_pick(self.picks, choice, text, game.pages.choices)
        if choice.key == stream_choice(game).key and text in game.stream_names:
            rate_before = self.picks.get(ANY_RATE.key, "")
            # Whoever follows one slot's mean prize means to follow the next slot's too.
            if rate := game.measures.counterpart(rate_before, game.stream(text)):
                picks = {**picks, ANY_RATE.key: rate}
        self._keep(picks)

    def restore(self, picks: Picks) -> None:
        """Take up picks that were saved. The run's own stay, unless these overrule them."""
        self._keep({**self._session.run.picks, **picks})

    def _keep(self, picks: Picks) -> None:
        lesson = [page for page in self._session.game.pages if page.of_lesson]
        # A lesson's page owns its picks even under rules that give it no such choice.
        own = tuple(f"{page.name}." for page in lesson)
        shared = {choice.key for page in lesson for choice in page.choices}
        with_run = {key: picks[key] for key in sorted(picks) if key in shared or key.startswith(own)}
        self._session.keep_picks(with_run)
        self._display.picks.set({key: text for key, text in picks.items() if key not in with_run})
