"""What the user has picked or typed in the pages' controls.

A pick on a lesson's page is saved with the run, and any other with the tab's display.
"""

from typing import Any

from PySide6.QtCore import QObject, Signal, Slot

from gamesim_gui.report.choices import Choice, Picks, with_pick
from gamesim_gui.report.page import Shows
from gamesim_gui.report.shared_choices import ANY_RATE, charted_stream, stream_choice
from gamesim_gui.ui.model.display import Display
from gamesim_gui.ui.model.session import Session


class PageChoices(QObject):
    """Reads and sets the values picked in the controls of all a tab's pages."""

    changed = Signal()

    def __init__(self, session: Session, display: Display) -> None:
        super().__init__(session)
        self._session = session
        self._display = display
        for changed in (display.picks.changed, session.annotated, session.replaced):
            changed.connect(self.changed)
        self._stream_names = session.game.stream_names
        session.replaced.connect(self._follow_streams)
        display.selected_stream.changed.connect(self._chart_selected_stream)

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
        lesson = [page for page in self._session.game.pages if page.shows is Shows.LESSON]
        # A lesson's page owns its picks even under rules that give it no such choice.
        own = tuple(f"{page.name}." for page in lesson)
        shared = {choice.key for page in lesson for choice in page.choices}
        with_run = {key: picks[key] for key in sorted(picks) if key in shared or key.startswith(own)}
        self._session.keep_picks(with_run)
        self._display.picks.set({key: text for key, text in picks.items() if key not in with_run})

    @property
    def charted_stream(self) -> int:
        return charted_stream(self._session.game, self._session.run.trials, self.picks)

    def chart_stream(self, stream: int) -> None:
        game = self._session.game
        if game.stream_noun:
            self.choose(stream_choice(game), game.stream_names[stream])

    @Slot()
    def _chart_selected_stream(self) -> None:
        if (stream := self._display.selected_stream.value) is not None:
            self.chart_stream(stream)

    @Slot()
    def _follow_streams(self) -> None:
        if self._stream_names != self._session.game.stream_names:
            self._stream_names = self._session.game.stream_names
            self._display.selected_stream.set(None)
