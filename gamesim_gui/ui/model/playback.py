"""Step and Watch, which move the trials on show and count each as it ends."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal, NamedTuple, TypeAlias

from PySide6.QtCore import QObject, Qt, Signal, Slot

from gamesim_gui.engine.replay import play_from, retold
from gamesim_gui.engine.stream_constants import STREAM_VERSION
from gamesim_gui.engine.trial import Narration, Trial
from gamesim_gui.text.typed import MAX_TRIALS
from gamesim_gui.ui.kit.theme import Appearance
from gamesim_gui.ui.kit.widgets import timer
from gamesim_gui.ui.model.display import Display
from gamesim_gui.ui.model.jobs import Jobs
from gamesim_gui.ui.model.run_changes import RunChanges
from gamesim_gui.ui.model.session import Session
from gamesim_gui.ui.model.trial_cache import TrialCache

Kind: TypeAlias = Literal["run", "replay", "what-if", "checked"]

_FRAME_MS = 16
_STEPS_A_SECOND_WHEN_STEPPING = 2.2
_STEPS_OF_REST = 1.2
_STEPS_TO_READ_A_RESULT = 3.5
_MOST_IN_THE_AIR = 300
_LOGGED_STEPS = 2500


class Tempo(NamedTuple):
    """How a game's view needs its trials to be played."""

    pours: bool = False
    """True if the view can show many trials at once."""
    slowness: float = 1
    """How many times the usual time a step takes to show, except at the top speed of Watch."""
    aftermath: float = 0
    """The last part of a step, in which its outcome is plain. If there is one, the outcome is told then."""


@dataclass(eq=False)
class StagedTrial:
    """A trial that the view or the log shows, with how far it has been played."""

    trial: Trial
    kind: Kind
    step: int = 0
    reached: int = 0
    """The furthest step that has been on show."""
    at: float = 0
    """The animation's position, in steps: 2.5 is halfway from step 2 to step 3."""
    goal: int = 0
    """The step that the animation is making for. It is ahead of `step` while its outcome is kept back."""

    @property
    def last(self) -> int:
        return len(self.trial.steps) - 1

    @property
    def narration(self) -> Narration:
        return self.trial.steps[self.step].narration

    def go(self, step: int, animated: bool = False) -> None:
        self.at = self.step if animated else step
        self.step = self.goal = step
        self.reached = max(self.reached, step)

    def play_to(self, at: float, aftermath: float) -> None:
        """Move the animation on, and the step with it once only the step's `aftermath` is left."""
        self.at = at
        self.step = max(self.step, int(at + aftermath))
        self.goal = max(self.goal, self.step)
        self.reached = max(self.reached, self.step)


