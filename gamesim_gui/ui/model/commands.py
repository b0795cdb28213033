"""What a tab's buttons and keys do: run, step, watch, reset, and change the rules."""

import math
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from PySide6.QtCore import QObject, Signal, Slot

from gamesim_gui.analysis.samples import MAX_SAMPLES
from gamesim_gui.engine.runner import goals_after
from gamesim_gui.engine.settings import Settings, Trait
from gamesim_gui.text import words
from gamesim_gui.text.errors import InputError
from gamesim_gui.text.typed import MAX_TRIALS, read_count
from gamesim_gui.ui.kit.notice import Messages
from gamesim_gui.ui.kit.observable import Observable
from gamesim_gui.ui.model.display import Display
from gamesim_gui.ui.model.page_choices import PageChoices
from gamesim_gui.ui.model.pages import ShownPages
from gamesim_gui.ui.model.playback import Playback
from gamesim_gui.ui.model.run_changes import RunChanges
from gamesim_gui.ui.model.session import Session

_ENOUGH_TO_SETTLE = 10_000_000
"""A million is too few for chances as small as the 1% of a hundred doors."""


class TabCommands(QObject):
    typing_must_end = Signal()
    """Emitted when a cell that is being typed in must be entered."""

    def __init__(
        self,
        session: Session,
        runs: RunChanges,
        playback: Playback,
        display: Display,
        choices: PageChoices,
        pages: ShownPages,
        messages: Messages,
    ) -> None:
        super().__init__(session)
        self._session = session
        self._runs = runs
        self._playback = playback
        self._display = display
        self._choices = choices
        self._pages = pages
        self._messages = messages
        self.commit_typing: Callable[[], bool] = lambda: True
        """Applies settings and page choices that are still being typed, and says whether all were right."""
        self.stage_taken = Observable(self, False)
        """True while the view plays a game of its own, which a trial of the run must not replace."""

    def finish_typing(self) -> None:
        self.typing_must_end.emit()

    def _ready(self) -> bool:
        """Enter whatever is being typed, and say whether all of it is right, so that trials may start."""
        self._session.skip_fill()
        self._messages.clear()
        self.finish_typing()
        return self.commit_typing()

    def _launch(self, goals: Callable[[], tuple[int, ...]], with_kept: bool = False) -> None:
        if self._is_stage_free() and self._ready():
            self._runs.make_continuable()
            self._playback.finish_open()
            self._playback.rest()
            try:
                self._session.run_to(goals(), with_kept)
            except InputError as error:
                self._messages.complain(f"Trials: {str(error).rstrip('.')}.")

    def run_to(self, trials: int) -> None:
        """Bring every stream up to this many trials."""
        self._launch(lambda: (trials,) * len(self._session.run.trials))

    def goals_with(self, trials: int) -> tuple[int, ...]:
        """Return each stream's size once some trials are added, on top of any run that is in progress."""
        session = self._session
        base = session.goals if session.computing and session.goals else session.run.trials
        stream = self._display.selected_stream.value
        return goals_after(base, trials, None if stream is None else [stream])

    @Slot()
    def run(self) -> None:
        """Pause a run that is going. Otherwise resume it, or add as many trials as are typed beside Run.

        On a page of samples, add that many samples.
        """
        if self._session.running:
            self._session.pause()
        elif self._pages.taken:
            self.add_samples(lambda _: read_count(self._display.trials.value))
        else:
            self._launch(
                lambda: self._session.goals or self.goals_with(read_count(self._display.trials.value))
            )

    def tenfold(self) -> None:
        """Make the run ten times as large, or start it with ten trials. A kept run keeps up with it."""
        if self._pages.taken:
            self.add_samples(lambda count: 9 * count or 10)
            return

        def goals() -> tuple[int, ...]:
            self._session.pause()
            counts = self._session.run.trials
            stream = self._display.selected_stream.value
            return self.goals_with(9 * (max(counts) if stream is None else counts[stream]) or 10)

        self._launch(goals, with_kept=True)

    def add_samples(self, more_than: Callable[[int], int]) -> None:
        """Add to the samples of the page on show. `more_than` says how many, given how many there are."""
        if not (self._ready() and (taken := self._pages.taken)):
            return
        repeats, count = taken
        try:
            wanted = count + more_than(count)
        except InputError as error:
            self._messages.complain(f"Samples: {error}.")
            return
        if repeats.plays_one and wanted == count + 1 <= MAX_SAMPLES:
            self._pages.play_sample(wanted)
        self._choices.choose(repeats.choice, str(min(wanted, MAX_SAMPLES)))
        if wanted > MAX_SAMPLES:
            self._messages.mention(f"This page holds at most {words.counted(MAX_SAMPLES, repeats.noun)}.")

    def settle(self) -> None:
        """Make the run, and any that is kept beside it, large enough for a verdict."""
        size = min(max(_ENOUGH_TO_SETTLE, 10 * max(self._session.run.trials)), MAX_TRIALS)
        self._launch(lambda: (size,) * len(self._session.run.trials), with_kept=True)

    def _is_stage_free(self) -> bool:
        """Say whether the run's trials may be played, and tell the user if they may not."""
        if self.stage_taken.value:
            self._messages.mention("Play this game by hand, or turn to another page.")
        return not self.stage_taken.value

    def _may_show_a_trial(self) -> bool:
        if not self._is_stage_free():
            return False
        self._display.chart_alone.set(False)
        self._display.game_wanted.set(True)
        return self._ready()

    def step(self) -> None:
        if self._may_show_a_trial():
            self._playback.step()
            if self._display.log.value is None:
                self._display.log.set(True)

    def back(self) -> None:
        self._session.skip_fill()
        self._playback.back()

    def to_end(self) -> None:
        if self._may_show_a_trial():
            self._playback.to_end()

    def watch(self) -> None:
        """Start to play trials one after another in the game's view, or pause if that is happening."""
        if self._playback.watching:
            self._playback.hold()
        elif self._may_show_a_trial():
            self._playback.watch()

    @Slot(int)
    def drop(self, stream: int) -> None:
        """Play one trial of a stream in the game's view, and chart that stream."""
        if self._ready() and stream < len(self._session.run.trials):
            if self._display.selected_stream.value not in (None, stream):
                self._display.selected_stream.set(stream)
            self._choices.chart_stream(stream)
            self._playback.drop(stream)

    def advance_lesson(self) -> None:
        """Take the next of three steps for a clicker's button: hide the answers, run, and reveal them."""
        taken = self._pages.taken
        has_run = taken[1] if taken else self._session.run.seconds or self._session.computing
        if self._display.answers_hidden and not (has_run or self.stage_taken.value):
            self.run()
        else:
            self._display.toggle_answers()

    def reset(self) -> None:
        self._display.exploring.set(False)
        self._messages.clear()
        self.commit_typing()
        self._runs.restart()

    def keep_run(self) -> None:
        """Set the run aside to compare with, and make the next run the same size."""
        self._session.skip_fill()
        self._session.compare_with(self._session.run)
        size = max(self._session.run.trials)
        with suppress(InputError):
            # A few stepped trials must not turn a round number beside Run into one such as 1,000,002.
            if math.isclose(read_count(self._display.trials.value), size, rel_tol=0.01):
                return
        self._display.trials.set(f"{size:,}")

    def use_form(self, settings: Settings, sliding: bool) -> None:
        """Apply the form's settings, and bring back entries that fit again, such as a removed team's name."""
        self.finish_typing()
        entries = self._session.game.settings.entries(self._display.entries.value)
        self._display.entries.set(entries)
        self._runs.configure(settings.with_entries(entries), sliding=sliding)

    def use_rules(self, settings: Settings, is_a_preset: bool = False, keep_copy: bool = False) -> None:
        """Apply a whole set of rules, but keep the user's own entries, such as names.

        Only a preset also keeps those that change how trials go, such as skills. The results wait for trials
        again, so that the new rules' answer is not given away.
        """
        self.finish_typing()
        entries = self._session.game.settings.entries(self._display.entries.value)
        own = settings.fields_with(Trait.OWN)
        if not is_a_preset:
            own &= settings.fields_with(Trait.REVALUES)
        self._display.entries.set({name: entered for name, entered in entries.items() if name in own})
        self._display.exploring.set(False)
        self._runs.configure(settings.with_entries(self._display.entries.value), keep_copy=keep_copy)

    @Slot(object)
    def edit(self, values: Mapping[str, Any]) -> None:
        """Give some settings new values, or say why they cannot have them."""
        try:
            self._runs.configure(self._session.game.settings.changed(**values))
        except InputError as error:
            self._messages.complain(f"Not changed: {error}.")
