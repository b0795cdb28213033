"""Step and Watch: which trials are on show, how far each has got, and when each is counted."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal, TypeAlias

from PySide6.QtCore import QObject, Qt, Signal, Slot

from gamesim_gui.engine.replay import play_from, retold
from gamesim_gui.engine.stream_constants import STREAM_VERSION
from gamesim_gui.engine.trial import Narration, Trial
from gamesim_gui.text.typed import MAX_TRIALS
from gamesim_gui.ui.kit.theme import Look
from gamesim_gui.ui.kit.widgets import timer
from gamesim_gui.ui.model.display import Display
from gamesim_gui.ui.model.jobs import Jobs
from gamesim_gui.ui.model.session import Session
from gamesim_gui.ui.model.trial_cache import TrialCache

Kind: TypeAlias = Literal["run", "replay", "what-if", "checked"]

_FRAME_MS = 16
_STEPS_A_SECOND_WHEN_STEPPING = 2.2
_REST_BETWEEN_TRIALS = 1.2
"""In steps."""
_MOST_IN_THE_AIR = 300
_LOGGED_STEPS = 2500


@dataclass(eq=False)
class ShownTrial:
    """A trial on show."""

    trial: Trial
    kind: Kind
    step: int = 0
    reached: int = 0
    """The furthest step that has been shown."""
    at: float = 0
    """Where the animation is, in steps."""

    @property
    def last(self) -> int:
        return len(self.trial.steps) - 1

    @property
    def narration(self) -> Narration:
        return self.trial.steps[self.step].narration

    def go(self, step: int, animated: bool = False) -> None:
        self.at = self.step if animated else step
        self.step, self.reached = step, max(self.reached, step)


class Playback(QObject):
    moved = Signal()
    """Anything that the view draws."""
    stepped = Signal()
    """The step on show, or the tempo."""
    watching_changed = Signal()
    rested = Signal()

    def __init__(self, session: Session, display: Display, jobs: Jobs, look: Look, pours: bool) -> None:
        super().__init__(session)
        self._session, self._look, self._pours = session, look, pours
        self._cache = TrialCache(session, jobs)
        self._speed, self._selected_stream = display.speed, display.selected_stream
        self.journal: list[ShownTrial] = []
        self.focus: ShownTrial | None = None
        self.open: list[ShownTrial] = []
        """The run's next trials, begun and not yet counted. None is ever ahead of an earlier one."""
        self.watching = False
        self.rolling = False
        """Whether trials move by themselves. They do after a drop too, when no more are dealt."""
        self._until_next = 0.0
        self._then = 0.0
        self._timer = timer(self, _FRAME_MS, self._frame)
        self._timer.setTimerType(Qt.TimerType.PreciseTimer)
        session.replaced.connect(self.clear)
        session.revalued.connect(self._retell)

    @property
    def on_show(self) -> list[ShownTrial]:
        """The focus comes first."""
        if self.focus is None:
            return []
        return [self.focus, *(shown for shown in self.open if shown is not self.focus and self._live)]

    @property
    def moving(self) -> bool:
        return self._timer.isActive()

    @property
    def can_go_back(self) -> bool:
        return bool(self.focus and (self.focus.step or self.focus is not self.journal[0]))

    @property
    def _live(self) -> bool:
        return self.focus in self.open

    # Commands

    @Slot()
    def clear(self) -> None:
        self._cache.stop_waiting()
        self.journal, self.open, self.focus = [], [], None
        self.hold()

    @Slot()
    def hold(self) -> None:
        """Stop watching. Trials in the air stay where they are."""
        self.rolling = False
        self._set_watching(False)
        self._changed()

    def step(self, again: Callable[[], object] | None = None) -> bool:
        """Whether it could. If the next trial is not ready, this or `again` is called when it is."""
        self.hold()
        if not (self.focus and self.focus.step < self.focus.last):
            later = self.journal[self.journal.index(self.focus) + 1 :] if self.focus else []
            if later:
                self._look_at(later[0]).go(0)
            elif not (self.open and self._look_at(self.open[0])) and not self._deal(
                self._next_stream(), again or self.step
            ):
                return False
        assert self.focus
        for shown in self.open if self._live and self.focus.step == self.focus.reached else [self.focus]:
            shown.go(min(shown.step + 1, shown.last), animated=True)
        self._changed()
        return True

    def back(self) -> None:
        """Moves only what is shown."""
        if self.focus and self.focus.step:
            self.show(self.focus, self.focus.step - 1)
        elif self.focus and (place := self.journal.index(self.focus)):
            self.show(self.journal[place - 1], self.journal[place - 1].reached)

    def to_end(self) -> None:
        if (not self.focus or self.focus.step == self.focus.last) and not self.step(self.to_end):
            return
        for shown in self.on_show:
            shown.go(shown.last)
        self.hold()

    def show(self, shown: ShownTrial, step: int) -> None:
        self._look_at(shown).go(step)
        self.hold()

    def watch(self) -> None:
        self._session.make_continuable()
        self._session.pause()
        self._roll()
        self._until_next = 0
        self._set_watching(True)
        self._changed()

    def drop(self, stream: int) -> None:
        """One trial, which plays by itself."""
        if len(self.open) < _MOST_IN_THE_AIR and self._deal(stream, partial(self.drop, stream)):
            self._look_at(self.open[0])
            self._roll()
            self._changed()

    def finish_open(self) -> None:
        self._cache.stop_waiting()
        for shown in self.open:
            shown.go(shown.last)
        self.hold()

    def rest(self) -> None:
        """Takes the last trial off the view, so that its result does not stand beside a run's."""
        self.focus = None
        self.rested.emit()
        self._changed()

    def inspect_all(self, trials: Sequence[Trial]) -> None:
        """Shows the first at its end. The log has them all, and Step goes on through them."""
        self.finish_open()
        self.journal = [ShownTrial(trial, "replay") for trial in trials]
        for shown in self.journal:
            shown.go(shown.last)
        self.show(self.journal[0], self.journal[0].last)

    def inspect(self, trial: Trial, kind: Kind, step: int = 0) -> None:
        """Show a trial that will not be counted."""
        self.show(ShownTrial(trial, kind), min(step, len(trial.steps) - 1))

    def resume_at(self, stream: int, number: int, step: int) -> None:
        """Show a trial of the run again, as the next one if that is what it is."""
        if self._session.run.stream_version != STREAM_VERSION:
            return
        again = partial(self.resume_at, stream, number, step)
        if number != self._session.run.trials[stream] + 1:
            if trial := self._cache.soon(stream, number, again):
                self.inspect(trial, "replay", step)
        elif self._deal(stream, again) and self.focus:
            self.show(self.focus, min(step, self.focus.last - 1))

    def what_if(self, choice: int) -> None:
        """Force the next choice, in a copy of the trial that stays out of the tally."""
        assert self.focus
        old, step = self.focus.trial, self.focus.step
        forced = [*old.choices[: old.steps[step].made], choice]
        trial = play_from(self._session.game, self._session.run.seed, old.stream, old.number, forced)
        self.inspect(trial, "what-if", step)
        self.step()

    # The trials

    @Slot()
    def _retell(self) -> None:
        """New ones take the old ones' places, so that the caption and the log follow."""
        begun = [each for each in dict.fromkeys([*self.journal, *self.open]) if each.kind != "checked"]
        trials = retold(self._session.game, [shown.trial for shown in begun])
        new = {shown: replace(shown, trial=trial) for shown, trial in zip(begun, trials, strict=True)}
        self.journal = [new.get(shown, shown) for shown in self.journal]
        self.open = [new[shown] for shown in self.open]
        self.focus = self.focus and new.get(self.focus, self.focus)
        self._changed()

    def _next_stream(self) -> int:
        if self._selected_stream.value is not None:
            return self._selected_stream.value
        run, begun = self._session.run, Counter(shown.trial.stream for shown in self.open)
        middle = run.game.middle_stream
        return min(
            range(len(run.trials)),
            key=lambda stream: (run.trials[stream] + begun[stream], abs(stream - middle)),
        )

    def _deal(self, stream: int, again: Callable[[], object] | None = None) -> ShownTrial | None:
        self._session.make_continuable()
        self._session.pause()
        number = (
            self._session.run.trials[stream] + sum(shown.trial.stream == stream for shown in self.open) + 1
        )
        if number > MAX_TRIALS or not (
            trial := self._cache.soon(stream, number, again)
            if again
            else self._cache.if_ready(stream, number)
        ):
            return None
        self.open.append(ShownTrial(trial, "run"))
        if not self._live:
            self._look_at(self.open[0])
        return self.open[-1]

    def _look_at(self, shown: ShownTrial) -> ShownTrial:
        self.focus = shown
        if shown not in self.journal:
            self.journal.append(shown)
            del self.journal[: -max(10, _LOGGED_STEPS // len(shown.trial.steps))]
        return shown

    def _set_watching(self, watching: bool) -> None:
        if watching != self.watching:
            self.watching = watching
            self.watching_changed.emit()

    def _roll(self) -> None:
        self.rolling = True
        for shown in self.open:
            if shown.step < shown.reached:
                shown.go(shown.reached)

    def _changed(self, stepped: bool = True) -> None:
        while self.open and self.open[0].reached == self.open[0].last:
            landed = self.open.pop(0)
            self._session.count(landed.trial)
            if self.focus is landed and self.open:
                self._look_at(self.open[0])
        if not (self._look.animate or self.rolling):
            for shown in self.on_show:
                shown.at = shown.step
        if not (self.rolling or any(shown.at < shown.step for shown in self.on_show)):
            self._timer.stop()
        elif not self._timer.isActive():
            self._then = time.perf_counter()
            self._timer.start()
        if stepped:
            self.stepped.emit()
        self.moved.emit()

    # The animation

    def _steps_a_second(self, steps: int) -> float:
        if self._pours:
            return float(2.5 * 4 ** (min(self._speed.value, 50) / 50) * max(1, steps / 12) ** 0.8)
        return float(0.5 * 80 ** (self._speed.value / 100))

    def _steps_between_trials(self, steps: int) -> float:
        crowd = _MOST_IN_THE_AIR ** max(0, (self._speed.value - 30) / 70) if self._pours else 1
        return float((steps + _REST_BETWEEN_TRIALS) / crowd)

    @Slot()
    def _frame(self) -> None:
        now = time.perf_counter()
        seconds, self._then = min(now - self._then, 0.1), now
        before = (self.focus, self.focus and self.focus.step, self.rolling)
        if self.rolling:
            self._roll_on(seconds)
        else:
            for shown in self.on_show:
                shown.at = min(
                    shown.step, shown.at + seconds * _STEPS_A_SECOND_WHEN_STEPPING * (1 + self._pours)
                )
        self._changed(before != (self.focus, self.focus and self.focus.step, self.rolling))

    def _roll_on(self, seconds: float) -> None:
        if self.open and not self._live and self.focus and self.focus.step == self.focus.last:
            self._look_at(self.open[0])
        steps = seconds * self._steps_a_second(self.focus.last if self.focus else 12)
        under_way = [shown for shown in self.on_show if shown.at < shown.last]
        for shown in under_way:
            shown.at = min(shown.last, shown.at + steps)
            shown.step = max(shown.step, int(shown.at))
            shown.reached = max(shown.reached, shown.step)
        if not self.watching:
            self.rolling = bool(under_way)
            return
        gap = self._steps_between_trials(self.focus.last if self.focus else 12)
        if under_way and not (self._live and gap < under_way[0].last):
            self._until_next = _REST_BETWEEN_TRIALS  # one at a time
            return
        self._until_next = max(-steps, min(self._until_next, gap) - steps)
        while self._until_next <= 0 and (dealt := self._deal(self._next_stream())):
            dealt.at = min(-self._until_next, 0.99)
            self._until_next += gap