class Playback(QObject):
    moved = Signal()
    """Emitted when something that the view draws has changed."""
    stepped = Signal()
    """Emitted when the step on show, or the tempo, has changed."""
    watching_changed = Signal()
    rested = Signal()

    def __init__(
        self,
        session: Session,
        runs: RunChanges,
        display: Display,
        jobs: Jobs,
        appearance: Appearance,
        tempo: Tempo,
    ) -> None:
        super().__init__(session)
        self._session = session
        self._runs = runs
        self._appearance = appearance
        self._pours, self._slowness, self._aftermath = tempo
        self._rest = _STEPS_OF_REST if tempo.pours else max(1, _STEPS_TO_READ_A_RESULT / tempo.slowness)
        self._cache = TrialCache(session, jobs)
        self._speed = display.speed
        self._game_wanted = display.game_wanted
        self._selected_stream = display.selected_stream
        self.journal: list[StagedTrial] = []
        self.focus: StagedTrial | None = None
        self.open: list[StagedTrial] = []
        """The run's next trials, begun and not yet counted. None is ahead of an earlier one."""
        self.watching = False
        self.rolling = False
        """True while trials move by themselves, as they do in Watch and after a drop."""
        self._until_next = 0.0
        self._then = 0.0
        self._timer = timer(self, _FRAME_MS, self._frame)
        self._timer.setTimerType(Qt.TimerType.PreciseTimer)
        session.replaced.connect(self.clear)
        session.revalued.connect(self._retell)

    @property
    def on_show(self) -> list[StagedTrial]:
        """The trials that the view draws. The one in focus comes first."""
        if self.focus is None:
            return []
        return [self.focus, *(staged for staged in self.open if staged is not self.focus and self._live)]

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
        self.journal = []
        self.open = []
        self.focus = None
        self.hold()

    @Slot()
    def hold(self) -> None:
        """Pause Watch, and leave any unfinished trials at the steps that they have reached."""
        if self.rolling:
            for staged in self.on_show:
                staged.at = staged.step  # or the picture would stand part of the way past its caption
        self.rolling = False
        self._set_watching(False)
        self._changed()

    def step(self, again: Callable[[], object] | None = None) -> bool:
        """Advance the trial on show by one step, and return False if the next trial is not ready yet.

        Once that trial is ready, `again` is called, or by default this method.
        """
        self._cut_short()
        self.hold()
        is_midway = self.focus is not None and self.focus.step < self.focus.last
        if not is_midway and not self._focus_on_next(again or self.step):
            return False
        assert self.focus
        for staged in self.open if self._live and self.focus.step == self.focus.reached else [self.focus]:
            goal = min(staged.step + 1, staged.last)
            if self._aftermath and self._appearance.animate:
                staged.goal = goal  # or the caption would name the winner of a point before it is played
            else:
                staged.go(goal, animated=True)
        self._changed()
        return True

    def _cut_short(self) -> None:
        """Go straight to the end of any step that is being animated."""
        if self.focus and self.focus.at < self.focus.goal:
            self.focus.go(self.focus.goal)

    def _focus_on_next(self, again: Callable[[], object]) -> bool:
        """Turn to the trial after the one in focus, and say whether there is one ready."""
        later = self.journal[self.journal.index(self.focus) + 1 :] if self.focus else []
        if later:
            self._look_at(later[0]).go(0)
        elif self.open:
            self._look_at(self.open[0])
        else:
            return self._deal(self._next_stream(), again) is not None
        return True

    def back(self) -> None:
        """Show the step before this one. A trial that has been counted stays counted."""
        self._cut_short()
        if self.focus and self.focus.step:
            self.show(self.focus, self.focus.step - 1)
        elif self.focus and (place := self.journal.index(self.focus)):
            self.show(self.journal[place - 1], self.journal[place - 1].reached)

    def to_end(self) -> None:
        if (not self.focus or self.focus.step == self.focus.last) and not self.step(self.to_end):
            return
        for staged in self.on_show:
            staged.go(staged.last)
        self.hold()

    def show(self, staged: StagedTrial, step: int) -> None:
        self._game_wanted.set(True)
        self._look_at(staged).go(step)
        self.hold()

    def watch(self) -> None:
        self._runs.make_continuable()
        self._session.pause()
        self._roll()
        self._until_next = 0
        self._set_watching(True)
        self._changed()

    def drop(self, stream: int) -> None:
        """Start one trial of a stream, which then plays by itself."""
        if len(self.open) < _MOST_IN_THE_AIR and self._deal(stream, partial(self.drop, stream)):
            self._look_at(self.open[0])
            self._roll()
            self._changed()

    def finish_open(self) -> None:
        """Take every trial that is under way to its end, so that it is counted."""
        self._cache.stop_waiting()
        for staged in self.open:
            staged.go(staged.last)
        self.hold()

    def rest(self) -> None:
        """Take the last trial off the view, so that its result does not stand beside a run's."""
        self.focus = None
        self.rested.emit()
        self._changed()

    def inspect_all(self, trials: Sequence[Trial]) -> None:
        """Put some trials in the log without counting them, and show the first at its end."""
        self.finish_open()
        self.journal = [StagedTrial(trial, "replay") for trial in trials]
        for staged in self.journal:
            staged.go(staged.last)
        self.show(self.journal[0], self.journal[0].last)

    def inspect(self, trial: Trial, kind: Kind, step: int = 0) -> None:
        """Show a trial that will not be counted."""
        self.show(StagedTrial(trial, kind), min(step, len(trial.steps) - 1))

    def resume_at(self, stream: int, number: int, step: int) -> None:
        """Show a trial again at a step. It will be counted only if it is the run's next trial."""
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
        old = self.focus.trial
        step = self.focus.step
        forced = [*old.choices[: old.steps[step].made], choice]
        trial = play_from(self._session.game, self._session.run.seed, old.stream, old.number, forced)
        self.inspect(trial, "what-if", step)
        self.step()

    # The trials

    @Slot()
    def _retell(self) -> None:
        """Tell every staged trial again under the present prizes, so that the caption and the log follow."""
        begun = [each for each in dict.fromkeys([*self.journal, *self.open]) if each.kind != "checked"]
        trials = retold(self._session.game, [staged.trial for staged in begun])
        new = {staged: replace(staged, trial=trial) for staged, trial in zip(begun, trials, strict=True)}
        self.journal = [new.get(staged, staged) for staged in self.journal]
        self.open = [new[staged] for staged in self.open]
        self.focus = self.focus and new.get(self.focus, self.focus)
        self._changed()

    def _next_stream(self) -> int:
        if self._selected_stream.value is not None:
            return self._selected_stream.value
        run = self._session.run
        begun = Counter(staged.trial.stream for staged in self.open)
        middle = run.game.middle_stream
        return min(
            range(len(run.trials)),
            key=lambda stream: (run.trials[stream] + begun[stream], abs(stream - middle)),
        )

    def _deal(self, stream: int, again: Callable[[], object] | None = None) -> StagedTrial | None:
        """Begin a stream's next trial and return it. If it is not ready, any `again` is called later."""
        self._runs.make_continuable()
        self._session.pause()
        number = (
            self._session.run.trials[stream] + sum(staged.trial.stream == stream for staged in self.open) + 1
        )
        if number > MAX_TRIALS:
            return None
        trial = self._cache.soon(stream, number, again) if again else self._cache.if_ready(stream, number)
        if not trial:
            return None
        self.open.append(StagedTrial(trial, "run"))
        if not self._live:
            self._look_at(self.open[0])
        return self.open[-1]

    def _look_at(self, staged: StagedTrial) -> StagedTrial:
        self.focus = staged
        if staged not in self.journal:
            self.journal.append(staged)
            del self.journal[: -max(10, _LOGGED_STEPS // len(staged.trial.steps))]
        return staged

    def _set_watching(self, watching: bool) -> None:
        if watching != self.watching:
            self.watching = watching
            self.watching_changed.emit()

    def _roll(self) -> None:
        self.rolling = True
        for staged in self.open:
            if staged.step < staged.reached:
                staged.go(staged.reached)

    def _changed(self, stepped: bool = True) -> None:
        while self.open and self.open[0].reached == self.open[0].last:
            landed = self.open.pop(0)
            self._session.count(landed.trial)
            if self.focus is landed and self.open:
                self._look_at(self.open[0])
        if not (self._appearance.animate or self.rolling):
            for staged in self.on_show:
                staged.at = staged.step
        if not (self.rolling or any(staged.at < staged.goal for staged in self.on_show)):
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
        return float(0.5 / self._slowness * (80 * self._slowness) ** (self._speed.value / 100))

    def _steps_between_trials(self, steps: int) -> float:
        crowd = _MOST_IN_THE_AIR ** max(0, (self._speed.value - 30) / 70) if self._pours else 1
        return float((steps + self._rest) / crowd)

    @Slot()
    def _frame(self) -> None:
        now = time.perf_counter()
        seconds = min(now - self._then, 0.1)
        self._then = now
        before = (self.focus, self.focus and self.focus.step, self.rolling)
        if self.rolling:
            self._roll_on(seconds)
        else:
            steps = seconds * _STEPS_A_SECOND_WHEN_STEPPING * (1 + self._pours) / self._slowness
            for staged in self.on_show:
                staged.play_to(min(staged.goal, staged.at + steps), self._aftermath)
        self._changed(before != (self.focus, self.focus and self.focus.step, self.rolling))

    def _roll_on(self, seconds: float) -> None:
        if self.open and not self._live and self.focus and self.focus.step == self.focus.last:
            self._look_at(self.open[0])
        steps = seconds * self._steps_a_second(self.focus.last if self.focus else 12)
        under_way = [staged for staged in self.on_show if staged.at < staged.last]
        for staged in under_way:
            staged.play_to(min(staged.last, staged.at + steps), self._aftermath)
        if not self.watching:
            self.rolling = bool(under_way)
            return
        gap = self._steps_between_trials(self.focus.last if self.focus else 12)
        if under_way and not (self._live and gap < under_way[0].last):
            self._until_next = self._rest  # one at a time
            return
        self._until_next = max(-steps, min(self._until_next, gap) - steps)
        while self._until_next <= 0 and (dealt := self._deal(self._next_stream())):
            dealt.at = min(-self._until_next, 0.99)
            self._until_next += gap
