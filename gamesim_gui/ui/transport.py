"""The foot of a tab: step, watch and run, and how the run is going."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, Slot
from PySide6.QtWidgets import QLineEdit, QSlider

from gamesim_gui.engine import words
from gamesim_gui.ui.playback import Playback
from gamesim_gui.ui.session import Session
from gamesim_gui.ui.theme import GAP
from gamesim_gui.ui.widgets import Card, ProgressBar, button, column, label, labelled, row


class Commands(NamedTuple):
    back: Callable[[], None]
    step: Callable[[], None]
    to_end: Callable[[], None]
    watch: Callable[[], None]
    add: Callable[[int], None]
    run: Callable[[], None]
    tenfold: Callable[[], None]
    reset: Callable[[], None]


class Transport(Card):
    def __init__(self, session: Session, playback: Playback, commands: Commands) -> None:
        super().__init__()
        self._session, self._playback = session, playback
        self.back = button("Back", commands.back, "Show the step before (F7)")
        self.step = button("Step", commands.step, "Play one step, in debug mode (F8)")
        self.to_end = button("End", commands.to_end, "Jump to the end of this trial (Shift+F8)")
        self.watch = button("Watch", commands.watch, "Play trials as an animation (F6)")
        self.speed = QSlider(Qt.Orientation.Horizontal)
        self.speed.setMaximum(100)
        self.speed.setValue(playback.speed)
        self.speed.setToolTip("Speed of Watch")
        self.speed.setAccessibleName("Speed")
        self.speed.setFixedWidth(68)
        self.speed.valueChanged.connect(self._set_speed)
        self.adders = {
            count: button(f"+{count:,}", partial(commands.add, count), f"Add {count:,} at full speed")
            for count in (1, 10, 1000)
        }
        self.trials = QLineEdit("1,000")
        self.trials.setToolTip("How many trials Run adds, such as 1000, 1e6 or 1,000,000")
        self.trials.setFixedWidth(96)
        self.trials.returnPressed.connect(commands.run)
        self.trials.textEdited.connect(session.give_up_goals)
        self.run = button("Run", commands.run, "Add this many trials at full speed, or pause (F5)", "primary")
        self.tenfold = button("×10", commands.tenfold, "Make the run ten times as large")
        self.reset = button("Reset", commands.reset, "Start again (Ctrl+R). Undo brings this run back")
        self.watch.setMinimumWidth(62)
        self.run.setMinimumWidth(79)
        self.count, self.pace = label(role="detail", wrap=False), label(role="note", wrap=False)
        self.progress = ProgressBar()
        for part in (self.count, self.pace, self.progress):
            part.setMinimumWidth(1)
        self._trials_title, _ = labelled("Trials", self.trials)
        self._trials_title.setMinimumWidth(34)
        tempos = (
            row(self.back, self.step, self.to_end, self.watch, self.speed, gap=4),
            row(*self.adders.values(), gap=4),
            row(self._trials_title, self.trials, self.run, self.tenfold, self.reset, gap=4),
        )
        layout = row(*tempos, (column(self.count, self.pace, self.progress, gap=1), 1), gap=GAP + 3)
        layout.setContentsMargins(GAP, 4, GAP, 4)
        self.setLayout(layout)
        session.changed.connect(self._follow)
        playback.stepped.connect(self._follow)
        self._follow()

    @Slot(int)
    def _set_speed(self, speed: int) -> None:
        self._playback.speed = speed

    @Slot()
    def _follow(self) -> None:
        session, playback = self._session, self._playback
        self.run.setText("Pause" if session.running else "Resume" if session.paused else "Run")
        self.watch.setText("Pause" if playback.watching else "Watch")
        self._trials_title.setText("Add" if session.run.total else "Trials")
        self.back.setEnabled(playback.can_go_back)
        shown = session.shown if session.filling and not session.computing else session.run
        goal = sum(session.goals or session.run.trials)
        self.count.setText(session.game.size(shown.trials))
        self.pace.setText(self._pace(goal))
        self.progress.show_fraction(shown.total / goal if goal else 0)

    def _pace(self, goal: int) -> str:
        session = self._session
        run, origin = session.run, session.origin
        seconds, added = run.seconds - origin.seconds, run.total - origin.total
        if session.paused:
            return f"paused, {words.compact(goal - run.total)} to go"
        rate = f"{words.compact(added / seconds)}/s" if seconds > 0 else ""
        if session.computing:
            return (
                f"{rate}, {words.duration((goal - run.total) * seconds / added)} left"
                if rate
                else "starting…"
            )
        computed = f"computed in {words.duration(run.seconds)}" if run.seconds else ""
        return (
            f"{computed}, {words.compact(run.total / run.seconds)}/s"
            if computed and added >= 10**6
            else computed
        )
