"""Step and Watch: which trials are on show, how far each has got, and when each is counted."""

import time
from collections import Counter
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from PySide6.QtCore import QObject, Qt, Signal, Slot

from gamesim_gui.engine.stream_constants import STREAM_VERSION
from gamesim_gui.engine.tally import MAX_TRIALS
from gamesim_gui.engine.trial import Picture, Trial, play_from
from gamesim_gui.ui.deck import Deck
from gamesim_gui.ui.jobs import Jobs
from gamesim_gui.ui.retell import retold
from gamesim_gui.ui.session import Session
from gamesim_gui.ui.theme import Look
from gamesim_gui.ui.widgets import timer

Kind: TypeAlias = Literal["run", "replay", "what-if", "checked"]

_FRAME_MS = 16
_STEPS_A_SECOND_WHEN_STEPPING = 2.2
_REST_BETWEEN_TRIALS = 1.2
"""In steps."""
_MOST_IN_THE_AIR = 300
_LOGGED_STEPS = 2500


@dataclass(eq=False)
class Flight:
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
    def picture(self) -> Picture:
        return self.trial.steps[self.step].picture

    def go(self, step: int, animated: bool = False) -> None:
        self.at = self.step if animated else step
        self.step, self.reached = step, max(self.reached, step)


class Playback(QObject):
    moved = Signal()
    """Anything that the view draws."""
    stepped = Signal()
    """The step on show, or the tempo."""

    def __init__(self, session: Session, jobs: Jobs, look: Look, pours: bool) -> None:
        super().__init__(session)
        self._session, self._look, self._pours = session, look, pours
        self._deck = Deck(session, jobs)
        self.speed = 25
        """From 0 to 100."""
        self.aim: int | None = None
        """The stream that gets the trials. None is all of them."""
        self.journal: list[Flight] = []
        self.focus: Flight | None = None
        self.open: list[Flight] = []
        """The run's next trials, begun and not yet counted. None is ever ahead of an earlier one."""
        self.watching = False
        self._rolling = False
        """Whether trials move by themselves. They do after a drop too, when no more are dealt."""
        self._until_next = 0.0
        self._then = 0.0
        self._timer = timer(self, _FRAME_MS, self._frame)
        self._timer.setTimerType(Qt.TimerType.PreciseTimer)
        session.replaced.connect(self.clear)
        session.revalued.connect(self._retell)

    @property
    def on_show(self) -> list[Flight]:
        """The focus comes first."""
        if self.focus is None:
            return []
        return [self.focus, *(flight for flight in self.open if flight is not self.focus and self._live)]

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
        self.journal, self.open, self.focus = [], [], None
        self.hold()

    @Slot()
    def hold(self) -> None:
        """Stop watching. Trials in the air stay where they are."""
        self.watching = self._rolling = False
        self._changed()

    def step(self) -> None:
        self.hold()
        if not (self.focus and self.focus.step < self.focus.last):
            later = self.journal[self.journal.index(self.focus) + 1 :] if self.focus else []
            if later:
                self._look_at(later[0]).go(0)
            elif not (self.open and self._look_at(self.open[0])) and not self._deal(self._next_stream()):
                return
        assert self.focus
        for flight in self.open if self._live and self.focus.step == self.focus.reached else [self.focus]:
            flight.go(min(flight.step + 1, flight.last), animated=True)
        self._changed()

    def back(self) -> None:
        """Moves only what is shown."""
        if self.focus and self.focus.step:
            self.show(self.focus, self.focus.step - 1)
        elif self.focus and (place := self.journal.index(self.focus)):
            self.show(self.journal[place - 1], self.journal[place - 1].reached)

    def to_end(self) -> None:
        if not self.focus or self.focus.step == self.focus.last:
            self.step()
        for flight in self.on_show:
            flight.go(flight.last)
        self.hold()

    def show(self, flight: Flight, step: int) -> None:
        self._look_at(flight).go(step)
        self.hold()

    def watch(self) -> None:
        self._session.make_continuable()
        self._session.pause()
        self._roll()
        self.watching, self._until_next = True, 0
        self._changed()

    def drop(self, stream: int) -> None:
        """One trial, which plays by itself."""
        if len(self.open) < _MOST_IN_THE_AIR and self._deal(stream):
            self._look_at(self.open[0])
            self._roll()
            self._changed()

    def finish_open(self) -> None:
        for flight in self.open:
            flight.go(flight.last)
        self.hold()

    def inspect(self, trial: Trial, kind: Kind, step: int = 0) -> None:
        """Show a trial that will not be counted."""
        self.show(Flight(trial, kind), min(step, len(trial.steps) - 1))

    def resume_at(self, stream: int, number: int, step: int) -> None:
        """Show a trial of the run again, as the next one if that is what it is."""
        if self._session.run.stream_version != STREAM_VERSION:
            return
        if number == self._session.run.trials[stream] + 1 and self._deal(stream) and self.focus:
            self.show(self.focus, min(step, self.focus.last - 1))
        else:
            self.inspect(self._deck.now(stream, number), "replay", step)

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
        """New flights take the old ones' places, so that the caption and the log follow."""
        flights = [each for each in dict.fromkeys([*self.journal, *self.open]) if each.kind != "checked"]
        trials = retold(self._session.game, [flight.trial for flight in flights])
        new = {flight: replace(flight, trial=trial) for flight, trial in zip(flights, trials, strict=True)}
        self.journal = [new.get(flight, flight) for flight in self.journal]
        self.open = [new[flight] for flight in self.open]
        self.focus = self.focus and new.get(self.focus, self.focus)
        self._changed()

    def _next_stream(self) -> int:
        if self.aim is not None:
            return self.aim
        run, begun = self._session.run, Counter(flight.trial.stream for flight in self.open)
        middle = run.game.middle_stream
        return min(
            range(len(run.trials)),
            key=lambda stream: (run.trials[stream] + begun[stream], abs(stream - middle)),
        )

    def _deal(self, stream: int, wait: bool = True) -> Flight | None:
        self._session.make_continuable()
        self._session.pause()
        number = (
            self._session.run.trials[stream] + sum(flight.trial.stream == stream for flight in self.open) + 1
        )
        if number > MAX_TRIALS or not (
            trial := (self._deck.now if wait else self._deck.if_ready)(stream, number)
        ):
            return None
        self.open.append(Flight(trial, "run"))
        if not self._live:
            self._look_at(self.open[0])
        return self.open[-1]

    def _look_at(self, flight: Flight) -> Flight:
        self.focus = flight
        if flight not in self.journal:
            self.journal.append(flight)
            del self.journal[: -max(10, _LOGGED_STEPS // len(flight.trial.steps))]
        return flight

    def _roll(self) -> None:
        self._rolling = True
        for flight in self.open:
            if flight.step < flight.reached:
                flight.go(flight.reached)

    def _changed(self, stepped: bool = True) -> None:
        while self.open and self.open[0].reached == self.open[0].last:
            landed = self.open.pop(0)
            self._session.count(landed.trial)
            if self.focus is landed and self.open:
                self._look_at(self.open[0])
        if not (self._look.animate or self._rolling):
            for flight in self.on_show:
                flight.at = flight.step
        if not (self._rolling or any(flight.at < flight.step for flight in self.on_show)):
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
            return float(2.5 * 4 ** (min(self.speed, 50) / 50) * max(1, steps / 12) ** 0.8)
        return float(0.5 * 80 ** (self.speed / 100))

    def _steps_between_trials(self, steps: int) -> float:
        crowd = _MOST_IN_THE_AIR ** max(0, (self.speed - 30) / 70) if self._pours else 1
        return float((steps + _REST_BETWEEN_TRIALS) / crowd)

    @Slot()
    def _frame(self) -> None:
        now = time.perf_counter()
        seconds, self._then = min(now - self._then, 0.1), now
        before = (self.focus, self.focus and self.focus.step, self._rolling)
        if self._rolling:
            self._roll_on(seconds)
        else:
            for flight in self.on_show:
                flight.at = min(
                    flight.step, flight.at + seconds * _STEPS_A_SECOND_WHEN_STEPPING * (1 + self._pours)
                )
        self._changed(before != (self.focus, self.focus and self.focus.step, self._rolling))

    def _roll_on(self, seconds: float) -> None:
        if self.open and not self._live and self.focus and self.focus.step == self.focus.last:
            self._look_at(self.open[0])
        steps = seconds * self._steps_a_second(self.focus.last if self.focus else 12)
        under_way = [flight for flight in self.on_show if flight.at < flight.last]
        for flight in under_way:
            flight.at = min(flight.last, flight.at + steps)
            flight.step = max(flight.step, int(flight.at))
            flight.reached = max(flight.reached, flight.step)
        if not self.watching:
            self._rolling = bool(under_way)
            return
        gap = self._steps_between_trials(self.focus.last if self.focus else 12)
        if under_way and not (self._live and gap < under_way[0].last):
            self._until_next = _REST_BETWEEN_TRIALS  # one at a time
            return
        self._until_next = max(-steps, min(self._until_next, gap) - steps)
        while self._until_next <= 0 and (flight_dealt := self._deal(self._next_stream(), wait=False)):
            flight_dealt.at = min(-self._until_next, 0.99)
            self._until_next += gap
